"""Worked solutions, and a problem as a card."""

import streamlit as st

from core.physics.answer import answer_of
from core.physics.expression import NotArithmeticError
from core.physics.figures import with_unit
from core.physics.notation import LATEX
from core.physics.solver import Solution, solve
from core.physics.steps import worked_steps
from core.physics.structure import LEVELS
from core.problem import Origin, Problem
from pages.widgets.text import literal, sentence_case

_ORIGINS = {
    Origin.GENERATED: ":green-badge[Gold answer: generated]",
    Origin.SOURCE: ":green-badge[Gold answer: from the source]",
    Origin.CONFIRMED: ":green-badge[Gold answer: confirmed by you]",
    Origin.MACHINE_READ: ":orange-badge[Machine-read: check the reading]",
}


def origin_badge(origin: Origin) -> str:
    return _ORIGINS[origin]


def show_steps(solution: Solution) -> None:
    for number, step in enumerate(worked_steps(solution, LATEX), start=1):
        if any(line.note for line in step.lines):
            maths = "  \n".join(f"${x.maths}$ &ensp; :gray[{literal(x.note)}]" for x in step.lines)
        else:
            maths = "\n\n".join(f"&emsp; ${line.maths}$" for line in step.lines)
        st.markdown(f"**{number}\\. {literal(step.title)}.** {literal(step.text)}\n\n{maths}")


def show_equation(problem: Problem) -> None:
    equation = problem.equation or ""
    try:
        st.markdown(f"${LATEX.write(equation)}$ &ensp;⟹&ensp; **{literal(answer_text(problem))}**")
    except NotArithmeticError:
        st.text(f"{equation} ⟹ {answer_text(problem)}")


def answer_text(problem: Problem) -> str:
    if problem.motion and problem.query:
        return answer_of(solve(problem.motion, problem.query)).in_words
    if problem.answer is None:
        return ""
    unit = (problem.unit or "").replace("^2", "²").replace("deg", "°")
    # A bare number may be in SI although the question asks for hours.
    remark = " (no unit was given)" * (not unit and not problem.equation)
    return with_unit(problem.answer, unit, 6) + remark


def describe(problem: Problem) -> str:
    """Its kind, level and collection, for a caption."""
    parts = (problem.schema, LEVELS.get(problem.level or 0))
    words = [sentence_case(part) for part in parts if part] + [problem.collection or ""]
    return literal(" · ".join(filter(None, words)))


def show_worked_answer(problem: Problem, key: str, expanded: bool = False) -> None:
    """The answer, opening to its working. Nothing is shown for a problem that has none."""
    if problem.answer is None or problem.origin is None:
        return
    with st.expander(f"Answer: **{literal(answer_text(problem))}**", expanded, key=key):
        st.markdown(origin_badge(problem.origin))
        if problem.motion and problem.query:
            show_steps(solve(problem.motion, problem.query))
        elif problem.equation:
            show_equation(problem)
