"""The problem in hand, which travels between the pages."""

from pathlib import Path

import streamlit as st

from core.generation.classroom import Order, classroom_problems
from core.problem import Problem

_PAGES = Path(__file__).parent.parent
_LINKS = {
    "solve": ("Solve", ":material/function:"),
    "similar": ("Similar", ":material/compare_arrows:"),
    "map": ("On the map", ":material/scatter_plot:"),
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


def send_buttons(problem: Problem, key: str, *pages: str) -> None:
    for page in pages:
        label, icon = _LINKS[page]
        if st.button(label, key=f"{key}-{page}", icon=icon, type="tertiary"):
            choose(problem)
            if page == "map":
                st.session_state["map-marked"] = problem
                st.session_state["map-selected"] = [problem]
            st.switch_page(_PAGES / f"{page}.py")
