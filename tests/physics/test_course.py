from itertools import islice

import pytest
from motions import solution

from core.generation.classroom import Order, classroom_problems
from core.generation.versions import for_course
from core.physics.answer import answer_of
from core.physics.course import Course
from core.physics.notation import Plain
from core.physics.steps import worked_steps
from core.reading.quantities import find_quantities


def generated(course, count=25, **order):
    return list(islice(for_course(classroom_problems(Order(**order), 1), course), count))


def test_an_unstated_g_is_the_courses():
    falls = [p.solution for p in generated(Course(gravity=10), schema="falling")]
    assumed = [
        s for s in falls if s.motion.world == "Earth" and "g" in {a.variable for a in s.assumptions}
    ]
    assert {solved.values["g"] for solved in assumed} == {10}


def test_us_problems_print_the_numbers_that_are_solved():
    for problem in generated(Course(us_units=True)):
        assert " m/s" not in problem.text
        assert "m" not in answer_of(problem.solution, Course(us_units=True)).unit.split("/")
        for fact in problem.motion.facts:
            (printed,) = find_quantities(problem.text[slice(*fact.span)])
            assert (
                printed.measure.si == pytest.approx(abs(fact.measure.si))
                or printed.measure == fact.measure
            )


def test_no_calculator_answers_are_round():
    for problem in generated(Course(no_calculator=True)):
        number = answer_of(problem.solution).number
        assert number == pytest.approx(float(f"{number:.3g}"), rel=1e-9)


def test_steps_follow_the_course():
    course = Course(suvat=True, decimal_comma=True, figures=2)
    steps = worked_steps(solution("line", "dx", {"v0": 4.5, "a": 3, "t": 6}), Plain(course))
    assert [line.maths for line in steps[2].lines] == [
        "s = u·t + ½·a·t²",
        "s = 4,5 × 6 + 0,5 × 3 × 6² = 81 m",
    ]


def test_a_us_course_works_in_feet():
    solved = solution("line", "v", {"v0": (10, "ft/s"), "a": (4, "ft/s²"), "t": 5})
    steps = worked_steps(solved, Plain(Course(us_units=True)))
    assert steps[2].lines[-1].maths == "v = 10 + 4 × 5 = 30 ft/s"
