"""Worked solutions, and a problem as a card."""

from collections.abc import Sequence

import streamlit as st

from core.bank.answers import typed_answer
from core.physics.answer import answer_of
from core.physics.figures import with_unit
from core.physics.notation import Latex
from core.physics.steps import Step
from core.physics.structure import LEVELS
from core.problem import Origin, Problem
from core.working import working_of
from pages.widgets.course import current_course
from pages.widgets.text import literal, sentence_case

_ORIGINS = {
    Origin.GENERATED: ":green-badge[Gold answer: generated]",
    Origin.SOURCE: ":green-badge[Gold answer: from the source]",
    Origin.CONFIRMED: ":green-badge[Gold answer: confirmed by you]",
    Origin.MACHINE_READ: ":orange-badge[Machine-read: check the reading]",
}


def origin_badge(origin: Origin) -> str:
    return _ORIGINS[origin]


def steps_of(problem: Problem) -> list[Step]:
    return working_of(problem, Latex(current_course()))


def show_steps(steps: Sequence[Step]) -> None:
    blocks = []
    for number, step in enumerate(steps, start=1):
        if any(line.note for line in step.lines):
            maths = "  \n".join(f"${x.maths}$ &ensp; :gray[{literal(x.note)}]" for x in step.lines)
        else:
            maths = "\n\n".join(f"&emsp; ${line.maths}$" for line in step.lines)
        blocks.append(f"**{number}\\. {literal(step.title)}.** {literal(step.text)}\n\n{maths}")
    st.markdown("\n\n".join(blocks))


def answer_text(problem: Problem) -> str:
    if problem.solution:
        return answer_of(problem.solution, current_course()).in_words
    if problem.answer is None or typed_answer(problem):
        return typed_answer(problem)
    unit = (problem.unit or "").replace("^2", "²").replace("deg", "°")
    # A bare number may be in SI although the question asks for hours.
    remark = " (no unit was given)" * (not unit and not problem.equation)
    return with_unit(problem.answer, unit, 10 if problem.equation else 6) + remark


def kind_of(problem: Problem) -> str:
    confidence = problem.predicted.get("schema")
    guess = "" if confidence is None else f" (predicted, {confidence:.0%} sure)"
    return sentence_case(problem.schema or "") + guess


def describe(problem: Problem) -> str:
    """Its kind, level and collection, for a caption."""
    words = (kind_of(problem), LEVELS.get(problem.level or 0), problem.collection, *problem.tags)
    return literal(" · ".join(filter(None, words)))


@st.fragment
def show_worked_answer(problem: Problem, key: str, expanded: bool = False) -> None:
    """The answer, opening to its working. Nothing is shown for a problem that has none."""
    if not (answer := answer_text(problem)):
        return
    origin = problem.origin or Origin.SOURCE
    label = "Machine-read answer" if origin is Origin.MACHINE_READ else "Answer"
    panel = st.expander(f"{label}: **{literal(answer)}**", expanded, key=key, on_change="rerun")
    # Typesetting is the browser's slowest work, so a closed panel is left empty.
    if panel.open:
        with panel:
            st.markdown(origin_badge(origin))
            show_steps(steps_of(problem))
