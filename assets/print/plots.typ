// One graph a page, to be turned into pictures for Word and for quizzes.
#import "plot.typ": sized
#set page(width: auto, height: auto, margin: 0pt)
#json(bytes(sys.inputs.data)).map(sized).join(pagebreak())
