"""The Map's figure, and the groups that colour it."""

from collections import Counter
from collections.abc import Collection, Sequence

import numpy as np
import plotly.graph_objects as go
import streamlit as st
from numpy.typing import NDArray

from core.embedding.encoders import Vectors
from core.embedding.projection import clusters
from core.physics.structure import LEVELS
from core.problem import Problem
from pages.widgets.palette import COLOURS, colour
from pages.widgets.text import hover, sentence_case

_BUILT_IN_COLOURINGS = ("Kind of problem", "Cluster", "Collection", "Level")
_COLUMN = "Column: "
_NO_LABEL = "No label"
_SHAPES = ("circle", "diamond", "square")
_MOST_GROUPS = 2 * len(COLOURS)


def colourings(problems: Sequence[Problem]) -> list[str]:
    """Ours, then the imported columns whose values repeat enough to form groups."""
    values: dict[str, set[str]] = {}
    for problem in problems:
        for name, value in problem.extra.items() if not problem.level else ():
            values.setdefault(name, set()).add(str(value))
    columns = [name for name, seen in values.items() if 1 < len(seen) <= _MOST_GROUPS]
    return [*_BUILT_IN_COLOURINGS, *(_COLUMN + name for name in columns)]


def groups_of(problems: Sequence[Problem], vectors: Vectors, colouring: str) -> list[str]:
    if colouring == "Cluster":
        return [f"Cluster {number + 1:02}" for number in _clusters(vectors)]
    labels = [_label(problem, colouring) or _NO_LABEL for problem in problems]
    common = {label for label, _ in Counter(labels).most_common(_MOST_GROUPS)}
    return [label if label in common else "Other" for label in labels]


def map_figure(
    problems: Sequence[Problem],
    layout: NDArray[np.float32],
    groups: Sequence[str],
    found: Collection[int],
    star: NDArray[np.float32] | None,
) -> go.Figure:
    """Points outside `found` are faded. Each point carries its index in `problems`."""
    figure = go.Figure()
    for number, name in enumerate(sorted(set(groups), key=lambda name: (name == _NO_LABEL, name))):
        members = [index for index, group in enumerate(groups) if group == name]
        marker = {
            "color": "#8C8C8C" if name == _NO_LABEL else colour(number),
            "symbol": "x"
            if name == _NO_LABEL
            else _SHAPES[(number + number // len(COLOURS)) % len(_SHAPES)],
            "size": 7,
            "opacity": [0.9 if index in found else 0.06 for index in members],
        }
        figure.add_scattergl(
            x=layout[members, 0].tolist(),
            y=layout[members, 1].tolist(),
            customdata=members,
            text=[hover(problems[index].text) for index in members],
            name=hover(name),
            mode="markers",
            marker=marker,
            unselected={"marker": {"opacity": 0.35}},
            selected={"marker": {"size": 13, "opacity": 1}},
            hovertemplate="%{text}<extra></extra>",
        )
    if star is not None:
        label = {"text": "Your problem", "bgcolor": "#FFFFFF", "font": {"color": "#000000"}}
        figure.add_annotation(
            x=float(star[0]),
            y=float(star[1]),
            arrowhead=2,
            arrowwidth=2,
            arrowcolor="#D55E00",
            **label,
        )
    return figure.update_layout(
        height=560,
        margin={"l": 0, "r": 0, "t": 30, "b": 0},
        xaxis={"visible": False},
        yaxis={"visible": False},
        showlegend=True,
        legend={"orientation": "h", "y": 0, "itemsizing": "constant"},
        hoverlabel={"align": "left"},
    )


def _label(problem: Problem, colouring: str) -> str | None:
    if colouring.startswith(_COLUMN):
        value = None if problem.level else problem.extra.get(colouring.removeprefix(_COLUMN))
        return None if value is None else str(value)
    if colouring == "Level":
        return LEVELS.get(problem.level or 0)
    return problem.collection if colouring == "Collection" else sentence_case(problem.schema or "")


@st.cache_data(max_entries=8, show_spinner="Finding clusters…")
def _clusters(vectors: Vectors) -> list[int]:
    return clusters(vectors)
