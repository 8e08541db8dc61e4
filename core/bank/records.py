"""What every file format is read into, and the limits on what is read."""

import re
from dataclasses import dataclass
from typing import Any

from core.errors import StepladderError

MAX_FILE_MEGABYTES = 100
MAX_UNZIPPED_MEGABYTES = 300
MAX_ROWS = 200_000
MAX_TEXT_LENGTH = 20_000
MAX_NESTING = 50
TEXT_HEADERS = (
    *("text", "question", "question text", "problem text", "word problem", "original text"),
    *("problem", "prompt", "stem", "questions", "problems"),
)


class ColumnNeededError(StepladderError):
    """It is unclear which of `headers` holds the problems, so the user has to say."""

    def __init__(self, cause: str, headers: list[str]) -> None:
        super().__init__(f"{cause} Head that column 'text', or choose it (--text-column).")
        self.cause, self.headers = cause, headers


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
