"""Adding problems to the bank, from a file or pasted text, with a review first."""

from pathlib import Path

import pandas as pd
import streamlit as st

from core.bank.importer import import_problems, parse_problems
from core.bank.records import ColumnNeededError, Rejected
from core.bank.review import (
    Disagreement,
    Review,
    equation_disagreements,
    needing_the_reader,
    reading_disagreements,
    review,
)
from core.bank.store import MY_PROBLEMS, Bank
from core.errors import StepladderError
from core.problem import Problem
from pages.widgets.loading import progress_bar, remembered
from pages.widgets.solution import answer_text
from pages.widgets.text import counted, literal

_TYPES = ["txt", "csv", "tsv", "xlsx", "docx", "json", "jsonl", "xml"]
_MOST_SHOWN = 1000
# The reader checks this many keys unasked; more would keep the teacher waiting.
_MOST_CHECKED = 300


def show_importer() -> None:
    round_number = st.session_state.get("import-round", 0)
    left, right = st.columns(2)
    upload = left.file_uploader(
        "A file: Word, Excel, CSV, text, JSON or Moodle XML", _TYPES, key=f"upload-{round_number}"
    )
    hint = "Number them, or leave a line between them. Then press Ctrl+Enter."
    pasted = right.text_area(
        "Or paste problems", key=f"import-text-{round_number}", placeholder=hint
    )
    if outcome := st.session_state.pop("import-outcome", None):
        st.success(outcome)
    if not upload and not pasted.strip():
        return
    data, name = (upload.getvalue(), upload.name) if upload else (pasted.encode(), "The text.txt")
    try:
        if rows := _rows(data, name):
            _show_review(*rows, Path(name).stem if upload else MY_PROBLEMS)
    except StepladderError as error:
        st.error(literal(str(error)))


def _rows(data: bytes, name: str) -> tuple[list[Problem | Rejected], int] | None:
    """The rows, and a number that tells this reading of this file from any other."""
    try:
        return _parsed(data, name), hash(data)
    except ColumnNeededError as error:
        st.warning(literal(f"{error.cause} Choose the columns."))
        left, right = st.columns(2)
        text = left.selectbox("The problems are in", error.headers, None)
        others = [header for header in error.headers if header != text]
        answer = right.selectbox("The answers are in", others, None, placeholder="(optional)")
    return (_parsed(data, name, text, answer), hash((data, text, answer))) if text else None


def _show_review(rows: list[Problem | Rejected], identity: int, suggested_name: str) -> None:
    found = remembered(("review", identity), lambda: review(Bank(), rows))
    disagreements = _disagreements(found, identity)
    tables: dict[str, list[dict[str, object]]] = {
        f"{len(found.new):,} to add": _listed(found.new),
        counted(len(found.duplicates), "duplicate"): _listed(found.duplicates),
        f"{len(found.rejected):,} rejected": [
            {"Line": r.line, "Cause": r.cause} for r in found.rejected
        ],
        f"{counted(len(disagreements), 'answer')} to check": [
            {"Problem": d.problem.text, "Yours": answer_text(d.problem), "Ours": d.ours}
            for d in disagreements[:_MOST_SHOWN]
        ],
    }
    if found.rejected or disagreements:
        st.warning(
            f"{counted(len(found.rejected), 'row')} cannot be read and will be left out. "
            * bool(found.rejected)
            + f"Our solver disagrees with {counted(len(disagreements), 'answer')}. Yours stay."
            * bool(disagreements)
        )
    widths = {"Problem": st.column_config.TextColumn(width=640)}
    for tab, table in zip(st.tabs(list(tables)), tables.values(), strict=True):
        if table:
            height = min(250, 38 + 35 * len(table))
            tab.dataframe(pd.DataFrame(table), height=height, hide_index=True, column_config=widths)
    with st.container(horizontal=True, vertical_alignment="bottom"):
        name = st.text_input("Name of the collection", suggested_name, width=320)
        keep_duplicates = st.checkbox("Keep duplicates", disabled=not found.duplicates)
        count = len(found.new) + keep_duplicates * len(found.duplicates)
        importing = st.button(
            f"Import {counted(count, 'problem')}", type="primary", disabled=not count
        )
    if importing:
        report = import_problems(Bank(), rows, name, keep_duplicates)
        homes = {
            problem.collection or " ".join(name.split()) for problem in found.new + found.duplicates
        }
        st.session_state["import-outcome"] = (
            f"Added {counted(report.added, 'problem')} to {literal(', '.join(sorted(homes)))}."
        )
        st.session_state["import-round"] = st.session_state.get("import-round", 0) + 1
        st.session_state["bank-in"] = min(homes)
        st.rerun()


def _disagreements(found: Review, identity: int) -> list[Disagreement]:
    problems = found.new + found.duplicates
    by_equation, keyed = remembered(
        ("keys", identity), lambda: (equation_disagreements(problems), needing_the_reader(problems))
    )
    if len(keyed) > _MOST_CHECKED and not st.checkbox(
        f"Check all {len(keyed):,} answers with the solver, and not only the first {_MOST_CHECKED}"
    ):
        keyed = keyed[:_MOST_CHECKED]
    try:
        with progress_bar("Checking the answers with the solver") as report:
            return by_equation + remembered(
                ("checked", identity, len(keyed)), lambda: reading_disagreements(keyed, report)
            )
    except StepladderError as error:
        st.caption(literal(f"The answers could not be checked. {error}"))
        return by_equation


def _listed(problems: list[Problem]) -> list[dict[str, object]]:
    return [{"Problem": p.text, "Answer": answer_text(p)} for p in problems[:_MOST_SHOWN]]


@st.cache_resource(max_entries=2, show_spinner="Reading the file…")
def _parsed(
    data: bytes, name: str, text_column: str | None = None, answer_column: str | None = None
) -> list[Problem | Rejected]:
    return parse_problems(data, name, text_column, answer_column)
