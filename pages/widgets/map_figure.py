"""The Map's figure."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from functools import lru_cache
from typing import Any

import numpy as np
import plotly.graph_objects as go

from core.embedding.encoders import Vectors
from pages.widgets.map_groups import NO_LABEL, OTHER
from pages.widgets.map_scene import Scene
from pages.widgets.palette import COLOURS, colour
from pages.widgets.text import hover

_SHAPES = ("circle", "diamond", "square")
_TAG = {"bgcolor": "rgba(255,255,255,0.8)", "font": {"color": "#000000", "size": 11}}
# Above this many points, hover texts are cut short to keep the page light.
_MANY = 10_000
_hover = lru_cache(maxsize=4 * _MANY)(hover)


def map_figure(
    scene: Scene,
    groups: Sequence[str],
    found: Collection[int],
    ringed: Sequence[int],
    star: Vectors | None,
) -> go.Figure:
    """Rows outside `found` are faded. Each point carries its row in the scene."""
    members: dict[str, list[int]] = defaultdict(list)
    for row, group in enumerate(groups):
        members[group].append(row)
    names = sorted(members, key=lambda name: (name in (NO_LABEL, OTHER), name))
    traces = [
        _trace(scene, number, name, members[name], found) for number, name in enumerate(names)
    ]
    if ringed:
        x, y = scene.layout[list(ringed)].T.tolist()
        ring = {
            "symbol": "circle-open",
            "size": 14,
            "color": "#D55E00",
            "line": {"width": 2, "color": "#D55E00"},
        }
        traces.append(
            {
                "type": "scattergl",
                "x": x,
                "y": y,
                "mode": "markers",
                "marker": ring,
                "name": "Selected",
            }
            | {"customdata": list(ringed), "hoverinfo": "skip"}
        )
    notes = _names(scene.layout, {n: members[n] for n in names if n not in (NO_LABEL, OTHER)})
    if star is not None:
        arrow = {"arrowhead": 2, "arrowwidth": 2, "arrowcolor": "#D55E00", "bordercolor": "#D55E00"}
        notes.append(
            {
                "x": float(star[0]),
                "y": float(star[1]),
                "text": "<b>Your problem</b>",
                **_TAG,
                **arrow,
            }
        )
    layout = {
        "height": 580,
        "margin": {"l": 0, "r": 0, "t": 30, "b": 0},
        "xaxis": {"visible": False},
        "yaxis": {"visible": False},
        "showlegend": True,
        "legend": {"orientation": "h", "y": 0, "itemsizing": "constant"},
        "hoverlabel": {"align": "left"},
        "annotations": notes,
    }
    # Checking every point would take longer than drawing it.
    return go.Figure(traces, layout, _validate=False)


def _trace(
    scene: Scene, number: int, name: str, rows: list[int], found: Collection[int]
) -> dict[str, Any]:
    ink = "#8C8C8C" if name in (NO_LABEL, OTHER) else colour(number)
    shape = _SHAPES[(number + number // len(COLOURS)) % len(_SHAPES)]
    problems, length = (
        [scene.problems[row] for row in rows],
        400 if len(scene.problems) < _MANY else 58,
    )
    x, y = scene.layout[rows].astype(float).round(2).T.tolist()
    return {
        "type": "scattergl",
        "x": x,
        "y": y,
        "customdata": rows,
        "text": [
            _hover(p.text[:length])
            + "<br><i>Its kind is predicted.</i>" * ("schema" in p.predicted)
            for p in problems
        ],
        "name": hover(name),
        "mode": "markers",
        "marker": {
            "color": ink,
            "line": {"color": ink, "width": 1.2},
            "symbol": _shared([shape + "-open" * ("schema" in p.predicted) for p in problems]),
            "size": 6,
            "opacity": _shared([0.9 if row in found else 0.06 for row in rows]),
        },
        "unselected": {"marker": {"opacity": 0.35}},
        "selected": {"marker": {"size": 13, "opacity": 1}},
        "hovertemplate": "%{text}<extra></extra>",
    }


def _shared(styles: list[Any]) -> Any:
    """Plotly draws one style for a trace much faster than the same one for each point."""
    return styles[0] if len(set(styles)) == 1 else styles


def _names(layout: Vectors, members: dict[str, list[int]]) -> list[dict[str, Any]]:
    """Each name stands by its group's densest spot, unless a larger group's name is there."""
    extent, notes = np.ptp(layout, axis=0) + 1e-9, []
    placed: list[Vectors] = []
    for name, rows in sorted(members.items(), key=lambda group: -len(group[1])):
        points = layout[rows[:: 1 + len(rows) // 200]] / extent
        crowding = np.exp(-(((points[:, None] - points) / 0.08) ** 2).sum(2)).sum(1)
        free = (
            p
            for p in points[np.argsort(-crowding)]
            if all((abs(p - q) > (0.2, 0.05)).any() for q in placed)
        )
        if (spot := next(free, None)) is not None:
            placed.append(spot)
            x, y = (spot * extent).tolist()
            notes.append(
                {"x": x, "y": y, "yshift": 16, "text": hover(name[:32]), "showarrow": False, **_TAG}
            )
    return notes
