"""The worksheet in hand, which problems are added to from every page."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any

import streamlit as st

from core.bank.editing import solved_parts
from core.bank.store import Bank
from core.errors import StepladderError
from core.worksheets.sheet import MOST_PROBLEMS, Item, Worksheet
from pages.widgets.text import counted


def draft() -> Worksheet:
    """It is kept in the bank too, so that closing the browser does not lose it."""
    if "worksheet" not in st.session_state:
        st.session_state["worksheet"] = Worksheet()
        with suppress(StepladderError):
            if saved := Bank().document("settings", "draft"):
                st.session_state["worksheet"] = Worksheet.from_json(saved)
    sheet: Worksheet = st.session_state["worksheet"]
    return sheet


def set_draft(sheet: Worksheet, **changes: Any) -> None:
    st.session_state["worksheet"] = sheet = replace(sheet, **changes)
    with suppress(StepladderError):
        Bank().save_document("settings", "draft", sheet.to_json())


def add_to_worksheet(items: Sequence[Item]) -> None:
    sheet = draft()
    have = {(item.problem.text, item.problem.query) for item in sheet.items}
    parts = [part for item in items[:MOST_PROBLEMS] for part in _solved(item)]
    new = [item for item in parts if (item.problem.text, item.problem.query) not in have]
    fitting = new[: MOST_PROBLEMS - len(sheet.items)]
    set_draft(sheet, items=(*sheet.items, *fitting))
    if len(fitting) < len(new) or len(items) > MOST_PROBLEMS:
        st.toast(f"Added {len(fitting)}. A worksheet holds up to {MOST_PROBLEMS} problems.")
    elif new:
        st.toast(f"Added {counted(len(new), 'problem')}. The worksheet is on the Generate page.")
    else:
        st.toast("That is on the worksheet already.")


def _solved(item: Item) -> list[Item]:
    """Without the reader, a problem still prints with the answer that it came with."""
    try:
        return [replace(item, problem=part) for part in solved_parts(item.problem)]
    except StepladderError:
        return [item]
