"""The synthetic corpus itself: Bleiweiss's Figures 5 and 6 and Table 4."""

from collections import Counter
from collections.abc import Sequence

import torch

from core.embedding.projection import Projection, project
from core.evaluation.cases import REAL_RAW, real_sets
from core.evaluation.results import Results, Settings
from core.generation.summary import NAMES, Summary
from core.generation.tree import numbered_summary
from core.translation.evaluator import cluster_centres, signed_log

_PROBLEMS = 50_000
_POINTS_PER_VARIABLE = 500
_CLUSTERS_SHOWN = 8


def describe(settings: Settings) -> Results:
    problems = [numbered_summary(settings.seed, number) for number in range(_PROBLEMS)]
    counts = Counter((problem.missing, problem.asked) for problem in problems)
    texts = {"synthetic": ([p.question for p in problems], [p.derivation for p in problems])}
    if real := real_sets(settings.real):
        cases = real[REAL_RAW].cases
        texts["real"] = ([c.question or "" for c in cases], [c.reference or "" for c in cases])
    return {
        "problems": _PROBLEMS,
        "asked_by_missing": [
            {"missing": missing, "asked": asked, "count": count}
            for (missing, asked), count in sorted(counts.items())
        ],
        "lengths": [
            {
                "set": name,
                "side": side,
                "characters": len(set("".join(rows))),
                "longest": max(map(len, rows)),
            }
            for name, pair in texts.items()
            for side, rows in zip(("encoder", "decoder"), pair, strict=True)
        ],
        "solution_maps": {
            asked: _solution_map([p for p in problems if p.asked == asked], settings.seed)
            for asked in NAMES
        },
    }


def _solution_map(problems: Sequence[Summary], seed: int) -> Results:
    """The paper does not say what it projects. We take a problem's six values and its solution."""
    centres = cluster_centres([problem.answer for problem in problems], _CLUSTERS_SHOWN, seed)
    sample = problems[:_POINTS_PER_VARIABLE]
    answers = signed_log(torch.tensor([problem.answer for problem in sample]))  # (N,)
    known = torch.tensor([[p.known.get(name, 0.0) for name in NAMES] for p in sample])  # (N, 6)
    x, y = project(
        torch.cat([known / 5000, answers[:, None]], 1).numpy(), Projection(seed)
    ).T.tolist()
    return {
        "x": x,
        "y": y,
        "cluster": (answers[:, None] - centres).abs().argmin(1).tolist(),
        "solution": [problem.answer for problem in sample],
    }
