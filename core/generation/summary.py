"""Bleiweiss's summarised wording of a one-phase problem, and its derivation."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property

from core.physics.expression import compiled
from core.physics.figures import plain
from core.physics.motion import Fact, Motion, Query
from core.physics.solver import Solution
from core.physics.structure import one_equation
from core.physics.units import Measure

NAMES = {
    "x0": "initial displacement",
    "x": "final displacement",
    "v0": "initial velocity",
    "v": "final velocity",
    "a": "acceleration",
    "t": "time",
}
UNITS = {"x0": "m", "x": "m", "v0": "m/s", "v": "m/s", "a": "m/s/s", "t": "s"}

# Keyed by the missing variable. The paper has the first three.
EQUATIONS = {
    "x": "v=v0+a*t",
    "v": "x=x0+v0*t+0.5*a*t^2",
    "t": "v^2=v0^2+2*a*(x-x0)",
    "a": "x=x0+0.5*(v0+v)*t",
    "v0": "x=x0+v*t-0.5*a*t^2",
}
# Keyed by (missing, asked). The first 14 are the paper's Table 2, with its time corrected.
TEMPLATES = {
    ("x", "v"): "v0+a*t",
    ("x", "v0"): "v-a*t",
    ("x", "a"): "(v-v0)/t",
    ("x", "t"): "(v-v0)/a",
    ("v", "x"): "x0+v0*t+0.5*a*t^2",
    ("v", "x0"): "x-v0*t-0.5*a*t^2",
    ("v", "v0"): "(x-x0-0.5*a*t^2)/t",
    ("v", "t"): "(±sqrt(v0^2+2*a*(x-x0))-v0)/a",
    ("v", "a"): "(x-x0-v0*t)/(0.5*t^2)",
    ("t", "v"): "±sqrt(v0^2+2*a*(x-x0))",
    ("t", "v0"): "±sqrt(v^2-2*a*(x-x0))",
    ("t", "a"): "(v^2-v0^2)/(2*(x-x0))",
    ("t", "x0"): "(v^2-v0^2-2*a*x)/(-2*a)",
    ("t", "x"): "(v^2-v0^2+2*a*x0)/(2*a)",
    ("a", "x"): "x0+0.5*(v0+v)*t",
    ("a", "x0"): "x-0.5*(v0+v)*t",
    ("a", "v0"): "2*(x-x0)/t-v",
    ("a", "v"): "2*(x-x0)/t-v0",
    ("a", "t"): "2*(x-x0)/(v0+v)",
    ("v0", "x"): "x0+v*t-0.5*a*t^2",
    ("v0", "x0"): "x-v*t+0.5*a*t^2",
    ("v0", "v"): "(x-x0+0.5*a*t^2)/t",
    ("v0", "a"): "(x0-x+v*t)/(0.5*t^2)",
    ("v0", "t"): "(v∓sqrt(v^2-2*a*(x-x0)))/a",
}
_VARIABLE = re.compile(r"\b(x0|x|v0|v|a|t)\b")
VARIABLES = {
    missing: tuple(dict.fromkeys(_VARIABLE.findall(equation)))
    for missing, equation in EQUATIONS.items()
}
_TURNS_BACK = " it turns back ."


@dataclass(frozen=True)
class Summary:
    """One equation of motion with every variable but one known, in SI units."""

    missing: str
    asked: str
    known: Mapping[str, float]
    # Tells the two roots of a square root apart; it matters to no other template.
    turns_back: bool = False
    subject: str = "a body"

    @cached_property
    def question(self) -> str:
        phrases = ", ".join(self._phrase(name) for name in self.known)
        article = "an" if phrases[0] in "ai" else "a"
        turn = _TURNS_BACK if self.turns_back and self.has_two_roots else ""
        return f"{self.subject} has {article} {phrases} .{turn} what is the {NAMES[self.asked]} ?"

    @property
    def has_two_roots(self) -> bool:
        return "sqrt" in TEMPLATES[self.missing, self.asked] and self.known["a"] != 0

    @property
    def template(self) -> str:
        template = TEMPLATES[self.missing, self.asked]
        if "sqrt" not in template:
            return template
        velocity = "v0" if "v0" in self.known else "v"
        if self.asked == "t" and self.known["a"] == 0:
            return f"(x-x0)/{velocity}"
        # The root is the other velocity. It shares the known one's sign unless the body turns
        # back; where the known one is zero, the acceleration decides.
        sign = self.known[velocity] * (-1 if self.turns_back else 1)
        sign = sign or self.known["a"] * (1 if velocity == "v0" else -1)
        return template.replace("±", "-" * (sign < 0)).replace("∓", "+" if sign < 0 else "-")

    @cached_property
    def answer(self) -> float:
        return compiled(self.template)(self.known) + 0.0

    @property
    def derivation(self) -> str:
        written = {name: f"({n})" if n[0] == "-" else n for name, n in self._numbers.items()}
        return f"{self.asked}={_VARIABLE.sub(lambda name: written[name[0]], self.template)}"

    def aligned_derivation(self) -> tuple[str, dict[int, int]]:
        """The derivation, and where in the question each of its copied characters stands."""
        question, text = self.question, f"{self.asked}="
        sources: dict[int, int] = {}
        for piece in _VARIABLE.split(self.template):
            if piece not in NAMES:
                text += piece
                continue
            number = self._numbers[piece]
            start = question.index(self._phrase(piece)) + len(f"{NAMES[piece]} of ")
            negative = number.startswith("-")
            if negative:
                sources[len(text)] = start
                text += "("
            # One past the number too: the space there is what says that the number has ended.
            sources |= {len(text) + offset: start + offset for offset in range(len(number) + 1)}
            text += number + ")" * negative
        return text, sources

    def as_motion(self) -> tuple[Motion, Query]:
        question, facts = self.question, []
        for name, value in self.known.items():
            phrase = self._phrase(name)
            start = question.index(phrase)
            span = (start + len(f"{NAMES[name]} of "), start + len(phrase))
            facts.append(Fact(name, Measure(value, UNITS[name].replace("/s/s", "/s²")), span))
        conditions = frozenset({"way-back" if self.turns_back else "reverses"})
        return Motion("line", tuple(facts), conditions), Query(self.asked)

    def _phrase(self, name: str) -> str:
        return f"{NAMES[name]} of {self._numbers[name]} {UNITS[name]}"

    @cached_property
    def _numbers(self) -> dict[str, str]:
        return {name: plain(value) for name, value in self.known.items()}


def summary_of(text: str, solution: Solution) -> Summary | None:
    """What was read, in the paper's wording. None unless one equation of motion settles it."""
    stated = parse_summary(text)
    if stated and stated.as_motion() == (solution.motion, solution.query):
        return stated
    one = one_equation(solution)
    if not one:
        return None
    values = {"x0": 0.0, **one.known}
    names = (name for name in VARIABLES[one.missing] if name != one.asked)
    known = {name: float(plain(values[name])) for name in names}
    return Summary(one.missing, one.asked, known, one.turns_back)


_PHRASE = re.compile(rf"({'|'.join(NAMES.values())}) of (-?\d+(?:\.\d+)?) (m/s/s|m/s|m|s)")
_QUESTION = re.compile(
    r"(?P<subject>an? [a-z ]{1,30}) has an? (?P<phrases>.+?) ?\."
    rf"(?P<turn>{re.escape(_TURNS_BACK)})? what is the (?P<asked>{'|'.join(NAMES.values())}) ?\?"
)


def parse_summary(text: str) -> Summary | None:
    """The summary that a text in exactly this wording states, or None."""
    match = _QUESTION.fullmatch(" ".join(text.lower().split()))
    if not match:
        return None
    symbols = {name: symbol for symbol, name in NAMES.items()}
    known: dict[str, float] = {}
    for words in match["phrases"].split(", "):
        phrase = _PHRASE.fullmatch(words)
        if not phrase or UNITS[symbols[phrase[1]]] != phrase[3] or symbols[phrase[1]] in known:
            return None
        known[symbols[phrase[1]]] = float(phrase[2])
    asked = symbols[match["asked"]]
    for missing, variables in VARIABLES.items():
        if asked not in known and {asked, *known} == set(variables):
            return Summary(missing, asked, known, bool(match["turn"]), match["subject"])
    return None
