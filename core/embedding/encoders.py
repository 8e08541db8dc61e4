"""Text to vectors, by the encoder's name. Each text is encoded once."""

import threading
from collections.abc import Callable, Sequence
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from core.embedding.cache import cached, key_of, stored
from core.embedding.levels import LEVELS
from core.embedding.shipped import shipped_vectors
from core.errors import StepladderError
from core.learning.checkpoint import fingerprint, own_path, read_arrays, shipped_path
from core.pretrained import LOADING
from core.progress import Progress, unreported

Vectors = NDArray[np.float32]
DEFAULT_ENCODER = "structure"
_LABELS = {
    DEFAULT_ENCODER: "Structure (ours)",
    "siamese": "Siamese (the paper's)",
    "minilm": "Wording (plain MiniLM)",
}
# A tokenizer is not safe to share between the threads of two browser tabs.
_LOCK = threading.Lock()


def encoder_labels() -> dict[str, str]:
    """The shipped encoders, then those that the user trained."""
    folder = own_path("siamese", "").parent
    own = sorted(p.stem for kind in ("siamese", "encoder") for p in folder.glob(f"{kind}-*"))
    return _LABELS | {name: f"Yours: {name}" for name in own}


def usual_distance(encoder: str) -> str:
    return "euclidean" if encoder.startswith("siamese") else "cosine"


def embed(
    texts: Sequence[str], encoder: str = DEFAULT_ENCODER, on_progress: Progress = unreported
) -> Vectors:
    """(texts, dimensions). `on_progress` counts only the texts that had to be encoded."""
    maker, found = maker_of(encoder), _shipped(texts, encoder)
    rest = [text for text in texts if text not in found]

    def make(chunk: list[str]) -> list[bytes]:
        with LOADING:
            encode = _encoder(checkpoint_of(encoder), maker)
        with _LOCK:
            vectors = encode(chunk)
        return [vector.tobytes() for vector in np.asarray(vectors, dtype=np.float32)]

    found |= zip(rest, cached(maker, rest, make, on_progress), strict=True)
    joined = bytearray().join(found[text] for text in texts)
    return np.frombuffer(joined, dtype=np.float32).reshape(len(texts), -1 if texts else 0)


def count_unseen(texts: Sequence[str], encoder: str) -> int:
    """How many of these `embed` would have to encode."""
    rest = set(texts) - set(_shipped(texts, encoder))
    return len(rest) - len(stored(maker_of(encoder), list(rest)))


def load_default_encoder() -> None:
    with LOADING:
        _encoder(checkpoint_of(DEFAULT_ENCODER), maker_of(DEFAULT_ENCODER))


def checkpoint_of(encoder: str) -> Path | None:
    """None for plain MiniLM, which has no weights of ours."""
    if encoder in _LABELS:
        name = {DEFAULT_ENCODER: "encoder", "siamese": "siamese"}.get(encoder)
        return shipped_path(name) if name else None
    if encoder.endswith(".safetensors"):
        return Path(encoder)
    if encoder in encoder_labels():
        return own_path(*encoder.split("-", 1))
    raise StepladderError(
        f"There is no encoder '{encoder}'. Choose {', '.join(encoder_labels())}, "
        "or name a .safetensors file that `train` wrote."
    )


def maker_of(encoder: str) -> str:
    """Changes whenever the encoder's vectors would."""
    path = checkpoint_of(encoder)
    return f"{fingerprint(path)} {[level.weight for level in LEVELS]}" if path else encoder


def _shipped(texts: Sequence[str], encoder: str) -> dict[str, bytes]:
    if encoder != DEFAULT_ENCODER:
        return {}
    maker, vectors = maker_of(encoder), shipped_vectors()
    return {text: vector for text in texts if (vector := vectors.get(key_of(maker, text)))}


@cache
def _encoder(path: Path | None, maker: str) -> Callable[[list[str]], Any]:
    kind = read_arrays(path)[1].get("model") if path else None
    if path and kind == "siamese":
        from core.embedding.siamese.graphs import parse
        from core.embedding.siamese.model import load_siamese

        return lambda texts: load_siamese(path, maker).encode(parse(texts)).numpy()
    from core.embedding.structural import load_structure_encoder, plain_minilm

    if path is None:
        plain = plain_minilm()
        return lambda texts: plain.encode(texts, normalize_embeddings=True, show_progress_bar=False)
    if kind != "encoder":
        raise StepladderError(f"{path} is not an encoder. Make one with `train siamese`.")
    ours = load_structure_encoder(path)
    return lambda texts: ours.encode(texts).numpy()
