import io
import zipfile

import numpy as np
import pytest

from core.embedding.clusters import named_clusters
from core.embedding.encoders import count_unseen, embed
from core.embedding.projection import Projection, cached_layout, project, stored_layout
from core.errors import StepladderError
from core.evaluation import retrieval
from core.export.vectors import vectors_zip
from core.problem import Problem
from core.scaffolding.neighbours import nearest


def neighbour_accuracy(layout, labels):
    distances = np.linalg.norm(layout[:, None] - layout, axis=2) + np.diag([np.inf] * len(layout))
    return np.mean(labels[distances.argmin(1)] == labels)


def test_the_map_keeps_clusters_together():
    rng = np.random.default_rng(0)
    labels = np.repeat(np.arange(6), 30)
    vectors = 3 * rng.normal(size=(6, 40))[labels] + rng.normal(size=(180, 40))
    assert neighbour_accuracy(project(vectors), labels) > 0.98
    assert neighbour_accuracy(rng.normal(size=(180, 2)), labels) < 0.35


@pytest.mark.parametrize(
    "vectors", [np.ones((1, 3)), np.eye(2), np.eye(5), np.ones((9, 3)), np.arange(9.0)[:, None]]
)
def test_tiny_and_degenerate_sets_are_laid_out(vectors):
    layout = project(vectors)
    assert layout.shape == (len(vectors), 2)
    assert np.isfinite(layout).all()


@pytest.mark.parametrize("vectors", [np.ones(4), np.full((6, 2), np.nan), np.array([["a"]])])
def test_bad_vectors_are_refused(vectors):
    with pytest.raises(StepladderError):
        project(vectors)


def test_only_new_texts_are_encoded_and_damaged_caches_rebuild(tmp_path, monkeypatch):
    monkeypatch.setenv("STEPLADDER_CACHE", str(tmp_path))
    first, totals = embed(["a car", "a bus"]), []
    second = embed(["a bus", "a tram", "a car"], on_progress=lambda _, total: totals.append(total))
    assert totals == [1]
    assert np.array_equal(second[[2, 0]], first)
    layout = cached_layout(second, Projection())
    for path in (*tmp_path.glob("*.sqlite"), *tmp_path.glob("layouts/*")):
        path.write_bytes(b"damaged" * 200)
    assert embed(["a car", "a bus"]) == pytest.approx(first, abs=1e-5)
    assert np.array_equal(cached_layout(second, Projection()), layout)


def test_the_shipped_map_is_the_built_in_banks(built_in_bank, tmp_path, monkeypatch):
    """If this fails after a change to the stories or the encoder, run `ship-map`."""
    monkeypatch.setenv("STEPLADDER_CACHE", str(tmp_path))
    texts = [problem.text for problem in built_in_bank.problems()]
    assert count_unseen(texts, "structure") == 0
    layout = stored_layout(embed(texts), Projection(distance="cosine"))
    assert neighbour_accuracy(layout, np.array([p.schema for p in built_in_bank.problems()])) > 0.9
    # A space more is another text to the cache, and the same text to the encoder.
    assert embed([f"{texts[0]} "]) == pytest.approx(embed(texts[:1]), abs=2e-3)


def test_neighbours_depend_on_the_distance():
    vectors = np.array([[1, 0], [9, 0.1], [1, 1]], np.float32)
    assert [row for row, _ in nearest(vectors[0], vectors, "cosine", 3)] == [0, 1, 2]
    assert nearest(vectors[0], vectors, "euclidean", 2) == [(0, 0), (2, 1)]


def test_clusters_are_named_by_their_own_words():
    problems = [Problem("", f"The {thing} goes") for thing in ["tram"] * 4 + ["kite"] * 4]
    vectors = np.repeat(np.eye(2), 4, axis=0) + np.arange(8)[:, None] / 100
    names = named_clusters(problems, vectors)
    assert ["tram" in name for name in names] == [True] * 4 + [False] * 4


def test_the_projector_files_line_up():
    problems = [Problem("1", "a\tb\nc"), Problem("2", "d")]
    archive = zipfile.ZipFile(io.BytesIO(vectors_zip(problems, np.eye(2), np.eye(2))))
    assert archive.read("vectors.tsv") == b"1\t0\n0\t1\n"
    rows = [line.split("\t") for line in archive.read("metadata.tsv").decode().splitlines()]
    assert [row[:2] for row in rows] == [["id", "text"], ["1", "a b c"], ["2", "d"]]


def test_precision_and_both_forms_of_ndcg():
    # The first query retrieves a miss, a hit and a miss, with two hits to be had.
    scores = retrieval.query_scores(np.array([[3, 1, 4]] * 5), list("aaabb"))
    assert scores["P@3"][0] == pytest.approx(1 / 3)
    assert scores["NDCG@3"][0] == pytest.approx(0.6309 / 1.6309, abs=1e-4)
    assert scores["local NDCG@3"][0] == pytest.approx(0.6309, abs=1e-4)
    assert retrieval.chance(list("aaabb")) == pytest.approx(0.4)
