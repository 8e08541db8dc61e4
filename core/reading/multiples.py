"""Values that are given as a multiple of another: "4.5g", "Mach 2", "half that speed"."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from core.physics.motion import GRAVITY
from core.physics.units import Dimension, Measure
from core.reading.numbers import NUMBER, number_in, uses_decimal_commas

# Each value that a text prints, with where it starts.
_Stated = Sequence[tuple[int, Measure]]

_SPEED_OF_LIGHT = Measure(299_792_458, "m/s")
_LIKE_GRAVITY = (9.7, 10.0)
_LIKE_SOUND = (290.0, 350.0)
_COUNTS = {"a": 1, "an": 1, "one": 1, "two": 2, "three": 3, "four": 4, "five": 5, "six": 6}
_COUNTS |= {"seven": 7, "eight": 8, "nine": 9, "ten": 10}
_PARTS = {"half": 2, "third": 3, "quarter": 4, "fourth": 4, "fifth": 5, "sixth": 6, "eighth": 8}
_PARTS |= {"tenth": 10, "hundredth": 100}
_WORDS = {"twice": 2, "doubl": 2, "thrice": 3, "tripl": 3, "trebl": 3, "quadrupl": 4, "halv": 0.5}
_COUNT = "|".join(_COUNTS)
# What goes before these would change the factor: "two and a half", "twenty-five times".
_FACTOR = rf"""(?<![\w./,-])(?<!and\s)(?<!ty\s)(?<!\d\s)(?<!and\sa\s)(?<!and\sone\s)(?:
      (?:(?P<count>{_COUNT})[\s-])?(?P<part>{"|".join(_PARTS)})s?
    | (?P<over>\d{{1,2}})/(?P<under>[1-9]\d?)(?:th)?
    | (?P<digits>\d{{1,3}}(?:\.\d{{1,6}})?)(?:(?P<percent>\s?%|\sper\s?cent)|\stimes)
    | (?P<times>{_COUNT})\stimes
    | (?P<word>twice|thrice|doubl|tripl)e?
    )(?:\sof)?\s"""
_RATE = r"(?P<rate>speed|velocity|acceleration|deceleration|retardation)\b"
_OWN = r"(?:its|his|her|their)\s"
_FIRST = r"(?:initial|original|starting|launch|former)\s"
_SCALES = r"\b(?P<word>doubl|tripl|trebl|quadrupl|halv)"
_FLAGS = re.VERBOSE | re.IGNORECASE
_OF_AN_EARLIER_VALUE = [
    re.compile(pattern, _FLAGS)
    for pattern in (
        rf"(?P<all>{_FACTOR}(?:(?:that|this)\s|{_OWN}(?:{_FIRST})?|the\s{_FIRST}){_RATE})",
        rf"(?P<all>{_SCALES}(?:e[sd]?|ing)\s{_OWN}(?:{_FIRST})?{_RATE})",
        rf"\b{_RATE}\s(?:(?:is|was|has|had|be|been|to|have)\s){{0,2}}(?P<all>{_SCALES}e[sd]?)\b",
    )
]
# After a bounce or a blow, "its speed" is not the one that the text gave.
_CHANGES_THE_SPEED = re.compile(r"bounc|bound|collid|collision|\bimpact", re.IGNORECASE)
_EARTH = r"(?:the\s)?Earth"
_OF_GRAVITY = re.compile(
    rf"""{_FACTOR}(?:(?-i:g)\b(?!\s?=)|{_EARTH}['’]s\s(?:surface\s)?gravity
      | (?:that|the\sacceleration)\s(?:of|due\sto)\sgravity(?!\son\s(?!{_EARTH}))
      | (?P<vague>{_EARTH}['’]s(?!\s\w)
          | (?:that|its\svalue|what\sit\sis)\s(?:on|of)\s{_EARTH}\b(?!['’])))
    | (?<![\w/.])(?<!\d\s)(?-i:g)\s?/\s?(?P<divisor>[1-9]\d?)(?![.,]?\d)""",
    _FLAGS,
)
_SPEAKS_OF_GRAVITY = re.compile(
    r"(?:gravit|\bg\b|acceleration)(?:(?!mass|radius|diameter)[^.])*$", re.IGNORECASE
)
_SPEED_OF = r"the\s(?:speed|velocity)\sof\s"
_OF_LIGHT = re.compile(
    rf"""{_FACTOR}{_SPEED_OF}light
    | (?<![\w/])(?-i:c)\s?/\s?(?P<divisor>[1-9]\d{{0,2}})(?![.,]?\d)""",
    _FLAGS,
)
_MACH = re.compile(
    rf"{_FACTOR}{_SPEED_OF}sound|\bMach\s(?P<mach>\d\d?(?:\.\d+)?)(?![.,]?\d|\s(?:is|=))",
    _FLAGS,
)
_FEELS_G = re.compile(
    r"(?:accelerat|decelerat|retard|withstand|tolerate|endure|survive|subjected|experience|feel"
    r"|undergo)\w*"
    r"(?: (?:of|at|is|was|be|to|up|about|only|more|less|than|over|under|below|most|no|not|never"
    r"|that|must|may|should|can|cannot|exceeds?|reach(?:es)?|limited|kept|a|rate|constant))* $"
)
_MOVES_AT_G = re.compile(
    r"(?:(?:accelerat|decelerat|retard|slow|brak|speeds? up|launch)\w*(?:(?!weigh|mass)[^.,;])* at"
    r"(?: (?:a|constant|steady|uniform|about|only|rate|of))*|\bpull(?:s|ed|ing)?) $"
)
_TIMES_G = re.compile(
    r" ?g(?=[.,;?)]|$| (?:for|in|over|until|during|when|while|and|along|through|across|from|to"
    r"|on|as|before|after|but|straight|(?:up|down|for|back)(?:wards?)?)\b)"
)
_SURELY_TIMES_G = re.compile(r" ?g['’]?s\b|[ -]?g(?= (?:acceleration|deceleration|retardation)\b)")
_TIMES_C = re.compile(r" ?c\b(?![.)] ?[a-z]|/)")


@dataclass(frozen=True)
class Multiple:
    span: tuple[int, int]
    measure: Measure
    # Whether it is a multiple of a value in the text, and not of a constant.
    is_relative: bool = False


def multiples_in(text: str, stated: _Stated) -> list[Multiple]:
    """Only where it is certain what each is a multiple of."""
    found = [*_of_constants(text, stated), *_of_earlier_values(text, stated)]
    kept: list[Multiple] = []
    for multiple in sorted(found, key=lambda multiple: multiple.span):
        if not kept or kept[-1].span[1] <= multiple.span[0]:
            kept.append(multiple)
    return kept


def _of_earlier_values(text: str, stated: _Stated) -> Iterator[Multiple]:
    for pattern in _OF_AN_EARLIER_VALUE:
        for match in pattern.finditer(text):
            is_speed = match["rate"].lower() in ("speed", "velocity")
            dimension = Dimension.VELOCITY if is_speed else Dimension.ACCELERATION
            earlier = {m for at, m in stated if at < match.start() and m.dimension is dimension}
            if len(earlier) == 1 and not _CHANGES_THE_SPEED.search(text):
                measure = _scaled(earlier.pop(), _factor(match))
                yield Multiple(match.span("all"), measure, is_relative=True)


def _of_constants(text: str, stated: _Stated) -> Iterator[Multiple]:
    gravity = _stated_gravity(text, stated) or Measure(GRAVITY["Earth"], "m/s²")
    for match in _OF_GRAVITY.finditer(text):
        if not match["vague"] or _SPEAKS_OF_GRAVITY.search(text[: match.start()][-120:]):
            yield Multiple(match.span(), _scaled(gravity, _factor(match)))
    for match in _OF_LIGHT.finditer(text):
        if 0 < _factor(match) < 1:
            yield Multiple(match.span(), _scaled(_SPEED_OF_LIGHT, _factor(match)))
    low, high = _LIKE_SOUND
    sounds = {m for _, m in stated if m.dimension is Dimension.VELOCITY and low <= m.si <= high}
    for match in _MACH.finditer(text) if len(sounds) == 1 else ():
        yield Multiple(match.span(), _scaled(next(iter(sounds)), _factor(match)), is_relative=True)
    decimal_commas = uses_decimal_commas(text)
    for number in NUMBER.finditer(text):
        if number["digits"]:
            factor = number_in(number, decimal_commas).value
            if times := _times_g(text, number):
                yield Multiple((number.start(), times.end()), _scaled(gravity, factor))
            elif (times := _TIMES_C.match(text, number.end())) and 0 < factor < 1:
                yield Multiple((number.start(), times.end()), _scaled(_SPEED_OF_LIGHT, factor))


def _stated_gravity(text: str, stated: _Stated) -> Measure | None:
    low, high = _LIKE_GRAVITY
    for at, measure in stated:
        is_named = re.search(r"(?:\bg|gravity|Earth)\b[^.,]{0,15}$", text[:at][-30:])
        if measure.dimension is Dimension.ACCELERATION and low <= measure.si <= high and is_named:
            return measure
    return None


def _times_g(text: str, number: re.Match[str]) -> re.Match[str] | None:
    """As in "a deceleration of 4.5g". A "4.5 g bullet" and "a mass of 4.5 g" are grams."""
    if surely := _SURELY_TIMES_G.match(text, number.end()):
        return surely
    perhaps = _TIMES_G.match(text, number.end())
    before = text[max(0, number.start() - 80) : number.start()]
    return perhaps if perhaps and (_FEELS_G.search(before) or _MOVES_AT_G.search(before)) else None


def _factor(match: re.Match[str]) -> float:
    said = {name: words.lower() for name, words in match.groupdict().items() if words}
    if "part" in said:
        return _COUNTS[said.get("count", "a")] / _PARTS[said["part"]]
    if divisor := said.get("under", said.get("divisor")):
        return int(said.get("over", 1)) / int(divisor)
    if digits := said.get("digits", said.get("mach")):
        return float(digits) / (100 if "percent" in said else 1)
    return _COUNTS[said["times"]] if "times" in said else _WORDS[said["word"]]


def _scaled(measure: Measure, factor: float) -> Measure:
    return Measure(float(f"{measure.number * factor:.9g}"), measure.unit)
