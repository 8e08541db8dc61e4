"""The one pretrained part: MiniLM, fetched once from Hugging Face or found in a named folder."""

import os
from functools import cache
from pathlib import Path

from core.errors import StepladderError

MINILM = "sentence-transformers/all-MiniLM-L6-v2"
_NEEDED = (
    *("config.json", "model.safetensors", "tokenizer.json", "tokenizer_config.json", "vocab.txt"),
    *("modules.json", "sentence_bert_config.json", "1_Pooling/config.json"),
)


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
    from huggingface_hub import snapshot_download, try_to_load_from_cache

    cached = try_to_load_from_cache(MINILM, _NEEDED[0])
    if isinstance(cached, str) and not _missing(Path(cached).parent):
        return Path(cached).parent
    try:
        return Path(snapshot_download(MINILM, allow_patterns=list(_NEEDED)))
    # The hub client raises its HTTP library's errors too, and they share no base class.
    except Exception as error:
        raise StepladderError(
            f"The language model {MINILM} (90 MB) could not be downloaded. Connect to the internet "
            "and run `python -m core setup`, or set STEPLADDER_MINILM to a folder that holds it."
        ) from error


def _missing(folder: Path) -> str | None:
    return next((name for name in _NEEDED if not (folder / name).is_file()), None)
