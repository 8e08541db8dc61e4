"""What the reader does not answer, and what it says instead."""

DECLINE_REASONS = {
    "forces": "This looks like a problem about forces, momentum or energy, not motion alone.",
    "varying": "The acceleration seems to vary, so the equations of motion do not apply.",
    "circular": "This looks like circular motion, which Stepladder does not solve.",
    "concept": "This seems to ask for an explanation or a comparison, not a number.",
    "missing": "This seems to rely on a figure, an earlier problem or a value that is not given.",
    "harder": "This motion seems more involved than the kinds that Stepladder solves.",
    "other": "This does not look like a problem about motion.",
}
