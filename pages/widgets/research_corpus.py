"""The Research page's view of the synthetic corpus."""

import pandas as pd
import plotly.graph_objects as go
import streamlit as st

from core.evaluation import published
from core.evaluation.results import Results, read_results
from core.generation.summary import NAMES
from pages.widgets.palette import colour
from pages.widgets.research_common import show_provenance, show_table


def show_corpus() -> None:
    results = read_results("dataset")
    left, right = st.columns(2, gap="large")
    with left:
        st.subheader("Figure 5: asked by missing variable", anchor=False)
        st.plotly_chart(_counts(results))
        st.caption(
            f"{results['problems']:,} problems. As in the paper, the equation without x has four "
            "variables and not five, so each is asked for more often."
        )
    with right:
        st.subheader("Table 4: vocabulary and lengths", anchor=False)
        show_table([_lengths(row) for row in results["lengths"]])
    st.subheader("Figure 6: solution clusters for each asked variable", anchor=False)
    st.caption(
        "A t-SNE of a sample of problems, from their given values and the signed log of their "
        "solution, coloured by the k-means cluster of the solution."
    )
    columns = st.columns(3)
    for number, (asked, points) in enumerate(results["solution_maps"].items()):
        columns[number % 3].plotly_chart(_solution_map(asked, points), key=f"solutions-{asked}")
    show_provenance(results)


def _counts(results: Results) -> go.Figure:
    grid = pd.DataFrame(results["asked_by_missing"]).pivot(
        index="missing", columns="asked", values="count"
    )
    text = [["" if pd.isna(n) else f"{n:,.0f}" for n in row] for row in grid.to_numpy()]
    cells = go.Heatmap(
        z=grid.to_numpy(),
        x=list(grid.columns),
        y=list(grid.index),
        text=text,
        texttemplate="%{text}",
    )
    return go.Figure(
        cells.update(colorscale="Blues", zmin=0, showscale=False, xgap=2, ygap=2, hoverinfo="skip"),
        {
            "xaxis": {"title": "Asked", "showgrid": False},
            "yaxis": {"title": "Missing", "showgrid": False},
            "height": 240,
            "margin": {"l": 0, "r": 0, "t": 0, "b": 0},
        },
    )


def _lengths(row: Results) -> dict[str, object]:
    characters, longest = published.LENGTHS[row["set"], row["side"]]
    return {
        "Text": f"{row['set']} {row['side']}",
        "Characters": row["characters"],
        "In the paper": characters,
        "Longest": row["longest"],
        "In the paper ": longest,
    }


def _solution_map(asked: str, points: Results) -> go.Figure:
    marker = {"color": [colour(cluster) for cluster in points["cluster"]], "size": 5}
    scatter = go.Scatter(
        x=points["x"], y=points["y"], text=points["solution"], mode="markers", marker=marker
    )
    return go.Figure(
        scatter.update(hoverinfo="text"),
        {
            "title": f"{asked}: {NAMES[asked]}",
            "xaxis": {"visible": False},
            "yaxis": {"visible": False},
            "height": 280,
            "margin": {"l": 0, "r": 0, "t": 40, "b": 0},
        },
    )
