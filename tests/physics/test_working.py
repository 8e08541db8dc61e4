"""Steps, answers, derivations and graphs."""

import pytest
from motions import solution

from core.physics.answer import agrees, answer_of
from core.physics.expression import value_of
from core.physics.figures import rounded_text
from core.physics.graphs import traces_of, trajectory_of
from core.physics.notation import BARE, Latex
from core.physics.steps import worked_steps
from core.physics.structure import derivation_of, schema_of, structure_of


def test_the_steps_are_the_ones_a_teacher_writes():
    braking = solution("line", "dx", {"v0": (72, "km/h", 2), "a": -5}, "to-rest")
    convention, known, working, answer = worked_steps(braking)
    assert "positive" in convention.text
    assert "v₀ = 72 km/h = 20 m/s" in str(known)
    assert "v = 0 m/s (it comes to a stop)" in str(known)
    assert "without t" in working.text
    assert [line.maths for line in working.lines] == [
        "v² = v₀² + 2·a·Δx",
        "Δx = (v² − v₀²)/(2·a)",
        "Δx = (0² − 20²)/(2 × (−5)) = 40 m",
    ]
    assert "40 m" in answer.text
    assert (schema_of(braking), structure_of(braking)) == ("slowing down", "x without t")


def test_both_roots_are_mentioned():
    text = " ".join(map(str, worked_steps(solution("up", "t", {"v0": 15, "height": 20, "g": 10}))))
    assert "two roots; the other, −1 s, is before the motion begins" in text


@pytest.mark.parametrize(
    ("asked", "values", "query", "words"),
    [
        ("avg", {"dx": (25, "m", 2), "t": (2, "s", 2)}, {}, "12.5 m/s (forwards)"),
        ("avg", {"dx": (5, "m", 3), "t": (2, "s", 3)}, {"magnitude": True}, "2.50 m/s"),
        ("avg", {"dx": 25, "t": 2}, {"unit": "km/h", "magnitude": True}, "45 km/h"),
        ("t", {"dx": (150, "mi"), "avg": (60, "mph")}, {}, "2.5 h"),
        ("dx", {"t": (30, "min"), "avg": (60, "mph")}, {"magnitude": True}, "30 mi"),
        ("dx", {"t": (90, "min"), "avg": (80, "km/h")}, {"magnitude": True}, "120 km"),
        ("dx", {"t": 10, "avg": (72, "km/h")}, {"magnitude": True}, "200 m"),
        ("avg", {"t": 60, "dx": (1.2, "km")}, {"magnitude": True}, "20 m/s"),
        ("avg", {"t": 60, "dx": (480, "km")}, {"magnitude": True}, "8 km/s"),
        ("a", {"v0": 0, "v": -6, "t": 2}, {}, "−3 m/s² (in the negative direction)"),
        ("t", {"dx": (0.5, "km"), "avg": (90, "km/h")}, {}, "20 s"),
        ("t", {"dx": (30, "cm"), "avg": (4, "mm/kyr")}, {}, "75000 yr"),
        ("t", {"dx": (3, "km"), "avg": (250, "m/day")}, {}, "12 days"),
        ("a", {"v0": 9, "v": 1, "t": 2}, {}, "−4 m/s² (opposite to the initial motion)"),
    ],
)
def test_answers_are_rounded_in_a_fitting_unit(asked, values, query, words):
    assert answer_of(solution("line", asked, values, **query)).in_words == words


@pytest.mark.parametrize(
    ("value", "text"),
    [(2.675, "2.68"), (-0.5, "−0.5"), (1234, "1230"), (3e8, "3 × 10⁸"), (999.9, "1000")],
)
def test_rounding_is_half_up(value, text):
    assert rounded_text(value, 3) == text


def test_agreement_ignores_sign_and_unit_but_not_size_or_kind():
    found = solution("line", "avg", {"dx": 25, "t": 2})
    assert agrees(found, -12.5, None)
    assert agrees(found, 45, "km/h")
    assert not agrees(found, 12.5, "km/h")
    assert not agrees(found, 12.5, "m")


def test_a_derivation_is_the_whole_working_in_one_line():
    assert derivation_of(solution("line", "t", {"v0": 4, "v": 22, "a": 3})) == "t=(22-4)/3"
    impact = solution("up", "v", {"v0": 15, "height": 20, "g": 10}, magnitude=True)
    assert value_of(derivation_of(impact)) == pytest.approx(25)


@pytest.mark.parametrize(
    "text", ["8-(3-1)", "8/(4/2)", "(-2)^2", "-2^2", "(2^3)^2", "2*(-3+1)", "-(1-4)"]
)
def test_rewriting_keeps_the_value(text):
    assert value_of(f"x={BARE.write(text)}") == value_of(f"x={text}")


def test_typesetting():
    assert Latex().write("sqrt(2*h/g)", {"h": 5.0, "g": 9.8}) == r"\sqrt{\dfrac{2 \times 5}{9.8}}"


@pytest.mark.parametrize(
    "text",
    [
        "t=",
        "t=1/0",
        "t=sqrt(-1)",
        "t=9^9^9^9",
        "t=__import__('os')",
        "t=2(3)",
        "t=v",
        "t=" + "(" * 900,
    ],
)
def test_what_is_not_arithmetic_has_no_value(text):
    assert value_of(text) is None


def test_graphs_join_the_phases():
    trip = solution("phases steady changing", "dx", {"1.avg": 20, "1.t": 0.5, "2.a": -5}, "to-rest")
    (trace,) = traces_of(trip)
    assert (trace.t[-1], trace.x[-1], trace.v[-1]) == pytest.approx((4.5, 50, 0))
    assert set(trace.a) == {0, -5}


@pytest.mark.parametrize(("setup", "where"), [("toward", 120), ("chase", 600)])
def test_two_bodies_meet_on_the_graph(setup, where):
    a, b = traces_of(solution(setup, "t", {"A.v0": 4, "B.v0": 6, "gap0": 200}, "meet"))
    assert (a.x[-1], b.x[-1]) == pytest.approx((where, where))


def test_a_trajectory_runs_from_the_launch_to_the_ground():
    x, y = trajectory_of(solution("horizontal", "range", {"launch": 12, "height": 45, "g": 10}))
    assert (x[0], y[0], x[-1], y[-1]) == pytest.approx((0, 45, 36, 0))
