"""What the network sees: the text with every number hidden, so that it must read the words."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache

from tokenizers import Tokenizer

from core.physics.units import Dimension
from core.pretrained import minilm_folder
from core.reading.asking import question_in
from core.reading.labels import DIMENSIONS
from core.reading.quantities import Quantity

_UNIT_WORDS = {
    Dimension.TIME: "seconds",
    Dimension.LENGTH: "meters",
    Dimension.VELOCITY: "mph",
    Dimension.ACCELERATION: "g",
    Dimension.ANGLE: "degrees",
    Dimension.ORDINAL: "second",
}
# A year or a day is a hint in itself that the time is an age or a date.
_LONG_TIMES = {"min": "minutes", "h": "hours", "day": "days", "yr": "years"}
_OTHER_NUMBER = re.compile(r"(?<![\w.])(?!0(?![.,]?\d))\d+(?:[.,]\d+)*")
FEATURES = 2 * (len(DIMENSIONS) + 1)


@dataclass(frozen=True)
class Masked:
    tokens: list[int]
    # For each token: its quantity's dimension, if any, and whether it is in the question.
    features: list[int]
    # The token that stands for each quantity, and that quantity's dimension.
    anchors: list[int]
    dimensions: list[str]


@cache
def tokenizer() -> Tokenizer:
    loaded = Tokenizer.from_file(str(minilm_folder() / "tokenizer.json"))
    loaded.no_padding()
    loaded.no_truncation()
    return loaded


def mask(text: str, quantities: Sequence[Quantity], digits: str = "5738462") -> Masked:
    """Equal quantities get the same one of `digits`, so a repeated value is seen as a repeat."""
    stand_ins: dict[tuple[float, str], str] = {}
    masked, position, spans = "", 0, []
    for quantity in quantities:
        measure = quantity.measure
        key = (abs(measure.number), measure.unit)
        digit = stand_ins.setdefault(key, digits[len(stand_ins) % len(digits)])
        if measure.dimension is Dimension.ORDINAL:
            digit = "first" if measure.number == 1 else "third"
        masked += _OTHER_NUMBER.sub("9", text[position : quantity.start])
        masked += " - " if measure.number < 0 else " "
        start = len(masked)
        masked += f"{digit if measure.number else 0} "
        masked += _LONG_TIMES.get(measure.unit, _UNIT_WORDS[measure.dimension])
        spans.append((start, len(masked), DIMENSIONS.index(measure.dimension) + 1))
        position = quantity.end
    masked += _OTHER_NUMBER.sub("9", text[position:])

    encoding = tokenizer().encode(masked)
    question = question_in(masked)
    asking = range(masked.rindex(question), masked.rindex(question) + len(question))
    features = [
        2 * next((code for start, end, code in spans if start <= offset < end), 0)
        + (offset in asking)
        for offset, _ in encoding.offsets
    ]
    anchors = [encoding.char_to_token(start) or 0 for start, _, _ in spans]
    return Masked(encoding.ids, features, anchors, [q.measure.dimension.value for q in quantities])
