from core.physics.motion import Fact, Motion, Query
from core.physics.setups import blank_system
from core.physics.solver import solve
from core.physics.units import SI_UNITS, Measure
from core.problem import Origin, solved_problem


def solution(setup, asked, given, conditions="", **query):
    """`given` maps variables to SI numbers, or to (number, unit[, figures])."""
    variables = blank_system(setup).variables
    facts = tuple(
        Fact(
            name,
            Measure(*v)
            if isinstance(v, tuple)
            else Measure(v, SI_UNITS[variables[name].dimension]),
        )
        for name, v in given.items()
    )
    return solve(Motion(setup, facts, frozenset(conditions.split())), Query(asked, **query))


def problem(setup, asked, given, conditions="", text="A cart moves.", **query):
    solved = solution(setup, asked, given, conditions, **query)
    return solved_problem("1", text, solved, Origin.GENERATED)
