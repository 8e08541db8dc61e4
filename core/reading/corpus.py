"""The reader's training examples: our stories, told afresh and roughened each time."""

import re
import zlib
from collections.abc import Container
from dataclasses import dataclass, replace
from functools import cache
from random import Random

from core.generation.motions import labelled_quantities
from core.generation.stories import Question, shipped_questions, tell
from core.paths import ASSETS
from core.reading.labels import Labels
from core.reading.masking import Masked, mask, tokenizer

_HELD_OUT_PERCENT = 6
_MOST_RARE_DROPOUT = 0.6
_SYNONYMS = (
    ("Find", "Calculate", "Determine", "Work out", "Compute", "Estimate"),
    ("find", "calculate", "determine"),
    ("speed", "velocity"),
    ("constant", "uniform", "steady"),
    ("uniformly", "steadily", "at a constant rate"),
    ("car", "truck", "bus", "motorcycle", "van", "vehicle", "taxi", "automobile"),
    ("ball", "stone", "rock", "baseball", "coin", "object", "pebble"),
    ("travelling", "traveling", "moving", "going"),
    ("travels", "moves", "goes"),
    ("upward", "upwards"),
    ("downward", "downwards"),
    ("thrown", "tossed", "launched", "projected"),
    ("hits", "strikes"),
    ("cliff", "tower", "building"),
    ("deceleration", "retardation"),
    ("maximum", "greatest"),
    ("initial", "starting"),
    ("north", "east"),
)
_GROUP_OF = {word: group for group in _SYNONYMS for word in group}
_SWAPPABLE = re.compile(rf"(?<![\w{{.-])(?:{'|'.join(_GROUP_OF)})(?![\w-])")


@dataclass(frozen=True)
class Example:
    masked: Masked
    setup: int
    # Label numbers. A question to decline has none, and its `asked` is None.
    asked: int | None
    conditions: list[int]
    roles: list[int]


def split_corpus() -> tuple[list[Question], list[Question]]:
    """Training and held-out questions. A story's questions all fall on the same side."""
    training: list[Question] = []
    held_out: list[Question] = []
    for question in (*shipped_questions("classroom"), *shipped_questions("voices")):
        (held_out if is_held_out(question) else training).append(question)
    return training, held_out


def is_held_out(question: Question) -> bool:
    return zlib.crc32(question.story.encode()) % 100 < _HELD_OUT_PERCENT


def setup_label(question: Question) -> str:
    return question.asked if question.asked.startswith("decline") else question.setup


def example_of(
    question: Question,
    labels: Labels,
    rng: Random,
    word_dropout: float = 0.0,
    rare_tokens: Container[int] = (),
) -> Example:
    telling = tell(question, rng)
    name = setup_label(question)
    setup = labels.setups.index(name if name in labels.setups else "decline harder")
    declined = labels.setups[setup].startswith("decline")
    labelled = labelled_quantities(replace(telling, slots=()) if declined else telling)
    quantities = [item.quantity for item in labelled]
    masked = mask(telling.text, quantities, "".join(rng.sample("2345678", 7)))
    masked = _with_words_dropped(masked, word_dropout, rare_tokens, rng)
    if declined:
        return Example(masked, setup, None, [], [])
    offered = {labels.roles.name(number) for number in labels.roles.allowed[setup]}
    roles = [item.role if item.role in offered else item.role.lstrip("-") for item in labelled]
    return Example(
        masked,
        setup,
        labels.asked.number(setup, question.asked.removeprefix("-")),
        [labels.conditions.number(setup, condition) for condition in question.conditions],
        [labels.roles.number(setup, role) for role in roles],
    )


def reworded(question: Question, rng: Random) -> Question:
    """The same problem with some synonyms swapped, and perhaps an aside before or after it."""
    swaps = {word: rng.choice(group) for word, group in _GROUP_OF.items() if rng.random() < 0.35}
    if question.setup.startswith("phases"):
        # Over several legs, average speed and average velocity are different questions.
        swaps = {word: swap for word, swap in swaps.items() if word not in ("speed", "velocity")}
    text = _SWAPPABLE.sub(lambda word: swaps.get(word[0], word[0]), question.template)
    if rng.random() < 0.08:
        text = text.rstrip(".?")
    elif rng.random() < 0.08 and text[-1] in ".?":
        text = f"{text} {rng.choice(_asides('after'))}"
    if rng.random() < 0.1:
        text = f"{rng.choice(_asides('before'))} {text}"
    return replace(question, template=text)


@cache
def _asides(place: str) -> list[str]:
    """Sentences that can stand before or after any problem without changing it."""
    return (ASSETS / "stories" / "asides" / f"{place}.txt").read_text(encoding="utf-8").splitlines()


def _with_words_dropped(masked: Masked, share: float, rare: Container[int], rng: Random) -> Masked:
    """Rare words go more often, since they let the network learn a story by heart."""
    blank = tokenizer().token_to_id("[MASK]") or 0
    inner = range(1, len(masked.tokens) - 1)
    rare_share = rng.uniform(share, _MOST_RARE_DROPOUT)
    tokens = [
        blank
        if index in inner
        and feature < 2
        and rng.random() < (rare_share if token in rare else share)
        else token
        for index, (token, feature) in enumerate(zip(masked.tokens, masked.features, strict=True))
    ]
    return replace(masked, tokens=tokens)
