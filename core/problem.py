"""The one record that every part passes around."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from typing import Any

from core.physics.motion import Motion, Query
from core.physics.solver import Solution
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
