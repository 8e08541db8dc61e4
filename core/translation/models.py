"""Building and loading the derivation models and the evaluator."""

from functools import lru_cache
from pathlib import Path

from core.errors import StepladderError
from core.learning.checkpoint import read_checkpoint, shipped_path
from core.translation.evaluator import EvaluatorArchitecture, RoughEvaluator
from core.translation.interface import Architecture, Translator
from core.translation.lstm import LstmTranslator
from core.translation.pointer import PointerTranslator
from core.translation.transformer import TransformerTranslator


def build_translator(sizes: Architecture) -> Translator:
    if sizes.family == "lstm":
        return LstmTranslator(sizes)
    return PointerTranslator(sizes) if sizes.family == "pointer" else TransformerTranslator(sizes)


@lru_cache(maxsize=8)
def load_translator(name: str, path: Path | None = None) -> Translator:
    """The shipped model of this name, or the one in the checkpoint at `path`."""
    checkpoint = read_checkpoint(path or shipped_path(name))
    if checkpoint.config.get("model") != name:
        raise StepladderError(
            f"{path} holds the model '{checkpoint.config.get('model')}', not '{name}'. "
            "Name the model that it was trained as."
        )
    model = build_translator(Architecture(**checkpoint.config["sizes"]))
    model.load_state_dict(checkpoint.tensors)
    return model.eval()


@lru_cache(maxsize=2)
def load_evaluator(path: Path | None = None) -> RoughEvaluator:
    checkpoint = read_checkpoint(path or shipped_path("evaluator"))
    if checkpoint.config.get("model") != "evaluator":
        raise StepladderError(f"{path} is not an evaluator. Make one with `train evaluator`.")
    model = RoughEvaluator(EvaluatorArchitecture(**checkpoint.config["sizes"]))
    model.load_state_dict(checkpoint.tensors)
    return model.eval()
