"""Problems in the paper's style, with every field of its Table 3."""

from collections.abc import Iterator
from itertools import count

from core.generation.summary import EQUATIONS, UNITS, Summary
from core.generation.tree import numbered_summary, split_of
from core.physics.figures import plain
from core.problem import Origin, Problem


def paper_problems(seed: int) -> Iterator[Problem]:
    """Endless and repeatable; a shorter run is the start of a longer one."""
    return (_problem(numbered_summary(seed, number), seed, number) for number in count())


def _problem(summary: Summary, seed: int, number: int) -> Problem:
    answer, unit, question = summary.answer, UNITS[summary.asked], summary.question
    values = {**summary.known, summary.asked: answer}
    motion, query = summary.as_motion()
    return Problem(
        f"paper-{seed}-{number}",
        question,
        answer,
        unit.replace("/s/s", "/s^2"),
        Origin.GENERATED,
        "speeding up" if values["v0"] * values["a"] >= 0 else "slowing down",
        f"{summary.asked} without {summary.missing}",
        1,
        motion,
        query,
        extra={
            "problem_id": number + 1,
            "missing": summary.missing,
            "equation": EQUATIONS[summary.missing],
            "asked": summary.asked,
            "known": list(summary.known),
            "known_values": [f"{plain(v)} {UNITS[name]}" for name, v in summary.known.items()],
            "values": values,
            "derivation": summary.derivation,
            "solution": f"{answer:.2f} {unit}",
            "question": question,
            "split": split_of(number),
        },
    )
