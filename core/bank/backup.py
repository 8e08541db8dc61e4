"""The user's whole bank as JSON Lines, in a form that imports back unchanged."""

import json
from collections.abc import Iterable, Mapping
from typing import Any

from core.bank.records import Record, Rejected
from core.errors import StepladderError
from core.physics.answer import answer_of
from core.problem import Problem

_MARK = "stepladder_format"
_FORMAT_VERSION = 1
_TEXT_FIELDS = ("unit", "schema", "structure", "equation", "collection")


def backup(problems: Iterable[Problem]) -> bytes:
    rows = ({_MARK: _FORMAT_VERSION, **problem.to_json()} for problem in problems)
    return "".join(json.dumps(row, ensure_ascii=False) + "\n" for row in rows).encode()


def is_backup(fields: Mapping[str, Any]) -> bool:
    return _MARK in fields


def restored(record: Record) -> Problem | Rejected:
    fields = dict(record.fields)
    if fields.pop(_MARK) != _FORMAT_VERSION:
        return Rejected(record.line, "comes from a newer Stepladder; upgrade to import it")
    try:
        problem = Problem.from_json(fields)
        if problem.solution:
            str(answer_of(problem.solution))
    except (AttributeError, LookupError, StepladderError, TypeError, ValueError):
        problem = None
    if problem is None or not _is_well_formed(problem):
        return Rejected(record.line, "was changed after it was exported; export it again")
    return problem


def _is_well_formed(problem: Problem) -> bool:
    return (
        all(isinstance(text, str) for text in (problem.id, problem.text, *problem.tags))
        and all(isinstance(getattr(problem, name), str | None) for name in _TEXT_FIELDS)
        and isinstance(problem.answer, int | float | None)
        and isinstance(problem.level, int | None)
        and isinstance(problem.extra, dict)
        and bool(problem.text.strip())
    )
