"""The problem bank: one SQLite file in the user's data folder."""

import json
import sqlite3
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing, contextmanager
from dataclasses import asdict
from pathlib import Path

from core.bank.builtin import BUILT_IN, built_in_problems
from core.errors import StepladderError
from core.paths import data_folder
from core.physics.motion import Motion, Query
from core.problem import Origin, Problem

FORMAT_VERSION = 1
_TABLE = """
CREATE TABLE problems (
    number INTEGER PRIMARY KEY AUTOINCREMENT,
    collection TEXT NOT NULL,
    id TEXT NOT NULL,
    text TEXT NOT NULL,
    answer REAL,
    unit TEXT,
    origin TEXT,
    schema TEXT,
    structure TEXT,
    level INTEGER,
    equation TEXT,
    motion TEXT,  -- JSON, like the next two
    query TEXT,
    extra TEXT NOT NULL
)"""
_COLUMNS = (
    *("collection", "id", "text", "answer", "unit", "origin", "schema", "structure", "level"),
    *("equation", "motion", "query", "extra"),
)
_INSERT = f"INSERT INTO problems ({', '.join(_COLUMNS)}) VALUES (:{', :'.join(_COLUMNS)})"


class Bank:
    """Each call opens its own connection, so tabs and threads can share one Bank."""

    def __init__(self, path: Path | None = None) -> None:
        self.path = path or data_folder() / "bank.sqlite"

    def problems(self) -> list[Problem]:
        """Everything, oldest first. The built-in problems are added on first use."""
        if BUILT_IN not in self._collections():
            generated = built_in_problems()
            with self._transaction() as connection:
                # Another tab may have added them while these were being generated.
                query = "SELECT 1 FROM problems WHERE collection = ?"
                if not connection.execute(query, (BUILT_IN,)).fetchone():
                    connection.executemany(_INSERT, (_row(p, BUILT_IN) for p in generated))
        return self._select("ORDER BY collection != ?, number")

    def own_problems(self) -> list[Problem]:
        return self._select("WHERE collection != ? ORDER BY number")

    def add(
        self, problems: Sequence[Problem], collection: str, keep_duplicates: bool = False
    ) -> int:
        """Add all or nothing, and count them. Texts that the user already has are skipped."""
        name = " ".join(collection.split())
        if not name or name.casefold() == BUILT_IN.casefold():
            raise StepladderError(f"A collection needs a name other than '{BUILT_IN}'. Choose one.")
        with self._transaction() as connection:
            texts = connection.execute(
                "SELECT text FROM problems WHERE collection != ?", (BUILT_IN,)
            )
            new = problems if keep_duplicates else _unseen(problems, (text for (text,) in texts))
            connection.executemany(_INSERT, (_row(problem, name) for problem in new))
        return len(new)

    def revision(self) -> tuple[int, int]:
        """Changes whenever the user's problems do, so it can key a cache."""
        query = "SELECT count(*), coalesce(max(number), 0) FROM problems WHERE collection != ?"
        with self._connection() as connection:
            count, last = connection.execute(query, (BUILT_IN,)).fetchone()
        return count, last

    def _collections(self) -> set[str]:
        with self._connection() as connection:
            return {
                name for (name,) in connection.execute("SELECT DISTINCT collection FROM problems")
            }

    def _select(self, clause: str) -> list[Problem]:
        with self._connection() as connection:
            rows = connection.execute(f"SELECT * FROM problems {clause}", (BUILT_IN,))
            return [_problem(row) for row in rows]

    @contextmanager
    def _transaction(self) -> Iterator[sqlite3.Connection]:
        with self._connection() as connection, connection:
            connection.execute("BEGIN IMMEDIATE")
            yield connection

    @contextmanager
    def _connection(self) -> Iterator[sqlite3.Connection]:
        try:
            self.path.parent.mkdir(parents=True, exist_ok=True)
            with closing(
                sqlite3.connect(self.path, timeout=30, isolation_level=None)
            ) as connection:
                connection.row_factory = sqlite3.Row
                self._prepare(connection)
                yield connection
        except (OSError, sqlite3.OperationalError) as error:
            raise StepladderError(
                f"The bank at {self.path} could not be used ({error}). Check that its folder can "
                "be written to and that the disk has room. Nothing was changed."
            ) from error
        except sqlite3.DatabaseError as error:
            raise StepladderError(
                f"The bank at {self.path} is damaged ({error}). It has been left as it is. "
                "Restore it from a backup, or move it aside to start a new one."
            ) from error

    def _prepare(self, connection: sqlite3.Connection) -> None:
        def version() -> int:
            return int(connection.execute("PRAGMA user_version").fetchone()[0])

        if version() > FORMAT_VERSION:
            raise StepladderError(
                f"The bank at {self.path} comes from a newer Stepladder. Upgrade to open it."
            )
        if version() == 0:
            with connection:
                connection.execute("BEGIN IMMEDIATE")
                if version() == 0:
                    connection.execute(_TABLE)
                    connection.execute(f"PRAGMA user_version = {FORMAT_VERSION}")


def _unseen(problems: Iterable[Problem], known: Iterable[str]) -> list[Problem]:
    def fingerprint(text: str) -> str:
        return " ".join(text.casefold().split())

    seen, new = set(map(fingerprint, known)), []
    for problem in problems:
        if fingerprint(problem.text) not in seen:
            seen.add(fingerprint(problem.text))
            new.append(problem)
    return new


def _row(problem: Problem, collection: str) -> dict[str, object]:
    return vars(problem) | {
        "collection": collection,
        "motion": json.dumps(problem.motion.to_json()) if problem.motion else None,
        "query": json.dumps(asdict(problem.query)) if problem.query else None,
        "extra": json.dumps(problem.extra),
    }


def _problem(row: sqlite3.Row) -> Problem:
    stored = {name: row[name] for name in _COLUMNS}
    stored["origin"] = row["origin"] and Origin(row["origin"])
    stored["motion"] = row["motion"] and Motion.from_json(json.loads(row["motion"]))
    stored["query"] = row["query"] and Query(**json.loads(row["query"]))
    stored["extra"] = json.loads(row["extra"])
    return Problem(**stored)
