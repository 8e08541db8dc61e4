"""The built-in bank's vectors and layout, shipped so that its map needs no model and no wait.

Both are keyed by content, so after a change to the stories or the encoder they just go unused
until `python -m core ship-map` writes them again.
"""

import zipfile
from collections.abc import Sequence
from functools import cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from core.paths import ASSETS, replacing

_PATH = ASSETS / "built-in-map.npz"


def write_shipped(
    keys: Sequence[bytes], vectors: NDArray[np.float16], layout_key: str, layout: NDArray[Any]
) -> None:
    table = np.frombuffer(b"".join(keys), np.uint8).reshape(len(keys), -1)
    with replacing(_PATH) as draft, draft.open("wb") as file:
        np.savez(file, keys=table, vectors=vectors, layout_key=layout_key, layout=layout)


@cache
def shipped_vectors() -> dict[bytes, bytes]:
    arrays = _arrays()
    rows = zip(arrays.get("keys", ()), arrays.get("vectors", ()), strict=True)
    return {key.tobytes(): vector.astype(np.float32).tobytes() for key, vector in rows}


def shipped_layout(key: str) -> NDArray[np.float32] | None:
    return _arrays()["layout"] if _arrays().get("layout_key") == key else None


@cache
def _arrays() -> dict[str, Any]:
    try:
        with np.load(_PATH) as file:
            return dict(file)
    except (EOFError, OSError, ValueError, zipfile.BadZipFile):
        return {}
