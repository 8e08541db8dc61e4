"""Values that a text gives in terms of another, in a hint, or not at all."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from core.generation.variations import variations
from core.physics.motion import Fact, Motion, Query
from core.physics.solver import solve
from core.physics.units import Measure
from core.reading.parts import split_parts
from core.reading.quantities import find_quantities
from core.reading.reader import read_problems


def values_in(text):
    return [quantity.measure.si for quantity in find_quantities(text)]


@pytest.mark.parametrize(
    ("text", "values"),
    [
        ("From 12 m/s it slows to half that speed.", [12, 6]),
        ("From 72 km/h it brakes to three quarters of its initial velocity.", [20, 15]),
        ("At 10 m/s it loses 20% of its speed.", [10, 2]),
        ("At 10 m/s it goes to 1.5 times the original speed.", [10, 15]),
        ("Doing 4 m/s, she doubles her speed.", [4, 8]),
        ("It does 9 m/s until its speed has been halved.", [9, 4.5]),
        ("A bus has 2 m/s², and a cab twice that acceleration.", [2, 4]),
        ("It rises at g/4.", [2.45]),
        ("Gravity there is 50% of Earth's.", [4.9]),
        ("There the acceleration is one-fifth that on Earth.", [1.96]),
        ("It has a deceleration of 4g. Take g = 10 m/s².", [40, 10]),
        ("It flies at Mach 2, and sound at 330 m/s.", [660, 330]),
        ("It moves at one tenth of the speed of light.", [29_979_245.8]),
        ("It moves at 10% of the velocity of light.", [29_979_245.8]),
        ("It flies at twice the velocity of sound, which is 330 m/s.", [660, 330]),
        ("It does 0-72 km/h.", [0, 20]),
        ("It goes from 4 m/s at t = 0 to 7 m/s.", [4, 7]),
        ("The course is 1 mi 100 yd long.", [1700.784]),
        ("It passes kilometre post 12.", [12_000]),
    ],
)
def test_a_value_is_worked_out(text, values):
    assert values_in(text) == pytest.approx(values)


@pytest.mark.parametrize(
    ("text", "values"),
    [
        ("It slows to half that speed.", []),
        ("From 3 m/s it gets to 12 m/s and slows to half that speed.", [3, 12]),
        ("Thrown at 5 m/s, it rebounds with half its speed.", [5]),
        ("At 2 m/s it goes to two and a half times that speed.", [2]),
        ("At 2 m/s it goes to twenty five times that speed.", [2]),
        ("Its mass is one-fifth that of Earth.", []),
        ("Gravity is 40% as strong.", []),
        ("It flies at Mach 2.", []),
        ("The dose is 3 g/5 ml.", []),
    ],
)
def test_a_doubtful_multiple_gives_no_value(text, values):
    assert values_in(text) == pytest.approx(values)


@given(st.integers(1, 500), st.integers(1, 9), st.integers(2, 20))
def test_any_fraction_of_any_speed(speed, over, under):
    text = f"From {speed} m/s it changes to {over}/{under} of that speed."
    assert values_in(text) == pytest.approx([speed, speed * over / under])


def test_a_change_in_every_second_is_an_acceleration():
    text = "It rolls at 8 m/s. Every second it slows down by 0.9 m/s."
    assert [quantity.measure.unit for quantity in find_quantities(text)] == ["m/s", "m/s²"]


def test_new_versions_keep_a_multiple_and_follow_it():
    text = "A tram doing 12 m/s slows uniformly to half that speed in 4 s. How far does it go?"
    ((reading,),) = read_problems([text])
    assert reading.solution.answer == pytest.approx(36)

    version, solution = next(variations(text, reading.solution, seed=1))
    speed, _, time = values_in(version)
    assert "to half that speed in" in version
    assert solution.answer == pytest.approx(0.75 * speed * time)


def test_a_corrected_multiple_has_no_new_versions():
    text = "From 12 m/s it slows to half that speed in 4 s."
    start, half, time = (((q.start, q.end), q.measure) for q in find_quantities(text))
    facts = (
        Fact("v0", start[1], start[0]),
        Fact("v", Measure(5, "m/s"), half[0]),
        Fact("t", time[1], time[0]),
    )
    assert list(variations(text, solve(Motion("line", facts), Query("dx")), seed=1)) == []


@pytest.mark.parametrize(
    ("text", "answer"),
    [
        ("A nut is dropped. How far does it fall in 3 s? Hint: take g = 10 m/s².", 45),
        ("How far does a shout carry in 2 s? (Hint: sound travels at 340 m/s.)", 680),
        ("A radio signal takes 20 s to get from a probe to us. How far away is the probe?", 6e9),
    ],
)
def test_a_value_from_outside_the_text_is_used(text, answer):
    ((reading,),) = read_problems([text])
    assert reading.solution.answer == pytest.approx(answer)


@pytest.mark.parametrize(
    "text",
    [
        "A light aircraft flies for 2 h. How far does it go?",
        "A van leaves a traffic light to drive 300 m. How long does it take?",
        "How long does light take to cross 3 cm of glass?",
        "A probe moves at some fraction of the speed of light. How far does it go in 2 s?",
        "A radio signal crosses 9 km at 2 × 10^8 m/s. How long does it take?",
    ],
)
def test_the_speed_of_light_is_supplied_only_for_light_in_the_open(text):
    assert [part.wordings for part in split_parts(text)] == [(text,)]
