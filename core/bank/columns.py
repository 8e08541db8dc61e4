"""Which column of a row holds what, whatever it is headed."""

import re
from collections.abc import Mapping
from functools import lru_cache
from typing import Any

from core.bank.records import TEXT_HEADERS, header_key

_HEADERS = {
    "text": TEXT_HEADERS,
    "id": ("id", "problem id", "question id"),
    "answer": ("answer", "correct answer", "ans", "answers"),
    "unit": ("unit", "units"),
    "schema": ("schema",),
    "equation": ("equation",),
    "tags": ("tags",),
}
ANSWER_HEADERS = (*_HEADERS["answer"], *_HEADERS["unit"])
_ANSWER_WITH_UNIT = re.compile(r"(?i)answers? ?(?:\((?:in )?|in |/ ?)([^()]{1,12}?)\)?")


def column(fields: Mapping[str, Any], name: str) -> str:
    """The header under which a row has this field, or an empty string."""
    return _among(tuple(fields), name)


def renamed(fields: dict[str, Any], names: dict[str | None, str]) -> dict[str, Any]:
    """A column that had one of the new names already is kept under another."""
    taken = {new for old, new in names.items() if old}
    if not taken:
        return _with_unit_from_header(fields)
    return {
        names.get(k) or (f"{k} (other)" if header_key(k) in taken else k): v
        for k, v in fields.items()
    }


@lru_cache(maxsize=256)
def _among(headers: tuple[str, ...], name: str) -> str:
    by_key = {header_key(header): header for header in reversed(headers)}
    return next((by_key[key] for key in _HEADERS[name] if key in by_key), "")


def _with_unit_from_header(fields: dict[str, Any]) -> dict[str, Any]:
    """ "Answer (m/s)" is a column of answers, and says their unit."""
    match = next(filter(None, map(_ANSWER_WITH_UNIT.fullmatch, fields)), None)
    if not match or column(fields, "answer") or column(fields, "unit"):
        return fields
    return {"answer" if k == match[0] else k: v for k, v in fields.items()} | {"unit": match[1]}
