import numpy as np
import pytest

from core.embedding.encoders import embed
from core.embedding.projection import cached_layout, project
from core.errors import StepladderError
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
    layout = cached_layout(second)
    for path in (*tmp_path.glob("*.sqlite"), *tmp_path.glob("layouts/*")):
        path.write_bytes(b"damaged" * 200)
    assert embed(["a car", "a bus"]) == pytest.approx(first, abs=1e-5)
    assert np.array_equal(cached_layout(second), layout)


def test_neighbours_are_ranked_and_leave_out_the_problem_itself():
    texts = ["Mia has 4 stamps.", "A stone falls from a cliff.", "A rock drops off a tower."]
    found = nearest(texts[1], [Problem(str(n), t) for n, t in enumerate(texts)], embed(texts), 5)
    assert [neighbour.problem.id for neighbour in found] == ["2", "0"]
