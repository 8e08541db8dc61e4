"""An answer as a student writes it: any usual form of number, any unit, and a few words."""

import math
import re
from dataclasses import dataclass

from core.physics.units import is_unit
from core.reading.numbers import NUMBER, number_in
from core.reading.quantities import find_quantities
from core.reading.tidy import tidy
from core.reading.unit_words import UNIT, unit_in

_MAX_LENGTH = 200
_HEDGE = re.compile(
    r"^(?:.*(?:[=≈~]|(?<!\d):)\s*|\(?[a-h]\)\s*|(?:[A-Za-z’']+\s+)+(?=[-−–+$£€₹.]*\d))[$£€₹]?|^[$£€₹]"
)
_REMARK = re.compile(
    r"(?i),?\s+[(\[]?(?:to )?\d+ ?(?:s\.? ?f|d\.? ?p|sig[a-z .]*|marks?)\b\.?[)\]]?"
)
_BARE_SECONDS = re.compile(r"\d ?min(?:ute)?s? \d\d?$")
_FRACTION = re.compile(r"([-−–]?\d{1,9})\s?/\s?(\d{1,9})(?![\d.,])")
_SURD = re.compile(r"([-−–]?\d{0,9})\s?(?:√|sqrt)\s?\(?(\d{1,9}(?:\.\d{1,9})?)\)?")
_THOUSANDS_POINT = re.compile(r"(?<=\d)\.(?=\d{3}(?:\.\d{3})*,\d)")
_OTHER_UNIT = re.compile(r"[A-Za-zμΩ][\w/·^²³⁻¹-]*")


@dataclass(frozen=True)
class Response:
    number: float
    unit: str
    # "100" has from one to three. A fraction, a word or zero has no count at all.
    figures: tuple[int, int] | None
    words: str


def parse_response(text: str, decimal_comma: bool = False) -> Response | None:
    """None unless it holds one number. `decimal_comma` settles what 16,000 means."""
    if len(text) > _MAX_LENGTH:
        return None
    text = _BARE_SECONDS.sub(r"\g<0> s", _REMARK.sub("", tidy(text)))
    text = re.sub(r"^(?:minus|negative) ", "-", _HEDGE.sub(_sign_word, text), flags=re.IGNORECASE)
    text = re.sub(r"(?<=\d) ?[eE] ?(?=[-−+]?\d)", "e", re.sub(r"^([-−–+]) ", r"\1", text))
    text = _THOUSANDS_POINT.sub("", text.replace("**", "^"))
    quantities = find_quantities(text)
    if quantities and quantities[0].start == 0 and _is_compound(text[: quantities[0].end]):
        measure, rest = quantities[0].measure, text[quantities[0].end :]
        return (
            None if re.search(r"\d", rest) else Response(measure.number, measure.unit, None, rest)
        )
    if not (found := _number(text, decimal_comma)):
        return None
    number, figures, rest = found
    unit, words = _unit(re.sub(r"^\((\S+)\)$", r"\1", rest.strip()))
    if re.search(r"[\d^]", words) or not math.isfinite(number):
        return None
    return Response(number, unit, figures if number else None, words.casefold().strip(" .,()"))


def _sign_word(hedge: re.Match[str]) -> str:
    return "-" * bool(re.search(r"(?i)\b(?:minus|negative)\s+$", hedge[0]))


def _is_compound(text: str) -> bool:
    """As in "2 min 30 s", or "45 km/h (12.5 m/s)"."""
    return bool(re.search(r"[a-z²]\W{0,3}\s(?:and )?\(?\d+(?:[.,]\d+)? ?[a-z]", text))


def _number(text: str, decimal_comma: bool) -> tuple[float, tuple[int, int] | None, str] | None:
    def signed(digits: str) -> float:
        return float(re.sub("[−–]", "-", digits if digits.strip("-−–") else f"{digits}1"))

    if (match := _FRACTION.match(text)) and int(match[2]):
        return signed(match[1]) / int(match[2]), None, text[match.end() :]
    if match := _SURD.match(text):
        return signed(match[1]) * math.sqrt(float(match[2])), None, text[match.end() :]
    if not (match := NUMBER.match(text)) or match["article"]:
        return None
    number = number_in(match, decimal_comma)
    printed = len(re.sub(r"\D", "", match["digits"] or "").lstrip("0"))
    return number.value, (number.figures, printed) if number.figures else None, text[match.end() :]


def _unit(rest: str) -> tuple[str, str]:
    if match := UNIT.match(rest):
        return unit_in(match), rest[match.end() :]
    if re.fullmatch(r"(?i)in\.?", rest):
        return "in", ""
    match = _OTHER_UNIT.match(rest)
    if match and is_unit(match[0]):
        return match[0], rest[match.end() :]
    return "", rest
