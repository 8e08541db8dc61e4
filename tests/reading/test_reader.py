"""The shipped reader, on problems that are in no story file."""

import pytest

from core.physics.answer import answer_of
from core.physics.steps import assumptions_of
from core.problem import Origin, Problem
from core.reading.reader import read_problems, with_printed_answer

SOLVED = {
    "A car accelerates from rest at 2 m/s² for 5 s. How far does it go?": 25,
    "A stone is dropped from a 19.6 m cliff. How long does it take to land?": 2,
    "A tractor speeds up from 2 m/s to 8 m/s in 12 s. What is its acceleration?": 0.5,
    "A coach doing 72 km/h brakes at 4 m/s2. How far does it go before it stops?": 50,
    "A plum is dropped from a 44.1-m-high tower. How long does it take to reach the ground?": 3,
    "A dart is thrown straight up at 14 m/s. What is its maximum height?": 10,
    "An astronaut on the Moon drops a spanner. How far has it fallen after 2 s?": 3.24,
    "Nia drives 150 miles at 60 mph. How long does the journey take?": 9000,
    "A ball rolls off a table 1.225 m high at 4 m/s. How far from the table does it land?": 2,
    "Two trains 300 km apart head towards each other at 40 km/h and 60 km/h. When do they meet?": 10800,
    "A driver doing 20 m/s takes 0.5 s to react, then brakes at 5 m/s². Find the total stopping distance.": 50,
    "a car has a final velocity of 22 m/s, initial velocity of 4 m/s, time of 6 s . what is the acceleration ?": 3,
}
DECLINED = [
    "A 5 kg trolley moving at 2 m/s is pushed with a force of 10 N for 3 s. What is its final speed?",
    "A car goes round a bend of radius 40 m at 12 m/s. Find its acceleration.",
    "A bus is moving at 12 m/s. How far does it go?",
    "A stone is thrown straight up at 5 m/s. When does it reach a height of 30 m?",
    "Sam has 5 apples and eats 2. How many are left?",
    "",
    "It runs 5 m. " * 400,
]


@pytest.mark.parametrize(("text", "answer"), SOLVED.items())
def test_problems_are_read_and_solved(text, answer):
    ((reading,),) = read_problems([text])
    assert reading.solution, reading.reason
    assert reading.solution.answer == pytest.approx(answer, rel=1e-3)


@pytest.mark.parametrize(
    ("remark", "answer"),
    [
        ("Take air resistance into account.", None),
        ("Air resistance cannot be ignored.", None),
        ("It is slowed by drag.", None),
        ("Ignore any slowing due to air resistance.", pytest.approx(2)),
        ("Do not take air resistance into account.", pytest.approx(2)),
    ],
)
def test_a_fall_through_air_that_matters_is_declined(remark, answer):
    text = f"A ball is dropped from a height of 19.6 m. How long does it take to land? {remark}"
    ((reading,),) = read_problems([text])
    assert (reading.solution and reading.solution.answer) == answer


@pytest.mark.parametrize("text", DECLINED, ids=lambda text: text[:30])
def test_what_has_no_answer_is_declined_with_a_reason(text):
    (readings,) = read_problems([text])
    assert [reading.solution for reading in readings] == [None]
    assert readings[0].reason


def test_each_part_is_answered_in_the_unit_asked_for():
    text = (
        "A tram starts from rest and accelerates at 1.25 m/s² for 8 s. "
        "(a) What is its final speed in km/h? (b) How far does it travel?"
    )
    (readings,) = read_problems([text])
    assert [(r.label, str(answer_of(r.solution))) for r in readings] == [
        ("(a)", "36 km/h"),
        ("(b)", "40 m"),
    ]


def test_roles_and_assumptions_are_reported():
    text = "A 2 kg melon is dropped from a height of 20 m. How fast is it going when it lands?"
    ((reading,),) = read_problems([text])
    assert [text[slice(*fact.span)] for fact in reading.solution.facts] == ["20 m"]
    assert "It is dropped, so it starts from rest" in [
        a.reason for a in assumptions_of(reading.solution)
    ]


def test_a_printed_answer_is_the_sources():
    problem = with_printed_answer(Problem("1", "It goes 9 m in 3 s. Find its speed. [Ans: 3 m/s]"))
    assert (problem.answer, problem.unit, problem.origin) == (3, "m/s", Origin.SOURCE)
