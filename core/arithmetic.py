"""Solving an arithmetic problem from its equation."""

import ast
import math
from collections.abc import Sequence

from core.physics.expression import compiled, names, parse
from core.reading.numbers import find_numbers

SCHEMAS = ("change", "combine", "compare", "vary")
# Each schema with each position of its unknown, the easiest first.
UNKNOWNS = (
    *("change result", "change change", "change start", "combine whole", "combine part"),
    *("compare difference", "compare larger", "compare smaller"),
    *("vary total", "vary rate", "vary groups"),
)
_PROBES = (0.37, 1.61, 2.83)
_CHAINS: dict[type[ast.operator], str] = {
    ast.Add: "+-",
    ast.Sub: "+-",
    ast.Mult: "*/",
    ast.Div: "*/",
}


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


def structure_of(expression: str, order: Sequence[str | float]) -> str:
    """`b-a` as `n2-n1`: the names or numbers in `order` are numbered as they come in the text.

    Any other number is `c`, any other name `x`. Sums and products are sorted.
    """
    sides = [parse(side) for side in expression.split("=")]
    leaves = [leaf for side in sides for leaf in _leaves(side)]
    unused = list(order)
    places: dict[ast.expr, int] = {}
    for leaf in leaves:
        key = _key(leaf)
        if key in order:
            # Equal numbers stand for different places in the text, while there are places left.
            places[leaf] = unused.index(key) if key in unused else order.index(key)
            unused[places[leaf]] = ""
    used = sorted(set(places.values()))
    spelt = {leaf: "x" if isinstance(leaf, ast.Name) else "c" for leaf in leaves}
    spelt |= {leaf: f"n{used.index(place) + 1}" for leaf, place in places.items()}
    written = sorted(_written(side, spelt) for side in sides)
    solved = len(written) == 2 and written[1] == "x" and "x" not in written[0]
    return written[0] if solved else "=".join(written)


def structure_in(text: str, equation: str | None) -> str | None:
    """The structure of an imported equation, whose numbers are looked up in its problem."""
    try:
        return structure_of(equation or "", [abs(number.value) for number in find_numbers(text)])
    except (RecursionError, ValueError):
        return None


def _leaves(node: ast.expr) -> list[ast.expr]:
    found = [leaf for leaf in ast.walk(node) if isinstance(leaf, ast.Name | ast.Constant)]
    return sorted(found, key=lambda leaf: leaf.col_offset)


def _key(leaf: ast.expr) -> str | float:
    return leaf.id if isinstance(leaf, ast.Name) else float(ast.unparse(leaf))


def _written(node: ast.expr, spelt: dict[ast.expr, str], inside: str = "") -> str:
    if isinstance(node, ast.UnaryOp):
        return _written(node.operand, spelt, inside)
    if not isinstance(node, ast.BinOp) or type(node.op) not in _CHAINS:
        return spelt.get(node, "c")
    signs = _CHAINS[type(node.op)]
    terms = sorted((undone, _written(term, spelt, signs)) for undone, term in _chain(node, signs))
    text = "".join(signs[undone] + term for undone, term in terms)[1:]
    return f"({text})" if inside == "*/" else text


def _chain(node: ast.expr, signs: str, undone: bool = False) -> list[tuple[bool, ast.expr]]:
    """The terms of a sum or the factors of a product, and whether each subtracts or divides."""
    if not isinstance(node, ast.BinOp) or _CHAINS.get(type(node.op)) != signs:
        return [(undone, node)]
    flips = isinstance(node.op, ast.Sub | ast.Div)
    return _chain(node.left, signs, undone) + _chain(node.right, signs, undone != flips)


def _root_through(gaps: list[float]) -> float:
    """Where the curve (px + q) / (rx + s) through the three probes crosses zero."""
    (x0, x1, x2), (y0, y1, y2) = _PROBES, gaps
    # Such a curve keeps cross-ratios, so the zero's cross-ratio among the gaps places it.
    first, last = y0 * (y1 - y2) * (x1 - x0), y2 * (y1 - y0) * (x1 - x2)
    return (x0 * last - x2 * first) / (last - first)


def _finite(value: float) -> float | None:
    return value if math.isfinite(value) else None
