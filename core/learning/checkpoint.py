"""A checkpoint is one safetensors file: the weights, and the config that rebuilds the model."""

import hashlib
import json
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from typing import TYPE_CHECKING, Any

from safetensors import SafetensorError, safe_open

from core.errors import StepladderError
from core.paths import CHECKPOINTS, data_folder, replacing

if TYPE_CHECKING:
    from torch import Tensor

FORMAT_VERSION = 2
# Version 2 may hold a matrix as bytes, beside a scale for each row under this suffix.
_SCALES = ":scales"
_SMALLEST_PACKED = 100_000


@dataclass(frozen=True)
class Checkpoint:
    tensors: dict[str, "Tensor"]
    config: dict[str, Any]


def shipped_path(name: str) -> Path:
    return CHECKPOINTS / f"{name}.safetensors"


def own_path(name: str, preset: str) -> Path:
    return data_folder() / "checkpoints" / f"{name}-{preset}.safetensors"


def halved(tensors: Mapping[str, "Tensor"]) -> dict[str, "Tensor"]:
    """Matrices in fp16. Vectors are small, and some (cluster centres) need their precision."""
    return {name: tensor.half() if tensor.ndim > 1 else tensor for name, tensor in tensors.items()}


def packed(tensors: Mapping[str, "Tensor"]) -> dict[str, "Tensor"]:
    """As `halved`, but large matrices take one byte a weight. `read_checkpoint` unpacks them."""
    stored = halved(tensors)
    for name, tensor in tensors.items():
        if tensor.ndim == 2 and tensor.numel() >= _SMALLEST_PACKED:
            scales = tensor.float().abs().amax(1).clamp_min(1e-12) / 127  # (rows,)
            stored[name] = (tensor.float() / scales[:, None]).round().char()
            stored[name + _SCALES] = scales
    return stored


def write_checkpoint(path: Path, checkpoint: Checkpoint) -> None:
    from safetensors.torch import save

    tensors = {name: t.detach().cpu().contiguous() for name, t in checkpoint.tensors.items()}
    metadata = {"format_version": str(FORMAT_VERSION), "config": json.dumps(checkpoint.config)}
    with replacing(path) as draft:
        draft.write_bytes(save(tensors, metadata))


def read_checkpoint(path: Path) -> Checkpoint:
    with _opened(path, "pt") as (file, config):
        names = file.keys()
        tensors = {name: file.get_tensor(name) for name in names}
        for name in [name.removesuffix(_SCALES) for name in names if name.endswith(_SCALES)]:
            tensors[name] = tensors[name] * tensors.pop(name + _SCALES)[:, None]
        return Checkpoint(tensors, config)


def read_arrays(path: Path, names: Sequence[str] = ()) -> tuple[list[Any], dict[str, Any]]:
    """Some of the weights as NumPy arrays, and the config, without loading torch."""
    with _opened(path, "np") as (file, config):
        return [file.get_tensor(name) for name in names], config


def fingerprint(path: Path) -> str:
    """Tells one set of weights from another, to key a cache."""
    with _opened(path, "np"):
        status = path.stat()
        return _digest(path, status.st_size, status.st_mtime_ns)


@lru_cache(maxsize=16)
def _digest(path: Path, size: int, changed: int) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()[:16]


@contextmanager
def _opened(path: Path, framework: str) -> Iterator[tuple[Any, dict[str, Any]]]:
    remedy = "Download Stepladder again, or make it with the `train` command."
    if not path.is_file():
        raise StepladderError(f"The checkpoint {path} is missing. {remedy}")
    try:
        with safe_open(path, framework=framework) as file:
            metadata = file.metadata() or {}
            if int(metadata["format_version"]) > FORMAT_VERSION:
                raise StepladderError(
                    f"The checkpoint {path} comes from a newer Stepladder. Upgrade to use it."
                )
            yield file, json.loads(metadata["config"])
    except (KeyError, OSError, RuntimeError, SafetensorError, ValueError) as error:
        raise StepladderError(f"The checkpoint {path} is damaged. {remedy}") from error
