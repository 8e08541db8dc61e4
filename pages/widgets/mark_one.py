"""Marking one answer to the problem in hand."""

import streamlit as st

from core.bank.answers import with_answer
from core.bank.editing import solved_parts
from core.generation.versions import with_gravity
from core.marking.keys import key_of
from core.marking.verdicts import Rules, Verdict, mark
from core.physics.figures import with_unit
from core.problem import Origin, Problem
from core.scaffolding.skills import SKILL_BEHIND
from pages.widgets.course import current_course
from pages.widgets.current import open_ladder
from pages.widgets.picker import problem_input
from pages.widgets.solution import show_worked_answer
from pages.widgets.text import literal

_ALERTS = {Verdict.RIGHT: st.success, Verdict.WRONG: st.error}


def show_single_marking(rules: Rules) -> None:
    problem = _problem(problem_input("Use this problem", "solve", "similar", "worksheet"))
    key = key_of(problem, current_course())
    # The page opens with a typical wrong answer, to show what it does.
    if "mark-opened" not in st.session_state:
        st.session_state["mark-opened"] = True
        st.session_state["response"] = (
            with_unit(key.slips[0].value, key.unit, 3) if key.slips else ""
        )
    left, right = st.columns(2, gap="large")
    with left:
        response = st.text_input("The student's answer", key="response", persist_state="session")
        if response.strip() and key.text:
            result = mark(response, key, rules)
            heading = "**Wrong.** " * (result.verdict is Verdict.WRONG)
            _ALERTS.get(result.verdict, st.warning)(heading + literal(result.feedback))
            if result.mistakes and st.button(
                "Build a ladder for this mistake", icon=":material/stairs:"
            ):
                open_ladder(problem, SKILL_BEHIND[result.mistakes[0]])
    with right:
        show_worked_answer(problem, "mark-answer", expanded=True)


def _problem(problem: Problem) -> Problem:
    with st.spinner("Reading the problem…"):
        parts = solved_parts(problem)
    chosen = 0
    if len(parts) > 1:
        chosen = st.radio("Part", range(len(parts)), 0, lambda n: f"Part {n + 1}", horizontal=True)
    part = parts[chosen] if problem.motion else with_gravity(parts[chosen], current_course())
    if key_of(part).text:
        return part
    typed = st.text_input("This problem could not be solved. Type its answer to mark against it.")
    return with_answer(part, typed, Origin.CONFIRMED)
