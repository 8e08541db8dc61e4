"""A ladder, rung by rung."""

import streamlit as st

from core.errors import StepladderError
from core.problem import Problem
from core.scaffolding.ladder import Role, Rung, ladder_to, shelved
from core.scaffolding.reasons import structure_in_words
from core.scaffolding.skills import Skill, in_teaching_order
from core.working import faded
from core.worksheets.questions import printed_text
from core.worksheets.sheet import Item, Style
from pages.widgets.course import current_course
from pages.widgets.diagram import show_diagram
from pages.widgets.draft import add_to_worksheet
from pages.widgets.loading import bank_problems, remembered
from pages.widgets.solution import show_steps, show_worked_answer, steps_of
from pages.widgets.text import literal

_TITLES = {
    Role.EASIER: "Easier problem",
    Role.WORKED: "Worked example",
    Role.FADED: "Finish this example",
    Role.TARGET: "The problem itself",
    Role.TRANSFER: "The same skills in a new story",
}
_STYLES = {Role.WORKED: Style.WORKED, Role.FADED: Style.FADED}


def show_ladder(problem: Problem) -> None:
    text, focus = st.session_state.get("ladder-focus", ("", None))
    focus = focus if text == problem.text else None
    seed = st.session_state.setdefault("ladder-seed", 0)
    try:
        with st.spinner("Building the ladder…"):
            shelves = remembered("shelves", lambda: shelved(bank_problems()))
            rungs = ladder_to(problem, shelves, focus, seed)
    except StepladderError as error:
        st.info(literal(str(error)))
        return
    with st.container(horizontal=True, vertical_alignment="center"):
        st.caption("Start at the top. Each rung asks for at most one new skill.", width="stretch")
        st.button("Other problems", icon=":material/refresh:", on_click=_reseed)
        items = [Item(rung.problem, _STYLES.get(rung.role, Style.OPEN)) for rung in rungs]
        st.button(
            "Put on the worksheet",
            icon=":material/playlist_add:",
            on_click=add_to_worksheet,
            args=(items,),
        )
    for number, rung in enumerate(rungs):
        with st.container(border=True, key=f"rung-{number}"):
            _show_rung(number, rung, focus)


def _show_rung(number: int, rung: Rung, focus: Skill | None) -> None:
    problem = rung.problem
    skills = [rung.adds] if rung.adds else [] if number else in_teaching_order(rung.skills)
    badges = (
        f":{'orange' if skill is focus else 'blue'}-badge[{'New: ' * bool(number)}{skill.value}]"
        for skill in skills
    )
    st.markdown(f"**{number + 1}\\. {_TITLES[rung.role]}** &ensp; {' '.join(badges)}")
    st.text(printed_text(problem, current_course()))
    if "structure" in problem.predicted:
        method = structure_in_words(problem.structure or "")
        sure = problem.predicted["structure"]
        st.caption(
            literal(
                f"Predicted method: {method} ({sure:.0%} sure). The ladder rests on this guess."
            )
        )
    if rung.unknown and not problem.motion:
        show_diagram(rung.unknown)
    if rung.role is Role.FADED and (steps := steps_of(problem)):
        show_steps(faded(steps)[:-1])
    show_worked_answer(
        problem, f"rung-answer-{number}-{rung.role}", expanded=rung.role is Role.WORKED
    )


def _reseed() -> None:
    st.session_state["ladder-seed"] += 1
