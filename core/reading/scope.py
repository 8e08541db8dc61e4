"""What the reader does not answer, and what it says instead."""

import re

DECLINE_REASONS = {
    "forces": "This looks like a problem about forces, momentum or energy, not motion alone.",
    "varying": "The acceleration seems to vary, so the equations of motion do not apply.",
    "circular": "This looks like circular motion, which Stepladder does not solve.",
    "concept": "This seems to ask for an explanation or a comparison, not a number.",
    "missing": "This seems to rely on a figure, an earlier problem or a value that is not given.",
    "harder": "This motion seems more involved than the kinds that Stepladder solves.",
    "other": "This does not look like a problem about motion.",
}

_AIR = r"(?:the )?(?:effects? of )?(?:air resistance|air drag|air friction|drag)"
_AIR_ACTS = re.compile(
    rf"\b(?:includ\w+|(?:allow|account)\w* for|due to|because of|owing to|slowed by) {_AIR}"
    rf"|{_AIR} (?:into account|is (?:significant|important|considerable))"
    r"|\breach\w* (?:its |a )?terminal (?:speed|velocity)",
    re.IGNORECASE,
)
_AIR_CANNOT_BE_LEFT_OUT = re.compile(
    rf"{_AIR} (?:is not|cannot be|can't be|must not be) (?:negligible|neglected|ignored)"
    rf"|\b(?:do not|don't) (?:neglect|ignore) {_AIR}",
    re.IGNORECASE,
)
_LEFT_OUT = re.compile(
    r"\b(?:neglect|negligible|ignor|disregard|pretend|without|no\b|not\b|never|vacuum|free.?fall)",
    re.IGNORECASE,
)


def air_matters(text: str) -> bool:
    """Whether the text says that air resistance acts, so that a flight is not free fall."""
    acts = _AIR_ACTS.search(text) and not _LEFT_OUT.search(text)
    return bool(acts or _AIR_CANNOT_BE_LEFT_OUT.search(text))
