"""Files as people save them, read into records: JSON Lines, JSON arrays, CSV and TSV."""

import codecs
import csv
import io
import json
import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from core.errors import StepladderError

MAX_FILE_MEGABYTES = 100
TEXT_HEADERS = (
    *("text", "question", "question text", "problem text", "word problem", "squestion"),
    *("problem", "prompt", "stem"),
)
_DELIMITERS = ",;\t|"
_HEADER_WITHIN_ROWS = 20


@dataclass(frozen=True)
class Record:
    line: int
    fields: dict[str, Any]


@dataclass(frozen=True)
class Rejected:
    line: int
    cause: str


def header_key(header: str) -> str:
    """ "Question_Text " and "question text" are the same header."""
    return " ".join(re.sub(r"[_\-:*]", " ", header).casefold().split())


def read_records(data: bytes, name: str) -> list[Record | Rejected]:
    """The content decides the format, since files are often named wrongly."""
    if len(data) > MAX_FILE_MEGABYTES * 2**20:
        raise StepladderError(
            f"{name} is over {MAX_FILE_MEGABYTES} MB. Split it into smaller files."
        )
    text = re.sub(r"\r+\n?", "\n", _decoded(data, name)).rstrip("\x1a")
    # A chat assistant puts a fence round a file. Its lines are blanked, to keep the numbering.
    text = re.sub(r"(?m)^```\w*$", "", text)
    if not text.strip():
        raise StepladderError(f"{name} is empty. Choose a file with problems in it.")
    is_json = re.match(r'\s*(?:\{|\[\s*[{\]"])', text) or name.lower().endswith((".jsonl", ".json"))
    return list(_json_records(text) if is_json else _table_records(text, name))


def _decoded(data: bytes, name: str) -> str:
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        encodings = ["utf-32", "utf-16"] if data[2:4] == b"\0\0" else ["utf-16"]
    elif b"\0" in data[:2] and b"\0" in data[2:4]:
        encodings = ["utf-16-le" if data[0] else "utf-16-be"]
    else:
        encodings = ["utf-8-sig", "cp1252", "mac-roman"]
    for encoding in encodings:
        try:
            text = data.decode(encoding)
        except UnicodeDecodeError:
            continue
        if not re.search(r"\APK\x03\x04|\A%PDF|[\x01-\x08]", text):
            return re.sub("[\0\ufeff]", "", text)
    raise StepladderError(f"{name} is not a text file. Save it as CSV or JSON Lines and try again.")


def _json_records(text: str) -> Iterator[Record | Rejected]:
    """One object after another, whether a line each, pretty-printed, or inside an array."""
    decoder = json.JSONDecoder(strict=False, parse_constant=lambda constant: None)
    between = re.compile(r"[\s,\[\]]*")
    position, line = 0, 1
    while (gap := between.match(text, position)) and gap.end() < len(text):
        line += text.count("\n", position, gap.end())
        try:
            value, position = decoder.raw_decode(text, gap.end())
        except (ValueError, RecursionError) as error:
            # Go on at the next object that starts a line.
            resume = re.compile(r"\n[ \t]*(?=\{)|\Z").search(text, gap.end())
            position = resume.end() if resume else len(text)
            yield Rejected(line, f"not valid JSON ({getattr(error, 'msg', 'too large to read')})")
        else:
            yield from _objects(value, line)
        line += text.count("\n", gap.end(), position)


def _objects(value: object, line: int) -> Iterator[Record | Rejected]:
    if not isinstance(value, dict):
        yield Rejected(line, 'not an object such as {"text": "A car ..."}')
        return
    lists = [v for v in value.values() if isinstance(v, list) and v and isinstance(v[0], dict)]
    if len(lists) == 1 and not set(map(header_key, value)) & set(TEXT_HEADERS):
        for item in lists[0]:
            yield from _objects(item, line)
    else:
        yield Record(line, value)


def _table_records(text: str, name: str) -> Iterator[Record | Rejected]:
    delimiter, header_line, headers = _find_header(text, name)
    for line, cells in _rows(text, delimiter):
        if isinstance(cells, str):
            yield Rejected(line, cells)
        elif line <= header_line or not any(cells) or _named(cells) == headers:
            continue
        elif len(headers) == 1:
            yield Record(line, {headers[0]: f"{delimiter} ".join(filter(None, cells))})
        elif any(cells[len(headers) :]):
            cause = (
                f"has more cells than the header; put quotes round text that holds '{delimiter}'"
            )
            yield Rejected(line, cause)
        else:
            yield Record(line, {h: cell for h, cell in zip(headers, cells, strict=False) if cell})


def _find_header(text: str, name: str) -> tuple[str, int, list[str]]:
    """The widest early row with a text column; anything above it is a title."""
    found = []
    for delimiter in _DELIMITERS:
        for line, cells in _rows(text, delimiter):
            if line > _HEADER_WITHIN_ROWS:
                break
            if isinstance(cells, list) and set(map(header_key, cells)) & set(TEXT_HEADERS):
                found.append((sum(map(bool, cells)), -line, delimiter, _named(cells)))
    if not found:
        raise StepladderError(
            f"{name} has no column of problems. Head that column 'text' or 'question', "
            "in a CSV or JSON Lines file."
        )
    _, negated_line, delimiter, headers = max(found, key=lambda candidate: candidate[:2])
    return delimiter, -negated_line, headers


def _named(cells: list[str]) -> list[str]:
    """Every column gets a name of its own, so that none is lost."""
    headers: list[str] = []
    for number, cell in enumerate(cells, start=1):
        headers.append(f"{cell or 'column'} {number}" if not cell or cell in headers else cell)
    return headers


def _rows(text: str, delimiter: str) -> Iterator[tuple[int, list[str] | str]]:
    """Each row with the line it starts on; a row that cannot be read comes as its fault."""
    lines = io.StringIO(text).readlines()
    start = 0
    while start < len(lines):
        source = (lines[index] for index in range(start, len(lines)))
        reader = csv.reader(source, delimiter=delimiter, skipinitialspace=True, strict=True)
        cells: list[str] | None
        try:
            cells, used = next(reader), reader.line_num
        except csv.Error:
            # Strictness stops one stray quote from swallowing the rows after it.
            cells, used = _lenient(lines[start], delimiter), 1
        fault = "has a quote mark that is never closed, or a cell that is far too long"
        yield start + 1, fault if cells is None else [cell.strip() for cell in cells]
        start += used


def _lenient(line: str, delimiter: str) -> list[str] | None:
    if line.count('"') % 2 or len(line) > csv.field_size_limit():
        return None
    return next(csv.reader([line], delimiter=delimiter, skipinitialspace=True))
