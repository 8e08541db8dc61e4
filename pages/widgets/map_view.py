"""The Map's charts, and the panel for what is selected on them."""

from collections.abc import Sequence
from functools import partial

import numpy as np
import streamlit as st

from core.embedding.encoders import Vectors, embed
from core.embedding.projection import place
from core.export.spreadsheets import csv_bytes
from core.export.vectors import problem_rows, vectors_zip
from core.problem import Problem
from core.scaffolding.neighbours import Neighbour, nearest
from core.scaffolding.reasons import reasons_for
from core.worksheets.sheet import Item
from pages.widgets.bank_actions import kind_choice
from pages.widgets.current import send_buttons
from pages.widgets.draft import add_to_worksheet
from pages.widgets.loading import remembered
from pages.widgets.map_figure import map_figure
from pages.widgets.map_groups import groups_of, precisions
from pages.widgets.map_scene import OWN_VECTORS, Scene
from pages.widgets.neighbours import show_neighbours
from pages.widgets.solution import describe
from pages.widgets.table import problem_table
from pages.widgets.text import counted, literal

_NEIGHBOURS = 5


def show_map(
    scene: Scene, key: str, colouring: str, found: set[int | None], is_paired: bool
) -> None:
    """Redrawing a chart resets its zoom, so a lone one leaves the selection to Plotly."""

    def remember_selection() -> None:
        points = st.session_state[key]["selection"]["points"]
        rows = dict.fromkeys(point["customdata"] for point in points)
        st.session_state["map-selected"] = [scene.problems[row] for row in rows]

    rows = {row for row, problem in enumerate(scene.problems) if problem.number in found}
    selected = {problem.number for problem in st.session_state.get("map-selected", [])}
    ringed = [r for r, p in enumerate(scene.problems) if p.number in selected] if is_paired else []
    marked = st.session_state.get("map-marked")
    vector = _vector_of(marked, scene) if marked else None
    distance = scene.view.projection.distance
    star = None if vector is None else place(vector, scene.vectors, scene.layout, distance)
    groups = remembered((scene.key, colouring), lambda: groups_of(scene, colouring))
    if is_paired:
        remarks = remembered((scene.key, "precision"), lambda: precisions(scene))
        st.markdown(f"**{literal(scene.view.label)}**")
        st.caption(
            f"Precision at 5: {', '.join(remarks)}." if remarks else "Too few have labels to score."
        )
    config = {"displayModeBar": True, "displaylogo": False}
    figure = map_figure(scene, groups, rows, ringed, star)
    st.plotly_chart(figure, key=key, on_select=remember_selection, config=config)
    with st.container(horizontal=True, vertical_alignment="center"):
        shown = f"{len(rows):,} of " * (len(rows) < len(groups)) + counted(len(groups), "problem")
        hollow = " A hollow point's kind is predicted." * any(p.predicted for p in scene.problems)
        st.caption(f"{shown}.{hollow}", width="stretch")
        st.download_button(
            "Vectors and coordinates",
            partial(vectors_zip, scene.problems, scene.vectors, scene.layout),
            "map.zip",
            key=f"{key}-export",
            icon=":material/download:",
            type="tertiary",
        )


def show_selection(scenes: Sequence[Scene]) -> None:
    # The selection may be from before an edit, so each problem is looked up afresh.
    current = {problem.number: problem for problem in scenes[0].problems}
    selected = [current.get(p.number, p) for p in st.session_state.get("map-selected", [])]
    if not selected:
        st.info(
            "Problems that are solved the same way lie close together. Hover over a point to read "
            "it, and click it for its nearest problems. To gather many, choose the lasso above "
            "the map and draw round them."
        )
        return
    if len(selected) > 1:
        selected = _show_gathered(selected)
    if len(selected) != 1:
        return
    (problem,) = selected
    st.text(problem.text)
    with st.container(horizontal=True, vertical_alignment="center"):
        st.caption(describe(problem), width="stretch")
        send_buttons(problem, "selected", "solve", "similar", "worksheet")
    kind_choice([problem], "selected")
    for side, (column, scene) in enumerate(zip(st.columns(len(scenes)), scenes, strict=True)):
        with column:
            st.subheader("Nearest problems", anchor=False)
            show_neighbours(
                _neighbours(problem, scene), "solve", key="beside" if side else "neighbour"
            )


def _show_gathered(problems: list[Problem]) -> list[Problem]:
    st.subheader(f"{counted(len(problems), 'problem')} selected", anchor=False)
    actions = st.container(horizontal=True)
    ticked = problem_table(problems, "lasso")
    chosen = ticked or problems
    items = [Item(problem) for problem in chosen]
    actions.button("To the worksheet", on_click=add_to_worksheet, args=(items,))
    actions.download_button("Download", partial(csv_bytes, problem_rows(chosen)), "selection.csv")
    subset = frozenset(problem.number for problem in problems)
    actions.button(
        "Map only these", on_click=st.session_state.update, args=({"map-subset": subset},)
    )
    return ticked


def _vector_of(problem: Problem, scene: Scene) -> Vectors | None:
    """None where the vectors are the user's own and this problem is not among them."""
    row = next((row for row, own in enumerate(scene.problems) if own.text == problem.text), None)
    if row is not None:
        return np.asarray(scene.vectors[row])
    return (
        None if scene.view.encoder == OWN_VECTORS else embed([problem.text], scene.view.encoder)[0]
    )


def _neighbours(problem: Problem, scene: Scene) -> list[Neighbour]:
    if (vector := _vector_of(problem, scene)) is None:
        return []
    found = nearest(vector, scene.vectors, scene.view.projection.distance, _NEIGHBOURS + 1)
    others = ((scene.problems[row], distance) for row, distance in found)
    return [
        Neighbour(
            other, -distance, (f"Distance {max(0, distance):.3f}", *reasons_for(problem, other))
        )
        for other, distance in others
        if other.number != problem.number
    ][:_NEIGHBOURS]
