"""What every section of the Research page uses."""

from collections.abc import Sequence
from typing import Any

import pandas as pd
import plotly.graph_objects as go
import streamlit as st

from core.evaluation.results import Results


def show_provenance(results: Results) -> None:
    st.code(results["command"], language=None, wrap_lines=True)
    st.text(f"Seed {results['seed']} · {results['hardware']}")


def show_table(rows: Sequence[dict[str, Any]], decimals: int = 3) -> None:
    frame = pd.DataFrame(rows)
    number = st.column_config.NumberColumn(format=f"%.{decimals}f")
    formats = {str(name): number for name in frame.select_dtypes("float")}
    st.dataframe(frame, hide_index=True, height="content", column_config=formats, placeholder="")


def line_chart(title: str, x: str, y: str) -> go.Figure:
    return go.Figure(
        layout={
            "title": title,
            "xaxis": {"title": x},
            "yaxis": {"title": y},
            "height": 380,
            "margin": {"l": 0, "r": 10, "t": 40, "b": 0},
            "legend": {"orientation": "h", "y": -0.25},
        }
    )
