"""One problem under each of the six operators, and how far each moves it."""

from dataclasses import dataclass
from random import Random

from core.embedding.encoders import embed, usual_distance
from core.embedding.projection import distances_to
from core.embedding.siamese.graphs import parse
from core.embedding.siamese.language import wordnet_antonyms
from core.embedding.siamese.operators import Lexicon, Operator, apply, lexicon_of
from core.learning.checkpoint import read_arrays, shipped_path


@dataclass(frozen=True)
class Variant:
    operator: Operator
    # Empty where the problem gives the operator nothing to change.
    text: str
    # By the encoder's name, each in its usual distance.
    moved: dict[str, float]


def variants_of(text: str, encoders: list[str], seed: int = 0) -> list[Variant]:
    (parsed,) = parse([text])
    shipped = Lexicon(**read_arrays(shipped_path("siamese"))[1]["lexicon"])
    antonyms = lexicon_of([parsed], wordnet_antonyms()).antonyms | shipped.antonyms
    lexicon, rng = Lexicon(shipped.pools, antonyms), Random(seed)
    changes = {operator: apply(operator, parsed, lexicon, rng) for operator in Operator}
    texts = [parsed.replacing(own).text for own in changes.values()]
    moved = {}
    for encoder in encoders:
        vectors = embed([parsed.text, *texts], encoder)
        moved[encoder] = distances_to(vectors[0], vectors[1:], usual_distance(encoder)).clip(0)
    return [
        Variant(operator, texts[at], {name: float(moved[name][at]) for name in encoders})
        if changes[operator]
        else Variant(operator, "", {})
        for at, operator in enumerate(Operator)
    ]
