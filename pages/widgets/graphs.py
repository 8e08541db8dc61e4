"""Motion graphs."""

import plotly.graph_objects as go
import streamlit as st

from core.physics.graphs import traces_of, trajectory_of
from core.physics.solver import Solution
from pages.widgets.palette import colour
from pages.widgets.text import sentence_case


def show_graphs(solution: Solution, key: str) -> None:
    traces = traces_of(solution)
    if not traces:
        st.caption("The problem leaves too much of the motion open to draw it.")
        return
    axes = {
        "x": f"{sentence_case(solution.system.position_label)} (m)",
        "v": "Velocity (m/s)",
        "a": "Acceleration (m/s²)",
    }
    trajectory = trajectory_of(solution)
    if trajectory:
        axes["x"] = "Position (m)"
    figures = {}
    for name, title in axes.items():
        figures[name] = _axes(f"{name}–t graph", "Time (s)", title, legend=len(traces) > 1)
        for number, trace in enumerate(traces):
            line = {"color": colour(number), "width": 3, "dash": "dash" if number else "solid"}
            figures[name].add_scatter(
                x=trace.t, y=getattr(trace, name), name=trace.label, line=line
            )
    if trajectory:
        figures["path"] = _axes("Trajectory", "Horizontal distance (m)", "Height (m)", legend=False)
        figures["path"].add_scatter(
            x=trajectory[0], y=trajectory[1], line={"color": colour(2), "width": 3}
        )
        figures["path"].update_yaxes(scaleanchor="x", constrain="domain")
    for column, (name, figure) in zip(st.columns(len(figures)), figures.items(), strict=True):
        figure.update_traces(mode="lines", hovertemplate="%{x:.3~g}, %{y:.3~g}<extra></extra>")
        column.plotly_chart(figure, key=f"{key}-{name}", config={"displayModeBar": False})


def _axes(title: str, x: str, y: str, legend: bool) -> go.Figure:
    axis = {
        "rangemode": "tozero",
        "showgrid": True,
        "zerolinecolor": "#8C8C8C",
        "exponentformat": "power",
    }
    return go.Figure(
        layout={
            "title": title,
            "xaxis": {"title": x, **axis},
            "yaxis": {"title": y, **axis},
            "height": 300,
            "margin": {"l": 0, "r": 10, "t": 40, "b": 0},
            "showlegend": legend,
            "legend": {"orientation": "h", "y": -0.3},
        }
    )
