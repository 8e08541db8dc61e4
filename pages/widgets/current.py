"""The problem in hand, which travels between the pages."""

from pathlib import Path
from typing import TYPE_CHECKING

import streamlit as st

from core.generation.classroom import Order, classroom_problems
from core.problem import Problem
from core.worksheets.sheet import Item
from pages.widgets.draft import add_to_worksheet

if TYPE_CHECKING:
    from core.scaffolding.skills import Skill

_PAGES = Path(__file__).parent.parent
_LINKS = {
    "solve": ("Solve", ":material/function:"),
    "similar": ("Similar", ":material/compare_arrows:"),
    "map": ("On the map", ":material/scatter_plot:"),
    "mark": ("Mark an answer", ":material/grading:"),
    "worksheet": ("Worksheet", ":material/playlist_add:"),
}


def current_problem() -> Problem:
    """Until one is chosen, an example, so that no page opens empty."""
    if "problem" not in st.session_state:
        st.session_state["problem"] = next(
            classroom_problems(Order(schema="slowing down", level=3), 1)
        )
    problem: Problem = st.session_state["problem"]
    return problem


def choose(problem: Problem) -> None:
    st.session_state["problem"] = problem


def open_ladder(problem: Problem, focus: "Skill") -> None:
    choose(problem)
    st.session_state["similar-view"] = "Ladder"
    st.session_state["ladder-focus"] = (problem.text, focus)
    st.switch_page(_PAGES / "similar.py")


def send_buttons(problem: Problem, key: str, *pages: str) -> None:
    for page in pages:
        label, icon = _LINKS[page]
        if page == "worksheet":
            items = [Item(problem)]
            st.button(
                label,
                f"{key}-{page}",
                icon=icon,
                type="tertiary",
                on_click=add_to_worksheet,
                args=(items,),
            )
        elif st.button(label, key=f"{key}-{page}", icon=icon, type="tertiary"):
            choose(problem)
            if page == "map":
                st.session_state["map-marked"] = problem
                st.session_state["map-selected"] = [problem]
            st.switch_page(_PAGES / f"{page}.py")
