"""A checkpoint is one safetensors file: fp16 weights, and the config that rebuilds the model."""

import json
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import torch
from safetensors import SafetensorError, safe_open
from safetensors.torch import save

from core.errors import StepladderError
from core.paths import CHECKPOINTS, data_folder, replacing

FORMAT_VERSION = 1


@dataclass(frozen=True)
class Checkpoint:
    tensors: dict[str, torch.Tensor]
    config: dict[str, Any]


def shipped_path(name: str) -> Path:
    return CHECKPOINTS / f"{name}.safetensors"


def own_path(name: str, preset: str) -> Path:
    return data_folder() / "checkpoints" / f"{name}-{preset}.safetensors"


def halved(tensors: Mapping[str, torch.Tensor]) -> dict[str, torch.Tensor]:
    """Matrices in fp16. Vectors are small, and some (cluster centres) need their precision."""
    return {name: tensor.half() if tensor.ndim > 1 else tensor for name, tensor in tensors.items()}


def write_checkpoint(path: Path, checkpoint: Checkpoint) -> None:
    tensors = {name: t.detach().cpu().contiguous() for name, t in checkpoint.tensors.items()}
    metadata = {"format_version": str(FORMAT_VERSION), "config": json.dumps(checkpoint.config)}
    with replacing(path) as draft:
        draft.write_bytes(save(tensors, metadata))


def read_checkpoint(path: Path) -> Checkpoint:
    remedy = "Download Stepladder again, or make it with the `train` command."
    if not path.is_file():
        raise StepladderError(f"The checkpoint {path} is missing. {remedy}")
    try:
        with safe_open(path, framework="pt") as file:
            metadata = file.metadata() or {}
            if int(metadata["format_version"]) > FORMAT_VERSION:
                raise StepladderError(
                    f"The checkpoint {path} comes from a newer Stepladder. Upgrade to use it."
                )
            names = file.keys()
            tensors = {name: file.get_tensor(name) for name in names}
        return Checkpoint(tensors, json.loads(metadata["config"]))
    except (KeyError, OSError, SafetensorError, ValueError) as error:
        raise StepladderError(f"The checkpoint {path} is damaged. {remedy}") from error
