"""Records into problems, and problems into the bank. Every column is kept."""

import json
import re
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from core.arithmetic import solve_equation, structure_in
from core.bank.answers import have_decimal_commas, parse_answer
from core.bank.backup import is_backup, restored
from core.bank.columns import column, renamed
from core.bank.formats import read_records
from core.bank.records import (
    MAX_FILE_MEGABYTES,
    MAX_TEXT_LENGTH,
    Record,
    Rejected,
)
from core.bank.store import Bank
from core.errors import StepladderError
from core.problem import Origin, Problem

_OPTION = re.compile(r"(?i)(?:option |choice )?([A-E])")
_SIGNS = str.maketrans("−–×·÷", "--**/")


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
        replace(r, fields=renamed(r.fields, chosen if text_column else {}))
        if isinstance(r, Record)
        else r
        for r in read_records(data, name, text_column)
    ]
    answers = (r.fields.get(column(r.fields, "answer")) for r in records if isinstance(r, Record))
    decimal_commas = have_decimal_commas(answers)
    return [
        record if isinstance(record, Rejected) else _problem(record, number, decimal_commas)
        for number, record in enumerate(records, start=1)
    ]


def tags_in(text: str) -> tuple[str, ...]:
    return tuple(dict.fromkeys(filter(None, map(str.strip, re.split("[,;]", text)))))


def _problem(record: Record, number: int, decimal_commas: bool) -> Problem | Rejected:
    extra = dict(record.fields)
    if re.search("[\ud800-\udfff]", json.dumps(extra, ensure_ascii=False)):
        return Rejected(record.line, "holds half of a character; save the file again as UTF-8")
    if is_backup(extra):
        return restored(record)

    def peek(name: str) -> Any:
        return extra.get(column(extra, name))

    def take(name: str) -> str | None:
        """Move a column out of the extras, unless it holds something unexpected."""
        value = peek(name)
        if isinstance(value, bool) or not isinstance(value, str | int | float):
            return None
        return str(extra.pop(column(extra, name))).strip() or None

    text = take("text") if isinstance(peek("text"), str) else None
    text = (text or "").replace("\u00a0", " ").replace("\0", "")
    if not text:
        return Rejected(record.line, "has no problem text under 'text' or 'question'")
    options = {m[1].upper(): extra[m[0]] for m in map(_OPTION.fullmatch, extra) if m}
    if {"A", "B", "C"} <= set(options):
        text += "".join(f"\n{letter}. {option}" for letter, option in options.items())
    if len(text) > MAX_TEXT_LENGTH:
        return Rejected(record.line, f"is over {MAX_TEXT_LENGTH:,} characters; split it up")

    with_unit = peek("unit") and parse_answer(f"{peek('answer')} {peek('unit')}", decimal_commas)
    answer, unit = with_unit or parse_answer(peek("answer"), decimal_commas) or (None, None)
    if answer is not None:
        take("answer")
    if with_unit:
        take("unit")
    typeset = peek("equation") if isinstance(peek("equation"), str) else ""
    solved = solve_equation(typeset.translate(_SIGNS)) if typeset else None
    answer = solved if answer is None else answer
    equation = None if solved is None else (take("equation") or "").translate(_SIGNS)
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
