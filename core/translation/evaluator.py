"""The neural expression evaluator: an LSTM that picks a k-means cluster of solutions (§4.2)."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import torch
from torch import Tensor, nn

from core.translation.vocabulary import PAD, SIZE, encode, padded

_SMALLEST = 0.01
_PLACES = 9
PARTIAL_KINDS = 3  # a number or its power, a product, a sum


@dataclass(frozen=True)
class EvaluatorArchitecture:
    character_size: int
    hidden_size: int
    clusters: int
    dropout: float = 0.0
    # Whether a digit's vector also depends on its place (tens, units, tenths).
    place_values: bool = False
    # Residual layers between the LSTM and the clusters.
    head_layers: int = 0
    # Score the clusters by this many peaks along their scale, or with 0, each on its own. Peaks
    # learn much faster, because they know that neighbouring clusters hold neighbouring values.
    peaks: int = 0
    layers: int = 1


def signed_log(values: Tensor) -> Tensor:
    """The scale of the clusters. On raw values k-means spends its centres on the huge ones."""
    return torch.asinh(values / _SMALLEST)


def cluster_centres(solutions: Sequence[float], count: int, seed: int) -> Tensor:
    """(count,) centres on the signed log scale, in rising order."""
    from sklearn.cluster import KMeans

    points = signed_log(torch.tensor(solutions, dtype=torch.float64)).numpy()[:, None]
    centres = KMeans(count, n_init=1, random_state=seed).fit(points).cluster_centers_
    return torch.from_numpy(np.sort(centres[:, 0])).float()


class RoughEvaluator(nn.Module):
    centres: Tensor

    def __init__(self, sizes: EvaluatorArchitecture) -> None:
        super().__init__()
        hidden = sizes.hidden_size
        self.embedding = nn.Embedding(SIZE, sizes.character_size)
        self.place_embedding = (
            nn.Embedding(2 * _PLACES + 2, sizes.character_size) if sizes.place_values else None
        )
        self.peaks = sizes.peaks
        self.lstm = nn.LSTM(sizes.character_size, hidden, sizes.layers, batch_first=True)
        self.head = nn.ModuleList(
            nn.Sequential(
                nn.LayerNorm(hidden),
                nn.Linear(hidden, 2 * hidden),
                nn.GELU(),
                nn.Linear(2 * hidden, hidden),
            )
            for _ in range(sizes.head_layers)
        )
        self.output = nn.Linear(hidden, 3 * sizes.peaks or sizes.clusters)
        # Training only: the size and sign of each kind of partial result, read off the states.
        self.partial_output = nn.Linear(hidden, 2 * PARTIAL_KINDS)
        self.dropout = nn.Dropout(sizes.dropout)
        self.register_buffer("centres", torch.zeros(sizes.clusters))

    def forward(self, derivations: Sequence[str]) -> tuple[Tensor, Tensor]:
        """Log-probabilities of the clusters, (B, K), and the LSTM's states, (B, T, H).

        Only the right-hand side of each derivation is read.
        """
        device = self.output.weight.device
        expressions = [derivation.partition("=")[2] + "=" for derivation in derivations]
        tokens = padded([encode(expression) for expression in expressions], device)  # (B, T)
        inputs = self.embedding(tokens)  # (B, T, E)
        if self.place_embedding is not None:
            inputs = inputs + self.place_embedding(padded([*map(_places, expressions)], device))
        states, _ = self.lstm(self.dropout(inputs))  # (B, T, H)
        hidden = states[torch.arange(len(tokens)), (tokens != PAD).sum(1) - 1]  # (B, H)
        for layer in self.head:
            hidden = hidden + layer(hidden)
        scores = self.output(self.dropout(hidden))
        return torch.log_softmax(self._along_scale(scores) if self.peaks else scores, -1), states

    def _along_scale(self, scores: Tensor) -> Tensor:
        """(B, 3P) to (B, K): P heavy-tailed peaks, half of them on the negative side."""
        weight, place, log_width = scores.view(-1, 3, self.peaks, 1).unbind(1)  # (B, P, 1) each
        side = 1 - 2 * (torch.arange(self.peaks, device=scores.device) % 2)[:, None]
        distance = (self.centres - side * (10 + 2 * place)) / log_width.exp()  # (B, P, K)
        return torch.logsumexp(weight - log_width - 2.5 * torch.log1p(distance**2), 1)

    def centre_values(self) -> Tensor:
        return torch.sinh(self.centres.cpu()) * _SMALLEST

    def nearest_clusters(self, solutions: Sequence[float]) -> Tensor:
        scaled = signed_log(torch.tensor(solutions))
        return torch.bucketize(scaled, (self.centres[1:] + self.centres[:-1]).cpu() / 2)

    @torch.inference_mode()
    def rough(self, derivations: Sequence[str]) -> list[float]:
        """The centre of the likeliest cluster for each derivation."""
        batches = (derivations[start : start + 256] for start in range(0, len(derivations), 256))
        chosen = [cluster for batch in batches for cluster in self(batch)[0].argmax(-1).tolist()]
        return self.centre_values()[chosen].tolist()


def _places(expression: str) -> list[int]:
    """Zero outside numbers; inside, a code for the digit's power of ten."""
    places = [0] * len(expression)
    for number in re.finditer(r"(\d+)(?:\.\d+)?", expression):
        for index in range(*number.span()):
            power = number.end(1) - index
            places[index] = max(-_PLACES, min(_PLACES, power)) + _PLACES + 1
    return places
