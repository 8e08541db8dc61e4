"""The problem bank, in the user's data folder. Every change is one transaction."""

import json
import sqlite3
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from core.bank.builtin import BUILT_IN, built_in_problems
from core.bank.database import connect, damaged, transaction
from core.errors import StepladderError
from core.paths import data_folder
from core.problem import Problem

MY_PROBLEMS = "My problems"
_INSERT = "INSERT INTO problems (collection, text, details, added) VALUES (?, ?, ?, ?)"
_OWN = "removed IS NULL AND collection != ?"


@dataclass(frozen=True)
class Change:
    """An addition or a deletion that can be undone."""

    number: int
    count: int
    collection: str


class Bank:
    def __init__(self, path: Path | None = None) -> None:
        self.path = path or data_folder() / "bank.sqlite"

    def problems(self) -> list[Problem]:
        """Everything, oldest first. The built-in problems are added on first use."""
        query = "SELECT 1 FROM problems WHERE collection = ? LIMIT 1"
        if not self._rows(query, BUILT_IN):
            generated = [_row(problem, BUILT_IN) for problem in built_in_problems()]
            with transaction(self.path) as connection:
                # Another tab may have added them while these were being generated.
                if not connection.execute(query, (BUILT_IN,)).fetchone():
                    connection.executemany(_INSERT, ((*row, 0) for row in generated))
        return self._select("removed IS NULL ORDER BY collection != ?, number")

    def own_problems(self) -> list[Problem]:
        return self._select(f"{_OWN} ORDER BY number")

    def add(
        self, problems: Sequence[Problem], collection: str, keep_duplicates: bool = False
    ) -> int:
        """Add all or nothing, and count them. Texts that the user already has are skipped.

        A problem from one of the user's collections, as in a restored export, stays in it.
        """
        name = " ".join(collection.split())
        if not name or name.casefold() == BUILT_IN.casefold():
            raise StepladderError(f"A collection needs a name other than '{BUILT_IN}'. Choose one.")
        with transaction(self.path) as connection:
            repeats = set() if keep_duplicates else set(_repeats(connection, problems))
            new = [problem for index, problem in enumerate(problems) if index not in repeats]
            change = _new_change(connection)
            homes = (name if p.collection in (None, BUILT_IN) else str(p.collection) for p in new)
            connection.executemany(
                _INSERT, ((*_row(p, home), change) for p, home in zip(new, homes, strict=True))
            )
        return len(new)

    def duplicates(self, problems: Sequence[Problem]) -> list[int]:
        """The positions of the problems that `add` would skip."""
        with connect(self.path) as connection:
            return _repeats(connection, problems)

    def save(self, problems: Iterable[Problem]) -> None:
        """Write edits back. The built-in problems never change, so theirs go to a copy."""
        query = "UPDATE problems SET collection = ?, text = ?, details = ? WHERE number = ?"
        with transaction(self.path) as connection:
            change = _new_change(connection)
            for problem in problems:
                if problem.number is None or problem.collection in (None, BUILT_IN):
                    connection.execute(_INSERT, (*_row(problem, MY_PROBLEMS), change))
                else:
                    row = _row(problem, str(problem.collection))
                    connection.execute(query, (*row, problem.number))

    def remove(self, problems: Iterable[Problem]) -> None:
        query = f"UPDATE problems SET removed = ? WHERE number = ? AND {_OWN}"
        with transaction(self.path) as connection:
            change = _new_change(connection)
            connection.executemany(query, ((change, p.number, BUILT_IN) for p in problems))

    def last_addition(self) -> Change | None:
        return self._last("added", "removed IS NULL")

    def last_removal(self) -> Change | None:
        return self._last("removed", "removed IS NOT NULL")

    def undo(self, change: Change) -> None:
        """Undoing an addition is a deletion, so that it too can be undone."""
        with transaction(self.path) as connection:
            connection.execute(
                "UPDATE problems SET removed = CASE WHEN removed IS NULL THEN ?1 END "
                "WHERE removed = ?2 OR (added = ?2 AND removed IS NULL)",
                (_new_change(connection), change.number),
            )

    def revision(self) -> str:
        """Changes whenever the user's problems do, so it can key a cache."""
        rows = self._rows("SELECT token FROM changes ORDER BY number DESC LIMIT 1")
        return str(rows[0][0]) if rows else ""

    def document(self, kind: str, name: str) -> dict[str, Any] | None:
        rows = self._rows("SELECT body FROM documents WHERE kind = ? AND name = ?", kind, name)
        try:
            return dict(json.loads(rows[0][0])) if rows else None
        except ValueError as error:
            raise damaged(self.path, error) from error

    def document_names(self, kind: str) -> list[str]:
        """Newest first."""
        query = "SELECT name FROM documents WHERE kind = ? ORDER BY rowid DESC"
        return [name for (name,) in self._rows(query, kind)]

    def save_document(self, kind: str, name: str, body: dict[str, Any]) -> None:
        with transaction(self.path) as connection:
            query = "INSERT OR REPLACE INTO documents VALUES (?, ?, ?)"
            connection.execute(query, (kind, name, json.dumps(body)))

    def _last(self, column: str, condition: str) -> Change | None:
        rows = self._rows(
            f"SELECT {column}, count(*), min(collection) FROM problems "
            f"WHERE {condition} AND collection != ? GROUP BY 1 ORDER BY 1 DESC LIMIT 1",
            BUILT_IN,
        )
        return Change(*rows[0]) if rows else None

    def _select(self, clause: str) -> list[Problem]:
        query = f"SELECT number, collection, text, details FROM problems WHERE {clause}"
        try:
            return [
                Problem.from_json(
                    json.loads(details) | {"number": n, "collection": c, "text": text}
                )
                for n, c, text, details in self._rows(query, BUILT_IN)
            ]
        except (KeyError, TypeError, ValueError) as error:
            raise damaged(self.path, error) from error

    def _rows(self, query: str, *parameters: object) -> list[Any]:
        with connect(self.path) as connection:
            return connection.execute(query, parameters).fetchall()


def _new_change(connection: sqlite3.Connection) -> int | None:
    return connection.execute("INSERT INTO changes DEFAULT VALUES").lastrowid


def _repeats(connection: sqlite3.Connection, problems: Sequence[Problem]) -> list[int]:
    def fingerprint(text: str) -> str:
        return " ".join(text.casefold().split())

    known = connection.execute(f"SELECT text FROM problems WHERE {_OWN}", (BUILT_IN,))
    stored, seen, repeats = {fingerprint(text) for (text,) in known}, set(), []
    for index, problem in enumerate(problems):
        text = fingerprint(problem.text)
        # Repeats inside an export were kept on purpose, and come back as they were.
        if text in stored or (text in seen and problem.collection is None):
            repeats.append(index)
        seen.add(text)
    return repeats


def _row(problem: Problem, collection: str) -> tuple[str, str, str]:
    details = {k: v for k, v in problem.to_json().items() if k not in ("collection", "text")}
    return collection, problem.text, json.dumps(details)
