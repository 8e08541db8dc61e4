"""One leg of the Siamese network, and the autoencoder baselines.

Shapes: B problems, L words, W word-vector size, H hidden units, D embedding size.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple

import numpy as np
import torch
from torch import Tensor, nn

from core.embedding.siamese.graphs import Parsed
from core.embedding.siamese.language import WordVectors

Architecture = Literal["siamese", "bilstm-sm", "gcn-sm", "lstm-ae", "lstm-dae"]
_MARGIN = 1.0
_NOISE = 0.5


@dataclass(frozen=True)
class Sizes:
    architecture: Architecture
    lstm: int
    gcn: int
    embedding: int
    gcn_layers: int = 4


class Batch(NamedTuple):
    words: Tensor  # (B, L, W)
    adjacency: Tensor  # (B, L, L)
    lengths: Tensor  # (B,)

    @property
    def present(self) -> Tensor:
        """(B, L, 1): false for padding."""
        positions = torch.arange(self.words.size(1), device=self.lengths.device)
        return (positions < self.lengths[:, None])[..., None]


def batch_of(problems: Sequence[Parsed], vectors: WordVectors, device: torch.device) -> Batch:
    lengths = [len(problem.words) for problem in problems]
    words = np.zeros((len(problems), max(lengths), len(vectors("the"))), np.float32)
    adjacency = np.zeros((len(problems), max(lengths), max(lengths)), np.float32)
    for row, (problem, length) in enumerate(zip(problems, lengths, strict=True)):
        words[row, :length] = [vectors(word.text) for word in problem.words]
        adjacency[row, :length, :length] = problem.adjacency
    return Batch(*(torch.as_tensor(array, device=device) for array in (words, adjacency, lengths)))


def build_network(sizes: Sizes, word_size: int) -> "Leg | Autoencoder":
    return (Autoencoder if sizes.architecture.startswith("lstm") else Leg)(sizes, word_size)


def contrastive_loss(first: Tensor, second: Tensor, alike: Tensor) -> Tensor:
    """The paper's equation 2, averaged over (B, D) pairs."""
    distance = torch.pairwise_distance(first.float(), second.float())
    return torch.where(alike, distance, (_MARGIN - distance).clamp(min=0)).square().mean()


class Leg(nn.Module):
    """A BiLSTM and a GCN, fused by a dense layer. The two ablations leave one of them out."""

    def __init__(self, sizes: Sizes, word_size: int) -> None:
        super().__init__()
        directions = 0 if sizes.architecture == "gcn-sm" else 2
        layers = 0 if sizes.architecture == "bilstm-sm" else sizes.gcn_layers
        # Two plain LSTMs, since packing sequences for one bidirectional LSTM is slow on a CPU.
        self.lstms = nn.ModuleList(
            nn.LSTM(word_size, sizes.lstm, batch_first=True) for _ in range(directions)
        )
        self.convolutions = nn.ModuleList(
            nn.Linear(sizes.gcn if layer else word_size, sizes.gcn) for layer in range(layers)
        )
        self.output = nn.Linear(directions * sizes.lstm + sizes.gcn * bool(layers), sizes.embedding)

    def forward(self, batch: Batch) -> Tensor:
        """(B, D)"""
        parts = [
            _last_state(lstm, _reversed(batch) if backwards else batch.words, batch.lengths)
            for backwards, lstm in enumerate(self.lstms)
        ]
        if self.convolutions:
            nodes = batch.words
            for convolution in self.convolutions:
                nodes = (batch.adjacency @ convolution(nodes)).relu()  # (B, L, H)
            parts.append(nodes.sum(1) / batch.lengths[:, None])
        fused: Tensor = self.output(torch.cat(parts, 1))
        return fused


class Autoencoder(nn.Module):
    """An LSTM squeezes the word vectors into D numbers, and another writes them out again."""

    def __init__(self, sizes: Sizes, word_size: int) -> None:
        super().__init__()
        self.noise = _NOISE if sizes.architecture == "lstm-dae" else 0.0
        self.encoder = nn.LSTM(word_size, sizes.lstm, batch_first=True)
        self.squeeze = nn.Linear(sizes.lstm, sizes.embedding)
        self.decoder = nn.LSTM(sizes.embedding, sizes.lstm, batch_first=True)
        self.output = nn.Linear(sizes.lstm, word_size)

    def forward(self, batch: Batch) -> Tensor:
        """(B, D)"""
        code: Tensor = self.squeeze(_last_state(self.encoder, batch.words, batch.lengths))
        return code

    def loss(self, batch: Batch) -> Tensor:
        """The denoising kind sees about half of its inputs with noise, as the paper describes."""
        noisy = torch.rand(len(batch.words), 1, 1, device=batch.words.device) < 0.5
        noise = self.noise * noisy * torch.rand_like(batch.words)
        code = self(batch._replace(words=batch.words + noise))
        states, _ = self.decoder(code[:, None].expand(-1, batch.words.size(1), -1))
        errors: Tensor = (self.output(states).float() - batch.words).square().mean(2, keepdim=True)
        return errors[batch.present].mean()


def _last_state(lstm: nn.Module, words: Tensor, lengths: Tensor) -> Tensor:
    states: Tensor = lstm(words)[0]  # (B, L, H)
    return states[torch.arange(len(words), device=words.device), lengths - 1]


def _reversed(batch: Batch) -> Tensor:
    """Each problem's words backwards, with the padding still at the end."""
    positions = torch.arange(batch.words.size(1), device=batch.words.device)
    sources = (batch.lengths[:, None] - 1 - positions) % len(positions)  # (B, L)
    return batch.words.gather(1, sources[..., None].expand_as(batch.words))
