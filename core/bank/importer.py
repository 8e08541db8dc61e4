"""Records into problems, and problems into the bank. Every column is kept."""

import json
import math
import re
from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import lru_cache
from pathlib import Path
from typing import Any

from core.arithmetic import solve_equation, structure_in
from core.bank.backup import is_backup, restored
from core.bank.formats import read_records
from core.bank.records import (
    MAX_FILE_MEGABYTES,
    MAX_TEXT_LENGTH,
    TEXT_HEADERS,
    Record,
    Rejected,
    header_key,
)
from core.bank.store import Bank
from core.errors import StepladderError
from core.physics.units import ascii_unit
from core.problem import Origin, Problem
from core.reading.numbers import NUMBER, number_in, uses_decimal_commas
from core.reading.quantities import find_quantities
from core.reading.tidy import tidy

_THOUSANDS_POINT = re.compile(r"(?<=\d)(?<!\b0)\.(?=\d{3}(?!\d))")
_ANSWER_WITH_UNIT = re.compile(r"(?i)answers? ?(?:\((?:in )?|in |/ ?)([^()]{1,12}?)\)?")
_OPTION = re.compile(r"(?i)(?:option |choice )?([A-E])")
_MARKS = re.compile(r"\s*[(\[]\d+ ?marks?[)\]]")
_HEADERS = {
    "text": TEXT_HEADERS,
    "id": ("id", "problem id", "question id"),
    "answer": ("answer", "correct answer", "ans", "answers"),
    "unit": ("unit", "units"),
    "schema": ("schema",),
    "equation": ("equation",),
    "tags": ("tags",),
}
_ANSWER_HEADERS = (*_HEADERS["answer"], *_HEADERS["unit"])


@dataclass(frozen=True)
class ImportReport:
    added: int
    duplicates: int
    rejected: list[Rejected]


def import_problems(
    bank: Bank, rows: list[Problem | Rejected], collection: str, keep_duplicates: bool = False
) -> ImportReport:
    problems = [row for row in rows if isinstance(row, Problem)]
    added = bank.add(problems, collection, keep_duplicates)
    rejected = [row for row in rows if isinstance(row, Rejected)]
    return ImportReport(added, len(problems) - added, rejected)


def read_file(path: Path, text_column: str | None = None) -> list[Problem | Rejected]:
    try:
        with path.open("rb") as file:
            data = file.read(MAX_FILE_MEGABYTES * 2**20 + 1)
    except OSError as error:
        raise StepladderError(
            f"Could not read {path}: {error.strerror}. Check the path."
        ) from error
    return parse_problems(data, path.name, text_column)


def parse_problems(
    data: bytes, name: str, text_column: str | None = None, answer_column: str | None = None
) -> list[Problem | Rejected]:
    """One item for each row of the file, in its order."""
    chosen = {text_column: "text", answer_column: "answer"}
    records = [
        replace(r, fields=_renamed(r.fields, chosen if text_column else {}))
        if isinstance(r, Record)
        else r
        for r in read_records(data, name, text_column)
    ]
    answers = (r.fields.get(_column(r.fields, "answer")) for r in records if isinstance(r, Record))
    printed = " | ".join(answer for answer in answers if isinstance(answer, str))
    decimal_commas = uses_decimal_commas(_THOUSANDS_POINT.sub("", printed))
    return [
        record if isinstance(record, Rejected) else _problem(record, number, decimal_commas)
        for number, record in enumerate(records, start=1)
    ]


def with_answer(problem: Problem, printed: str, origin: Origin) -> Problem:
    """It is also kept as typed, since it need not be a quantity of motion: "12 N", say."""
    answer, unit = _parse_answer(printed, uses_decimal_commas(printed)) or (None, None)
    extra = {k: v for k, v in problem.extra.items() if header_key(k) not in _ANSWER_HEADERS}
    extra |= {"answer": printed.strip()} if printed.strip() else {}
    stated = replace(problem, answer=answer, unit=unit, motion=None, query=None, equation=None)
    return replace(stated, origin=origin if printed.strip() else None, extra=extra)


def typed_answer(problem: Problem) -> str:
    """The answer as its author wrote it, where that is more than `answer` and `unit` hold."""
    answer, unit = (problem.extra.get(_column(problem.extra, name)) for name in ("answer", "unit"))
    if answer in (None, ""):
        answer = None if problem.answer is None or not unit else f"{problem.answer:.10g}"
    return "" if answer is None else f"{answer} {unit or ''}".strip()


def tags_in(text: str) -> tuple[str, ...]:
    return tuple(dict.fromkeys(filter(None, map(str.strip, re.split("[,;]", text)))))


def _renamed(fields: dict[str, Any], names: dict[str | None, str]) -> dict[str, Any]:
    """A column that had one of the new names already is kept under another."""
    taken = {new for old, new in names.items() if old}
    if not taken:
        return _with_unit_from_header(fields)
    return {
        names.get(k) or (f"{k} (other)" if header_key(k) in taken else k): v
        for k, v in fields.items()
    }


def _with_unit_from_header(fields: dict[str, Any]) -> dict[str, Any]:
    """ "Answer (m/s)" is a column of answers, and says their unit."""
    match = next(filter(None, map(_ANSWER_WITH_UNIT.fullmatch, fields)), None)
    if not match or _column(fields, "answer") or _column(fields, "unit"):
        return fields
    return {"answer" if k == match[0] else k: v for k, v in fields.items()} | {"unit": match[1]}


def _parse_answer(printed: object, decimal_commas: bool = False) -> tuple[float, str | None] | None:
    """A bare number as it stands, or a quantity in SI with its unit; None for anything else."""
    if isinstance(printed, bool) or not isinstance(printed, int | float | str):
        return None
    if len(str(printed)) > 100:
        return None
    decimal_commas = decimal_commas and isinstance(printed, str)
    text = _MARKS.sub("", tidy(str(printed))).rstrip(".")
    text = _THOUSANDS_POINT.sub("", text).replace(",", ".") if decimal_commas else text
    if (match := NUMBER.fullmatch(text)) and not match["article"]:
        number = number_in(match, decimal_commas).value
        return (number, None) if math.isfinite(number) else None
    whole = [q.measure for q in find_quantities(text) if (q.start, q.end) == (0, len(text))]
    return (whole[0].si, ascii_unit(whole[0].dimension)) if whole and whole[0].unit else None


def _column(fields: Mapping[str, Any], name: str) -> str:
    """The header under which a row has this field, or an empty string."""
    return _among(tuple(fields), name)


@lru_cache(maxsize=256)
def _among(headers: tuple[str, ...], name: str) -> str:
    by_key = {header_key(header): header for header in reversed(headers)}
    return next((by_key[key] for key in _HEADERS[name] if key in by_key), "")


def _problem(record: Record, number: int, decimal_commas: bool) -> Problem | Rejected:
    extra = dict(record.fields)
    if re.search("[\ud800-\udfff]", json.dumps(extra, ensure_ascii=False)):
        return Rejected(record.line, "holds half of a character; save the file again as UTF-8")
    if is_backup(extra):
        return restored(record)

    def peek(name: str) -> Any:
        return extra.get(_column(extra, name))

    def take(name: str) -> str | None:
        """Move a column out of the extras, unless it holds something unexpected."""
        value = peek(name)
        if isinstance(value, bool) or not isinstance(value, str | int | float):
            return None
        return str(extra.pop(_column(extra, name))).strip() or None

    text = take("text") if isinstance(peek("text"), str) else None
    text = (text or "").replace("\u00a0", " ").replace("\0", "")
    if not text:
        return Rejected(record.line, "has no problem text under 'text' or 'question'")
    options = {m[1].upper(): extra[m[0]] for m in map(_OPTION.fullmatch, extra) if m}
    if {"A", "B", "C"} <= set(options):
        text += "".join(f"\n{letter}. {option}" for letter, option in options.items())
    if len(text) > MAX_TEXT_LENGTH:
        return Rejected(record.line, f"is over {MAX_TEXT_LENGTH:,} characters; split it up")

    with_unit = peek("unit") and _parse_answer(f"{peek('answer')} {peek('unit')}", decimal_commas)
    answer, unit = with_unit or _parse_answer(peek("answer"), decimal_commas) or (None, None)
    if answer is not None:
        take("answer")
    if with_unit:
        take("unit")
    solved = solve_equation(peek("equation")) if isinstance(peek("equation"), str) else None
    answer = solved if answer is None else answer
    equation = None if solved is None else take("equation")
    return Problem(
        id=take("id") or str(number),
        text=text,
        answer=answer,
        unit=unit,
        origin=None if answer is None else Origin.SOURCE,
        schema=take("schema"),
        structure=structure_in(text, equation) if equation else None,
        equation=equation,
        tags=tags_in(take("tags") or ""),
        extra=extra,
    )
