"""What the Map is asked to show, and the problems, vectors and layouts that follow from it."""

import io
from dataclasses import asdict, dataclass, field

import streamlit as st

from core.bank.builtin import BUILT_IN
from core.embedding.encoders import Vectors, encoder_labels, usual_distance
from core.embedding.labelling import with_predictions
from core.embedding.projection import (
    Projection,
    cached_layout,
    layout_key,
    read_vectors,
    stored_layout,
)
from core.errors import StepladderError
from core.pretrained import is_minilm_here
from core.problem import Problem
from pages.widgets.loading import progress_bar, remembered, searchable, vectors_of, wait_for
from pages.widgets.text import literal

OWN_VECTORS = "your vectors"
# A larger map takes over two seconds to lay out.
_MOST_IN_THE_PAGE = 800


@dataclass(frozen=True)
class View:
    encoder: str
    label: str
    projection: Projection
    upload_id: str = ""
    upload: bytes = field(default=b"", repr=False)


@dataclass(frozen=True)
class Scene:
    # Tells this scene from any other, to key what is drawn from it.
    key: str
    view: View
    problems: list[Problem]
    vectors: Vectors
    layout: Vectors


def view_controls() -> list[View]:
    """One view, or two to stand side by side."""
    labels = encoder_labels() | {OWN_VECTORS: "Your own vectors (.npy)"}
    first = st.selectbox(
        "Encoder", list(labels), 0, labels.__getitem__, "map-encoder", persist_state="session"
    )
    second = st.selectbox(
        "Beside it",
        ["", *labels],
        0,
        lambda name: labels.get(name, "Nothing"),
        "map-beside",
        persist_state="session",
    )
    left, right = st.columns(2)
    perplexity = left.number_input(
        "Perplexity", 2, 200, 30, 5, key="map-perplexity", persist_state="session"
    )
    seed = right.number_input("Seed", 0, 9999, key="map-seed", persist_state="session")
    distance = st.radio(
        "Distance",
        ["usual", "cosine", "euclidean"],
        0,
        str.title,
        "map-distance",
        horizontal=True,
        help="The usual one is Euclidean for a Siamese network, and cosine for the rest.",
        persist_state="session",
    )
    upload = None
    if OWN_VECTORS in (first, second):
        upload = st.file_uploader(
            "One row for each problem, in the bank's order", "npy", key="map-upload"
        )
    return [
        View(
            name,
            labels[name],
            Projection(
                seed, float(perplexity), usual_distance(name) if distance == "usual" else distance
            ),
            *((upload.file_id, upload.getvalue()) if upload and name == OWN_VECTORS else ()),
        )
        for name in filter(None, (first, second))
    ]


def mapped_problems(collections: list[str]) -> list[Problem]:
    """With predicted labels. Without the language model, only the built-in ones can be placed."""

    def labelled(names: list[str]) -> list[Problem]:
        return remembered(("labelled", *names), lambda: with_predictions(*searchable(names)))

    try:
        return labelled(collections)
    except StepladderError as error:
        if is_minilm_here():
            raise
        st.warning(literal(f"Only the built-in problems are shown. {error}"))
        return labelled([BUILT_IN])


def scene_of(problems: list[Problem], subset: frozenset[int | None], view: View) -> Scene:
    """`subset` holds the numbers of the problems to refit on; empty is all of them."""
    key = f"{hash((tuple(problem.number for problem in problems), subset))} {view}"

    def make() -> Scene:
        rows = [
            row for row, problem in enumerate(problems) if not subset or problem.number in subset
        ]
        if view.encoder == OWN_VECTORS:
            vectors = _uploaded(view, len(problems))[rows]
        else:
            vectors = vectors_of([problems[row].text for row in rows], view.encoder)
        if len(rows) > _MOST_IN_THE_PAGE and stored_layout(vectors, view.projection) is None:
            name = layout_key(vectors, view.projection)
            wait_for(name, "lay out", vectors=vectors, **asdict(view.projection))
        with progress_bar("Laying out the map") as report:
            layout = cached_layout(vectors, view.projection, report)
        return Scene(key, view, [problems[row] for row in rows], vectors, layout)

    return remembered(key, make)


def _uploaded(view: View, count: int) -> Vectors:
    if not view.upload:
        raise StepladderError(
            "Upload your .npy file under Map settings, or choose another encoder."
        )
    vectors = read_vectors(io.BytesIO(view.upload), "the file")
    if len(vectors) != count:
        raise StepladderError(
            f"The file has {len(vectors):,} rows, but there are {count:,} problems. Choose the "
            "collection that it was made from; import that with duplicates kept."
        )
    return vectors
