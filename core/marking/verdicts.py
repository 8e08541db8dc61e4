"""Marking one response against a key."""

import re
from dataclasses import dataclass
from enum import StrEnum

from core.marking.keys import Key
from core.marking.responses import Response, parse_response
from core.physics.figures import digits_and_power
from core.physics.mistakes import Mistake
from core.physics.units import SI_UNITS, converted

_SLIP_TOLERANCE = 0.01
_BACKWARDS = r"back|opposite|against|decel|retard|slow|revers"
_DIRECTIONS = {"upwards": r"\bup", "downwards": r"\bdown", "above": "above", "below": "below"}
_OPPOSITES = (("north", "south"), ("east", "west"), ("up", "down"), ("left", "right"))


class Verdict(StrEnum):
    RIGHT = "right"
    WRONG = "wrong"
    UNREADABLE = "unreadable"
    UNSOLVED = "unsolved"


@dataclass(frozen=True)
class Rules:
    """By default a missing unit and the wrong number of figures earn only a remark."""

    decimal_comma: bool = False
    needs_unit: bool = False
    needs_figures: bool = False


@dataclass(frozen=True)
class Mark:
    verdict: Verdict
    feedback: str
    mistakes: tuple[Mistake, ...] = ()


def mark(text: str, key: Key, rules: Rules | None = None) -> Mark:
    rules = rules or Rules()
    if not key.text:
        return Mark(Verdict.UNSOLVED, "This problem has no answer to mark against. Type one in.")
    if not text.strip():
        return Mark(Verdict.UNREADABLE, "No answer was given.")
    if key.number is None:
        is_same = re.findall(r"\w+", text.casefold()) == re.findall(r"\w+", key.text.casefold())
        return Mark(Verdict.RIGHT, "Right.") if is_same else wrong(key, ())
    if (response := parse_response(text, rules.decimal_comma)) is None:
        return Mark(Verdict.UNREADABLE, "This is not one number with a unit, such as 12.5 m/s.")
    if not (scales := _scales(response, key)):
        return Mark(
            Verdict.WRONG, f"'{response.unit}' is the wrong kind of unit. The answer is {key.text}."
        )
    number, remarks = _in_our_convention(response, key)
    for value, reason in ((key.number, ""), *key.alternatives):
        tolerance = key.tolerance / 4 if reason else key.tolerance
        if any(
            _fits(number, response, value / s, tolerance / s, key.tolerance > 0) for s in scales
        ):
            remarks += [f"It follows from {reason}."] * bool(reason)
            return _right(response, key, rules, remarks)
    slips = (
        slip.mistake
        for slip in key.slips
        if _fits(
            number, response, slip.value / scales[0], _SLIP_TOLERANCE * abs(slip.value) / scales[0]
        )
    )
    if response.unit and _fits(number, response, key.number, key.tolerance, False):
        remark = f"The number fits, but the unit is wrong. The answer is {key.text}."
        return Mark(Verdict.WRONG, remark, (Mistake.UNCONVERTED,))
    return wrong(key, tuple(dict.fromkeys(slips)))


def wrong(key: Key, mistakes: tuple[Mistake, ...]) -> Mark:
    return Mark(Verdict.WRONG, f"The answer is {key.text}. {may_have(mistakes)}".strip(), mistakes)


def may_have(mistakes: tuple[Mistake, ...], who: str = "They") -> str:
    """Several mistakes can give one number, so none is ever stated as a fact."""
    return f"{who} may have {', or '.join(m.value for m in mistakes)}." if mistakes else ""


def _scales(response: Response, key: Key) -> list[float]:
    """What one of the response's units is in the key's. A bare number may be in that, or in SI."""
    if response.unit and key.unit:
        scale = converted(1.0, response.unit, key.unit)
        return [scale] if scale else []
    if key.solution and not key.solution.query.unit:
        return [1.0, converted(1.0, SI_UNITS[key.solution.asked.dimension], key.unit) or 1.0]
    return [1.0]


def _fits(
    number: float, response: Response, target: float, tolerance: float, may_round: bool = True
) -> bool:
    """Within the tolerance, edges included, or the target rounded to two or more figures."""
    if abs(number - target) <= tolerance + 1e-9 * max(abs(target), 1e-3):
        return True
    if not may_round or not response.figures or response.figures[1] < 2:
        return False
    digits, power = digits_and_power(target, max(2, response.figures[0]))
    return number == float(f"{digits}e{power}")


def _in_our_convention(response: Response, key: Key) -> tuple[float, list[str]]:
    """A student may choose the other direction as positive, or give the direction in words."""
    solution, number = key.solution, response.number
    if not solution:
        return _against_a_typed_key(response, key), []
    if not solution.asked.directions or not solution.answer or not number:
        return number, []
    value, directions = solution.values[solution.asked.name], solution.asked.directions
    ours, opposite = directions[value < 0], directions[value > 0]
    as_ours = abs(number) * (1 if solution.answer > 0 else -1)
    if _says(response.words, ours):
        return as_ours, []
    if _says(response.words, opposite) and number > 0:
        return -as_ours, []
    if any(re.search(rf"\b{word}", response.words) for pair in _OPPOSITES for word in pair):
        return number, ["Check its direction against the story."]
    is_size_of_negative = solution.query.magnitude and value < 0
    if number < 0 < solution.answer and (is_size_of_negative or ours == "downwards"):
        return -number, ["The minus sign only gives the direction."]
    return number, []


def _against_a_typed_key(response: Response, key: Key) -> float:
    for one, other in (*_OPPOSITES, *(pair[::-1] for pair in _OPPOSITES)):
        if re.search(rf"\b{one}", key.words) and re.search(rf"\b{other}", response.words):
            return -response.number
    is_slowing = (key.number or 0) < 0 and re.search(_BACKWARDS, response.words)
    return -abs(response.number) if is_slowing else response.number


def _says(words: str, direction: str) -> bool:
    first = direction.split()[0]
    pattern = _DIRECTIONS.get(first, "forward" if first in ("forwards", "in") else _BACKWARDS)
    return bool(re.search(pattern, words))


def _right(response: Response, key: Key, rules: Rules, remarks: list[str]) -> Mark:
    faults = []
    if key.unit and not response.unit:
        faults += [("The unit is missing.", rules.needs_unit)]
    if key.figures and response.figures:
        usual = sorted(set(key.figures))
        fewest, most = response.figures
        if most < usual[0] or fewest > usual[-1]:
            wanted = " or ".join(map(str, usual))
            faults += [(f"Give {wanted} significant figures.", rules.needs_figures)]
    notes = [*remarks, *(fault for fault, _ in faults)]
    if any(counts for _, counts in faults):
        return Mark(Verdict.WRONG, " ".join(["The value is right.", *notes]))
    return Mark(Verdict.RIGHT, " ".join(["Right.", *notes]))
