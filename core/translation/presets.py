"""The paper's settings (§4.2), and the compact ones that are shipped."""

from dataclasses import dataclass, replace
from typing import Generic, TypeVar

from core.learning.optimiser import Recipe
from core.translation.evaluator import EvaluatorArchitecture
from core.translation.interface import Architecture

_Sizes = TypeVar("_Sizes", Architecture, EvaluatorArchitecture)


@dataclass(frozen=True)
class Preset(Generic[_Sizes]):
    sizes: _Sizes
    recipe: Recipe
    # A fixed training set of this many paper-style problems, or None for fresh ones every step.
    problems: int | None = None
    # Among fresh problems, the share with decimals, signs, zeros and all five equations.
    everyday_share: float = 0.0
    # The weight of an extra loss: on where a translator looks while it copies a number, or on
    # the partial results that the evaluator holds while it reads.
    guidance: float = 0.0

    def on_fixed_set(self, problems: int) -> "Preset[_Sizes]":
        """The same preset on `problems` paper-style problems, validated once an epoch."""
        epoch = max(1, problems // self.recipe.batch_size)
        recipe = replace(self.recipe, validate_every=epoch)
        return replace(self, problems=problems, everyday_share=0.0, recipe=recipe)


# The paper gives no batch sizes, warm-up length, peak rate for Adam or number of epochs.
_PAPER_RMSPROP = Recipe("rmsprop", 0.1, "constant", batch_size=32, steps=20_000, patience=2)
_PAPER_ADAM = Recipe("adam", 5e-4, "inverse-sqrt", batch_size=16, steps=20_000, warmup_steps=100)
_PAPER_TRANSFORMER = Architecture("transformer", 512, 512, 0.1, inner_size=2048, layers=2, heads=8)
_COMPACT_TRANSFORMER = Architecture("transformer", 12, 64, inner_size=128, heads=2, window=28)


def _compact(steps: int, learning_rate: float, batch_size: int = 32) -> Recipe:
    return Recipe("muon", learning_rate, "linear", batch_size, steps, warmup_steps=30)


TRANSLATORS: dict[str, dict[str, Preset[Architecture]]] = {
    "lstm": {
        "paper": Preset(Architecture("lstm", 100, 256, 0.2), _PAPER_RMSPROP).on_fixed_set(25_000),
        "compact": Preset(
            Architecture("lstm", 32, 128, inner_size=48),
            _compact(2000, 8e-3),
            everyday_share=0.75,
            guidance=0.5,
        ),
    },
    "transformer": {
        "paper": Preset(_PAPER_TRANSFORMER, _PAPER_ADAM).on_fixed_set(10_000),
        "compact": Preset(
            _COMPACT_TRANSFORMER, _compact(1500, 6e-3), everyday_share=0.75, guidance=0.5
        ),
    },
    "pointer": {
        "paper": Preset(replace(_PAPER_TRANSFORMER, family="pointer"), _PAPER_ADAM).on_fixed_set(
            10_000
        ),
        "compact": Preset(
            replace(_COMPACT_TRANSFORMER, family="pointer"),
            _compact(1500, 6e-3),
            everyday_share=0.75,
            guidance=0.5,
        ),
    },
}
EVALUATORS: dict[str, Preset[EvaluatorArchitecture]] = {
    "paper": Preset(EvaluatorArchitecture(100, 256, 512, 0.2), _PAPER_RMSPROP).on_fixed_set(40_000),
    "compact": Preset(
        EvaluatorArchitecture(32, 96, 768, place_values=True, head_layers=2, peaks=2, layers=2),
        _compact(5000, 7e-3, batch_size=128),
        everyday_share=0.5,
        guidance=2.0,
    ),
}
