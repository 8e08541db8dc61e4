"""Text to unit vectors, cached on disk so that each text is encoded once."""

import hashlib
import sqlite3
import threading
from collections.abc import Callable, Sequence
from contextlib import closing, suppress
from functools import cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from core.errors import StepladderError
from core.paths import cache_folder
from core.pretrained import minilm_folder

Vectors = NDArray[np.float32]
DEFAULT_ENCODER = "minilm"
_DIMENSIONS = {"minilm": 384}
_CHUNK = 64
# The tokenizer is not safe to share between the threads of two browser tabs.
_LOCK = threading.Lock()


def embed(
    texts: Sequence[str],
    encoder: str = DEFAULT_ENCODER,
    on_progress: Callable[[int, int], None] = lambda done, total: None,
) -> Vectors:
    """(texts, dimensions). `on_progress` counts only the texts that were not in the cache."""
    if encoder not in _DIMENSIONS:
        raise StepladderError(f"There is no encoder '{encoder}'. Choose {', '.join(_DIMENSIONS)}.")
    keys = {text: hashlib.sha256(f"{encoder}\0{text}".encode()).digest() for text in texts}
    found = _cached(list(keys.values()), 4 * _DIMENSIONS[encoder])
    missing = sorted((text for text, key in keys.items() if key not in found), key=len)
    for start in range(0, len(missing), _CHUNK):
        on_progress(start, len(missing))
        chunk = missing[start : start + _CHUNK]
        with _LOCK:
            vectors = _minilm().encode(chunk, normalize_embeddings=True, show_progress_bar=False)
        new = {keys[text]: vector.tobytes() for text, vector in zip(chunk, vectors, strict=True)}
        _store(new)
        found |= new
    joined = bytearray().join(found[keys[text]] for text in texts)
    return np.frombuffer(joined, dtype=np.float32).reshape(len(texts), _DIMENSIONS[encoder])


@cache
def _minilm() -> Any:
    folder = minilm_folder()
    from sentence_transformers import SentenceTransformer
    from transformers.utils import logging

    logging.disable_progress_bar()  # type: ignore[no-untyped-call]
    return SentenceTransformer(str(folder), local_files_only=True)


def _open() -> sqlite3.Connection:
    cache_folder().mkdir(parents=True, exist_ok=True)
    connection = sqlite3.connect(cache_folder() / "vectors.sqlite", timeout=30)
    try:
        connection.execute("CREATE TABLE IF NOT EXISTS vectors (key BLOB PRIMARY KEY, vector BLOB)")
    except sqlite3.Error:
        connection.close()
        raise
    return connection


def _cached(keys: list[bytes], size: int) -> dict[bytes, bytes]:
    """A cache that cannot be read is an empty one, and a damaged one is started afresh."""
    try:
        with closing(_open()) as connection:
            query = "SELECT key, vector FROM vectors WHERE key = ? AND length(vector) = ?"
            return dict(row for key in keys for row in connection.execute(query, (key, size)))
    except (OSError, sqlite3.OperationalError):
        return {}
    except sqlite3.DatabaseError:
        with suppress(OSError):
            (cache_folder() / "vectors.sqlite").unlink()
        return {}


def _store(vectors: dict[bytes, bytes]) -> None:
    with suppress(OSError, sqlite3.Error), closing(_open()) as connection, connection:
        connection.executemany("INSERT OR REPLACE INTO vectors VALUES (?, ?)", vectors.items())
