"""Editing one problem's text and answer."""

from collections.abc import Callable

import streamlit as st

from core.bank.editing import edited
from core.errors import StepladderError
from core.problem import Problem
from pages.widgets.solution import answer_text
from pages.widgets.text import literal


def edit_button(problem: Problem, key: str, keep: Callable[[Problem], None]) -> None:
    key = f"{key}-edit-{hash((problem.text, problem.answer))}"
    shown = answer_text(problem).removesuffix(" (no unit was given)")

    def save() -> None:
        text, answer = (st.session_state[f"{key}-{field}"] for field in ("text", "answer"))
        try:
            keep(edited(problem, text, None if answer.strip() == shown else answer))
        except StepladderError as error:
            st.toast(literal(str(error)), duration="long")

    popover = st.popover(
        "Edit", icon=":material/edit:", type="tertiary", key=key, on_change="rerun"
    )
    if popover.open:
        with popover, st.form(f"{key}-form", border=False, width=520):
            st.text_area("Problem", problem.text, height=160, key=f"{key}-text")
            st.text_input("Answer", shown, key=f"{key}-answer")
            st.caption("A new text is solved again. An answer that you type is used as it stands.")
            st.form_submit_button("Save changes", type="primary", on_click=save)
