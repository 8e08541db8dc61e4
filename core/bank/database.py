"""The bank's SQLite file: opening it safely, and its tables."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from core.errors import StepladderError

FORMAT_VERSION = 1
_TABLES = (
    """CREATE TABLE problems (
        number INTEGER PRIMARY KEY AUTOINCREMENT,
        collection TEXT NOT NULL,
        text TEXT NOT NULL,
        details TEXT NOT NULL,  -- the problem's other fields, as JSON
        added INTEGER NOT NULL,  -- the change that added it
        removed INTEGER  -- the change that deleted it; the row stays, for undo
    )""",
    """CREATE TABLE changes (
        number INTEGER PRIMARY KEY AUTOINCREMENT,
        token TEXT NOT NULL DEFAULT (hex(randomblob(8)))
    )""",
    # Worksheets, the keys of class sets, and the course settings.
    "CREATE TABLE documents (kind TEXT, name TEXT, body TEXT NOT NULL, PRIMARY KEY (kind, name))",
)


@contextmanager
def transaction(path: Path) -> Iterator[sqlite3.Connection]:
    with connect(path) as connection, connection:
        connection.execute("BEGIN IMMEDIATE")
        yield connection


@contextmanager
def connect(path: Path) -> Iterator[sqlite3.Connection]:
    """Each call opens its own connection, so tabs and threads never share one."""
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with closing(sqlite3.connect(path, timeout=60, isolation_level=None)) as connection:
            _prepare(connection, path)
            yield connection
    except (OSError, sqlite3.OperationalError) as error:
        raise StepladderError(
            f"The bank at {path} could not be used ({error}). Check that its folder can "
            "be written to and that the disk has room. Nothing was changed."
        ) from error
    except sqlite3.DatabaseError as error:
        raise damaged(path, error) from error


def damaged(path: Path, cause: Exception) -> StepladderError:
    return StepladderError(
        f"The bank at {path} is damaged ({cause}). It has been left as it is. "
        "Restore it from a backup, or move it aside to start a new one."
    )


def _prepare(connection: sqlite3.Connection, path: Path) -> None:
    def version() -> int:
        return int(connection.execute("PRAGMA user_version").fetchone()[0])

    if version() > FORMAT_VERSION:
        raise StepladderError(
            f"The bank at {path} comes from a newer Stepladder. Upgrade to open it."
        )
    if version() == 0:
        with connection:
            connection.execute("BEGIN IMMEDIATE")
            for table in _TABLES if version() == 0 else ():
                connection.execute(table)
            connection.execute(f"PRAGMA user_version = {FORMAT_VERSION}")
