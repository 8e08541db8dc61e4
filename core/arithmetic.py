"""Solving an arithmetic problem from its equation."""

import math
import re

from core.physics.expression import compiled, names

SCHEMAS = ("change", "combine", "compare", "vary")
_PROBES = (0.37, 1.61, 2.83)


def solve_equation(equation: str) -> float | None:
    """The one value of the unknown, which may have any name, stand anywhere, or be left out.

    None unless the equation is linear once its fractions are cleared.
    """
    left, equals, right = equation.partition("=")
    try:
        unknowns = set(names(left) + (names(right) if equals else ()))
        if not unknowns:
            return _finite(compiled(left)({}))
        if len(unknowns) > 1 or not equals:
            return None
        (unknown,) = unknowns
        for alone, other in ((left, right), (right, left)):
            if alone.strip() == unknown and not names(other):
                return _finite(compiled(other)({}))
        gaps = [compiled(f"({left})-({right})")({unknown: probe}) for probe in _PROBES]
        root = _root_through(gaps)
        sides = [compiled(side)({unknown: root}) for side in (left, right)]
    except (ArithmeticError, RecursionError, ValueError):
        return None
    return float(f"{root:.10g}") if math.isclose(*sides, rel_tol=1e-7, abs_tol=1e-7) else None


def structure_of(expression: str, order: list[str]) -> str:
    """`b-a` as `n2-n1`, numbering by the order in the text. Sums and products are sorted."""
    numbered = re.sub("[a-z]", lambda name: f"n{order.index(name[0]) + 1}", expression)
    commutes = re.fullmatch(r"(n\d)([+*])(n\d)", numbered)
    return commutes[2].join(sorted(commutes.group(1, 3))) if commutes else numbered


def _root_through(gaps: list[float]) -> float:
    """Where the curve (px + q) / (rx + s) through the three probes crosses zero."""
    (x0, x1, x2), (y0, y1, y2) = _PROBES, gaps
    # Such a curve keeps cross-ratios, so the zero's cross-ratio among the gaps places it.
    first, last = y0 * (y1 - y2) * (x1 - x0), y2 * (y1 - y0) * (x1 - x2)
    return (x0 * last - x2 * first) / (last - first)


def _finite(value: float) -> float | None:
    return value if math.isfinite(value) else None
