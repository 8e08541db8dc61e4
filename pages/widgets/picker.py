"""Pasting a problem, or picking one from the bank."""

from collections.abc import Sequence

import streamlit as st

from core.problem import Problem
from pages.widgets.current import choose, current_problem
from pages.widgets.loading import bank_problems

_MOST_OPTIONS = 300


def problem_input(action: str) -> Problem:
    problem = current_problem()
    # Keyed by the text, so that the box follows a problem sent from another page.
    key = f"pasted-{hash(problem.text)}"
    with st.form("paste", border=False):
        st.text_area("Paste a problem", problem.text, key=key, height=100)
        st.form_submit_button(action, type="primary", on_click=_take_pasted, args=(key,))
    if not st.session_state[key].strip():
        st.info("The box is empty. Paste a problem, or pick one from the bank.")
    picker = st.expander("Or pick one from the bank", key="picker", on_change="rerun")
    if picker.open:
        with picker:
            _pick_from_bank()
    return problem


def collection_names(problems: Sequence[Problem]) -> list[str]:
    return list(dict.fromkeys(problem.collection or "" for problem in problems))


def matching(problems: Sequence[Problem], search: str) -> list[Problem]:
    """The problems whose text, id or kind has every word of the search."""
    words = search.casefold().split()

    def matches(problem: Problem) -> bool:
        searched = f"{problem.text} {problem.id} {problem.schema or ''}".casefold()
        return all(word in searched for word in words)

    return [problem for problem in problems if matches(problem)]


def _take_pasted(key: str) -> None:
    text = st.session_state[key].strip()
    if text and text != current_problem().text:
        choose(Problem("pasted", text))


def _pick_from_bank() -> None:
    problems = bank_problems()
    left, right = st.columns(2)
    collection = left.selectbox("Collection", collection_names(problems))
    search = right.text_input("Containing the words", placeholder="train brakes")
    found = matching([p for p in problems if p.collection == collection], search)[:_MOST_OPTIONS]

    def take() -> None:
        if st.session_state["picked"] is not None:
            choose(found[st.session_state["picked"]])
        st.session_state["picked"] = None

    st.selectbox(
        "Problem",
        range(len(found)),
        index=None,
        format_func=lambda number: found[number].text[:200],
        placeholder="Choose a problem" if found else "No problem has those words",
        key="picked",
        on_change=take,
    )
