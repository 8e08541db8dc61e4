"""One character vocabulary, shared by questions and derivations so that copying is possible."""

import string
from collections.abc import Iterable, Sequence

import torch

PAD, START, END, UNKNOWN = range(4)
_CHARACTERS = string.digits + string.ascii_lowercase + " .,?+-*/^()=:;'%!"
_IDS = {character: index for index, character in enumerate(_CHARACTERS, start=UNKNOWN + 1)}
SIZE = UNKNOWN + 1 + len(_CHARACTERS)


def encode(text: str) -> list[int]:
    return [_IDS.get(character.lower(), UNKNOWN) for character in text]


def decode(ids: Iterable[int]) -> str:
    return "".join(_CHARACTERS[index - UNKNOWN - 1] if index > UNKNOWN else "?" for index in ids)


def padded(rows: Sequence[list[int]], device: torch.device, fill: int = PAD) -> torch.Tensor:
    """(B, longest row), filled on the right."""
    width = max(map(len, rows))
    return torch.tensor([row + [fill] * (width - len(row)) for row in rows], device=device)
