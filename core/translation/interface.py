"""What the LSTM, the Transformer and the pointer model have in common.

Shapes: B problems, S question characters, T derivation characters, H hidden units, V symbols.
"""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from typing import Literal, NamedTuple

from torch import Tensor, nn

# All that a decoder remembers between characters. Models keep nothing on `self`.
Cache = dict[str, Tensor]


@dataclass(frozen=True)
class Architecture:
    family: Literal["lstm", "transformer", "pointer"]
    character_size: int
    hidden_size: int
    dropout: float = 0.0
    # The LSTM's additive attention layer, or the Transformer's feed-forward layer.
    inner_size: int = 256
    layers: int = 2
    heads: int = 8
    # How many characters, up to and including its own, a Transformer position starts from.
    window: int = 1


class Decoded(NamedTuple):
    log_probs: Tensor  # (B, T, V)
    attention: Tensor  # (B, T, S)
    hidden: Tensor  # (B, T, H)
    cache: Cache


class Translator(nn.Module, ABC):
    @abstractmethod
    def encode(self, source: Tensor) -> Cache:
        """Read the questions, (B, S)."""

    @abstractmethod
    def decode(self, tokens: Tensor, cache: Cache) -> Decoded:
        """Go on from `cache` by (B, T) tokens: all of them in training, one in decoding."""
