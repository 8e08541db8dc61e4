"""Problems in either style, chosen by name."""

from collections.abc import Iterator
from enum import StrEnum

from core.errors import StepladderError
from core.generation.classroom import Order, Topic, classroom_problems
from core.generation.paper import paper_problems
from core.problem import Problem


class Style(StrEnum):
    CLASSROOM = "classroom"
    PAPER = "paper"


def problems_in(style: Style, topic: Topic, level: int | None, seed: int) -> Iterator[Problem]:
    if style is Style.CLASSROOM:
        return classroom_problems(Order(topic, level=level), seed)
    if topic is not Topic.SINGLE or level:
        raise StepladderError("The paper's style has no topics or levels. Use the classroom style.")
    return paper_problems(seed)
