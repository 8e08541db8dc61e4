"""Each kind of motion, as an arrangement of segments and constraints."""

from functools import lru_cache

from core.errors import StepladderError
from core.physics.motion import GRAVITY, Motion, Query
from core.physics.setups import line, pair, phases, projectile, vertical
from core.physics.system import System

SETUP_LABELS = {
    "line": "Along a line, in one phase",
    "down": "Dropped or thrown down",
    "up": "Thrown straight up",
    "horizontal": "Launched horizontally",
    "angled": "Launched at an angle",
    "phases": "Several phases or legs",
    "chase": "Two bodies going the same way",
    "toward": "Two bodies approaching",
    "apart": "Two bodies moving apart",
}
PHASE_LABELS = phases.KINDS


def system_for(motion: Motion, query: Query) -> System:
    mentioned = frozenset({query.variable, *(fact.variable for fact in motion.facts)})
    return _build(motion.setup, motion.conditions, mentioned, motion.world, motion.gravity)


def blank_system(setup: str) -> System:
    """A setup with nothing known, for its variables and the conditions that it offers."""
    return _build(setup, frozenset(), frozenset(), "Earth", GRAVITY["Earth"])


@lru_cache(maxsize=4096)
def _build(
    setup: str, conditions: frozenset[str], mentioned: frozenset[str], world: str, earth_g: float
) -> System:
    if world not in GRAVITY:
        raise StepladderError(f"Gravity on {world} is not known. State g in the problem.")
    system = System(conditions, mentioned, world, earth_g if world == "Earth" else GRAVITY[world])
    match setup.split():
        case ["line"]:
            line.describe(system)
        case ["down"]:
            vertical.describe_fall(system)
        case ["up"]:
            vertical.describe_throw(system)
        case ["horizontal"]:
            projectile.describe_horizontal(system)
        case ["angled"]:
            projectile.describe_angled(system)
        case ["chase" | "toward" | "apart" as arrangement]:
            pair.describe(system, arrangement)
        case ["phases", *kinds] if len(kinds) > 1 and set(kinds) <= set(phases.KINDS):
            phases.describe(system, kinds)
        case _:
            raise StepladderError(
                f"'{setup}' is not a kind of motion. Choose from {', '.join(SETUP_LABELS)}; "
                f"'phases' is followed by two or more of {', '.join(phases.KINDS)}."
            )
    for unknown, choices in ((conditions, system.offered), (mentioned, system.variables)):
        if strays := sorted(unknown - set(choices)):
            raise StepladderError(
                f"'{setup}' has no '{strays[0]}'. Choose from {', '.join(choices)}."
            )
    return system
