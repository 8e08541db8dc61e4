from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st
from motions import problem

from core.bank.answers import with_answer
from core.marking.keys import Key, key_of
from core.marking.verdicts import Rules, Verdict, mark
from core.physics.course import Course
from core.physics.mistakes import Mistake
from core.problem import Origin, Problem

SPEED = key_of(problem("line", "avg", {"dx": 50, "t": 4}, "steady"))
BRAKING = key_of(problem("line", "a", {"v0": 19.6, "t": 2}, "to-rest"))
FALL = key_of(problem("down", "height", {"t": 3}, "from-rest"))


def typed(answer):
    return key_of(with_answer(Problem("1", "?"), answer, Origin.CONFIRMED))


@pytest.mark.parametrize(
    ("key", "responses"),
    [
        (
            SPEED,
            [
                "45 km/h",
                "12.5 m s^-1",
                "12,5",
                "v = 12.5 m/s.",
                "25/2 m/s",
                "about 13 metres per second",
                "1250 cm/s",
                "12½ ms⁻¹",
                "12.5 m/s (3 s.f.)",
                "45 km/h (12.5 m/s)",
            ],
        ),
        (
            typed("1200 m"),
            ["1.2 x 10^3", "1.2×10³ m", "1.2 e3", "1,200 m", "1 200", "1.2 km", "1.2*10**3"],
        ),
        (
            BRAKING,
            [
                "−9.8",
                "- 9.8 m/s2",
                "minus 9.8 m/s/s",
                "9.8 m/s² backwards",
                "9.8 m/s² deceleration",
            ],
        ),
        (FALL, ["44.1 m", "44.145 m", "45 m", "44"]),
        (typed("150 s"), ["2 min 30 s", "2.5 minutes"]),
        (typed("12 N"), ["12", "0.012 kN", "12 newtons"]),
        (typed("$4.50"), ["4.5", "$4.50"]),
        (typed("The red car"), ["the red car."]),
        (typed("150 s [2 marks]"), ["2 min 30", "b) 150 s", "150 s to 3 s.f.", "150 s 2sf"]),
        (typed("-3 m/s²"), ["3 m/s² deceleration"]),
        (typed("0 m"), ["0", "0.0 m"]),
    ],
)
def test_any_usual_way_to_write_the_answer_is_right(key, responses):
    assert [r for r in responses if mark(r, key).verdict is not Verdict.RIGHT] == []


@pytest.mark.parametrize(
    ("key", "responses"),
    [
        (SPEED, ["12.5 km/h", "12.5 m", "12.5 kg", "10", "14 m/s", "-12.5 m/s"]),
        (BRAKING, ["9.8 m/s²", "9.8 m/s² forwards"]),
        (typed("100"), ["99", "101"]),
        (typed("12 N"), ["12 J", "12 (m)"]),
        (typed("5 m/s north"), ["5 m/s south"]),
        (typed("3:45 pm"), ["2:45 pm", "45"]),
        (typed("The red car"), ["the blue car"]),
    ],
)
def test_wrong_answers_are_wrong(key, responses):
    assert [r for r in responses if mark(r, key).verdict is not Verdict.WRONG] == []


@pytest.mark.parametrize("response", ["", "fast", "12 or 13", "9^9^9^9", "1e999", "1" * 5000])
def test_what_is_not_one_number_is_unreadable(response):
    assert mark(response, SPEED).verdict is Verdict.UNREADABLE


def test_16000_is_sixteen_only_with_decimal_commas():
    assert mark("16,000", typed("16")).verdict is Verdict.WRONG
    assert mark("16,000", typed("16"), Rules(decimal_comma=True)).verdict is Verdict.RIGHT


@pytest.mark.parametrize(
    ("number", "edges", "outside"),
    [(12.5, ["12.4", "12.6"], "12.61"), (-12.5, ["-12.4", "-12.6"], "-12.39")],
)
def test_the_edges_of_a_tolerance_pass(number, edges, outside):
    key = Key(str(number), number, "", 0.1)
    assert [mark(text, key).verdict for text in [*edges, outside]] == ["right", "right", "wrong"]


@pytest.mark.parametrize(
    ("answer", "response", "figures", "has_remark"),
    [
        (12, "12.0", 3, False),
        (12, "12.0", 2, True),
        (100, "100", 1, False),
        (100, "100", 3, False),
        (100, "100", 4, True),
        (0, "0", 3, False),
    ],
)
def test_significant_figures_are_a_remark_unless_asked_for(answer, response, figures, has_remark):
    key = Key(str(answer), answer, figures=(figures, figures))
    lenient, strict = mark(response, key), mark(response, key, Rules(needs_figures=True))
    assert lenient.verdict is Verdict.RIGHT
    assert ("significant" in lenient.feedback) == has_remark == (strict.verdict is Verdict.WRONG)


def test_a_key_of_two_fifty_keeps_its_zero():
    given = {"dx": (10.0, "m", 3), "t": (4.0, "s", 3)}
    assert key_of(problem("line", "avg", given, "steady")).text.startswith("2.50 m/s")
    assert key_of(
        problem("line", "avg", given, "steady"), Course(decimal_comma=True)
    ).text.startswith("2,50")


def test_another_g_is_accepted_even_where_it_moves_the_answer_far():
    key = key_of(problem("up", "at.dx", {"v0": 20, "at.t": 3, "g": 9.8}))
    result = mark("15.0 m", key)
    assert (result.verdict, "g = 10" in result.feedback) == (Verdict.RIGHT, True)


def test_every_mistake_that_fits_is_named_and_none_is_invented():
    key = key_of(problem("line", "dx", {"v0": 4, "a": 3, "t": 6}))
    result = mark("132 m", key)
    assert result.mistakes == (Mistake.LOST_HALF, Mistake.STEADY_ASSUMED)
    assert "may have" in result.feedback
    assert (mark("61 m", key).mistakes, mark("61 m", key).feedback) == (
        (),
        "The answer is 78 m (forwards).",
    )


def test_arithmetic_is_exact_and_its_mistakes_are_named():
    sums = Problem("1", "?", 100, equation="x=(30-5)*4")
    assert mark("100 apples", key_of(sums)).verdict is Verdict.RIGHT
    assert mark("101", key_of(sums)).verdict is Verdict.WRONG
    assert mark("25", key_of(sums)).mistakes == (Mistake.STOPPED_EARLY,)
    assert mark("140", key_of(sums)).mistakes == (Mistake.WRONG_OPERATION,)
    assert mark("100", key_of(replace(sums, answer=None))).verdict is Verdict.UNSOLVED


PIECES = [
    "1",
    "0",
    "9",
    ".",
    ",",
    " ",
    "e",
    "^",
    "-",
    "/",
    "×10",
    "m",
    "s",
    "km/h",
    "°",
    "√",
    "(",
    "=",
    "N",
    "²",
    "min",
    "degC",
    "and",
]


@given(st.lists(st.sampled_from(PIECES), max_size=10).map("".join) | st.text(max_size=20))
def test_any_response_gets_a_verdict(response):
    for key in (SPEED, BRAKING, typed("12 N"), typed(response)):
        assert mark(response, key).feedback
