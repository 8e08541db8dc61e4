"""Maths as Typst and as Word's own equations."""

from abc import ABC, abstractmethod
from xml.sax.saxutils import escape

from core.physics.course import Course
from core.physics.figures import digits_and_power
from core.physics.notation import Part, Plain


class _Typeset(Plain, ABC):
    """What the two share."""

    @abstractmethod
    def upright(self, text: str) -> str: ...

    @abstractmethod
    def sign(self, text: str) -> str: ...

    @abstractmethod
    def letters(self, text: str) -> str: ...

    @abstractmethod
    def subscript(self, base: str, below: str) -> str: ...

    @abstractmethod
    def root(self, argument: str) -> str: ...

    @abstractmethod
    def fenced(self, inner: str, left: str, right: str) -> str: ...

    def __init__(self, course: Course) -> None:
        super().__init__(course)
        self.plus, self.minus, self.negative = self.sign("+"), self.sign("−"), self.sign("−")
        self.unknown = self.upright("?")

    def equal(self, *sides: str) -> str:
        return self.sign("=").join(sides)

    def symbol(self, symbol: str) -> str:
        letter, _, below = self.course.symbol(symbol).partition("_")
        base = self.letters(letter)
        return self.subscript(base, self.upright(below)) if below else base

    def number(self, value: float, figures: int = 6, keep_zeros: bool = False) -> str:
        digits, power = digits_and_power(abs(value), figures, keep_zeros)
        text = self.negative * (value < 0) + self.upright(self.course.punctuated(digits))
        if not power:
            return text
        return text + self.sign("×") + self.power(self.upright("10"), self.number(power))

    def quantity(self, value: float, unit: str, figures: int = 4, keep_zeros: bool = False) -> str:
        spaced = unit if unit in ("", "°") else f"\u00a0{unit}"
        return self.number(value, figures, keep_zeros) + (self.upright(spaced) if unit else "")

    def bracket(self, inner: str) -> str:
        return self.fenced(inner, "(", ")")

    def product(self, left: str, right: str, of_numbers: bool) -> str:
        if of_numbers:
            return left + self.sign("×") + right
        half = self.fraction((self.number(1), 0), (self.number(2), 0))
        return (half if left == self.number(0.5) else left) + right

    def call(self, function: str, argument: str) -> str:
        if function in ("sqrt", "abs"):
            return self.root(argument) if function == "sqrt" else self.fenced(argument, "|", "|")
        name = self.upright(function.removeprefix("a"))
        inverse = self.power(name, self.number(-1))
        return (inverse if function.startswith("a") else name) + self.bracket(argument)


class TypstMaths(_Typeset):
    """Names are Python identifiers and units are checked, so no quote can occur in a text."""

    def upright(self, text: str) -> str:
        return f'#"{text}";'

    def sign(self, text: str) -> str:
        return f" {text} "

    def letters(self, text: str) -> str:
        return "".join(f" {letter} " for letter in text)

    def subscript(self, base: str, below: str) -> str:
        return f" attach({base}, br: {below}) "

    def root(self, argument: str) -> str:
        return f" sqrt({argument}) "

    def fenced(self, inner: str, left: str, right: str) -> str:
        return f" lr({left}{inner}{right}) "

    def fraction(self, over: Part, under: Part) -> str:
        return f" frac({over[0]}, {under[0]}) "

    def power(self, base: str, exponent: str) -> str:
        return f" attach({base}, tr: {exponent}) "


class WordMaths(_Typeset):
    """The inside of an `m:oMath` element."""

    def upright(self, text: str) -> str:
        return f'<m:r><m:rPr><m:nor/></m:rPr><m:t xml:space="preserve">{escape(text)}</m:t></m:r>'

    def sign(self, text: str) -> str:
        return f"<m:r><m:t>{escape(text)}</m:t></m:r>"

    def letters(self, text: str) -> str:
        return self.sign(text)

    def subscript(self, base: str, below: str) -> str:
        return f"<m:sSub><m:e>{base}</m:e><m:sub>{below}</m:sub></m:sSub>"

    def root(self, argument: str) -> str:
        hidden = '<m:radPr><m:degHide m:val="1"/></m:radPr><m:deg/>'
        return f"<m:rad>{hidden}<m:e>{argument}</m:e></m:rad>"

    def fenced(self, inner: str, left: str, right: str) -> str:
        ends = f'<m:dPr><m:begChr m:val="{left}"/><m:endChr m:val="{right}"/></m:dPr>'
        return f"<m:d>{ends}<m:e>{inner}</m:e></m:d>"

    def fraction(self, over: Part, under: Part) -> str:
        return f"<m:f><m:num>{over[0]}</m:num><m:den>{under[0]}</m:den></m:f>"

    def power(self, base: str, exponent: str) -> str:
        return f"<m:sSup><m:e>{base}</m:e><m:sup>{exponent}</m:sup></m:sSup>"
