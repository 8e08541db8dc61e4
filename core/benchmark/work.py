"""The speed of the work behind the pages."""

import json
import os
import time
from collections.abc import Iterator, Sequence
from functools import partial
from pathlib import Path
from statistics import median

import numpy as np

from core import api
from core.benchmark.timing import Figure, process, seconds
from core.embedding.encoders import embed
from core.embedding.projection import place, project
from core.export.formats import Format, export
from core.physics.course import Course
from core.pretrained import minilm_folder
from core.problem import Problem
from core.scaffolding.neighbours import similar_to
from core.worksheets.class_set import class_set
from core.worksheets.sheet import Item, Style, Worksheet

_PLAIN_MINILM = """
import json, sys
from sentence_transformers import SentenceTransformer
SentenceTransformer(sys.argv[1]).encode([json.loads(line)["text"] for line in open(sys.argv[2])])
"""
_SIZES = (5000, 50_000)
_REPEATS = 3


def solving(scratch: Path) -> Iterator[Figure]:
    texts = [problem.text for problem in api.generate(240, seed=7)]
    path = _written(texts, scratch / "240.jsonl")
    commands = ("-m", "core", "solve", path, "--json"), ("-c", _PLAIN_MINILM, minilm_folder(), path)
    # They take turns, so that a busy spell slows both.
    laps = [[process(*command)[0] for command in commands] for _ in range(_REPEATS)]
    ours, plain = map(median, zip(*laps, strict=True))
    yield Figure("`solve` on 240 problems", ours, "s")
    yield Figure("Plain MiniLM on the same", plain, "s")
    api.solve(texts[0])
    each = median(seconds(partial(api.solve, text)) for text in texts[1:41])
    yield Figure("Read and solve one problem, warm", 1000 * each, "ms")


def generating(scratch: Path) -> Iterator[Figure]:
    command = "-m", "core", "generate", "--style", "paper", "--count", 50_000, "--json"
    taken = median(process(*command)[0] for _ in range(_REPEATS))
    yield Figure("Generate 50,000 paper-style problems", taken, "s")


def projecting(scratch: Path) -> Iterator[Figure]:
    from sklearn.manifold import TSNE, trustworthiness

    rng = np.random.default_rng(0)
    vectors = rng.normal(size=(40, 128))[rng.integers(40, size=5000)] + rng.normal(size=(5000, 128))
    project(vectors[:50])
    for name, lay_out in (("Our", project), ("scikit-learn's", TSNE(random_state=0).fit_transform)):
        started = time.perf_counter()
        layout = lay_out(vectors)
        yield Figure(f"{name} t-SNE of 5,000", time.perf_counter() - started, "s")
        yield Figure(f"{name} trustworthiness", trustworthiness(vectors, layout), "")


def searching(scratch: Path) -> Iterator[Figure]:
    """The bank is 2,000 problems over and over, each copy's vector a little apart."""
    base = api.generate(2000, topic="arithmetic", seed=7)
    problems, rng = base * 50, np.random.default_rng(0)
    vectors = np.tile(embed([problem.text for problem in base]), (50, 1))
    vectors += rng.normal(0, 0.01, vectors.shape).astype(np.float32)
    layout = rng.normal(size=(len(vectors), 2)).astype(np.float32)
    texts = iter(problem.text for problem in api.generate(42, topic="arithmetic", seed=8))

    def search() -> None:
        similar_to(Problem("", next(texts)), problems, vectors, 5)

    def land() -> None:
        place(embed([next(texts)])[0], vectors, layout, "cosine")

    yield Figure("Search 100,000 for a new text", 1000 * seconds(search, 21), "ms")
    yield Figure("Place a new text on a map of 100,000", 1000 * seconds(land, 21), "ms")


def exporting(scratch: Path) -> Iterator[Figure]:
    styles = [Style.OPEN] * 5 + [Style.CHOICE] * 2 + [Style.PARTS] * 2 + [Style.GRAPH]
    items = map(Item, api.generate(10, seed=7), styles)
    sheet = Worksheet(items=tuple(items), versions=30)

    def write(form: Format) -> None:
        export(class_set(sheet, Course()), form)

    for form in Format:
        taken = seconds(partial(write, form))
        yield Figure(f"30 versions of 10 problems with their key, {form}", taken, "s")


def scaling(scratch: Path) -> Iterator[Figure]:
    """Each step is a whole process, on texts that no cache has seen."""
    for size in _SIZES:
        problems = api.generate(size, topic="arithmetic", seed=size)
        texts = [f"{problem.text} ({_name(size + n)})" for n, problem in enumerate(problems)]
        path, vectors = _written(texts, scratch / f"{size}.jsonl"), scratch / f"{size}.npy"
        os.environ["STEPLADDER_HOME"] = str(scratch / f"home-{size}")
        os.environ["STEPLADDER_CACHE"] = str(scratch / f"cache-{size}")
        steps: dict[str, list[object]] = {
            "Import": ["import", path],
            "Embed": ["embed", path, "--out", vectors],
            "Search": ["similar", "Ola has 9 plums and eats 2. How many are left?"],
            "Map": ["project", vectors, "--out", scratch / "xy.npy"],
        }
        for step, arguments in steps.items():
            taken, peak = process("-m", "core", *arguments)
            yield Figure(f"{step} {size:,}", taken, "s")
            yield Figure(f"{step} {size:,}, peak memory", peak, "MB")


def _name(number: int) -> str:
    """Letters, since the encoder would not tell two numbers apart."""
    return "".join("bcdfghjklm"[int(digit)] for digit in str(number))


def _written(texts: Sequence[str], path: Path) -> Path:
    path.write_text("".join(json.dumps({"text": text}) + "\n" for text in texts), encoding="utf-8")
    return path
