// A `Layout` as JSON. Its texts are placed as strings, so none is ever read as markup.
#import "plot.typ": sized
#let data = json(bytes(sys.inputs.data))
#let blank(width) = box(width: width, line(length: 100%, stroke: 0.5pt))
#let muted = text.with(fill: luma(90))

#set document(title: data.title, date: none)
#set page(paper: if data.paper == "A4" { "a4" } else { "us-letter" }, margin: 2cm)
#set text(size: 11pt)
#set smartquote(enabled: false)

#let titled(footer, body) = page(
  footer: muted(size: 9pt)[#footer #h(1fr) #context counter(page).display()],
  counter(page).update(1) + body,
)

#let step(step) = {
  let lines = step.lines.map(line => box({
    eval("display(" + line.maths + ")", mode: "math")
    if line.note != "" { muted[ (#line.note)] }
  }))
  block(above: 1em, below: 0.8em)[*#step.title.* #step.text]
  if lines != () {
    block(spacing: 0.8em, inset: (left: 1em), par(leading: 0.9em, lines.join([#h(2em, weak: true) ])))
  }
}

#let part(part) = {
  if part.prompt != "" [#part.label #part.prompt]
  if part.answer != "" { block[*Answer: #part.answer*] }
  if part.choices != () { block(grid(columns: (1fr,) * 4, ..part.choices)) }
  if part.steps != () { block(text(size: 0.92em, part.steps.map(step).join())) }
  if part.space_cm > 0 { v(part.space_cm * 1cm) }
  if part.has_answer_line { block(width: 100%, align(right)[Answer: #blank(4.5cm)]) }
}

#let question(question, is_key) = {
  let graph = if question.plot != none { sized(question.plot) }
  let parts = question.parts.map(each => block(width: 100%, part(each))).join()
  let body = if is_key and graph != none and not question.plot.is_guided {
    grid(columns: (1fr, auto), question.stem + parts, graph)
  } else {
    question.stem + if graph != none { block(graph) } + parts
  }
  let whole = grid(columns: (1.8em, 1fr), [*#question.number.*], body)
  // Only what could be taller than a page may run over. Measuring would double the time taken.
  let steps = question.parts.map(part => part.steps.len()).sum()
  let lines = question.stem.len() / 80 + question.stem.matches("\n").len() + 4 * steps
  block(breakable: lines > 40, below: 1.6em, whole)
}

#for sheet in data.versions {
  titled[Version #sheet.code][
    #grid(columns: (1fr, auto), gutter: 1em, text(size: 16pt, strong(data.title)),
      box(stroke: 0.7pt, inset: 5pt)[Version *#sheet.code*])
    #v(0.6em)
    Name: #blank(1fr) #h(0.6em) Class: #blank(2.4cm) #h(0.6em) Date: #blank(2.4cm)
    #v(0.6em)
    #for each in sheet.questions { question(each, false) }
  ]
}

#set text(size: 9.5pt)
#if data.answers != () {
  titled[Key][
    #text(size: 16pt, strong[#data.title: answers])
    #table(columns: (auto, 1fr), stroke: (x: none, y: 0.4pt + gray), inset: 6pt,
      ..data.answers.map(((code, answers)) => (
        table.cell(breakable: false, strong(code)),
        answers.map(((name, answer)) => box[*#name.* #answer]).join([#h(1.2em, weak: true) ]),
      )).flatten())
  ]
}
#for sheet in data.keys {
  titled[Key to version #sheet.code][
    #text(size: 14pt, strong[#data.title: worked solutions, version #sheet.code])
    #for each in sheet.questions { question(each, true) }
  ]
}
