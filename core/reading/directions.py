"""Directions that a text states outright. The networks often take east and west for alike."""

import re
from dataclasses import replace

from core.physics.motion import Fact, Motion
from core.physics.units import Dimension

# Each direction as (axis, sense).
_Heading = tuple[int, int]
_AXES = (("east", "west"), ("north", "south"), ("right", "left"), ("up", "down"))
_COMPASS_AXES = {0, 1}
_HEADINGS: dict[str, _Heading] = {
    word: (axis, sense)
    for axis, words in enumerate(_AXES)
    for word, sense in zip(words, (1, -1), strict=True)
}
_HEADINGS |= {word[0]: _HEADINGS[word] for word in ("east", "west", "north", "south")}
# On their own, "right", "left", "up" and "down" mostly mean something else.
_WORD = (
    r"(?:(?:due |to(?:wards?)? the )?(east|west|north|south)(?:wards?|bound)?"
    r"|to(?:wards?)? the (right|left)|(?:vertically )?(right|left|up|down)wards?)\b"
)
_SLANT = r"(?! of\b|[- ](?:north|south|east|west)|,? at \S+ ?(?:°|deg))"
_AFTER = re.compile(
    rf",? [(\[]?(?:directed )?{_WORD}{_SLANT}| ?\[(e|w|n|s|right|left|up|down)\]", re.IGNORECASE
)
_BEFORE = re.compile(
    rf"(?<!\bof )(?<!th[- ])\b{_WORD} (?:(?:at|for|with)(?: an?)? )?"
    r"(?:(?:constant|steady|average) )?(?:(?:speed|velocity|acceleration|distance) of )?$",
    re.IGNORECASE,
)
_SLOWS = re.compile(r"\b(?:decelerat|slow|brak|retard)", re.IGNORECASE)
_RISING = re.compile(r"\b(?:way up|still (?:rising|climbing|going up))\b", re.IGNORECASE)
_DESCENDING = re.compile(
    r"\b(?:down|fall|fell|descen|drop|return|back|again|second time|later|last|miss)", re.IGNORECASE
)
_VELOCITIES = ("v0", "at.v", "v")
_LEGS = {"steady", "back", "across"}


def directed(text: str, motion: Motion) -> Motion:
    """The reading, with its signs or the turns between its legs made to agree with the text."""
    if motion.setup == "line":
        return _with_signs(text, motion)
    if "way-down" in motion.conditions and _RISING.search(text) and not _DESCENDING.search(text):
        return replace(motion, conditions=motion.conditions - {"way-down"})
    name, *kinds = motion.setup.split()
    if name == "phases" and set(kinds) <= _LEGS and "echo" not in motion.conditions:
        return _with_turns(text, motion)
    return motion


def has_crossed_directions(text: str, motion: Motion) -> bool:
    """Whether one value points east or west, and another north or south."""
    headings = filter(None, (_heading(text, fact) for fact in motion.facts))
    return {axis for axis, _ in headings} >= _COMPASS_AXES


def _heading(text: str, fact: Fact) -> _Heading | None:
    if fact.span is None or fact.measure.dimension is Dimension.TIME:
        return None
    start, end = fact.span
    matches = (_AFTER.match(text, end), _BEFORE.search(text, max(0, start - 60), start))
    headings = [_HEADINGS[next(filter(None, m.groups())).lower()] for m in matches if m]
    # In "east for 40 m, north for 30 m", the word after a value belongs to the next one.
    return headings[0] if len(set(headings)) == 1 else None


def _with_signs(text: str, motion: Motion) -> Motion:
    # "It slows at 2 m/s² eastwards" may give the direction of travel, not of the acceleration.
    signed = _VELOCITIES if _SLOWS.search(text) else (*_VELOCITIES, "a")
    stated = {
        fact: heading
        for name in signed
        for fact in motion.facts
        if fact.variable == name and (heading := _heading(text, fact))
    }
    prints_signs = any(re.match(r"[-−+]", text[slice(*f.span)]) for f in stated if f.span)
    if len(stated) < 2 or len({axis for axis, _ in stated.values()}) > 1 or prints_signs:
        return motion
    first, (_, forwards) = next(iter(stated.items()))
    if first.measure.number < 0:
        forwards = -forwards

    def turned(fact: Fact) -> Fact:
        number = abs(fact.measure.number) * stated[fact][1] * forwards
        return replace(fact, measure=replace(fact.measure, number=number + 0.0))

    facts = tuple(turned(fact) if fact in stated else fact for fact in motion.facts)
    turns_round = len({stated[f] for f in stated if f.variable in _VELOCITIES}) > 1
    conditions = motion.conditions | {"reverses"} if turns_round else motion.conditions
    return replace(motion, facts=facts, conditions=conditions)


def _with_turns(text: str, motion: Motion) -> Motion:
    legs = []
    for number in range(1, len(motion.setup.split())):
        own = (fact for fact in motion.facts if fact.variable.startswith(f"{number}."))
        headings = {heading for fact in own if (heading := _heading(text, fact))}
        if len(headings) != 1:
            return motion
        legs.append(headings.pop())
    axes = {axis for axis, _ in legs}
    crossings = {leg for leg in legs if leg[0] != legs[0][0]}
    if len(crossings) > 1 or (crossings and axes != _COMPASS_AXES):
        return motion
    kinds = [
        "steady" if leg == legs[0] else "across" if leg in crossings else "back" for leg in legs
    ]
    return replace(motion, setup=" ".join(["phases", *kinds]))
