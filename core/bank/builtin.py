"""The problems that every bank opens with."""

from itertools import islice

from core.generation.classroom import Order, Topic, classroom_problems
from core.problem import Problem

BUILT_IN = "Built-in"
_COUNTS = {Topic.SINGLE: 1000, Topic.MULTI: 300, Topic.PROJECTILE: 200, Topic.ARITHMETIC: 600}
_SEED = 2000


def built_in_problems() -> list[Problem]:
    problems: dict[str, Problem] = {}
    for topic, count in _COUNTS.items():
        unseen = (p for p in classroom_problems(Order(topic), _SEED) if p.text not in problems)
        for problem in islice(unseen, count):
            problems[problem.text] = problem
    return list(problems.values())
