"""A list of the problems nearest to one."""

from collections.abc import Sequence

import streamlit as st

from core.scaffolding.neighbours import Neighbour
from core.worksheets.questions import printed_text
from pages.widgets.course import current_course
from pages.widgets.current import send_buttons
from pages.widgets.solution import describe, show_worked_answer
from pages.widgets.text import counted, literal


def show_neighbours(neighbours: Sequence[Neighbour], *links: str, key: str = "neighbour") -> None:
    for number, neighbour in enumerate(neighbours):
        problem = neighbour.problem
        with st.container(border=True, key=f"{key}-{number}"):
            st.text(printed_text(problem, current_course()))
            st.caption(literal(" · ".join(neighbour.reasons)))
            show_worked_answer(problem, f"{key}-answer-{number}")
            with st.container(horizontal=True, vertical_alignment="center"):
                st.caption(describe(problem), width="stretch")
                if neighbour.folded:
                    with st.popover(
                        counted(len(neighbour.folded), "near-duplicate"), type="tertiary"
                    ):
                        st.text("\n\n".join(twin.text for twin in neighbour.folded))
                send_buttons(problem, f"{key}-{number}", *links)
