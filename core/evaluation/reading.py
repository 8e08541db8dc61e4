"""How often the reader is right, wrong or silent, on held-out stories and on real problems."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from pathlib import Path

from core.bank.importer import read_file
from core.evaluation.metrics import within
from core.evaluation.results import Results, Settings
from core.physics.solver import Solution
from core.physics.structure import schema_of
from core.problem import Problem
from core.reading.corpus import split_corpus
from core.reading.reader import LEAST_CONFIDENCE, read_problems
from core.reading.search import same_answer
from core.reading.training import told_with_answers

_TIERS = {"several phases": "multi", "two bodies": "multi", "projectile": "projectile"}


def measure(settings: Settings) -> Results:
    training, held_out = split_corpus()
    told = told_with_answers(held_out, settings.seed)
    found = _first_answers([text for text, _ in told])
    outcomes = (
        (
            _TIERS.get(schema_of(truth), "single") if truth else "refuse",
            _outcome(ours, bool(ours and truth and same_answer(ours, truth))),
        )
        for ours, (_, truth) in zip(found, told, strict=True)
    )
    tables = {"held-out stories": _table(outcomes)}
    if settings.real:
        tables[settings.real.name] = _on_real_problems(settings.real)
    return {
        "least_confidence": LEAST_CONFIDENCE,
        "training_stories": len({question.story for question in training}),
        "training_questions": len(training),
        "tables": tables,
    }


def _on_real_problems(path: Path) -> list[Results]:
    problems = [row for row in read_file(path) if isinstance(row, Problem)]
    found = _first_answers([problem.text for problem in problems])
    return _table(
        (
            str(problem.extra.get("tier", "any")),
            _outcome(ours, bool(ours and _is_right(ours, problem))),
        )
        for ours, problem in zip(found, problems, strict=True)
    )


def _is_right(ours: Solution, problem: Problem) -> bool:
    """A row without an answer should have been declined. Books differ on signs."""
    same_kind = problem.extra.get("asked", ours.asked.dimension) == ours.asked.dimension
    return (
        same_kind
        and problem.answer is not None
        and within(abs(ours.answer), abs(problem.answer), 0.02)
    )


def _first_answers(texts: list[str]) -> list[Solution | None]:
    return [readings[0].solution for readings in read_problems(texts)]


def _outcome(ours: Solution | None, right: bool) -> str:
    return "declined" if ours is None else "right" if right else "wrong"


def _table(outcomes: Iterable[tuple[str, str]]) -> list[Results]:
    counts: dict[str, Counter[str]] = defaultdict(Counter)
    for tier, outcome in outcomes:
        counts[tier][outcome] += 1
    everything = sum(counts.values(), Counter())
    return [
        {"tier": tier, "problems": row.total()}
        | {k: row[k] for k in ("right", "wrong", "declined")}
        for tier, row in [
            *sorted(counts.items(), key=lambda item: -item[1].total()),
            ("all", everything),
        ]
    ]
