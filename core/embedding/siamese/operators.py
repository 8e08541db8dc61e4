"""The paper's six operators, which rewrite a problem word for word.

In kinematics the moving body is the entity, where it moves is the place, and units and the names
of quantities are left alone, since changing those makes nonsense.
"""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from enum import StrEnum
from functools import lru_cache
from random import Random

from core.embedding.siamese.graphs import Parsed, Word
from core.physics.units import Dimension
from core.reading.quantities import find_quantities
from core.reading.unit_words import UNIT

Changes = dict[int, str]
_OF_MOTION = (Dimension.VELOCITY, Dimension.ACCELERATION)
_PLACE_PREPOSITIONS = ("in", "at", "on", "into", "onto", "off", "along", "across", "near", "inside")
_QUANTITIES = {
    *("speed", "velocity", "acceleration", "deceleration", "retardation", "distance", "time"),
    *("displacement", "height", "rest", "stop", "halt", "rate", "angle", "range", "gravity"),
    *("average", "magnitude", "direction", "position", "resistance", "length", "mass", "motion"),
    *("total", "number", "difference", "sum", "amount", "size", "end", "start", "top", "half"),
    *("horizontal", "vertical", "line", "point", "moment", "answer", "air", "ground", "flight"),
}
# Changing one of these spoils the grammar of the question.
_KEPT = {"be", "do", "how", "many", "much", "other", "same", "own"}
# Opposites in motion that WordNet does not pair.
_MOTION_ANTONYMS = {
    "VERB accelerate": ["brake"],
    "VERB brake": ["accelerate"],
    "VERB drop": ["launch"],
    "VERB launch": ["drop"],
    "VERB throw": ["drop"],
    "VERB slow": ["accelerate"],
    "ADJ initial": ["final"],
    "ADJ final": ["initial"],
    "ADJ constant": ["changing"],
    "ADJ upward": ["downward"],
    "ADJ downward": ["upward"],
}


class Operator(StrEnum):
    PERSON = "person change"
    PLACE = "place change"
    ENTITY = "entity change"
    VERB = "verb change"
    ADJECTIVE = "adjective change"
    ANTONYM = "antonym introduction"

    @property
    def preserves_schema(self) -> bool:
        return self in (Operator.PERSON, Operator.PLACE, Operator.ENTITY)


@dataclass(frozen=True)
class Lexicon:
    """What a corpus offers as replacements: lemmas by kind, and its words' antonyms."""

    pools: dict[str, list[str]]
    antonyms: dict[str, list[str]]


def lexicon_of(corpus: Iterable[Parsed], antonyms: Mapping[str, list[str]]) -> Lexicon:
    pools: dict[str, set[str]] = defaultdict(set)
    for parsed in corpus:
        for lemma, kind in _kinds(parsed):
            pools[kind].add(lemma)
    keys = {f"{part} {lemma}" for part in ("VERB", "ADJ") for lemma in pools[part]}
    opposites = {key: [*antonyms.get(key, []), *_MOTION_ANTONYMS.get(key, [])] for key in keys}
    return Lexicon(
        {kind: sorted(lemmas) for kind, lemmas in pools.items()},
        {key: sorted(set(words)) for key, words in sorted(opposites.items()) if words},
    )


def apply(operator: Operator, parsed: Parsed, lexicon: Lexicon, rng: Random) -> Changes:
    """The new word at each position; none if the problem gives the operator nothing to change."""
    kinds = {
        Operator.PERSON: ("person",),
        Operator.PLACE: ("place", "place name"),
        Operator.ENTITY: ("entity", "moving body"),
        Operator.VERB: ("VERB",),
        Operator.ADJECTIVE: ("ADJ",),
        Operator.ANTONYM: ("VERB", "ADJ"),
    }[operator]
    targets = {lemma: kind for lemma, kind in _kinds(parsed) if kind in kinds}
    options = {
        lemma: lexicon.antonyms.get(f"{kind} {lemma}", [])
        if operator is Operator.ANTONYM
        else lexicon.pools.get(kind, [])
        for lemma, kind in targets.items()
    }
    chosen = [lemma for lemma in options if options[lemma]]
    if chosen and operator is not Operator.PERSON:
        chosen = [rng.choice(chosen)]
    # A replacement that the problem already uses would merge two things into one.
    taken = set() if operator is Operator.ANTONYM else {word.lemma for word in parsed.words}
    changes: Changes = {}
    for lemma in chosen:
        drawn = (rng.choice(options[lemma]) for _ in range(10))
        if new := next((candidate for candidate in drawn if candidate not in taken), None):
            taken.add(new)
            changes |= _everywhere(parsed, lemma, new, targets[lemma] == "VERB")
    return changes


@lru_cache(maxsize=64)
def _kinds(parsed: Parsed) -> list[tuple[str, str]]:
    """Each lemma that may change, and its kind. A moving body is only swapped for another."""
    kinds = [(word, kind) for word in parsed.words if (kind := _kind(word, parsed))]
    if any(quantity.measure.dimension in _OF_MOTION for quantity in find_quantities(parsed.text)):
        bodies = {w.lemma for w, kind in kinds if kind == "entity" and "subj" in w.relation}
        kinds = [(w, "moving body" if w.lemma in bodies else kind) for w, kind in kinds]
        kinds = [(word, kind) for word, kind in kinds if kind != "entity"]
    return [(word.lemma, kind) for word, kind in kinds]


def _kind(word: Word, parsed: Parsed) -> str:
    if not word.text.isalpha() or len(word.text) < 3 or word.lemma.lower() in _KEPT:
        return ""
    if word.part == "PROPN" and word.text.istitle():
        is_place = word.entity in ("GPE", "LOC", "FAC") and word.relation == "pobj"
        is_actor = word.entity == "PERSON" or word.relation in ("nsubj", "dative", "poss")
        return "place name" if is_place else "person" * is_actor
    if word.part in ("VERB", "ADJ"):
        return word.part
    if word.part != "NOUN" or word.lemma in _QUANTITIES or UNIT.fullmatch(word.text):
        return ""
    follows = parsed.words[word.head].lemma
    return "place" if word.relation == "pobj" and follows in _PLACE_PREPOSITIONS else "entity"


def _everywhere(parsed: Parsed, lemma: str, new: str, is_verb: bool) -> Changes:
    """Every mention changes, each keeping its number or tense, its capital and its article."""
    from lemminflect import getInflection

    changes = {}
    for index, word in enumerate(parsed.words):
        if word.lemma != lemma or (word.part == "VERB") != is_verb:
            continue
        inflects = word.tag[:2] in ("NN", "VB", "JJ") and word.part != "PROPN"
        text = next(iter(getInflection(new, word.tag) if inflects else ()), new)
        changes[index] = text[0].upper() + text[1:] if word.text[0].isupper() else text
        if index and (article := parsed.words[index - 1].text).lower() in ("a", "an"):
            changes[index - 1] = article[0] + "n" * (text[0].lower() in "aeiou")
    return {index: text for index, text in changes.items() if text != parsed.words[index].text}
