"""Editing one problem's text and answer."""

from collections.abc import Callable

import streamlit as st

from core.bank.editing import edited
from core.errors import StepladderError
from core.problem import Problem
from pages.widgets.solution import answer_text
from pages.widgets.text import literal


def edit_button(problem: Problem, key: str, keep: Callable[[Problem], None]) -> None:
    if st.button("Edit", f"{key}-edit", icon=":material/edit:", type="tertiary"):
        _edit(problem, keep)


@st.dialog("Edit the problem", width="medium")
def _edit(problem: Problem, keep: Callable[[Problem], None]) -> None:
    shown = answer_text(problem).removesuffix(" (no unit was given)")
    with st.form("edit", border=False):
        text = st.text_area("Problem", problem.text, height=160)
        answer = st.text_input("Answer", shown)
        st.caption("A new text is solved again. An answer that you type is used as it stands.")
        if not st.form_submit_button("Save changes", type="primary"):
            return
    try:
        with st.spinner("Solving…"):
            keep(edited(problem, text, None if answer.strip() == shown else answer))
    except StepladderError as error:
        st.error(literal(str(error)))
    else:
        st.rerun()
