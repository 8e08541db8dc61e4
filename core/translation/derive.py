"""Put questions to a derivation model, and judge what it writes against the gold derivation."""

import difflib
import math
import re
from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from core.physics.expression import value_of
from core.reading.tidy import tidy

MODEL_LABELS = {"lstm": "LSTM", "transformer": "Transformer", "pointer": "Pointer"}
_TOKEN = re.compile(r"[\d.]+|[a-z]+\d?|\S")
_NUMBER = re.compile(r"\(-[\d.]+\)|(?<![a-z])[\d.]+")


class Verdict(StrEnum):
    RIGHT = "Right"
    SAME_VALUE = "Right value, other working"
    NOT_MATHS = "Not valid maths"
    WRONG_UNKNOWN = "Solves for the wrong quantity"
    MISPLACED = "Numbers in the wrong places"
    MISCOPIED = "Miscopied number"
    WRONG_SIGN = "Wrong sign"
    WRONG_EQUATION = "Wrong equation"


@dataclass(frozen=True)
class Attempt:
    """What a model produced, untouched. `rough` is the evaluator's reading of this derivation."""

    question: str
    derivation: str
    value: float | None
    rough: float
    attention: NDArray[np.float32]  # (derivation characters, question characters)


def as_model_input(text: str) -> str:
    """Lower case and ASCII units, as in the paper."""
    return tidy(text).lower().replace("m/s²", "m/s/s").replace("m/s^2", "m/s/s").replace("−", "-")


def derive(model: str, questions: Sequence[str], checkpoint: Path | None = None) -> list[Attempt]:
    from core.translation.models import load_evaluator, load_translator
    from core.translation.search import translate

    inputs = [as_model_input(question) for question in questions]
    translations = translate(load_translator(model, checkpoint), inputs)
    roughs = load_evaluator().rough([translation.derivation for translation in translations])
    return [
        Attempt(question, t.derivation, value_of(t.derivation), rough, t.attention)
        for question, t, rough in zip(inputs, translations, roughs, strict=True)
    ]


def tokens_of(derivation: str) -> list[str]:
    """Whole numbers, names and single symbols."""
    return _TOKEN.findall(derivation)


def marked_differences(derivation: str, gold: str) -> list[tuple[str, bool]]:
    """The derivation in pieces, flagged where it differs. An omission is an empty piece."""
    own = tokens_of(derivation)
    matcher = difflib.SequenceMatcher(None, own, tokens_of(gold), autojunk=False)
    return [("".join(own[i:j]), kind != "equal") for kind, i, j, _, _ in matcher.get_opcodes()]


def verdict_on(derivation: str, gold: str) -> Verdict:
    value, gold_value = value_of(derivation), value_of(gold)
    if derivation == gold:
        return Verdict.RIGHT
    if value is None:
        return Verdict.NOT_MATHS
    if derivation.partition("=")[0] != gold.partition("=")[0]:
        return Verdict.WRONG_UNKNOWN
    if gold_value is not None and math.isclose(value, gold_value, rel_tol=1e-9):
        return Verdict.SAME_VALUE
    if re.sub(r"[-+()]", "", derivation) == re.sub(r"[-+()]", "", gold):
        return Verdict.WRONG_SIGN
    if _NUMBER.sub("#", derivation) != _NUMBER.sub("#", gold):
        return Verdict.WRONG_EQUATION
    same_numbers = sorted(_NUMBER.findall(derivation)) == sorted(_NUMBER.findall(gold))
    return Verdict.MISPLACED if same_numbers else Verdict.MISCOPIED
