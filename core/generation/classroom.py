"""Sets of classroom problems, chosen to order."""

from collections import Counter
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from enum import StrEnum
from itertools import count
from random import Random

from core.arithmetic import SCHEMAS
from core.errors import StepladderError
from core.generation.arithmetic import arithmetic_problem
from core.generation.kinematics import kinematics_problem
from core.generation.stories import Question, shipped_questions, tell
from core.physics.units import Dimension, ascii_unit
from core.problem import Problem

_DRAWS = 30


class Topic(StrEnum):
    SINGLE = "single"
    MULTI = "multi"
    PROJECTILE = "projectile"
    ARITHMETIC = "arithmetic"


_SETUPS = {
    Topic.SINGLE: ("line", "down", "up"),
    Topic.MULTI: ("phases", "chase", "toward", "apart"),
    Topic.PROJECTILE: ("horizontal", "angled"),
}


@dataclass(frozen=True)
class Order:
    """What a teacher asks for. None means any."""

    topic: Topic = Topic.SINGLE
    schema: str | None = None
    unknown: Dimension | None = None
    level: int | None = None

    def accepts(self, problem: Problem) -> bool:
        return (
            self.schema in (None, problem.schema)
            and self.level in (None, problem.level)
            and (self.unknown is None or ascii_unit(self.unknown) == problem.unit)
        )


def classroom_problems(order: Order, seed: int, avoid: Collection[str] = ()) -> Iterator[Problem]:
    """Endless and repeatable. Stories in `avoid`, and any told before, come as late as can be."""
    questions = _questions(order.topic)
    number = 0
    for round_number in count():
        fitting = []
        for question in _spread(questions, avoid, Random(f"{seed}/order/{round_number}")):
            problem = _problem(f"{order.topic}-{seed}-{number}", question, order.topic)
            if problem and order.accepts(problem):
                fitting.append(question)
                number += 1
                yield problem
        if not fitting and not round_number:
            raise StepladderError(
                "No story has that topic, unknown and level together. Leave one of them open."
            )
        questions = fitting or questions


def topic_of(schema: str | None) -> Topic:
    if schema in ("several phases", "two bodies"):
        return Topic.MULTI
    return (
        Topic.ARITHMETIC
        if schema in SCHEMAS
        else Topic.PROJECTILE
        if schema == "projectile"
        else Topic.SINGLE
    )


def one_of_each(folder: str) -> Iterator[Problem]:
    """Every question of a story folder, told once."""
    topic = Topic.ARITHMETIC if folder.startswith("arithmetic") else Topic.SINGLE
    told = (_problem(f"{q.story}/{q.line}", q, topic) for q in shipped_questions(folder))
    return filter(None, told)


def _questions(topic: Topic) -> list[Question]:
    if topic is Topic.ARITHMETIC:
        return list(shipped_questions("arithmetic"))
    return [q for q in shipped_questions("classroom") if q.setup.split()[0] in _SETUPS[topic]]


def _spread(questions: list[Question], avoid: Collection[str], rng: Random) -> list[Question]:
    """Shuffled, with each story's second question after every story's first."""
    told = Counter(avoid)

    def turn(question: Question) -> int:
        told[question.story] += 1
        return told[question.story]

    return sorted(rng.sample(questions, len(questions)), key=turn)


def _problem(identifier: str, question: Question, topic: Topic) -> Problem | None:
    make = arithmetic_problem if topic is Topic.ARITHMETIC else kinematics_problem
    rng = Random(identifier)
    for _ in range(_DRAWS):
        try:
            return make(identifier, question, tell(question, rng))
        except StepladderError:
            continue
    return None
