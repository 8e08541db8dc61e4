"""Problems as a table."""

from collections.abc import Sequence

import pandas as pd
import streamlit as st

from core.problem import Problem


def problem_table(
    problems: Sequence[Problem], key: str, imported_columns: bool = False
) -> Problem | None:
    """Returns the row that is ticked, if any."""
    rows = [
        {"Problem": p.text, "Kind": p.schema, "Answer": p.answer, "Unit": p.unit, "Id": p.id}
        | {
            f"{name} ": str(value)
            for name, value in p.extra.items()
            if imported_columns and value is not None
        }
        for p in problems
    ]
    picked = st.dataframe(
        pd.DataFrame(rows).dropna(axis="columns", how="all"),
        hide_index=True,
        column_config={"Problem": st.column_config.TextColumn(width=720)},
        placeholder="",
        on_select="rerun",
        selection_mode="single-row",
        # A tick belongs to these rows, so other rows get a fresh table.
        key=f"{key}-{hash(tuple(problem.text for problem in problems))}",
    )["selection"]["rows"]
    return problems[picked[0]] if picked else None
