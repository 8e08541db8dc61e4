"""Problems as a table."""

from collections.abc import Sequence

import pandas as pd
import streamlit as st

from core.problem import Problem

_MOST_ROWS = 2500


def problem_table(problems: Sequence[Problem], key: str, width: int = 640) -> list[Problem]:
    """Returns the rows that are ticked."""
    shown = problems[:_MOST_ROWS]
    rows = [
        {
            "Problem": p.text,
            "Kind": p.schema and p.schema + " (predicted)" * ("schema" in p.predicted),
            "Answer": p.answer,
            "Unit": p.unit,
            "Tags": ", ".join(p.tags) or None,
            "Id": p.id,
        }
        | {f"{name} ": str(v) for name, v in p.extra.items() if not p.level and v is not None}
        for p in shown
    ]
    picked = st.dataframe(
        pd.DataFrame(rows).dropna(axis="columns", how="all"),
        hide_index=True,
        column_config={"Problem": st.column_config.TextColumn(width=width)},
        placeholder="",
        on_select="rerun",
        selection_mode="multi-row",
        # A tick belongs to these rows, so other rows get a fresh table.
        key=f"{key}-{hash(tuple(problem.number for problem in shown))}",
    )["selection"]["rows"]
    if len(problems) > len(shown):
        st.caption(f"These are the first {_MOST_ROWS:,}. Search to find others.")
    return [shown[row] for row in picked]
