"""Colours that colour-blind readers can tell apart, on light and on dark pages."""

# Okabe and Ito's set, then five of Paul Tol's. Grey is kept for what has no label.
COLOURS = (
    *("#0072B2", "#E69F00", "#009E73", "#CC79A7", "#56B4E9", "#D55E00", "#C4B400", "#EE8866"),
    *("#AA3377", "#44AA99", "#7F6FD0", "#997700"),
)


def colour(number: int) -> str:
    return COLOURS[number % len(COLOURS)]
