from itertools import islice

from core.bank.answers import with_answer
from core.generation.classroom import Order, Topic, classroom_problems
from core.physics.course import Course
from core.problem import Origin, Problem
from core.worksheets.class_set import class_set
from core.worksheets.sheet import Item, Style, Worksheet

HOSTILE = r"=At 3:00, v=\frac{s}{t}, t<5 & ]]> <b>#let *x* // $5 and $3, 2*3*4 ~"


def generated(count, topic=Topic.SINGLE, seed=1, **order):
    return list(islice(classroom_problems(Order(topic, **order), seed), count))


def typed(text, answer):
    return with_answer(Problem("typed", text), answer, Origin.CONFIRMED)


def mixed_sheet(versions=3):
    styles = [Style.OPEN, Style.CHOICE, Style.PARTS, Style.GRAPH]
    items = [
        *map(Item, generated(4, schema="speeding up", level=1), styles),
        Item(typed(HOSTILE, "12 N")),
    ]
    return Worksheet("Week <3> & #4", tuple(items), versions)


def set_of(*problems, style=Style.OPEN, versions=1):
    return class_set(
        Worksheet(items=tuple(Item(p, style) for p in problems), versions=versions), Course()
    )
