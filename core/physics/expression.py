"""Arithmetic in the notation of derivations: numbers, names, `+ - * / ^` and a few functions.

Python's parser builds the tree, but nothing is ever executed: only the nodes below are walked.
"""

import ast
import math
import operator
import warnings
from collections.abc import Callable, Mapping
from functools import lru_cache

_MAX_LENGTH = 4000
_Evaluator = Callable[[Mapping[str, float]], float]


class NotArithmeticError(ValueError):
    """The text is not an expression in this notation."""


_OPERATORS: dict[type[ast.operator], Callable[[float, float], float]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: operator.truediv,
    ast.Pow: math.pow,
}
# Angles are in degrees. Rounding makes cos(90) exactly zero.
_FUNCTIONS: dict[str, Callable[[float], float]] = {
    "sqrt": math.sqrt,
    "abs": abs,
    "sin": lambda angle: round(math.sin(math.radians(angle)), 15),
    "cos": lambda angle: round(math.cos(math.radians(angle)), 15),
    "tan": lambda angle: math.tan(math.radians(angle)),
    "asin": lambda ratio: math.degrees(math.asin(ratio)),
    "acos": lambda ratio: math.degrees(math.acos(ratio)),
    "atan": lambda ratio: math.degrees(math.atan(ratio)),
}


def parse(text: str) -> ast.expr:
    if len(text) > _MAX_LENGTH or not text.isascii() or "**" in text or "#" in text:
        raise NotArithmeticError(text)
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            return ast.parse(text.strip().replace("^", "**"), mode="eval").body
    except (SyntaxError, ValueError, RecursionError, MemoryError) as error:
        raise NotArithmeticError(text) from error


@lru_cache(maxsize=4096)
def names(text: str) -> tuple[str, ...]:
    """The variables of an expression, in reading order."""
    nodes = [node for node in ast.walk(parse(text)) if isinstance(node, ast.Name)]
    nodes.sort(key=lambda node: node.col_offset)
    return tuple(dict.fromkeys(node.id for node in nodes if node.id not in _FUNCTIONS))


@lru_cache(maxsize=4096)
def compiled(text: str) -> _Evaluator:
    """A function of the variables. It raises ValueError where there is no real value."""
    return _compile(parse(text))


def value_of(derivation: str) -> float | None:
    """The exact value of `t=(22-4)/3`, or None if it is not arithmetic with a real value."""
    try:
        value = _compile(parse(derivation.partition("=")[2]))({})
    except (ArithmeticError, KeyError, RecursionError, ValueError):
        return None
    return value if math.isfinite(value) else None


def partial_results(expression: str) -> list[tuple[ast.expr, int, float]]:
    """Each part of a numeric expression, with the index just past its end and its value."""
    parts: list[tuple[ast.expr, int, float]] = []
    # The parser saw `**` for each `^`, so its offsets run ahead of ours.
    index_at = [
        i for i, character in enumerate(expression + " ") for _ in range(1 + (character == "^"))
    ]

    def visit(node: ast.expr) -> float:
        match node:
            case ast.BinOp(left=left, op=op, right=right):
                value = _OPERATORS[type(op)](visit(left), visit(right))
            case ast.Call(args=[argument]):
                value = math.sqrt(max(0.0, visit(argument)))
            case ast.UnaryOp(operand=operand):
                value = -visit(operand)
            case _:
                value = _compile(node)({})
        parts.append((node, index_at[node.end_col_offset or 0], value))
        return value

    visit(parse(expression))
    return parts


def _compile(node: ast.expr) -> _Evaluator:
    match node:
        case ast.Constant(value=int() | float() as number) if not isinstance(number, bool):
            constant = float(number)
            return lambda values: constant
        case ast.Name(id=name):
            return lambda values: values[name]
        case ast.UnaryOp(op=ast.USub() | ast.UAdd() as sign, operand=operand):
            inner, factor = _compile(operand), -1 if isinstance(sign, ast.USub) else 1
            return lambda values: factor * inner(values)
        case ast.BinOp(left=left, op=op, right=right) if type(op) in _OPERATORS:
            apply, first, second = _OPERATORS[type(op)], _compile(left), _compile(right)
            if isinstance(op, ast.Add | ast.Sub):
                return lambda values: _cancelled(apply, first(values), second(values))
            return lambda values: apply(first(values), second(values))
        case ast.Call(func=ast.Name(id=name), args=[argument], keywords=[]) if name in _FUNCTIONS:
            function, inner = _FUNCTIONS[name], _compile(argument)
            return lambda values: function(inner(values))
    raise NotArithmeticError(type(node).__name__)


def _cancelled(apply: Callable[[float, float], float], first: float, second: float) -> float:
    """A sum whose terms cancel is zero, not float dust that a square root would refuse."""
    total = apply(first, second)
    return 0.0 if abs(total) < 1e-12 * abs(first) else total
