"""Batched greedy decoding."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import torch
from numpy.typing import NDArray

from core.translation.interface import Translator
from core.translation.vocabulary import END, START, decode, encode, padded

MAX_QUESTION_LENGTH = 1000
_MAX_DERIVATION_LENGTH = 100
_BATCH_SIZE = 64


@dataclass(frozen=True)
class Translation:
    derivation: str
    attention: NDArray[np.float32]  # (derivation characters, question characters)


def translate(model: Translator, questions: Sequence[str]) -> list[Translation]:
    sources = [encode(question[:MAX_QUESTION_LENGTH] or " ") for question in questions]
    by_length = sorted(range(len(sources)), key=lambda index: len(sources[index]))
    found: dict[int, Translation] = {}
    for start in range(0, len(by_length), _BATCH_SIZE):
        batch = by_length[start : start + _BATCH_SIZE]
        found.update(zip(batch, _greedy(model, [sources[index] for index in batch]), strict=True))
    return [found[index] for index in range(len(sources))]


@torch.inference_mode()
def _greedy(model: Translator, sources: list[list[int]]) -> list[Translation]:
    device = next(model.parameters()).device
    cache = model.encode(padded(sources, device))
    token = torch.full((len(sources), 1), START, device=device)  # (B, 1)
    ended = torch.zeros_like(token, dtype=torch.bool)
    tokens: list[torch.Tensor] = []
    attention: list[torch.Tensor] = []
    while len(tokens) < _MAX_DERIVATION_LENGTH and not ended.all():
        decoded = model.decode(token, cache)
        token, cache = decoded.log_probs.argmax(-1), decoded.cache
        ended |= token == END
        tokens.append(token)
        attention.append(decoded.attention)
    rows, weights = torch.cat(tokens, 1).tolist(), torch.cat(attention, 1).cpu().numpy()
    translations = []
    for source, row, matrix in zip(sources, rows, weights, strict=True):
        length = [*row, END].index(END)
        translations.append(Translation(decode(row[:length]), matrix[:length, : len(source)]))
    return translations
