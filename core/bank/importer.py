"""Records into problems, and problems into the bank. Every column is kept."""

import json
import math
import re
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from core.arithmetic import solve_equation
from core.bank.records import TEXT_HEADERS, Record, Rejected, header_key, read_records
from core.bank.store import Bank
from core.errors import StepladderError
from core.physics.units import ascii_unit
from core.problem import Origin, Problem
from core.reading.numbers import NUMBER, number_in, uses_decimal_commas
from core.reading.quantities import find_quantities
from core.reading.tidy import tidy

_MAX_TEXT_LENGTH = 20_000
_THOUSANDS_POINT = re.compile(r"(?<=\d)(?<!\b0)\.(?=\d{3}(?!\d))")
_HEADERS = {
    "text": TEXT_HEADERS,
    "id": ("id", "problem id", "question id"),
    "answer": ("answer", "correct answer", "ans"),
    "unit": ("unit", "units"),
    "schema": ("schema",),
    "equation": ("equation",),
}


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


def read_file(path: Path) -> list[Problem | Rejected]:
    try:
        return parse_problems(path.read_bytes(), path.name)
    except OSError as error:
        raise StepladderError(
            f"Could not read {path}: {error.strerror}. Check the path."
        ) from error


def parse_problems(data: bytes, name: str) -> list[Problem | Rejected]:
    """One item for each row of the file, in its order."""
    records = read_records(data, name)
    answers = (r.fields.get(_column(r.fields, "answer")) for r in records if isinstance(r, Record))
    printed = " | ".join(answer for answer in answers if isinstance(answer, str))
    decimal_commas = uses_decimal_commas(_THOUSANDS_POINT.sub("", printed))
    return [
        record if isinstance(record, Rejected) else _problem(record, number, decimal_commas)
        for number, record in enumerate(records, start=1)
    ]


def _parse_answer(printed: object, decimal_commas: bool = False) -> tuple[float, str | None] | None:
    """A bare number as it stands, or a quantity in SI with its unit; None for anything else."""
    if isinstance(printed, bool) or not isinstance(printed, int | float | str):
        return None
    decimal_commas = decimal_commas and isinstance(printed, str)
    text = tidy(str(printed)).rstrip(".")
    text = _THOUSANDS_POINT.sub("", text).replace(",", ".") if decimal_commas else text
    if (match := NUMBER.fullmatch(text)) and not match["article"]:
        number = number_in(match, decimal_commas).value
        return (number, None) if math.isfinite(number) else None
    whole = [q.measure for q in find_quantities(text) if (q.start, q.end) == (0, len(text))]
    return (whole[0].si, ascii_unit(whole[0].dimension)) if whole and whole[0].unit else None


def _column(fields: dict[str, Any], name: str) -> str:
    """The header under which a row has this field, or an empty string."""
    by_key = {header_key(header): header for header in reversed(fields)}
    return next((by_key[key] for key in _HEADERS[name] if key in by_key), "")


def _problem(record: Record, number: int, decimal_commas: bool) -> Problem | Rejected:
    extra = dict(record.fields)
    if re.search("[\ud800-\udfff]", json.dumps(extra, ensure_ascii=False)):
        return Rejected(record.line, "holds half of a character; save the file again as UTF-8")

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
    if len(text) > _MAX_TEXT_LENGTH:
        return Rejected(record.line, f"is over {_MAX_TEXT_LENGTH:,} characters; split it up")

    with_unit = _parse_answer(f"{peek('answer')} {peek('unit')}", decimal_commas)
    answer, unit = with_unit or _parse_answer(peek("answer"), decimal_commas) or (None, None)
    if answer is not None:
        take("answer")
    if with_unit:
        take("unit")
    solved = solve_equation(peek("equation")) if isinstance(peek("equation"), str) else None
    answer = solved if answer is None else answer
    return Problem(
        id=take("id") or str(number),
        text=text,
        answer=answer,
        unit=unit,
        origin=None if answer is None else Origin.SOURCE,
        schema=take("schema"),
        equation=None if solved is None else take("equation"),
        extra=extra,
    )
