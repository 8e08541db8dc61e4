"""Adding a file of problems to the bank."""

from pathlib import Path

import pandas as pd
import streamlit as st

from core.bank.importer import import_problems, parse_problems
from core.bank.records import Rejected
from core.bank.store import Bank
from core.errors import StepladderError
from core.problem import Problem
from pages.widgets.text import counted, literal


def show_importer() -> None:
    upload = st.file_uploader(
        "Add your own problems from a CSV or JSON Lines file. It needs a **text** or **question** "
        "column; **answer** and any other columns are kept.",
        type=["csv", "tsv", "jsonl", "json"],
        key="upload",
    )
    if upload is None:
        return
    try:
        _offer_import(_parsed(upload.getvalue(), upload.name), Path(upload.name).stem)
    except StepladderError as error:
        st.error(literal(str(error)))


def _offer_import(rows: list[Problem | Rejected], suggested_name: str) -> None:
    rejected = [row for row in rows if isinstance(row, Rejected)]
    count = len(rows) - len(rejected)
    if rejected:
        st.warning(f"{counted(len(rejected), 'row')} could not be read, and will be left out.")
        faults = pd.DataFrame({"Line": row.line, "Cause": row.cause} for row in rejected)
        st.dataframe(faults, hide_index=True)
    if not count:
        st.info("There are no problems in this file. Put one on each row, under the header.")
        return
    with st.container(horizontal=True, vertical_alignment="bottom"):
        name = st.text_input("Name of the collection", suggested_name, width=320)
        keep_duplicates = st.checkbox("Keep duplicates")
        importing = st.button(f"Import {counted(count, 'problem')}", type="primary")
    if importing:
        report = import_problems(Bank(), rows, name, keep_duplicates)
        skipped = f" Skipped {counted(report.duplicates, 'duplicate')}." * bool(report.duplicates)
        st.success(f"Added {counted(report.added, 'problem')} to {literal(name)}.{skipped}")
        if report.added:
            st.session_state["bank-in"] = " ".join(name.split())


@st.cache_resource(max_entries=2, show_spinner="Reading the file…")
def _parsed(data: bytes, name: str) -> list[Problem | Rejected]:
    return parse_problems(data, name)
