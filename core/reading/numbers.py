"""Numbers as books print them."""

import re
import unicodedata
from dataclasses import dataclass

_SMALL = (
    *("zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"),
    *("eleven", "twelve", "thirteen", "fourteen", "fifteen", "sixteen", "seventeen"),
    *("eighteen", "nineteen"),
)
_TENS = ["twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety"]
_WORDS = {word: n for n, word in enumerate(_SMALL)} | {w: 20 + 10 * n for n, w in enumerate(_TENS)}
_SCALES = {"hundred": 100, "thousand": 1000, "lakh": 10**5, "million": 10**6, "billion": 10**9}
NUMBER_WORDS = frozenset({*_WORDS, "hundred"})
_PARTS = {"half": 2, "third": 3, "quarter": 4, "fourth": 4, "fifth": 5, "tenth": 10}
_PARTS |= {f"{scale}th": _SCALES[scale] for scale in ("hundred", "thousand", "million")}
_PART = rf"(?:{'|'.join(_PARTS)})s?"
_WORD = rf"(?:{'|'.join(sorted(_WORDS, key=len, reverse=True))})\b"
_SCALE = rf"(?:{'|'.join(_SCALES)})\b"
_FROM_SUPERSCRIPT = str.maketrans("⁻⁺⁰¹²³⁴⁵⁶⁷⁸⁹−–", "-+0123456789--")

_POWER = r"(?:\s?\^\s?\(?[-−–+]?\s?\d{1,3}\)?|[⁻⁺]?[⁰¹²³⁴⁵⁶⁷⁸⁹]{1,3})"
# "50. meters" has two significant figures; the point does not end a sentence.
_AFTER_A_POINT = r"(?-i:(?:[ckm]?m|s|h|ft|mi|mph|feet)\b|(?:kilo|centi)?met[er]|sec|min|mile|hour)"
NUMBER = re.compile(
    rf"""(?<![\w.^])(?<!\d,)(?:
    (?:(?P<count>an?|one|two|three|(?:\d{{1,3}}|{_WORD}(?:-{_WORD})?)(?=[ -]\w+ths\b))[ -])?
      (?P<part>{_PART})\b(?:\sof)?(?:[ -]an?\b)?
    | (?P<sign>(?<![^\s(=:\[])[-−–+]|(?<==\s)[-−–]\s|(?<=\b(?:of|is|at|to)\s)−\s)?
    (?:
        10(?P<bare_power>{_POWER})
      | (?:(?P<whole>\d{{1,6}})[ -]?)??(?:(?P<glyph>[¼-¾⅐-⅞])
            | (?<!\d)(?P<over>\d{{1,2}})/(?P<under>[1-9]\d?0{{0,4}})(?![\d.]))(?:\sof\san?\b)?
      | (?P<digits>[1-9]\d{{0,2}}(?:\ \d{{3}})+(?:[.,]\d+)?(?!\d)
            | [1-9]\d?(?:,\d\d)+,\d{{3}}(?!\d)
            | [1-9]\d{{0,2}}(?:,\d{{3}})+(?:\.\d+)?(?!\d)
            | \d+,\d+ | \d*\.\d+ | \d+(?:\.(?=[\s-]{_AFTER_A_POINT}))?)
        # Text copied from a PDF loses its superscripts: 3 × 108.
        (?:\s?[×x*·]\s?10(?P<power>{_POWER}|\s?[-−–]?\d{{1,2}}(?![\d.])) | e(?P<e>[-−+]?\d{{1,3}}))?
        (?:\s(?P<scale>{_SCALE}))?
    )
    | (?P<words>(?:{_WORD}|a(?=\s{_SCALE}))(?:[ -](?:{_WORD}|{_SCALE})|(?<=d)\sand\s{_WORD})*)
    | (?P<article>an?)\b
    )(?P<and_part>[ -]and[ -](?:a|one)[ -](?:half|quarter))?""",
    re.VERBOSE | re.IGNORECASE,
)
_DECIMAL_COMMA = re.compile(r"(?<![\d,])(?:\d+,(?:\d{1,2}|\d{4,})|0,\d+)(?![\d,])")


@dataclass(frozen=True)
class Number:
    value: float
    figures: int | None


@dataclass(frozen=True)
class Numeral:
    value: float
    start: int
    end: int


def find_numbers(text: str) -> list[Numeral]:
    """Every number in digits or words, with or without a unit. "A" and "third" are left out."""
    commas = uses_decimal_commas(text)
    return [
        Numeral(number_in(match, commas).value, *match.span())
        for match in NUMBER.finditer(text)
        if not match["article"] and (not match["part"] or match["count"])
    ]


def uses_decimal_commas(text: str) -> bool:
    """Settles whether 1,500 is one and a half: it is where the text also writes 9,8."""
    return bool(_DECIMAL_COMMA.search(text)) and not re.search(r"\d\.\d", text)


def number_in(match: re.Match[str], decimal_commas: bool) -> Number:
    figures = None
    if match["digits"]:
        digits = _with_decimal_point(match["digits"], decimal_commas)
        figures = len(
            (digits.replace(".", "") if "." in digits else digits.rstrip("0")).lstrip("0")
        )
        value = float(f"{digits}e{_exponent(match['power'] or match['e'] or '0')}")
        value *= _SCALES[match["scale"].lower()] if match["scale"] else 1
    elif match["bare_power"]:
        value = float(f"1e{_exponent(match['bare_power'])}")
    elif match["glyph"]:
        value = int(match["whole"] or 0) + unicodedata.numeric(match["glyph"])
    elif match["over"]:
        value = int(match["whole"] or 0) + int(match["over"]) / int(match["under"])
    elif match["part"]:
        counted = match["count"] or ""
        count = int(counted) if counted.isdecimal() else _from_words(counted) or 1
        value = count / _PARTS[match["part"].lower().removesuffix("s")]
    else:
        value = _from_words(match["words"]) if match["words"] else 1
    value += extra_part(match["and_part"])
    return Number(-value if (match["sign"] or "+") != "+" else float(value), figures or None)


def extra_part(words: str | None) -> float:
    """The value of "and a half" or "and a quarter"."""
    return 0 if not words else 0.5 if words.lower().endswith("half") else 0.25


def _with_decimal_point(digits: str, decimal_commas: bool) -> str:
    lone_comma = digits.count(",") == 1 and "." not in digits
    if lone_comma and (decimal_commas or not re.fullmatch(r"[1-9]\d{0,2},\d{3}", digits)):
        digits = digits.replace(",", ".")
    return digits.replace(",", "").replace(" ", "")


def _exponent(power: str) -> int:
    return int(re.sub(r"[\^()\s]", "", power.translate(_FROM_SUPERSCRIPT)))


def _from_words(words: str) -> float:
    total = current = 0.0
    for word in re.split(r"[ -]", words.lower()):
        if word == "hundred":
            current = (current or 1) * 100
        elif word in _SCALES:
            total, current = total + (current or 1) * _SCALES[word], 0
        else:
            current += _WORDS.get(word, 0)
    return total + current
