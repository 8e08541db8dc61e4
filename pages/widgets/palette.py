"""Colours that colour-blind readers can tell apart, on light and on dark pages."""

# Okabe and Ito's set, then four of Paul Tol's.
COLOURS = (
    *("#0072B2", "#E69F00", "#009E73", "#CC79A7", "#56B4E9", "#D55E00", "#C4B400", "#8C8C8C"),
    *("#AA3377", "#44AA99", "#7F6FD0", "#997700"),
)


def colour(number: int) -> str:
    return COLOURS[number % len(COLOURS)]
