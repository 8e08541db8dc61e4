"""Pasting a problem, or picking one from the bank."""

from collections.abc import Sequence

import streamlit as st

from core.bank.records import MAX_TEXT_LENGTH
from core.problem import Problem
from pages.widgets.current import choose, current_problem, send_buttons
from pages.widgets.loading import bank_problems

_MOST_OPTIONS = 300


def problem_input(action: str, *links: str) -> Problem:
    """`links` are the pages that the problem can be sent on to."""
    problem = current_problem()
    # Keyed by the text, so that the box follows a problem sent from another page.
    key = f"pasted-{hash(problem.text)}"
    text = st.text_area(
        "Paste a problem", problem.text, key=key, height=100, on_change=_take_pasted, args=(key,)
    )
    with st.container(horizontal=True, vertical_alignment="center"):
        # Leaving the box is what submits it; the button gives the pointer somewhere to go.
        st.button(action, type="primary")
        picking = st.toggle("Pick from the bank", key="picking", width="stretch")
        send_buttons(problem, "current", *links)
    if picking:
        with st.container(border=True):
            _pick_from_bank()
    if not text.strip():
        st.info("The box is empty. Paste a problem, or pick one from the bank.")
        st.stop()
    return problem


def collection_names(problems: Sequence[Problem]) -> list[str]:
    return list(dict.fromkeys(problem.collection or "" for problem in problems))


def matching(problems: Sequence[Problem], search: str) -> list[Problem]:
    """The problems whose text, id, kind or tags has every word of the search."""
    words = search.casefold().split()

    def matches(problem: Problem) -> bool:
        fields = (problem.text, problem.id, problem.schema or "", *problem.tags)
        searched = " ".join(fields).casefold()
        return all(word in searched for word in words)

    return list(filter(matches, problems) if words else problems)


def _take_pasted(key: str) -> None:
    text = st.session_state[key].strip()
    if len(text) > MAX_TEXT_LENGTH:
        st.toast(f"That is over {MAX_TEXT_LENGTH:,} characters. Paste one problem at a time.")
    elif text and text != current_problem().text:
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
