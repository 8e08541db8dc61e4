"""The trained reader: its networks, and the calibration of their confidence."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass
from functools import lru_cache
from pathlib import Path

import torch

from core.errors import StepladderError
from core.learning.checkpoint import Checkpoint, read_arrays, read_checkpoint, shipped_path
from core.reading.labels import Labels, LabelSet
from core.reading.masking import mask
from core.reading.network import FROZEN, MINILM_LAYERS, ReaderNetwork, Scores
from core.reading.quantities import find_quantities
from core.reading.search import Evidence, pooled, weigh_readings

PANEL_CALIBRATION = shipped_path("reader-calibration")
_SHIPPED = ("reader", "reader-deep", "reader-second")
_BATCH_SIZE = 16
# The networks take turns at this many texts, while their solved readings are still cached.
_TURN_SIZE = 128
_MOST_TOKENS = 512


@dataclass(frozen=True)
class ReaderModel:
    network: ReaderNetwork
    calibration: list[float]

    def weigh(self, texts: Sequence[str]) -> list[Evidence]:
        """A text too long for the network gets no readings at all."""
        quantities = [find_quantities(text) for text in texts]
        masked = [mask(text, found) for text, found in zip(texts, quantities, strict=True)]
        order = sorted(range(len(texts)), key=lambda index: len(masked[index].tokens))
        order = [index for index in order if len(masked[index].tokens) <= _MOST_TOKENS]
        evidence = [Evidence() for _ in texts]
        for start in range(0, len(order), _BATCH_SIZE):
            batch = order[start : start + _BATCH_SIZE]
            with torch.inference_mode():
                scores = self.network([masked[index] for index in batch])
            for row, index in enumerate(batch):
                own = Scores(*(tensor[row].cpu() for tensor in scores))
                labels = self.network.labels
                evidence[index] = weigh_readings(texts[index], quantities[index], own, labels)
        return evidence

    def checkpoint(self) -> Checkpoint:
        """Only what we trained: the word embeddings stay MiniLM's own."""
        tensors = {name: t for name, t in self.network.state_dict().items() if name != FROZEN}
        config: dict[str, object] = {
            "labels": asdict(self.network.labels),
            "calibration": self.calibration,
        }
        config["layers"] = self.network.encoder.config.num_hidden_layers
        return Checkpoint(tensors, config)


@dataclass(frozen=True)
class Panel:
    """Networks that were trained apart seldom misread a text in the same way.

    Each is asked only about the texts that those before it left unsettled.
    """

    models: list[ReaderModel]
    calibration: list[float]

    def weigh(self, texts: Sequence[str]) -> list[Evidence]:
        evidence: list[Evidence] = []
        for start in range(0, len(texts), _TURN_SIZE):
            evidence += self._weigh_in_turn(texts[start : start + _TURN_SIZE])
        return evidence

    def _weigh_in_turn(self, texts: Sequence[str]) -> list[Evidence]:
        opinions: list[list[Evidence]] = [[] for _ in texts]
        evidence = [Evidence() for _ in texts]
        for model in self.models:
            unsettled = [index for index, item in enumerate(evidence) if not item.is_settled]
            heard = model.weigh([texts[index] for index in unsettled])
            for index, opinion in zip(unsettled, heard, strict=True):
                opinions[index].append(opinion)
                evidence[index] = pooled(opinions[index])
        return evidence


def load_panel(path: Path | None = None) -> Panel:
    """The shipped networks, or just the one at `path`."""
    if path:
        return Panel([_load_reader(path)], _load_reader(path).calibration)
    return Panel(shipped_models(), read_arrays(PANEL_CALIBRATION)[1]["calibration"])


def shipped_models() -> list[ReaderModel]:
    return [_load_reader(shipped_path(name)) for name in _SHIPPED]


@lru_cache(maxsize=len(_SHIPPED) + 1)
def _load_reader(path: Path) -> ReaderModel:
    checkpoint = read_checkpoint(path)
    if checkpoint.config.get("model") != "reader":
        raise StepladderError(f"{path} is not a reader. Make one with `train reader`.")
    stored = checkpoint.config["labels"]
    sets = {name: LabelSet(**stored[name]) for name in ("roles", "asked", "conditions")}
    network = ReaderNetwork(Labels(**stored | sets), checkpoint.config.get("layers", MINILM_LAYERS))
    network.load_state_dict(checkpoint.tensors | {FROZEN: network.get_parameter(FROZEN)})
    return ReaderModel(network.eval(), checkpoint.config["calibration"])
