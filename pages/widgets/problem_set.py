"""A generated set, with what can be done to each problem in it."""

from functools import partial

import streamlit as st

from core.problem import Problem
from core.worksheets.questions import printed_text
from core.worksheets.sheet import Item
from pages.widgets.current import send_buttons
from pages.widgets.draft import add_to_worksheet
from pages.widgets.edit_problem import edit_button
from pages.widgets.models import show_comparison
from pages.widgets.ordering import problem_set, request_controls, swap
from pages.widgets.solution import describe, show_worked_answer


def show_problem_set() -> None:
    request = request_controls()
    problems, course = problem_set(request), request.course
    with st.container(horizontal=True, vertical_alignment="center"):
        gravity = course.punctuated(f"{course.g.number:g} {course.g.unit}")
        st.caption(
            f"Open an answer for its worked solution. Where g is not stated, it is {gravity}."
        )
        comparing = st.toggle("Compare the models on this set")
        st.button(
            "Put all on a worksheet", icon=":material/print:", on_click=_print, args=(problems,)
        )
    if comparing:
        with st.spinner("Asking the models…"):
            show_comparison(problems)

    for position, problem in enumerate(problems):
        key = f"problem-{position}"
        with st.container(border=True, key=key):
            st.text(f"{position + 1}. {printed_text(problem, course)}")
            show_worked_answer(problem, f"answer-{position}", expanded=position == 0)
            with st.container(horizontal=True, vertical_alignment="center"):
                st.caption(describe(problem), width="stretch")
                st.button(
                    "Swap",
                    key=f"swap-{position}",
                    icon=":material/refresh:",
                    type="tertiary",
                    on_click=swap,
                    args=(request, position),
                )
                edit_button(problem, key, partial(problems.__setitem__, position))
                send_buttons(problem, key, "solve", "similar", "map", "worksheet")


def _print(problems: list[Problem]) -> None:
    add_to_worksheet([Item(problem) for problem in problems])
    st.session_state["generate-view"] = "worksheet"
