"""The motion that a told story describes, with its numbers read back from the printed text."""

from dataclasses import dataclass

from core.generation.stories import Question, StoryError, Telling
from core.physics.motion import Motion, Query
from core.physics.setups import blank_system
from core.reading.asking import query_for, world_of
from core.reading.quantities import Quantity, find_quantities
from core.reading.roles import NO_ROLE, fact_for


@dataclass(frozen=True)
class Labelled:
    quantity: Quantity
    role: str


def labelled_quantities(telling: Telling) -> list[Labelled]:
    quantities = find_quantities(telling.text)
    roles = dict.fromkeys(quantities, NO_ROLE)
    for slot in telling.slots:
        inside = [q for q in quantities if q.start < slot.end and slot.start < q.end]
        if slot.role == NO_ROLE:
            continue
        if len(inside) != 1:
            printed = telling.text[slot.start : slot.end]
            raise StoryError(f"'{printed}' is not one quantity with a unit. Reword it.")
        roles[inside[0]] = slot.role
    return [Labelled(quantity, role) for quantity, role in roles.items()]


def motion_of(question: Question, telling: Telling) -> tuple[Motion, Query]:
    variables = {n: v for n, v in blank_system(question.setup).variables.items() if v.public}
    labelled = [item for item in labelled_quantities(telling) if item.role != NO_ROLE]
    asked = question.asked.removeprefix("-")
    names = [item.role.removeprefix("-") for item in labelled]
    if strays := [name for name in [*names, asked] if name not in variables]:
        raise StoryError(f"'{question.setup}' has no '{strays[0]}'. Use: {', '.join(variables)}.")
    facts = tuple(
        fact_for(item.quantity, variables[name], item.role.startswith("-"))
        for item, name in zip(labelled, names, strict=True)
    )
    motion = Motion(question.setup, facts, question.conditions, world_of(telling.text) or "Earth")
    return motion, query_for(telling.text, variables[asked])
