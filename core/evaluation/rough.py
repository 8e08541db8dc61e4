"""How near the rough evaluator comes."""

from statistics import fmean

import numpy as np
from sklearn.cluster import KMeans

from core.evaluation.cases import CLASSROOM, SYNTHETIC, classroom_set, synthetic_set
from core.evaluation.metrics import within
from core.evaluation.results import Results, Settings
from core.learning.checkpoint import read_checkpoint, shipped_path
from core.translation.data import paper_split
from core.translation.models import load_evaluator

_TEST_PROBLEMS = 5000
_MARGIN = 0.1


def measure(settings: Settings) -> Results:
    model = load_evaluator()
    centres, rows = model.centre_values(), []
    for name, make in ((SYNTHETIC, synthetic_set), (CLASSROOM, classroom_set)):
        cases = make(_TEST_PROBLEMS, settings.seed).cases
        answers = [case.answer for case in cases]
        rough = model.rough([case.reference or "" for case in cases])
        gold_centres = centres[model.nearest_clusters(answers)].tolist()
        rows.append(
            {
                "set": name,
                "problems": len(cases),
                "against_centre": _share_near(rough, gold_centres),
                "against_true_value": _share_near(rough, answers),
                "clusters_allow": _share_near(gold_centres, answers),
            }
        )
    config = read_checkpoint(shipped_path("evaluator")).config
    return {
        "clusters": len(centres),
        "scores": rows,
        "raw_clusters_allow": _raw_ceiling(len(centres), settings.seed),
        "examples": config["history"]["step"] * config["recipe"]["batch_size"],
        "minutes": config["history"]["seconds"] / 60,
    }


def _raw_ceiling(count: int, seed: int) -> float:
    """The best that any evaluator could do with k-means on raw solutions, as in the paper."""
    train, test = (
        np.array([[summary.answer] for summary in paper_split(split, size, seed)])
        for split, size in (("train", 40_000), ("test", _TEST_PROBLEMS))
    )
    clusters = KMeans(count, n_init=1, random_state=seed).fit(train)
    centres = clusters.cluster_centers_[clusters.predict(test), 0]
    return _share_near(centres.tolist(), test[:, 0].tolist())


def _share_near(values: list[float], targets: list[float]) -> float:
    return fmean(within(v, target, _MARGIN) for v, target in zip(values, targets, strict=True))
