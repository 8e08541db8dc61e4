"""Rounding numbers for people."""

import math
from decimal import ROUND_HALF_UP, Context, Decimal

_SUPERSCRIPTS = str.maketrans("-−–+0123456789", "⁻⁻⁻⁺⁰¹²³⁴⁵⁶⁷⁸⁹")
_SUBSCRIPTS = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")
_PLURALS = {"day": "days", "week": "weeks", "month": "months", "century": "centuries"}


def raised(text: str) -> str:
    """A superscript in plain text. Word's users raise an "o" for degrees, and ordinal endings."""
    if not text.strip("-−–+0123456789 "):
        return text.translate(_SUPERSCRIPTS)
    return text if text in ("st", "nd", "rd", "th") else "°" if text in "o°" else f"^({text})"


def lowered(text: str) -> str:
    return text.translate(_SUBSCRIPTS) if not text or text[0].isdigit() else f"_{text}"


def digits_and_power(value: float, figures: int, keep_zeros: bool = False) -> tuple[str, int]:
    """Round half up, as schools do. The power of ten is zero unless the number is huge or tiny."""
    if value == 0 or not math.isfinite(value):
        return f"{value + 0.0:g}", 0
    # Twelve figures first, so that 2.675 is not taken for the float just below it.
    rounded = Context(prec=figures, rounding=ROUND_HALF_UP).create_decimal(f"{value:.11e}")
    power = 0 if -4 <= rounded.adjusted() < max(6, figures) else rounded.adjusted()
    digits: Decimal = rounded.scaleb(-power)
    return format(digits if keep_zeros else digits.normalize(), "f"), power


def rounded_text(value: float, figures: int = 4, keep_zeros: bool = False) -> str:
    digits, power = digits_and_power(value, figures, keep_zeros)
    scale = f" × 10{raised(str(power))}" if power else ""
    return digits.replace("-", "−") + scale


def with_unit(value: float, unit: str, figures: int = 4, keep_zeros: bool = False) -> str:
    space = " " if unit not in ("", "°") else ""
    number = rounded_text(value, figures, keep_zeros)
    return f"{number}{space}{unit if number == '1' else _PLURALS.get(unit, unit)}"


def plain(value: float) -> str:
    """Six significant figures and no exponent: the numbers of a derivation."""
    text = f"{value + 0.0:.6g}"
    return format(Decimal(text), "f") if "e" in text else text
