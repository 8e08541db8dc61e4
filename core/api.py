"""The four calls for notebooks and scripts. docs/api.md describes them."""

from collections.abc import Sequence
from itertools import islice

from core.bank.store import Bank
from core.embedding import encoders
from core.embedding.encoders import DEFAULT_ENCODER, Vectors
from core.errors import StepladderError
from core.generation.classroom import Topic
from core.generation.styles import Style, problems_in
from core.problem import Problem
from core.progress import Progress, unreported
from core.reading.reader import Reading, read_problems
from core.scaffolding.neighbours import Match, Neighbour, similar_to


def generate(
    count: int = 10,
    *,
    topic: str = "single",
    style: str = "classroom",
    level: int | None = None,
    seed: int = 0,
) -> list[Problem]:
    """New problems with gold answers. The same arguments give the same problems."""
    _check("topic", topic, list(Topic))
    _check("style", style, list(Style))
    if count < 0:
        raise StepladderError(f"{count} problems cannot be made. Ask for zero or more.")
    return list(islice(problems_in(Style(style), Topic(topic), level, seed), count))


def solve(text: str) -> list[Reading]:
    """One reading for each part. Its `solution` is machine-read, or None with a `reason`."""
    return read_problems([text])[0]


def embed(texts: str | Sequence[str], *, encoder: str = DEFAULT_ENCODER) -> Vectors:
    """An array with one row for each text."""
    return encoders.embed([texts] if isinstance(texts, str) else list(texts), encoder)


def similar(
    text: str, count: int = 5, *, match: str = "nearest", on_progress: Progress = unreported
) -> list[Neighbour]:
    """The bank's nearest problems by structure, nearest first."""
    _check("match", match, list(Match))
    problems = Bank().problems()
    vectors = encoders.embed([problem.text for problem in problems], on_progress=on_progress)
    return similar_to(Problem("query", text), problems, vectors, max(0, count), Match(match))


def _check(name: str, value: str, choices: Sequence[str]) -> None:
    if value not in choices:
        raise StepladderError(f"There is no {name} '{value}'. Choose {', '.join(choices)}.")
