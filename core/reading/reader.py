"""Read pasted problems and solve them, or say why not."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING

from core.generation.summary import parse_summary
from core.physics.motion import Motion, Query
from core.physics.solver import Solution, UnsolvableError, solve
from core.pretrained import LOADING
from core.problem import Origin, Problem
from core.reading.misreadings import doubt_about
from core.reading.parts import split_answer, split_parts
from core.reading.quantities import find_quantities
from core.reading.scope import DECLINE_REASONS, air_matters
from core.reading.tidy import tidy

if TYPE_CHECKING:
    from core.reading.search import Evidence

MAX_TEXT_LENGTH = 3000
# A wrong answer costs far more than a declined one.
LEAST_CONFIDENCE = 0.75
_TOO_LONG = "This text is too long to read as one problem. Paste one problem at a time."
_NOT_FREE_FALL = "Air resistance seems to matter here, so the equations of free fall do not apply."


@dataclass(frozen=True)
class Reading:
    """One question as it was understood. A declined one has a reason, and what was made out."""

    text: str
    motion: Motion | None = None
    query: Query | None = None
    solution: Solution | None = None
    confidence: float = 0.0
    reason: str = ""
    label: str = ""


def read_problems(texts: Sequence[str], checkpoint: Path | None = None) -> list[list[Reading]]:
    """For each text, one reading for each of its parts."""
    parts = [
        split_parts(split_answer(tidy(text))[0]) if len(text) <= MAX_TEXT_LENGTH else []
        for text in texts
    ]
    wordings = [wording for group in parts for part in group for wording in part.wordings]
    found = _read_wordings(list(dict.fromkeys(wordings)), checkpoint)
    readings = []
    for text, group in zip(texts, parts, strict=True):
        own: list[Reading] = []
        for part in group:
            own.append(replace(_best([found[w] for w in part.wordings], own), label=part.label))
        readings.append(own or [Reading(text[:MAX_TEXT_LENGTH], reason=_TOO_LONG)])
    return readings


def with_printed_answer(problem: Problem) -> Problem:
    """A pasted "(Ans: 12 m/s)" becomes the problem's answer, from the source."""
    printed = find_quantities(split_answer(tidy(problem.text))[1] or "")
    if problem.answer is not None or not printed:
        return problem
    measure = printed[0].measure
    return replace(problem, answer=measure.number, unit=measure.unit, origin=Origin.SOURCE)


def solved(text: str, motion: Motion, query: Query) -> Reading:
    """The reading of a problem whose motion is already known, or has been corrected."""
    try:
        return Reading(text, motion, query, solve(motion, query), confidence=1.0)
    except UnsolvableError as error:
        return Reading(text, motion, query, reason=str(error))


def _best(tries: list[Reading], earlier: list[Reading]) -> Reading:
    first, *fallbacks = tries
    # With earlier parts for context, the network may answer one of those again.
    answered = {r.solution.answer for r in earlier if r.solution}
    fresh = (r for r in fallbacks if r.solution and r.solution.answer not in answered)
    return first if first.solution else next(fresh, first)


def _read_wordings(texts: list[str], checkpoint: Path | None) -> dict[str, Reading]:
    # The paper's wording is a closed grammar, so it needs no guessing.
    summaries = {text: summary for text in texts if (summary := parse_summary(text))}
    found = {text: solved(s.question, *s.as_motion()) for text, s in summaries.items()}
    if rest := [text for text in texts if text not in found]:
        with LOADING:
            from core.reading.confidence import confidence
            from core.reading.model import load_panel

            panel = load_panel(checkpoint)
        for text, evidence in zip(rest, panel.weigh(rest), strict=True):
            found[text] = _judged(text, evidence, confidence(evidence, panel.calibration))
    return found


def _judged(text: str, evidence: "Evidence", confidence: float) -> Reading:
    is_out_of_scope = evidence.is_out_of_scope
    if confidence >= LEAST_CONFIDENCE and not is_out_of_scope and find_quantities(text):
        best = evidence.answers[0][0]
        has_drag = best.solution and "g" in best.solution.values and air_matters(text)
        if doubt := _NOT_FREE_FALL if has_drag else doubt_about(text, best.motion, best.query):
            return Reading(text, best.motion, best.query, None, confidence, doubt)
        return Reading(text, best.motion, best.query, best.solution, confidence)
    likeliest = evidence.likeliest
    if likeliest is None:
        return Reading(text, reason=_TOO_LONG)
    if is_out_of_scope:
        why = evidence.why_out_of_scope
        # "More involved" names no remedy, and a doubt does.
        advice = doubt_about(text, likeliest.motion, likeliest.query) if why == "harder" else ""
        reason = advice or DECLINE_REASONS[why]
    elif not find_quantities(text):
        reason = "No time, distance, speed or acceleration was found. Give each value its unit."
    else:
        reason = likeliest.objection or "The wording could be read in more than one way."
    return Reading(text, likeliest.motion, likeliest.query, None, confidence, reason)
