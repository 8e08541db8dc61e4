"""Structures, and what two problems have in common, in a teacher's words."""

import re

from core.embedding.wording import SAME_STORY, story_overlap
from core.errors import StepladderError
from core.physics.setups import blank_system
from core.problem import Problem

_QUANTITIES = {
    "x": "distance",
    "x0": "starting position",
    "v0": "starting speed",
    "v": "final speed",
    "a": "acceleration",
    "t": "time",
}
_SIGNS = {"+": " + ", "-": " − ", "*": " × ", "/": " ÷ ", "=": " = "}


def structure_in_words(structure: str) -> str:
    """ "n2-n1" is "b − a": the letters are the numbers, in the order that the text gives them."""
    asked, without, missing = structure.partition(" without ")
    if without and {asked, missing} <= set(_QUANTITIES):
        return f"find the {_QUANTITIES[asked]} without the {_QUANTITIES[missing]}"
    setup, colon, variable = structure.partition(": ")
    if colon:
        try:
            label = blank_system(setup).variables[variable].label
        except (KeyError, StepladderError):
            return structure
        phases = setup.split()[1:]
        return f"find the {label}" + (f" ({', '.join(phases)})" if phases else "")
    lettered = re.sub(
        r"n(\d+)", lambda n: chr(ord("a") + (int(n[1]) - 1) % 23), structure.replace("c", "□")
    )
    return lettered.translate(str.maketrans(_SIGNS))


def reasons_for(query: Problem, problem: Problem) -> tuple[str, ...]:
    reasons = []
    for level, noun in (("schema", "kind"), ("structure", "method")):
        ours, theirs = getattr(query, level), getattr(problem, level)
        if ours and theirs:
            words = structure_in_words(theirs) if level == "structure" else theirs
            is_guess = level in query.predicted or level in problem.predicted
            verdict = (
                f"{'Same' if ours == theirs else 'Different'} {noun}{' (predicted)' * is_guess}"
            )
            reasons.append(f"{verdict}: {words}")
    if story_overlap(query, problem) >= SAME_STORY:
        reasons.append("Much the same story")
    return tuple(reasons) or ("Near in the encoder's view, although its method is not known",)
