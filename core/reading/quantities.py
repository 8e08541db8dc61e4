"""Find every time, length, velocity, acceleration and angle in a text, exactly."""

import math
import re
from dataclasses import dataclass, replace

from core.physics.units import SI_UNITS, Dimension, Measure, dimension_of, from_si
from core.reading.multiples import multiples_in
from core.reading.numbers import NUMBER, extra_part, number_in, uses_decimal_commas
from core.reading.times_of_day import elapsed_in, is_time_of_day
from core.reading.unit_words import UNIT, unit_in

_ORDINALS = (
    *("first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth"),
    *("tenth", "eleventh", "twelfth"),
)
_NTH_SECOND = re.compile(
    rf"\b(?:(\d{{1,3}})\^?(?:st|nd|rd|th)|({'|'.join(_ORDINALS)}))\s(?:second|sec|s)\b",
    re.IGNORECASE,
)
_GAP = re.compile(r"[ -]?(?:(?:more|further|additional|full|whole)\s)?")
_AND_A_HALF = re.compile(r"\sand\sa\s(?:half|quarter)\b")
# "It gains 2 m/s of speed every second" gives an acceleration.
_EACH_SECOND = re.compile(
    r"(?:\s(?:of|in|off|to|from)\s(?:\w+\s)?(?:speed|velocity))?"
    r"\s(?:(?:in\s)?(?:each|every)|per)\ssecond"
)
_EACH_SECOND_FIRST = re.compile(
    r"\b(?:each|every) second\b(?: (?!by )[\w'’]+,?|,){0,8}"
    r" (?:by|gains?|loses?|adds?|sheds?|takes?|picks? up)(?: another| about)? $",
    re.IGNORECASE,
)
_BARE_GRAVITY = re.compile(r"\b(?:g|gravity)\s?(?:=|as|is|to be|of)\s?$")
_A_FACTOR = re.compile(r"\s?(?:%|per\s?cent|times|of\b|g\b)")
_SHARES_NEXT_UNIT = re.compile(r"\s(?:to|and)\s")
_RESTATES = re.compile(
    r",?\s?(?:[(\[—=≈]\s?|(?:or|which is|that is,)\s)"
    r"(?:(?:or|about|approximately|roughly|nearly|i\.e\.|(?:which|that) is|that['’]s),?\s"
    r"|[≈~=]\s?)*"
)
_DEFINES_A_UNIT = re.compile(r"(?:^|[(.,;:?]\s?|\b(?:that|take|use|using|and)\s)1\s\D+=\s?$", re.I)
_UNCERTAINTY = re.compile(r"\s?(?:±|\+/-)\s?[\d.,]*\d\)?")
# 2:05:30, 3:43.13 or 1:30 min. A bare 7:15, or any time after "at", is a time of day.
_STOPWATCH = re.compile(
    r"(?<![\w:.])(?<!\b[Aa]t\s)(\d{1,2}(?::[0-5]\d){1,2})(\.\d+)?(?![\d:]|\s?[apAP]\.?[mM]\b)"
    r"(?:\s?(?:(min(?:ute)?s?)|(h(?:ou)?rs?|h))\b)?"
)
_MARKER = re.compile(
    r"\b(?:(?P<mile>mile)|km|kilomet(?:er|re))[ -]?(?:marker|post|stone)\s"
    r"(?P<number>\d{1,4}(?:\.\d+)?)(?![.,]?\d|\s?(?:mi|km|kilo|m\b|met))",
    re.IGNORECASE,
)
_REMAINDERS = (("ft", "in"), ("mi", "yd"), ("mi", "ft"))
_CLOSING = {"(": ")", "[": "]", "—": "—"}
_RESTATED_WITHIN = 0.1


@dataclass(frozen=True)
class Quantity:
    start: int
    end: int
    measure: Measure
    # Its words refer to another value, as in "half that speed", so they cannot be reprinted alone.
    is_relative: bool = False


def find_quantities(text: str) -> list[Quantity]:
    """In reading order. "2 h 15 min" is one quantity, and so is "72 km/h (20 m/s)"."""
    ordinals = [
        Quantity(*match.span(), Measure(int(match[1] or _ORDINALS.index(match[2].lower()) + 1), ""))
        for match in _NTH_SECOND.finditer(text)
    ]
    found = _beside(ordinals + _stopwatch_times(text) + _markers(text), _measured(text))
    stated = [(quantity.start, quantity.measure) for quantity in found]
    multiples = [Quantity(*m.span, m.measure, m.is_relative) for m in multiples_in(text, stated)]
    merged: list[Quantity] = []
    for quantity in _beside(found, multiples):
        joined = _joined(text, merged[-1], quantity) if merged else None
        if joined and _DEFINES_A_UNIT.search(text, max(0, joined.start - 8), quantity.start):
            # "1 knot = 1.852 km/h" says nothing about the motion.
            merged.pop()
        else:
            merged[len(merged) - bool(joined) :] = [joined or quantity]
    return _with_time_elapsed(text, merged)


def _beside(kept: list[Quantity], others: list[Quantity]) -> list[Quantity]:
    """`kept`, with those of `others` that overlap none of them, in reading order."""
    free = [q for q in others if not any(q.start < k.end and k.start < q.end for k in kept)]
    return sorted(kept + free, key=lambda quantity: quantity.start)


def _with_time_elapsed(text: str, found: list[Quantity]) -> list[Quantity]:
    """Beside a stated duration, times of day are only scenery, or else call for arithmetic."""
    if any(quantity.measure.dimension is Dimension.TIME for quantity in found):
        return found
    if not (elapsed := elapsed_in(text)):
        return found
    span, measure = elapsed
    return _beside(found, [Quantity(*span, measure, is_relative=True)])


def _markers(text: str) -> list[Quantity]:
    return [
        Quantity(*match.span(), Measure(float(match["number"]), "mi" if match["mile"] else "km"))
        for match in _MARKER.finditer(text)
    ]


def _stopwatch_times(text: str) -> list[Quantity]:
    found = []
    for match in _STOPWATCH.finditer(text):
        digits, decimals, minutes, hours = match.groups()
        fields = [int(field) for field in digits.split(":")]
        if len(fields) == 3 or decimals or minutes or hours:
            count = sum(field * 60**place for place, field in enumerate(reversed(fields)))
            unit = "min" if hours and len(fields) == 2 else "s"
            found.append(Quantity(*match.span(), Measure(count + float(decimals or 0), unit)))
    return found


def _measured(text: str) -> list[Quantity]:
    decimal_commas = uses_decimal_commas(text)
    found: list[Quantity] = []
    unitless: Quantity | None = None
    position = 0
    while match := NUMBER.search(text, position):
        number = number_in(match, decimal_commas)
        position = match.end()
        if not math.isfinite(number.value):
            continue
        unit, position = _unit_after(text, match)
        if unit is None:
            bare = Measure(number.value, "", number.figures)
            unitless = Quantity(*match.span(), bare) if match["digits"] else None
            continue
        if half := _AND_A_HALF.match(text, position):
            number, position = replace(number, value=number.value + extra_part(half[0])), half.end()
        if unitless and _shares_unit(text, unitless, match.start()):
            found.append(replace(unitless, measure=replace(unitless.measure, unit=unit)))
        found.append(Quantity(match.start(), position, Measure(number.value, unit, number.figures)))
    return found


def _unit_after(text: str, number: re.Match[str]) -> tuple[str | None, int]:
    gap = _GAP.match(text, (_UNCERTAINTY.match(text, number.end()) or number).end())
    match = UNIT.match(text, gap.end()) if gap else None
    if not match:
        gravity = number["digits"] and _BARE_GRAVITY.search(text[: number.start()][-20:])
        is_a_factor = _A_FACTOR.match(text, number.end())
        return ("m/s²" if gravity and not is_a_factor else None), number.end()
    in_words = number["article"] or number["words"] or number["part"]
    # "A second ball" and "the 1960s" are not times, and "a m" is not a length.
    ordinal = match[0] == "second" and not re.match(r" later| after|[.,?]", text[match.end() :])
    decade = re.fullmatch(r"(?:1[5-9]|20)\d0s", text[number.start() : match.end()])
    if (number["article"] and ordinal) or decade or (in_words and len(match[0]) < 2):
        return None, number.end()
    unit = unit_in(match)
    if unit == "h" and is_time_of_day(text, (number.start(), match.end())):
        return None, number.end()
    if dimension_of(unit) is Dimension.VELOCITY:
        rate = _EACH_SECOND.match(text, match.end())
        if rate or _EACH_SECOND_FIRST.search(text, max(0, number.start() - 90), number.start()):
            return f"{unit}/s".replace("/s/s", "/s²"), (rate or match).end()
    return unit, match.end()


def _shares_unit(text: str, unitless: Quantity, next_start: int) -> bool:
    """As in "from 10 to 25 m/s", and "0–60 mph"."""
    if text[unitless.start : next_start] in ("0-", "0–", "0 to ", "0-to-"):
        return not text.endswith(("t = ", "t="), 0, unitless.start)
    opens = re.search(r"\b(?:from|between|of|at)\s$", text[: unitless.start][-10:])
    return bool(opens and _SHARES_NEXT_UNIT.fullmatch(text[unitless.end : next_start]))


def _joined(text: str, first: Quantity, second: Quantity) -> Quantity | None:
    one, other, between = first.measure, second.measure, text[first.end : second.start]
    if one.dimension is not other.dimension:
        return None
    if _RESTATES.fullmatch(between) and math.isclose(one.si, other.si, rel_tol=_RESTATED_WITHIN):
        kept = other if other.unit == SI_UNITS[other.dimension] != one.unit else one
        closing = next((_CLOSING[mark] for mark in _CLOSING if mark in between), None)
        is_closed = closing is not None and text.startswith(closing, second.end)
        return Quantity(first.start, second.end + is_closed, kept)
    additive = one.dimension is Dimension.TIME or (one.unit, other.unit) in _REMAINDERS
    additive |= (one.unit, other.unit) in (("km", "m"), ("m", "cm")) and between == " "
    is_remainder = one.unit != other.unit and 0 < other.si < Measure(1, one.unit).si
    # The points of "1 min. 28 sec." abbreviate; in "1 min. 28 s later" the first is a full stop.
    is_abbreviated = between == ". " and text.startswith(".", second.end)
    is_adjacent = is_abbreviated or between in (" ", ", ", " and ", ", and ", "-", "")
    if additive and is_remainder and is_adjacent:
        return Quantity(
            first.start, second.end, Measure(from_si(one.si + other.si, one.unit), one.unit)
        )
    return None
