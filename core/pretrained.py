"""MiniLM, fetched once from Hugging Face or found in a named folder."""

import os
import threading
from functools import cache
from pathlib import Path

from core.errors import StepladderError

MINILM = "sentence-transformers/all-MiniLM-L6-v2"
_DEEP_MINILM = "sentence-transformers/all-MiniLM-L12-v2"
_NEEDED = (
    *("config.json", "model.safetensors", "tokenizer.json", "tokenizer_config.json", "vocab.txt"),
    *("modules.json", "sentence_bert_config.json", "1_Pooling/config.json"),
)
# Neither importing nor building a Hugging Face model is safe in two threads at once.
LOADING = threading.RLock()


def is_minilm_here() -> bool:
    return bool(os.environ.get("STEPLADDER_MINILM") or _in_the_cache())


@cache
def minilm_folder() -> Path:
    """Never goes to the network when the model is already on this computer."""
    if named := os.environ.get("STEPLADDER_MINILM"):
        if missing := _missing(Path(named)):
            raise StepladderError(
                f"STEPLADDER_MINILM names {named}, which has no {missing}. "
                f"Point it at a full copy of {MINILM}, or unset it."
            )
        return Path(named)
    if folder := _in_the_cache():
        return folder
    from huggingface_hub import snapshot_download

    try:
        return Path(snapshot_download(MINILM, allow_patterns=list(_NEEDED)))
    # The hub client raises its HTTP library's errors too, and they share no base class.
    except Exception as error:
        raise StepladderError(
            f"The language model {MINILM} (90 MB) could not be downloaded. Connect to the internet "
            "and run `python -m core setup`, or set STEPLADDER_MINILM to a folder that holds it."
        ) from error


def deep_minilm_folder() -> Path:
    """The twelve-layer MiniLM. Only training a deep reader from the start needs it."""
    from huggingface_hub import snapshot_download

    try:
        return Path(snapshot_download(_DEEP_MINILM, allow_patterns=list(_NEEDED[:2])))
    except Exception as error:
        raise StepladderError(
            f"The language model {_DEEP_MINILM} (130 MB) could not be downloaded. "
            "Connect to the internet, or leave --deep out."
        ) from error


def _in_the_cache() -> Path | None:
    from huggingface_hub import try_to_load_from_cache

    cached = try_to_load_from_cache(MINILM, _NEEDED[0])
    is_whole = isinstance(cached, str) and not _missing(Path(cached).parent)
    return Path(str(cached)).parent if is_whole else None


def _missing(folder: Path) -> str | None:
    return next((name for name in _NEEDED if not (folder / name).is_file()), None)
