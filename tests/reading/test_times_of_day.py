"""Two times of day give the time between them, and only where that is beyond doubt."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from core.generation.variations import variations
from core.reading.quantities import find_quantities
from core.reading.reader import read_problems


def minutes_in(text):
    return [q.measure.si / 60 for q in find_quantities(text) if q.measure.dimension == "time"]


@pytest.mark.parametrize(
    ("start", "end", "minutes"),
    [
        ("7:50 a.m.", "9:05 a.m.", 75),
        ("11 AM", "1 PM", 120),
        ("10.20 am", "noon", 100),
        ("12 noon", "12:40 p.m.", 40),
        ("9:30 p.m.", "midnight", 150),
        ("11:10 pm", "12:20 am", 70),
        ("6 a.m.", "8 p.m.", 840),
        ("08h45", "13h00", 255),
        ("0745 hours", "1015 hours", 150),
        ("09:15", "14:05", 290),
        ("11:30", "1:15 p.m.", 105),
        ("10 o'clock", "2 o'clock", 240),
    ],
)
def test_the_time_between_is_a_quantity(start, end, minutes):
    assert minutes_in(f"A barge moves from {start} until {end} and ties up.") == [minutes]


@given(st.integers(0, 1439), st.integers(1, 720))
def test_any_wait_of_up_to_half_a_day_is_recovered(start, wait):
    def printed(minutes):
        hour, minute = divmod(minutes % 1440, 60)
        return f"{hour % 12 or 12}:{minute:02} {'ap'[hour // 12]}.m."

    text = f"from {printed(start)} to {printed(start + wait)}"
    assert minutes_in(text) == [pytest.approx(wait)]


@pytest.mark.parametrize(
    "text",
    [
        "It docks at 3 p.m., having sailed at 10 a.m.",
        "It docks at 11:30 a.m., having sailed at 9:00.",
        "It sails at 9 a.m., anchors at noon and docks at 2 p.m.",
        "It sails at 9 a.m. and docks at 11 a.m. the next day.",
        "It sails at 9 a.m. on Monday and docks at 11 a.m. on Thursday.",
        "It takes off at 9 a.m. and lands at 11 a.m. local time.",
        "It takes off at 9 a.m. and lands at 11 a.m. Denver time.",
        "The splits are 1:10 and 1:45.",
        "At noon the fare rises to 2.50.",
    ],
)
def test_doubtful_times_give_nothing(text):
    assert minutes_in(text) == []


def test_a_stated_duration_is_the_only_time():
    assert minutes_in("It sails at 9 a.m., waits 20 min and docks at 11 a.m.") == [20]


def test_a_timetable_problem_is_solved_and_its_new_versions_keep_the_times():
    text = "A coach leaves at 9:20 a.m. and arrives at 11:50 a.m., 200 km away. Find its speed."
    ((reading,),) = read_problems([text])
    assert reading.solution.answer == pytest.approx(80 / 3.6)

    version, solution = next(variations(text, reading.solution, seed=1))
    assert "leaves at 9:20 a.m. and arrives at 11:50 a.m.," in version
    assert solution.answer == pytest.approx(find_quantities(version)[1].measure.si / 9000)
