"""Rules that hold a reading to the words of its text, whatever the networks made of them."""

import pytest

from core.physics.motion import Motion, Query
from core.physics.setups import blank_system
from core.physics.solver import solve
from core.reading.directions import directed
from core.reading.misreadings import doubt_about
from core.reading.quantities import find_quantities
from core.reading.reader import LEAST_CONFIDENCE, read_problems
from core.reading.roles import fact_for


def reading(text, setup, roles, conditions=""):
    variables = blank_system(setup).variables
    facts = tuple(
        fact_for(quantity, variables[role.lstrip("-")], role.startswith("-"))
        for quantity, role in zip(find_quantities(text), roles.split(), strict=True)
        if role != "_"
    )
    return Motion(setup, facts, frozenset(conditions.split()))


@pytest.mark.parametrize(
    ("text", "roles", "asked", "answer"),
    [
        ("From 9 m/s [E] to 3 m/s [W] in 4 s.", "v0 v t", "a", -3),
        ("From 9 m/s east to 3 m/s east in 4 s.", "v0 -v t", "a", -1.5),
        ("Going north at 9 m/s, then south at 3 m/s, 4 s later.", "v0 v t", "a", -3),
        ("At 9 m/s to the left, it has 2 m/s² to the right for 3 s.", "v0 a t", "v", 3),
        ("At 9 m/s upward, with a downward acceleration of 2 m/s² for 3 s.", "v0 a t", "v", 3),
        ("At 9 m/s east, it slows at 2 m/s² east for 3 s.", "v0 -a t", "v", 3),
        ("At 9 m/s east, it has -2 m/s² east for 3 s.", "v0 a t", "v", 3),
        ("Doing 9 m/s east, it reaches 13 m/s west of the town in 4 s.", "v0 v t", "a", 1),
    ],
)
def test_signs_follow_the_stated_directions(text, roles, asked, answer):
    motion = directed(text, reading(text, "line", roles))
    assert solve(motion, Query(asked)).answer == pytest.approx(answer)


@pytest.mark.parametrize(
    ("caught", "time"), [("on its way up", 1), ("not on its way up but as it falls", 3)]
)
def test_a_catch_on_the_way_up_is_the_first_pass(caught, time):
    text = f"Thrown at 20 m/s where g is 10 m/s², it is caught 15 m up, {caught}."
    motion = directed(text, reading(text, "up", "v0 g at.dx", "way-down"))
    assert solve(motion, Query("at.t")).answer == pytest.approx(time)


@pytest.mark.parametrize("read_as", ["steady", "back", "across"])
@pytest.mark.parametrize(("second_leg", "net"), [("north", 70), ("south", 10), ("west", 50)])
def test_turns_follow_the_stated_directions(read_as, second_leg, net):
    text = f"A hen runs 40 m north and then 30 m due {second_leg}."
    motion = directed(text, reading(text, f"phases steady {read_as}", "1.dx 2.dx"))
    assert solve(motion, Query("net")).answer == pytest.approx(net)


@pytest.mark.parametrize("leg", ["north-east", "north of east", "south west"])
def test_a_slanting_leg_is_not_taken_for_a_compass_point(leg):
    text = f"A hen runs 40 m north and then 30 m {leg}."
    motion = reading(text, "phases steady across", "1.dx 2.dx")
    assert directed(text, motion) == motion


def test_a_value_between_two_directions_is_left_to_the_networks():
    text = "A hen runs east for 40 m, north for 30 m."
    motion = reading(text, "phases steady across", "1.dx 2.dx")
    assert directed(text, motion) == motion


# A wording that the reading gets wrong, one that it gets right, the reading, and the advice.
PAIRS = [
    ("She runs {} in 90 s.", "3 laps of a 200 m track", "3 laps, 600 m,", "line", "dx t", "avg", "total"),
    ("It rises {} in 9 s.", "six floors, each 3 m,", "six floors, or 18 m,", "line", "dx t", "avg", "total"),
    ("A lap of 200 m takes 40 s. Find the average {}.", "velocity", "speed", "line", "dx t", "avg", "one line"),
    ("From 4 m/s north to 3 m/s {} in 2 s.", "east", "north", "line", "v0 v t", "a", "one line"),
    ("Thrown at 9 m/s, how fast is it 0.2 s {}?", "before the top", "after launch", "up", "v0 at.t", "at.v", "from the start"),
    ("Thrown at 9 m/s, how fast is it 0.2 s after {}?", "reaching the top", "launch", "up", "v0 at.t", "at.v", "from the start"),
    ("She drops 300 m and {} 3 s before she lands. How fast is she then?", "waves", "counts off", "down", "height at.t", "at.v", "from the start"),
    ("A van leaves at 9 a.m. at 40 km/h, and a cab at 60 km/h {}.", "at 10 a.m", "an hour later", "chase", "A.v0 B.v0 delay", "t", "Times of day"),
    ("It is thrown up at 9 m/s from a height of 2 m. Find the greatest height{}.", "", " above the hand", "up", "v0 _", "top.rise", "which height"),
    ("A jet flies{}. How far does it go in 4 s?", " at Mach 2, where sound does 250 m/s", " at 250 m/s", "line", "avg t", "dx", "product"),
    ("It falls from rest. How far does it go {} 2 s and 5 s?", "between", "in each of", "down", "at.t t", "at.dx", "that moment on"),
    ("It gains 2 m/s². How far does it go {} the fifth second?", "between the third and", "in", "line", "a nth", "nth.dx", "that moment on"),
    ("Its acceleration is a(t) = {}5 m/s². How fast is it after 3 s?", "0.8t + ", "", "line", "a t", "v", "formula"),
    ("A bolt drops 2 m where gravity is {}. How long does it take?", "40% as strong", "as usual", "down", "height", "t", "Earth's"),
    ("From 8 m/s it bounces {} in 2 s. Find its acceleration.", "to half its initial speed", "to rest", "line", "v0 t", "a", "in terms of"),
    ("A plough goes {} (a rod is 5 m) in 50 s.", "9 rods", "one rod", "line", "dx t", "avg", "product"),
    ("A flea jumps 0.2 m. What speed would it need{}", " for 0.3 m?", "? Its legs are 1 mm.", "up", "top.rise _", "v0", "supposed"),
    ("It is at 3 m at t1 = {} and at 9 m at t2 = 7 s.", "0.5 s", "0.0 s", "line", "x0 _ x t", "avg", "clock readings"),
    ("It drops 30 m. How long does the {} 5 m take?", "last", "first", "down", "height at.dx", "at.t", "that moment on"),
    ("A race is 8 km, of which 2 km is uphill. At 4 m/s, how long does {} take?", "the rest", "it", "line", "dx _ avg", "t", "that moment on"),
    ("At 20 m/s it brakes at 5 m/s² for a cow 60 m ahead. How far {} does it stop?", "from the cow", "from the start", "line", "v0 -a _", "dx", "gap"),
    ("He walks {} 6 km path in 1 h.", "two thirds of a", "a", "line", "dx t", "avg", "in terms of"),
    ("She drives at 20 km/h {} for 3 s.", "over the limit", "over the bridge", "line", "avg t", "dx", "in terms of"),
    ("A mule walks at 4 km/h for 6 h {} 3 days.", "each day for", "after resting", "line", "avg t _", "dx", "total"),
    ("A kart took 9 s and hit 20 m/s. From rest it covers 70 m {}; find a.", "in that time", "by then", "line", "_ v dx", "a", "not used"),
    ("Given {} = 7 m/s, a = 2 m/s² and t = 3 s, find the distance.", "v_0", "v_f", "line", "v a t", "dx", "swapped"),
    ("A lift rises at 2 m/s. A nut drops 3 m to the floor of the {}.", "lift", "lift shaft", "up", "v0 height", "t", "two bodies"),
    ("A 90 km trip takes 2 h, including a 20 min break. Find the mean speed {}.", "while moving", "overall", "line", "dx t _", "avg", "spent moving"),
]  # fmt: skip


@pytest.mark.parametrize("pair", PAIRS, ids=lambda pair: pair[1])
def test_a_reading_is_doubted_only_where_the_wording_tells_against_it(pair):
    template, misread, fitting, setup, roles, asked, advice = pair

    def doubt(words):
        text = template.format(words)
        return doubt_about(text, reading(text, setup, roles), Query(asked))

    assert advice in doubt(misread)
    assert doubt(fitting) == ""


def test_a_multiple_of_a_speed_is_trusted_only_if_that_speed_cannot_have_changed():
    text = "At 10 m/s it gains 2 m/s² for 5 s, and then slows to half that speed in 4 s."
    phases = reading(text, "phases changing changing", "1.v0 1.a 1.t 2.v 2.t")
    assert "which one is meant" in doubt_about(text, phases, Query("dx"))
    text = "At 10 m/s it slows to half that speed in 4 s."
    assert doubt_about(text, reading(text, "line", "v0 v t"), Query("dx")) == ""
    assert "in terms of" in doubt_about(text, reading(text, "line", "v0 _ t"), Query("dx"))


def test_the_reader_applies_both_kinds_of_rule():
    (turned,), (lapped,) = read_problems(
        [
            "A rower goes 900 m north, turns round and goes 200 m south. Find her displacement.",
            "A skater completes 6 laps of a 250 m track in 150 s. What is his average speed?",
        ]
    )
    assert turned.solution.answer == pytest.approx(700)
    assert lapped.solution is None
    assert "Enter the total" in lapped.reason
    assert lapped.motion.facts


def test_a_length_per_lap_is_trusted_only_with_the_time_of_a_lap():
    text = "A kart covers 600 m per lap and runs for 200 s."
    assert "Enter the total" in doubt_about(text, reading(text, "line", "dx t"), Query("avg"))
    text = "A kart covers 600 m per lap, and each lap takes 40 s."
    assert doubt_about(text, reading(text, "line", "dx t"), Query("avg")) == ""


def test_a_doubt_overrules_a_confident_reading():
    text = "A skater covers 250 m per lap and skates for 150 s. What is his average speed?"
    ((read,),) = read_problems([text])
    assert read.confidence > LEAST_CONFIDENCE
    assert read.solution is None
    assert "Enter the total" in read.reason


def test_a_position_at_a_stated_time_is_not_taken_for_the_start():
    text = "A crab is at x1 = 3 m when t1 = 4 s and at x2 = 9 m when t2 = 7 s. Find its velocity."
    ((read,),) = read_problems([text])
    assert read.solution is None or read.solution.answer == pytest.approx(2)
