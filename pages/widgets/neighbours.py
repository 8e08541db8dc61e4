"""A list of the problems nearest to one."""

from collections.abc import Sequence

import streamlit as st

from core.scaffolding.neighbours import Neighbour
from pages.widgets.current import send_buttons
from pages.widgets.solution import describe, show_worked_answer


def show_neighbours(neighbours: Sequence[Neighbour], *links: str) -> None:
    for number, neighbour in enumerate(neighbours):
        problem = neighbour.problem
        with st.container(border=True, key=f"neighbour-{number}"):
            st.text(problem.text)
            show_worked_answer(problem, f"neighbour-answer-{number}")
            with st.container(horizontal=True, vertical_alignment="center"):
                st.caption(f"Likeness {neighbour.score:.2f} · {describe(problem)}", width="stretch")
                send_buttons(problem, f"neighbour-{number}", *links)
