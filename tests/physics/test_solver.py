from itertools import combinations
from math import cos, hypot, radians, sin

import pytest
from hypothesis import assume, given
from hypothesis import strategies as st
from motions import solution
from scipy.integrate import solve_ivp

from core.errors import StepladderError
from core.physics.solver import ContradictionError, ImpossibleError, UnderdeterminedError

# Every answer here was worked out apart from the solver.
KNOWN = [
    ("line", "v", {"v0": 4, "a": 3, "t": 6}, "", 22),
    ("line", "dx", {"v0": 4, "a": 3, "t": 6}, "", 78),
    ("line", "dx", {"v0": (72, "km/h"), "a": -5}, "to-rest", 40),
    ("line", "t", {"dx": (150, "mi"), "avg": (60, "mph")}, "steady", 9000),
    ("line", "t", {"dx": 30, "v0": 5, "a": 0}, "", 6),
    ("line", "t", {"x": 9348, "x0": 2122, "v0": 6516, "a": 1256}, "", 1.01054),
    ("line", "x0", {"v": 7830, "v0": 5530, "a": 5297, "x": 7892}, "", 4991.49),
    ("line", "nth.dx", {"a": 2, "nth": 5}, "from-rest", 9),
    ("line", "path", {"v0": 6, "a": -2, "t": 5}, "reverses", 13),
    ("line", "dx", {"v0": 6, "a": -2, "t": 5}, "reverses", 5),
    ("line", "t", {"avg": 20, "dx": 300, "length": 100}, "steady", 20),
    ("line", "at.v", {"v0": 1, "v": 7}, "halfway", 5),
    ("line", "t", {"at.t": 4}, "steady halfway", 8),
    ("line", "dx", {"at.dx": 30}, "steady half-time", 60),
    ("phases changing changing", "1.a", {"dx": 50, "t": 10}, "from-rest to-rest same-time", 2),
    ("line", "a", {"v0": 10, "v": -6, "t": 0.02}, "", -800),
    ("line", "later.dx", {"a": 2, "at.t": 3, "t": 5}, "from-rest", 16),
    ("line", "later.dx", {"v0": 20, "at.v": 10, "at.dx": 30}, "to-rest", 10),
    ("line", "later.dx", {"v0": 20, "a": -2, "later.t": 2}, "to-rest", 4),
    ("line", "later.t", {"dx": 100, "avg": 5, "at.dx": 30}, "steady", 14),
    ("down", "later.t", {"height": 80, "at.t": 1.5, "g": 10}, "from-rest", 2.5),
    ("down", "later.t", {"height": 45, "later.dx": 25, "g": 10}, "from-rest", 1),
    ("down", "at.dx", {"later.t": 0.2, "later.dx": 2.2, "g": 10}, "from-rest", 5),
    ("up", "later.t", {"v0": 15, "height": 20, "at.t": 1, "g": 10}, "", 3),
    ("up", "later.t", {"v0": 20, "at.dx": 15, "g": 10}, "level", 3),
    ("up", "later.t", {"v0": 20, "at.dx": 15, "g": 10}, "level way-down", 1),
    ("down", "height", {"at.height": 25, "later.t": 1, "g": 10}, "from-rest", 45),
    ("line", "a", {"at.t": 3, "t": 5, "later.dx": 16}, "from-rest", 2),
    ("up", "v0", {"path": 40, "g": 10}, "level", 20),
    ("up", "top.v", {"v0": 15}, "", 0),
    ("up", "top.a", {"v0": 15}, "", -9.8),
    ("down", "t", {"height": 44.1}, "from-rest", 3),
    ("down", "g", {"height": 8, "t": 2}, "from-rest", 4),
    ("down", "height", {"avg": 15, "g": 10}, "from-rest", 45),
    ("down", "v0", {"avg": 14, "t": 2, "g": 10}, "", 4),
    ("down", "last.dx", {"height": 80, "g": 10}, "from-rest", 35),
    ("up", "top.rise", {"v0": 19.6}, "", 19.6),
    ("up", "t", {"v0": 15, "height": 20, "g": 10}, "", 4),
    ("up", "v", {"v0": 15, "height": 20, "g": 10}, "", -25),
    ("up", "t", {"v0": 15, "height": 20, "g": 10}, "level", 3),
    ("up", "at.t", {"v0": 20, "at.dx": 15, "g": 10}, "way-down", 3),
    ("up", "path", {"v0": 20, "height": 5, "g": 10}, "", 45),
    ("horizontal", "range", {"launch": 12, "height": 45, "g": 10}, "", 36),
    ("horizontal", "impact", {"launch": 40, "height": 45, "g": 10}, "", 50),
    ("angled", "top.rise", {"launch": 20, "angle": 30, "g": 10}, "", 5),
    ("angled", "angle", {"launch": 20, "range": 20, "g": 10}, "level", 15),
    ("angled", "launch", {"angle": 45, "range": 20, "height": 20, "g": 10}, "", 10),
    ("phases steady changing", "dx", {"1.avg": 20, "1.t": 0.5, "2.a": -5}, "to-rest", 50),
    ("phases steady changing", "1.avg", {"dx": 50, "1.t": 0.5, "2.a": -5}, "to-rest", 20),
    ("phases steady back", "avg", {"1.avg": 30, "2.avg": 60}, "same-distance", 40),
    ("phases steady back", "net-avg", {"1.dx": 90, "2.dx": 30, "t": 20}, "", 3),
    ("phases steady back", "1.dx", {"1.avg": 340, "t": 3}, "echo", 510),
    ("phases steady across", "net", {"1.dx": 3, "2.dx": 4}, "", 5),
    (
        "phases falling steady",
        "1.dx",
        {"t": 4.25, "2.avg": 320, "g": 10},
        "from-rest same-distance",
        80,
    ),
    (
        "phases changing steady changing",
        "dx",
        {"1.a": 2, "1.t": 5, "2.t": 10, "3.a": -5},
        "from-rest to-rest",
        135,
    ),
    ("chase", "t", {"A.v0": 12, "B.a": 3}, "meet B-from-rest", 8),
    ("chase", "t", {"A.v0": 4, "B.v0": 10, "delay": 30}, "meet", 20),
    ("toward", "A.dx", {"A.v0": 4, "B.v0": 6, "gap0": 200}, "meet", 80),
    ("apart", "A.v0", {"faster": 2, "gap": 100, "t": 10}, "", 4),
]


@pytest.mark.parametrize(("setup", "asked", "values", "conditions", "answer"), KNOWN)
def test_known_answers(setup, asked, values, conditions, answer):
    assert solution(setup, asked, values, conditions).answer == pytest.approx(answer, rel=1e-5)


def test_of_two_physical_roots_the_first_is_taken_and_the_second_kept():
    found = solution("up", "at.t", {"v0": 20, "at.dx": 15, "g": 10})
    assert (found.answer, found.other_answer) == pytest.approx((1, 3))


@pytest.mark.parametrize(
    ("setup", "asked", "values", "conditions", "error", "words"),
    [
        ("up", "at.t", {"v0": 10, "at.dx": 20}, "", ImpossibleError, "never gets that far"),
        ("line", "t", {"v0": 20, "v": 5, "a": 3}, "", ImpossibleError, "−5 s"),
        ("line", "dx", {"v0": 20, "a": -5, "t": 6}, "", ImpossibleError, "stops and then moves"),
        ("line", "t", {"v0": 3, "v": 5, "a": 0}, "", ImpossibleError, "No time fits"),
        ("line", "v", {"v0": 3, "a": 1, "t": -2}, "", ImpossibleError, "time cannot be −2 s"),
        ("line", "v", {"v0": (3, "km"), "a": 1, "t": 2}, "", ImpossibleError, "such as m/s"),
        ("down", "at.v", {"height": 5, "at.t": 4}, "from-rest", ImpossibleError, "cannot happen"),
        (
            "chase",
            "t",
            {"A.v0": 9, "B.v0": 4, "gap0": 50},
            "meet",
            ImpossibleError,
            "cannot happen",
        ),
        ("line", "dx", {"v0": 0, "v": 9, "a": 2, "t": 3}, "", ContradictionError, "contradict"),
        (
            "line",
            "dx",
            {"v0": 5, "a": 2, "t": 3},
            "from-rest",
            ContradictionError,
            "both 5 m/s and 0",
        ),
        ("line", "dx", {"a": 2, "t": 3}, "", UnderdeterminedError, "starting velocity"),
        ("line", "dx", {"a": 2}, "flying", StepladderError, "no 'flying'"),
    ],
)
def test_a_problem_without_an_answer_is_explained(setup, asked, values, conditions, error, words):
    with pytest.raises(error, match=words):
        solution(setup, asked, values, conditions)


def test_a_spare_value_may_be_rounded():
    assert solution("line", "dx", {"v0": 0, "v": 26.8, "a": 6.9, "t": 3.9}).answer == pytest.approx(
        52.3, rel=0.01
    )


def integrate(x, v, a, t):
    return solve_ivp(lambda _, state: [state[1], a], (0, t), [x, v], rtol=1e-11, atol=1e-11).y[
        :, -1
    ]


def tenths(low, high):
    return st.integers(int(10 * low), int(10 * high)).map(lambda n: n / 10)


@given(tenths(-40, 40), tenths(-10, 10), tenths(0.1, 20))
def test_any_three_values_give_the_integrated_motion(v0, a, t):
    dx, v = integrate(0, v0, a, t)
    assume(min(abs(a), abs(v), abs(v0), abs(dx), abs(v + v0)) > 0.05)
    true = {"v0": v0, "v": v, "a": a, "t": t, "dx": dx}
    for known in combinations(true, 3):
        for asked in set(true) - set(known):
            found = solution("line", asked, {name: true[name] for name in known}, "reverses")
            roots = [found.answer, found.other_answer]
            assert pytest.approx(true[asked], rel=1e-5) in roots
            values = found.values
            reached = integrate(0, values["v0"], values["a"], values["t"])
            assert reached == pytest.approx([values["dx"], values["v"]], rel=1e-5)


@given(tenths(2, 60), st.integers(-40, 85), tenths(0.5, 80))
def test_a_projectile_lands_where_integration_puts_it(launch, angle, height):
    values = solution(
        "angled", "impact", {"launch": launch, "angle": angle, "height": height}
    ).values
    x, vx = integrate(0, launch * cos(radians(angle)), 0, values["t"])
    y, vy = integrate(height, launch * sin(radians(angle)), -9.8, values["t"])
    assert (x, y, hypot(vx, vy)) == pytest.approx((values["range"], 0, values["impact"]), abs=1e-5)
    again = solution("angled", "launch", {"range": x, "angle": angle, "height": height})
    assert again.answer == pytest.approx(launch, rel=1e-5)


@given(tenths(1, 30), tenths(0.5, 6), tenths(0.1, 8))
def test_a_chaser_is_level_at_the_time_found(speed, acceleration, delay):
    values = {"A.v0": speed, "B.a": acceleration, "delay": delay}
    t = solution("chase", "t", values, "meet B-from-rest").answer
    assert integrate(0, 0, acceleration, t)[0] == pytest.approx(
        integrate(0, speed, 0, t + delay)[0]
    )


@pytest.mark.parametrize(
    ("setup", "asked", "given", "conditions", "answer"),
    [
        ("phases changing steady", "1.t", {"1.v": 10, "dx": 100, "t": 12}, "from-rest", 4),
        ("phases changing steady", "1.a", {"1.dx": 20, "dx": 100, "t": 12}, "from-rest", 2.5),
        ("phases steady steady", "2.t", {"1.t": 2, "1.avg": 20, "2.avg": 35, "avg": 29}, "", 3),
        ("up", "g", {"top.rise": 8, "t": 4}, "level unknown-g", 4),
    ],
)
def test_pairs_of_equations(setup, asked, given, conditions, answer):
    assert solution(setup, asked, given, conditions).answer == pytest.approx(answer)
