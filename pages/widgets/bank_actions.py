"""What can be done to problems in the bank: edit, label, tag, delete and undo."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

import streamlit as st

from core import arithmetic
from core.bank.builtin import BUILT_IN
from core.bank.importer import tags_in
from core.bank.store import MY_PROBLEMS, Bank
from core.errors import StepladderError
from core.physics import structure
from core.problem import Problem
from core.worksheets.sheet import Item
from pages.widgets.current import send_buttons
from pages.widgets.draft import add_to_worksheet
from pages.widgets.edit_problem import edit_button
from pages.widgets.solution import describe, show_worked_answer
from pages.widgets.text import counted, literal, sentence_case


def show_ticked(problems: Sequence[Problem]) -> None:
    first = problems[0]
    if len(problems) == 1:
        st.text(first.text)
        show_worked_answer(first, "ticked-answer")
    with st.container(horizontal=True, vertical_alignment="center"):
        st.caption(
            describe(first) if len(problems) == 1 else f"{len(problems):,} ticked", width="stretch"
        )
        if len(problems) == 1:
            edit_button(first, "ticked", lambda problem: _save([problem]))
            send_buttons(first, "ticked", "solve", "similar", "map")
        items = [Item(problem) for problem in problems]
        st.button(
            "Worksheet",
            icon=":material/playlist_add:",
            type="tertiary",
            on_click=add_to_worksheet,
            args=(items,),
        )
        if own := _own(problems):
            st.button(
                "Delete",
                icon=":material/delete:",
                type="tertiary",
                on_click=_try,
                args=(lambda: Bank().remove(own),),
            )
    with st.container(horizontal=True, vertical_alignment="bottom"):
        _tag_box(problems)
        kind_choice(problems, "ticked")


def kind_choice(problems: Sequence[Problem], key: str) -> None:
    """Corrects or confirms a predicted kind. The built-in problems' kinds are certain."""
    if not (own := _own(problems)):
        return
    key = f"{key}-kind-{hash(tuple((problem.number, problem.schema) for problem in own))}"

    def relabel() -> None:
        kind = st.session_state[key]
        guessed = [{k: v for k, v in p.predicted.items() if k != "schema"} for p in own]
        if kind:
            _save(
                [
                    replace(p, schema=kind, predicted=rest)
                    for p, rest in zip(own, guessed, strict=True)
                ]
            )

    kinds = [*structure.SCHEMAS, *arithmetic.SCHEMAS]
    st.selectbox(
        "Set the kind",
        kinds,
        None,
        sentence_case,
        key,
        placeholder="Correct or confirm it",
        on_change=relabel,
        width=260,
    )


def undo_buttons() -> None:
    bank = Bank()
    for verb, change in (("adding", bank.last_addition()), ("deleting", bank.last_removal())):
        if change:
            label = f"Undo {verb} {counted(change.count, 'problem')} ({literal(change.collection)})"
            undo = partial(bank.undo, change)
            st.button(label, icon=":material/undo:", type="tertiary", on_click=_try, args=(undo,))


def _tag_box(problems: Sequence[Problem]) -> None:
    """It shows the tags that they all have. Others, on only some of them, are left alone."""
    shared = [tag for tag in problems[0].tags if all(tag in problem.tags for problem in problems)]
    key = f"tags-{hash(tuple((problem.number, problem.tags) for problem in problems))}"

    def retag() -> None:
        typed = tags_in(st.session_state[key])
        others = [[tag for tag in p.tags if tag not in (*shared, *typed)] for p in problems]
        _save([replace(p, tags=(*rest, *typed)) for p, rest in zip(problems, others, strict=True)])

    st.text_input(
        "Tags",
        ", ".join(shared),
        key=key,
        placeholder="week 3, homework",
        on_change=retag,
        width=360,
    )


def _own(problems: Sequence[Problem]) -> list[Problem]:
    return [problem for problem in problems if problem.number and problem.collection != BUILT_IN]


def _save(problems: Sequence[Problem]) -> None:
    copied = f"Built-in problems do not change, so yours is in {MY_PROBLEMS}."
    _try(lambda: Bank().save(problems), copied if len(_own(problems)) < len(problems) else "Saved.")


def _try(change: Callable[[], None], done: str = "") -> None:
    """A callback runs before the page does, so its fault has to be caught here."""
    try:
        change()
    except StepladderError as error:
        st.toast(literal(str(error)), duration="long")
    else:
        if done:
            st.toast(done)
