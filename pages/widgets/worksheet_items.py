"""The worksheet's problems: ordering, styling, confirming, editing and swapping them."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from random import randrange

import streamlit as st

from core import arithmetic
from core.bank.store import Bank
from core.errors import StepladderError
from core.generation.classroom import Order, classroom_problems, topic_of
from core.generation.versions import for_course, with_gravity
from core.physics import structure
from core.problem import Origin, Problem
from core.worksheets.questions import printed_text
from core.worksheets.sheet import (
    Item,
    Style,
    Worksheet,
    open_worksheet,
    save_worksheet,
    saved_titles,
)
from pages.widgets.course import current_course
from pages.widgets.draft import draft, set_draft
from pages.widgets.edit_problem import edit_button
from pages.widgets.solution import show_worked_answer
from pages.widgets.text import literal

_STYLES = {
    Style.OPEN: "Open answer",
    Style.PARTS: "Parts (a), (b), (c)",
    Style.GRAPH: "Read from a graph",
    Style.CHOICE: "Multiple choice",
    Style.WORKED: "Worked example",
    Style.FADED: "Example to finish",
}


def show_title_and_saving() -> None:
    sheet, bank = draft(), Bank()
    key = f"sheet-title-{hash(sheet.title)}"
    with st.container(horizontal=True, vertical_alignment="bottom"):
        st.text_input(
            "Title",
            sheet.title,
            120,
            key,
            on_change=lambda: set_draft(draft(), title=st.session_state[key]),
        )
        if st.button("Save", icon=":material/save:", disabled=not sheet.items):
            save_worksheet(bank, sheet)
            st.toast("Saved under its title.")
        titles = saved_titles(bank)
        with st.popover("Open", icon=":material/folder_open:", disabled=not titles):
            title = st.selectbox("Saved worksheets", titles)
            st.caption("It takes the place of the one on the page.")
            if st.button("Open this one", type="primary") and title:
                set_draft(open_worksheet(bank, title))
                st.rerun()
        if not sheet.items and (cleared := st.session_state.get("cleared")):
            st.button("Undo", icon=":material/undo:", on_click=set_draft, args=(cleared,))
        else:
            st.button(
                "Clear", icon=":material/delete_sweep:", disabled=not sheet.items, on_click=_clear
            )


def show_items() -> None:
    course, items = current_course(), draft().items
    for at, item in enumerate(items):
        problem, key = item.problem, f"item-{at}"
        with st.container(border=True, key=key):
            st.text(f"{at + 1}. {printed_text(problem, course)}")
            is_unconfirmed = problem.origin is Origin.MACHINE_READ
            show_worked_answer(with_gravity(problem, course), f"{key}-answer")
            if is_unconfirmed:
                confirmed = replace(problem, origin=Origin.CONFIRMED)
                label = "This answer is machine-read. I have checked it: confirm"
                st.button(
                    label, f"{key}-confirm", type="primary", on_click=_put, args=(at, confirmed)
                )
            with st.container(horizontal=True, vertical_alignment="center", gap="small"):
                _style_choice(at, item)
                edit_button(problem, key, partial(_put, at))
                if problem.schema in (*arithmetic.SCHEMAS, *structure.SCHEMAS):
                    _button("Swap", "refresh", f"{key}-swap", partial(_swap, at))
                _button("Up", "arrow_upward", f"{key}-up", partial(_move, at, at - 1), at == 0)
                is_last = at == len(items) - 1
                _button(
                    "Down", "arrow_downward", f"{key}-down", partial(_move, at, at + 1), is_last
                )
                _button("Remove", "close", f"{key}-remove", partial(_move, at, None))


def _button(
    label: str, icon: str, key: str, act: Callable[[], None], disabled: bool = False
) -> None:
    st.button(
        label, key, icon=f":material/{icon}:", type="tertiary", on_click=act, disabled=disabled
    )


def _style_choice(at: int, item: Item) -> None:
    key = f"item-{at}-style-{hash((item.problem.text, item.style))}"
    st.selectbox(
        "Style",
        list(_STYLES),
        list(_STYLES).index(item.style),
        _STYLES.__getitem__,
        key,
        label_visibility="collapsed",
        width=175,
        on_change=lambda: _put(at, item.problem, st.session_state[key]),
    )


def _put(at: int, problem: Problem, style: Style | None = None) -> None:
    items = list(draft().items)
    items[at] = Item(problem, style or items[at].style)
    set_draft(draft(), items=tuple(items))


def _move(at: int, to: int | None) -> None:
    items = list(draft().items)
    item = items.pop(at)
    if to is not None:
        items.insert(to, item)
    set_draft(draft(), items=tuple(items))


def _swap(at: int) -> None:
    problem = draft().items[at].problem
    told = [str(item.problem.extra.get("story")) for item in draft().items]
    order = Order(topic_of(problem.schema), problem.schema, level=problem.level)
    try:
        _put(
            at,
            next(for_course(classroom_problems(order, randrange(10**6), told), current_course())),
        )
    except StepladderError as error:
        st.toast(literal(str(error)))


def _clear() -> None:
    st.session_state["cleared"] = draft()
    set_draft(Worksheet(paper=draft().paper))
