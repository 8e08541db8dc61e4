"""A motion and a question about it: what generators build and what the reader recovers."""

from dataclasses import dataclass
from typing import Any

from core.physics.units import Measure

# Surface gravity in m/s², to the figures that school books use.
GRAVITY = {
    "Earth": 9.8,
    "the Moon": 1.62,
    "Mercury": 3.7,
    "Venus": 8.87,
    "Mars": 3.71,
    "Jupiter": 24.8,
    "Saturn": 10.4,
    "Uranus": 8.7,
    "Neptune": 11.2,
    "Pluto": 0.62,
}


@dataclass(frozen=True)
class Fact:
    """A value that the problem states. `span` is where it stands in the text."""

    variable: str
    measure: Measure
    span: tuple[int, int] | None = None


@dataclass(frozen=True)
class Motion:
    """`setup` names the bodies, phases and axes; docs/stories.md lists each one's variables."""

    setup: str
    facts: tuple[Fact, ...] = ()
    conditions: frozenset[str] = frozenset()
    world: str = "Earth"
    # The course's value of g on Earth, in m/s², for a problem that states none.
    gravity: float = GRAVITY["Earth"]

    def to_json(self) -> dict[str, Any]:
        facts = [
            {"variable": fact.variable, **vars(fact.measure), "span": fact.span}
            for fact in self.facts
        ]
        return vars(self) | {"facts": facts, "conditions": sorted(self.conditions)}

    @classmethod
    def from_json(cls, data: dict[str, Any]) -> "Motion":
        facts = tuple(
            Fact(
                fact["variable"],
                Measure(fact["number"], fact["unit"], fact["figures"]),
                (fact["span"][0], fact["span"][1]) if fact["span"] else None,
            )
            for fact in data["facts"]
        )
        conditions = frozenset(data["conditions"])
        return cls(data["setup"], facts, conditions, data["world"], data["gravity"])


@dataclass(frozen=True)
class Query:
    variable: str
    # A speed or a deceleration is asked for as a size, without its sign.
    magnitude: bool = False
    unit: str | None = None
