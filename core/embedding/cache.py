"""Bytes that are slow to make, kept on disk. Whatever goes wrong here only costs time."""

import hashlib
import sqlite3
from collections.abc import Callable, Sequence
from contextlib import closing, suppress

from core.paths import cache_folder
from core.progress import Progress, unreported

_CHUNK = 64
_FILE = "texts.sqlite"


def key_of(maker: str, text: str) -> bytes:
    return hashlib.sha256(f"{maker}\0{text}".encode(errors="replace")).digest()[:16]


def cached(
    maker: str,
    texts: Sequence[str],
    make: Callable[[list[str]], list[bytes]],
    on_progress: Progress = unreported,
) -> list[bytes]:
    """`make` is given only the texts that `maker` has not seen, and only those are counted."""
    found = stored(maker, texts)
    missing = sorted({text for text in texts if text not in found}, key=lambda t: (len(t), t))
    for start in range(0, len(missing), _CHUNK):
        on_progress(start, len(missing))
        chunk = missing[start : start + _CHUNK]
        new = dict(zip(chunk, make(chunk), strict=True))
        with suppress(OSError, sqlite3.Error), closing(_open()) as connection, connection:
            rows = ((key_of(maker, text), value) for text, value in new.items())
            connection.executemany("INSERT OR REPLACE INTO made VALUES (?, ?)", rows)
        found |= new
    return [found[text] for text in texts]


def stored(maker: str, texts: Sequence[str]) -> dict[str, bytes]:
    """A cache that cannot be read is an empty one, and a damaged one is started afresh."""
    try:
        with closing(_open()) as connection:
            query = "SELECT value FROM made WHERE key = ?"
            connection.execute("BEGIN")
            return {t: v for t in texts for (v,) in connection.execute(query, (key_of(maker, t),))}
    except (OSError, sqlite3.OperationalError):
        return {}
    except sqlite3.DatabaseError:
        with suppress(OSError):
            (cache_folder() / _FILE).unlink()
        return {}


def _open() -> sqlite3.Connection:
    cache_folder().mkdir(parents=True, exist_ok=True)
    connection = sqlite3.connect(cache_folder() / _FILE, timeout=30)
    try:
        connection.execute("CREATE TABLE IF NOT EXISTS made (key BLOB PRIMARY KEY, value BLOB)")
    except sqlite3.Error:
        connection.close()
        raise
    return connection
