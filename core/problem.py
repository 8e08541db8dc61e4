"""The one record that every part passes around."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass, field, replace
from enum import StrEnum
from functools import lru_cache
from typing import Any

from core.physics.motion import Motion, Query
from core.physics.solver import Solution, solve
from core.physics.structure import schema_of, structure_of
from core.physics.units import ascii_unit


class Origin(StrEnum):
    """Where an answer comes from. Only a machine-read one is not gold."""

    GENERATED = "generated"
    SOURCE = "from the source"
    MACHINE_READ = "machine-read"
    CONFIRMED = "confirmed"


@dataclass(frozen=True)
class Problem:
    """It holds a motion, an arithmetic equation, or neither: any text can be stored and mapped."""

    id: str
    text: str
    answer: float | None = None
    unit: str | None = None
    origin: Origin | None = None
    schema: str | None = None
    # Below the schema: which equation, and which unknown.
    structure: str | None = None
    level: int | None = None
    motion: Motion | None = None
    query: Query | None = None
    equation: str | None = None
    collection: str | None = None
    # Every other column of an imported row, and a generator's own fields.
    extra: Mapping[str, Any] = field(default_factory=dict)
    tags: tuple[str, ...] = ()
    # Its row, if it is in the bank.
    number: int | None = field(default=None, compare=False)
    # Which of `schema` and `structure` a model guessed, with its confidence. Never stored.
    predicted: Mapping[str, float] = field(default_factory=dict)

    @property
    def solution(self) -> Solution | None:
        return _solved(self.motion, self.query) if self.motion and self.query else None

    def to_json(self) -> dict[str, Any]:
        stored = {k: v for k, v in vars(self).items() if k not in ("number", "predicted")}
        return stored | {
            **dict.fromkeys(self.predicted),
            "motion": self.motion and self.motion.to_json(),
            "query": self.query and asdict(self.query),
        }

    @classmethod
    def from_json(cls, data: Mapping[str, Any]) -> "Problem":
        parsed = {
            "origin": data["origin"] and Origin(data["origin"]),
            "motion": data["motion"] and Motion.from_json(data["motion"]),
            "query": data["query"] and Query(**data["query"]),
            "tags": tuple(data["tags"]),
        }
        return cls(**{**data, **parsed})


_solved = lru_cache(maxsize=8192)(solve)


def solved_problem(identifier: str, text: str, solution: Solution, origin: Origin) -> Problem:
    return Problem(
        identifier,
        text,
        solution.answer,
        ascii_unit(solution.asked.dimension),
        origin,
        schema_of(solution),
        structure_of(solution),
        motion=solution.motion,
        query=solution.query,
    )


def resolved(problem: Problem, text: str, solution: Solution) -> Problem:
    """The same problem with another wording or other numbers."""
    return replace(
        problem, text=text, answer=solution.answer, motion=solution.motion, query=solution.query
    )
