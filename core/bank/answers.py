"""The answer that came with a problem, or that a teacher typed."""

import math
import re
from collections.abc import Iterable
from dataclasses import replace

from core.bank.columns import ANSWER_HEADERS, column
from core.bank.records import header_key
from core.physics.units import ascii_unit
from core.problem import Origin, Problem
from core.reading.numbers import NUMBER, number_in, uses_decimal_commas
from core.reading.quantities import find_quantities
from core.reading.tidy import tidy

_THOUSANDS_POINT = re.compile(r"(?<=\d)(?<!\b0)\.(?=\d{3}(?!\d))")
_NO_ANSWER = re.compile(r"(?i)|n/?a|nan|inf|null|tb[acd]|[-–—?]+|#[a-z/\d]+[!?]?")
_MARKS = re.compile(r"\s*[(\[]\d+ ?marks?[)\]]")


def with_answer(problem: Problem, printed: str, origin: Origin) -> Problem:
    """It is also kept as typed, since it need not be a quantity of motion: "12 N", say."""
    answer, unit = parse_answer(printed, uses_decimal_commas(printed)) or (None, None)
    extra = {k: v for k, v in problem.extra.items() if header_key(k) not in ANSWER_HEADERS}
    extra |= {"answer": printed.strip()} if printed.strip() else {}
    stated = replace(problem, answer=answer, unit=unit, motion=None, query=None, equation=None)
    return replace(stated, origin=origin if printed.strip() else None, extra=extra)


def typed_answer(problem: Problem) -> str:
    """The answer as its author wrote it, where that is more than `answer` and `unit` hold."""
    answer, unit = (problem.extra.get(column(problem.extra, name)) for name in ("answer", "unit"))
    if answer is None or _NO_ANSWER.fullmatch(str(answer)):
        answer = None if problem.answer is None or not unit else f"{problem.answer:.10g}"
    return "" if answer is None else f"{answer} {unit or ''}".strip()


def parse_answer(printed: object, decimal_commas: bool = False) -> tuple[float, str | None] | None:
    """A bare number as it stands, or a quantity in SI with its unit; None for anything else."""
    if isinstance(printed, bool) or not isinstance(printed, int | float | str):
        return None
    if len(str(printed)) > 100:
        return None
    decimal_commas = decimal_commas and isinstance(printed, str)
    text = _MARKS.sub("", tidy(str(printed))).rstrip(".")
    text = _THOUSANDS_POINT.sub("", text).replace(",", ".") if decimal_commas else text
    if (match := NUMBER.fullmatch(text)) and not match["article"]:
        number = number_in(match, decimal_commas).value
        return (number, None) if math.isfinite(number) else None
    whole = [q.measure for q in find_quantities(text) if (q.start, q.end) == (0, len(text))]
    return (whole[0].si, ascii_unit(whole[0].dimension)) if whole and whole[0].unit else None


def have_decimal_commas(answers: Iterable[object]) -> bool:
    """A whole column settles what the comma in one of its numbers means."""
    printed = " | ".join(answer for answer in answers if isinstance(answer, str))
    return uses_decimal_commas(_THOUSANDS_POINT.sub("", printed))
