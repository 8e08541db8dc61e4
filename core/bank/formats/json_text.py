"""JSON and JSON Lines, with the native forms of MAWPS, SVAMP and Bleiweiss's KWP."""

import json
import re
from collections.abc import Iterator
from itertools import chain, islice
from typing import Any

from core.bank.records import (
    MAX_NESTING,
    TEXT_HEADERS,
    ColumnNeededError,
    Record,
    Rejected,
    header_key,
)

_MAWPS = {"sQuestion": "text", "iIndex": "id", "lEquations": "equation", "lSolutions": "answer"}


def records(text: str, name: str, text_column: str | None) -> Iterator[Record | Rejected]:
    found = _values(text)
    first = list(islice(found, 50))
    headers = [header for row in first if isinstance(row, Record) for header in row.fields]
    if headers and not text_column and not set(map(header_key, headers)) & set(TEXT_HEADERS):
        raise ColumnNeededError(f"{name} has no field of problems.", list(dict.fromkeys(headers)))
    return chain(first, found)


def with_body(body: str, question: str) -> str:
    """SVAMP and ASDiv keep the two apart, and a body may stop short in an "If …" clause."""
    body, question = body.strip(), question.strip()
    if not body or not question or body[-1] in ".?!,:;":
        return f"{body} {question}".strip()
    if re.search(r"(?:^|[.?!] )If [^.]*$", body):
        return f"{body}, {question[0].lower()}{question[1:]}"
    return f"{body}. {question}"


def _values(text: str) -> Iterator[Record | Rejected]:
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
    if _is_too_deep(value):
        yield Rejected(line, f"is nested over {MAX_NESTING} deep")
        return
    lists = [v for v in value.values() if isinstance(v, list) and v and isinstance(v[0], dict)]
    texts = {header_key(name) for name, field in value.items() if field not in lists}
    if len(lists) == 1 and not texts & set(TEXT_HEADERS):
        for item in lists[0]:
            yield from _objects(item, line)
    else:
        yield Record(line, _in_our_terms(value))


def _is_too_deep(value: object) -> bool:
    level = [value]
    for _ in range(MAX_NESTING):
        nested = (
            v.values() if isinstance(v, dict) else v for v in level if isinstance(v, dict | list)
        )
        if not (level := list(chain.from_iterable(nested))):
            return False
    return True


def _in_our_terms(fields: dict[str, Any]) -> dict[str, Any]:
    def only(value: Any) -> Any:
        return value[0] if isinstance(value, list) and len(value) == 1 else value

    if "sQuestion" in fields:
        return {
            _MAWPS.get(name, name): only(v) if name in _MAWPS else v for name, v in fields.items()
        }
    if isinstance(fields.get("question"), list):
        answer = {"solution": "answer"} if "answer" not in fields else {}
        return {answer.get(name, name): only(value) for name, value in fields.items()}
    if isinstance(fields.get("Body"), str) and isinstance(fields.get("Question"), str):
        rest = {name: value for name, value in fields.items() if name not in ("Body", "Question")}
        return rest | {"text": with_body(fields["Body"], fields["Question"])}
    return fields
