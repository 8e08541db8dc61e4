"""Writing expressions down: typeset for pages, plain for terminals, and bare for derivations."""

import ast
from collections.abc import Mapping

from core.physics.course import DEFAULT_COURSE, Course
from core.physics.expression import NotArithmeticError, parse
from core.physics.figures import digits_and_power, lowered, plain, rounded_text

_SUM, _PRODUCT, _POWER, _ATOM = range(4)
_FIGURES_OF_A_CONSTANT = 10
_GREEK = {"Δ": r"\Delta ", "θ": r"\theta ", "φ": r"\varphi ", "α": r"\alpha "}

# What each name stands for: a symbol such as "v_0", or a number.
Meanings = Mapping[str, str | float]
# Some written maths, and how tightly it binds.
Part = tuple[str, int]


class Notation:
    """The notation of derivations, `(22-4)/3`. The others change only how each part is spelt."""

    plus, minus, negative, unknown = "+", "-", "-", "?"

    def __init__(self, course: Course = DEFAULT_COURSE) -> None:
        self.course = course

    def write(self, text: str, meanings: Meanings | None = None) -> str:
        """An expression, or several joined by equals signs."""
        sides = (self._write(parse(side), meanings or {})[0] for side in text.split("="))
        return self.equal(*sides)

    def equal(self, *sides: str) -> str:
        return "=".join(sides)

    def symbol(self, symbol: str) -> str:
        return symbol

    def number(self, value: float, figures: int = 6, keep_zeros: bool = False) -> str:
        return plain(value)

    def quantity(self, value: float, unit: str, figures: int = 4, keep_zeros: bool = False) -> str:
        return self.number(value, figures, keep_zeros) + " " * (unit not in ("", "°")) + unit

    def bracket(self, inner: str) -> str:
        return f"({inner})"

    def product(self, left: str, right: str, of_numbers: bool) -> str:
        return f"{left}*{right}"

    def fraction(self, over: Part, under: Part) -> str:
        return f"{self._at_least(_PRODUCT, over)}/{self._at_least(_POWER, under)}"

    def power(self, base: str, exponent: str) -> str:
        return f"{base}^{exponent}"

    def call(self, function: str, argument: str) -> str:
        return f"{function}({argument})"

    def _at_least(self, rank: int, part: Part) -> str:
        return part[0] if part[1] >= rank else self.bracket(part[0])

    def _write(self, node: ast.expr, meanings: Meanings) -> Part:
        match node:
            case ast.Constant(value=int() | float() as value):
                return self.number(value, _FIGURES_OF_A_CONSTANT), _ATOM
            case ast.Name(id=name):
                meaning = meanings.get(name, name)
                if isinstance(meaning, str):
                    return self.symbol(meaning), _ATOM
                text = self.number(meaning, 5)
                has_power = digits_and_power(meaning, 5)[1] != 0
                return text, _SUM if meaning < 0 or has_power else _ATOM
            case ast.UnaryOp(op=sign, operand=operand):
                inner = self._write(operand, meanings)
                if isinstance(sign, ast.UAdd):
                    return inner
                return self.negative + self._at_least(_PRODUCT, inner), _SUM
            case ast.Call(func=ast.Name(id=function), args=[argument]):
                return self.call(function, self._write(argument, meanings)[0]), _ATOM
            case ast.BinOp():
                return self._operation(node, meanings)
        raise NotArithmeticError(type(node).__name__)

    def _operation(self, node: ast.BinOp, meanings: Meanings) -> Part:
        left, right = self._write(node.left, meanings), self._write(node.right, meanings)
        match node.op:
            case ast.Add() | ast.Sub():
                sign = self.plus if isinstance(node.op, ast.Add) else self.minus
                return left[0] + sign + self._at_least(_PRODUCT, right), _SUM
            case ast.Mult():
                leaves = [leaf for leaf in ast.walk(node) if isinstance(leaf, ast.Name)]
                symbolic = any(isinstance(meanings.get(leaf.id), str) for leaf in leaves)
                first, second = (self._at_least(_PRODUCT, part) for part in (left, right))
                return self.product(first, second, of_numbers=not symbolic), _PRODUCT
            case ast.Div():
                return self.fraction(left, right), _PRODUCT
            case ast.Pow():
                return self.power(self._at_least(_ATOM, left), self._at_least(_ATOM, right)), _POWER
        raise NotArithmeticError(type(node.op).__name__)


class Plain(Notation):
    plus, minus, negative = " + ", " − ", "−"

    def equal(self, *sides: str) -> str:
        return " = ".join(sides)

    def symbol(self, symbol: str) -> str:
        letter, _, subscript = self.course.symbol(symbol).partition("_")
        return letter + lowered(subscript)

    def number(self, value: float, figures: int = 6, keep_zeros: bool = False) -> str:
        return self.course.punctuated(rounded_text(value, figures, keep_zeros))

    def product(self, left: str, right: str, of_numbers: bool) -> str:
        return (
            f"{left} × {right}"
            if of_numbers
            else f"{'½' if left == self.number(0.5) else left}·{right}"
        )

    def power(self, base: str, exponent: str) -> str:
        return base + {"2": "²", "4": "⁴"}.get(exponent, f"^{exponent}")

    def call(self, function: str, argument: str) -> str:
        return (
            f"|{argument}|" if function == "abs" else f"{function}({argument})".replace("sqrt", "√")
        )


class Latex(Plain):
    plus, minus, negative, unknown = " + ", " - ", "-", "{?}"

    def symbol(self, symbol: str) -> str:
        letter, _, subscript = self.course.symbol(symbol).partition("_")
        letter = "".join(_GREEK.get(character, character) for character in letter)
        return rf"{letter}_{{\mathrm{{{subscript}}}}}" if subscript else letter

    def number(self, value: float, figures: int = 6, keep_zeros: bool = False) -> str:
        digits, power = digits_and_power(value, figures, keep_zeros)
        digits = self.course.punctuated(digits).replace(",", "{,}")
        return rf"{digits} \times 10^{{{power}}}" if power else digits

    def quantity(self, value: float, unit: str, figures: int = 4, keep_zeros: bool = False) -> str:
        number = self.number(value, figures, keep_zeros)
        if unit in ("", "°"):
            return number + unit.replace("°", r"^\circ")
        spelt = unit.replace("²", "^2").replace("μ", r"\mu ")
        return rf"{number}\ \mathrm{{{spelt}}}"

    def bracket(self, inner: str) -> str:
        return rf"\left({inner}\right)"

    def product(self, left: str, right: str, of_numbers: bool) -> str:
        left = r"\tfrac{1}{2}" if left == self.number(0.5) and not of_numbers else left
        return rf"{left} \times {right}" if of_numbers else rf"{left}\,{right}"

    def fraction(self, over: Part, under: Part) -> str:
        return rf"\dfrac{{{over[0]}}}{{{under[0]}}}"

    def power(self, base: str, exponent: str) -> str:
        if base.startswith((r"\cos", r"\sin")):
            return f"{base[:4]}^{{{exponent}}}{base[4:]}"
        return f"{base}^{{{exponent}}}"

    def call(self, function: str, argument: str) -> str:
        if function == "sqrt":
            return rf"\sqrt{{{argument}}}"
        if function == "abs":
            return rf"\left|{argument}\right|"
        name = rf"\{function[1:]}^{{-1}}" if function.startswith("a") else f"\\{function}"
        return name + self.bracket(argument)


BARE, PLAIN = Notation(), Plain()
