"""The one model of motion: segments of constant acceleration, tied together by constraints.

A segment is one body in one phase along one axis. Segments join by sharing variables, and each
module in `setups` describes one arrangement of them.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import Enum

from core.physics import laws
from core.physics.laws import Law
from core.physics.units import Dimension


class Sign(Enum):
    ANY = "any"
    POSITIVE = "positive"
    NOT_NEGATIVE = "zero or more"
    NOT_POSITIVE = "zero or less"

    def allows(self, value: float) -> bool:
        if self is Sign.POSITIVE:
            return value > 0
        return self is Sign.ANY or (value >= 0 if self is Sign.NOT_NEGATIVE else value <= 0)


@dataclass(frozen=True)
class Variable:
    name: str
    dimension: Dimension
    label: str
    # A letter, then an optional subscript after an underscore: "v_0".
    symbol: str
    sign: Sign
    # Words for a positive and a negative value, where the sign is a direction.
    directions: tuple[str, str] | None = None
    # Whether a problem can state it or ask for it; the rest only appear in the working.
    public: bool = True


@dataclass(frozen=True)
class Relation:
    law: Law
    # Which variable each of the law's symbols stands for.
    binding: Mapping[str, str]
    why: str
    # For an equation of constant acceleration: its whole segment, and the symbol it leaves out.
    segment: Mapping[str, str] | None = None
    missing: str | None = None


@dataclass(frozen=True)
class Assumption:
    """Something taken as true although the text prints no number for it."""

    reason: str
    variable: str | None = None
    value: float = 0.0


@dataclass(frozen=True)
class Limit:
    """Two velocities that must, or must not, point the same way."""

    first: str
    second: str
    same_way: bool
    complaint: str


@dataclass(frozen=True)
class Stretch:
    """One segment as it is graphed. It lasts the longest of `durations` that is known."""

    velocities: tuple[str, ...]
    acceleration: str | None
    durations: tuple[str, ...]
    direction: int = 1


@dataclass(frozen=True)
class Track:
    """One body along one axis, for the graphs."""

    label: str
    stretches: tuple[Stretch, ...]
    origin: str | None = None
    start: str | None = None


@dataclass
class System:
    """Built once for each setup, conditions and set of mentioned variables, then only read."""

    conditions: frozenset[str]
    mentioned: frozenset[str]
    world: str
    g: float
    convention: str = ""
    position_label: str = "position"
    variables: dict[str, Variable] = field(default_factory=dict)
    relations: list[Relation] = field(default_factory=list)
    assumptions: list[Assumption] = field(default_factory=list)
    limits: list[Limit] = field(default_factory=list)
    tracks: list[Track] = field(default_factory=list)
    # Every condition that this setup understands, with its wording.
    offered: dict[str, str] = field(default_factory=dict)

    def declare(
        self,
        dimension: Dimension,
        name: str,
        symbol: str,
        label: str,
        sign: Sign | None = None,
        directions: tuple[str, str] | None = None,
        public: bool = True,
    ) -> None:
        """By default a time is positive, a direction has any sign, and the rest are sizes."""
        if sign is None and dimension in (Dimension.TIME, Dimension.ORDINAL):
            sign = Sign.POSITIVE
        sign = sign or (Sign.ANY if directions else Sign.NOT_NEGATIVE)
        self.variables[name] = Variable(name, dimension, label, symbol, sign, directions, public)

    def mentions(self, *prefixes: str) -> bool:
        """Whether a variable, or with a trailing dot any variable of a group, is given or asked."""
        return any(
            name == prefix or (prefix.endswith(".") and name.startswith(prefix))
            for name in self.mentioned
            for prefix in prefixes
        )

    @property
    def has_moment(self) -> bool:
        """Whether the problem speaks of a second moment, the one whose variables start "at."."""
        is_halved = bool({"halfway", "half-time"} & self.conditions)
        return is_halved or self.mentions("at.", "later.", "between.t")

    def condition(self, name: str, reason: str, fixes: str | None = None, at: float = 0.0) -> bool:
        """Offer a condition. If it holds, assume it, and say so."""
        self.offered[name] = reason
        if name in self.conditions:
            self.assume(reason, fixes, at)
        return name in self.conditions

    def assume(self, reason: str, variable: str | None = None, value: float = 0.0) -> None:
        self.assumptions.append(Assumption(reason, variable, value))

    def relate(self, law: Law, why: str, **binding: str) -> None:
        self.relations.append(Relation(law, binding, why))

    def add_up(self, total: str, terms: list[str], why: str) -> None:
        """`total` is the sum of `terms`; a leading minus subtracts one."""
        law = laws.signed_sum(tuple(-1 if term[0] == "-" else 1 for term in terms))
        parts = {f"p{index}": term.removeprefix("-") for index, term in enumerate(terms)}
        self.relate(law, why, total=total, **parts)

    def segment(self, where: str, *, v0: str, v: str, a: str, t: str, dx: str) -> None:
        """Constant acceleration: all five equations hold among these variables."""
        segment = {"v0": v0, "v": v, "a": a, "t": t, "dx": dx}
        equations = list(laws.CONSTANT_ACCELERATION.items())
        for missing, law in equations:
            binding = {symbol: name for symbol, name in segment.items() if symbol != missing}
            self.relations.append(Relation(law, binding, where, segment, missing))
        if any(known.variable == v0 and known.value == 0 for known in self.assumptions):
            binding = {"v0": v0, "a": a, "t": t, "dx": dx}
            self.relations.append(Relation(laws.FROM_REST, binding, where, segment, "v"))

    def gravity(self) -> None:
        self.declare(Dimension.ACCELERATION, "g", "g", "acceleration due to gravity", Sign.POSITIVE)
        unknown = self.condition("unknown-g", "Gravity here has to be worked out from the motion")
        if not unknown and not self.mentions("g"):
            reason = f"Gravity is not stated, so take its value on {self.world}"
            self.assume(reason, "g", self.g)
