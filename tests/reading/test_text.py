"""Everything about reading that needs no network."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from core.physics.setups import blank_system
from core.reading.asking import query_for, world_of
from core.reading.parts import split_answer, split_parts
from core.reading.quantities import find_quantities
from core.reading.tidy import tidy


def found(text):
    return [(q.measure.si, q.measure.dimension) for q in find_quantities(tidy(text))]


SPELLINGS = {
    (3, "acceleration"): [
        *("3 m/s²", "3 m/s2", "3 m/s^2", "3 m s⁻²", "3 m·s^-2", "3 ms-2", "3 m/s/s", "3 m.s−2"),
        *(
            "3 metres per second squared",
            "3 meters per second per second",
            "3 m/s each second",
            "3 m/s of speed every second",
        ),
        *(
            r"$3\,\mathrm{m/s^{2}}$",
            r"\(3\ \text{m}\,\text{s}^{-2}\)",
            "3 m/s<sup>2</sup>",
            "3 N/kg",
        ),
        *(
            r"\SI{3}{\metre\per\second\squared}",
            "10.8 km/h/s",
            "3 m/s 2",
            "3 m/s&sup2;",
            "3 m/s**2",
            "300 cm. per sec. per sec.",
            "3 m/sec²",
        ),
        *(
            "3 m·s^-1 every second",
            "3 m/s of speed in every second",
            "3 m/s of her speed per second",
        ),
    ],
    (20, "velocity"): [
        *("20 m/s", "20m/s", "20 m·s^-1", "20 ms⁻¹", "72 km/h", "72 kph", "72 km h⁻¹", "72 km/hr"),
        *("72 kilometres an hour", "twenty metres per second", "72 km/h (20 m/s)", "20\u00a0m/s"),
        *("2.0×10^1 m/s", "2e1 m/s", "20 metres per\nsecond", "20 me-\ntres per second", "20-m/s"),
        *("20 m/s [45 mph]", "72 km/h = 20 m/s", "20 m/s—about 45 mph—", "20 m/s (that's 45 mph)"),
        *("20 ± 2 m/s", "(20.0 ± 0.5) m/s", "20. meters per second", "20.-m/s"),
    ],
    (26.8224, "velocity"): [
        "60 mph",
        "60 mi/h",
        "88 ft/s",
        "88 feet per second",
        "60 miles an hour",
    ],
    (-9.8, "acceleration"): ["−9.8 m/s²", "-9,8 m·s^-2", "–9.8 m/s²", "− 9.8 m/s²"],
    (39.2, "acceleration"): [
        *("4 g's", "an acceleration that must not exceed 4.0g in size", "a 4-g deceleration"),
        *("slowing the sled at a steady 4g along the rail", "pulling 4 g in", "4 times g"),
        "4.0 times the acceleration due to gravity",
    ],
    (2.4, "length"): ["2⅖ m", "2 ⅖ m", "2·4 m", "2 m 40 cm", "24*10**-1 m", "2.4e10 Å"],
    (402.3368, "length"): ["2 furlongs", "220 fathoms"],
    (1209600, "time"): ["a fortnight"],
    (0.25, "time"): ["twenty-five hundredths of a second", "25 hundredths of a second"],
    (149896229, "velocity"): ["0.50c", "50% of the speed of light"],
    (1.778, "length"): ["70 in high", "a 70-in drop", "5 ft 10 in, roughly", "70 inches"],
    (3e6, "length"): ["3 Mm"],
    (0.003, "length"): ["3 mm", "3 MM"],
    (5056, "time"): [
        "1 h, 24 min, and 16 s",
        "1 hr. 24 min. 16 sec.",
        "1:24:16",
        "84:16.0",
        "84:16 min",
    ],
    (0.01, "time"): ["1/100 s", "a hundredth of a second"],
    (1500, "length"): [
        *(
            "1500 m",
            "1,500 m",
            "1 500 m",
            "1.5 km",
            "1,5 km",
            "1.5 × 10³ m",
            "1.5 x 10^3 m",
            "1½ km",
        ),
        *(
            "1 1/2 km",
            "one thousand five hundred metres",
            "1500-m-high",
            "one and a half kilometres",
        ),
        *(
            r"$1.5 \times 10^{3}$ m",
            "1.5 × 103 m",
            "$1{,}500$~m",
            "1.5·10³ m",
            "1 km 500 m",
            r"$\frac{3}{2}$ km",
        ),
    ],
    (5400, "time"): [
        "1.5 h",
        "90 min",
        "1 h 30 min",
        "1 hour and 30 minutes",
        "an hour and a half",
        "1:30 h",
    ],
    (1800, "time"): [
        "half an hour",
        "one-half hour",
        "½ h",
        "1/2 hour",
        "30 minutes (half an hour)",
    ],
    (2700, "time"): ["three quarters of an hour", "forty-five minutes"],
    (0.0025, "time"): ["2.5 ms", "2.5×10⁻³ s", "2.5×10^−3 s", ".0025 seconds"],
    (35, "angle"): ["35°", "35º", "35 degrees", r"$35^\circ$"],
    (4, "ordinal"): ["4th second", "fourth second"],
}


@pytest.mark.parametrize(
    ("printed", "value", "dimension"),
    [(printed, *meaning) for meaning, spellings in SPELLINGS.items() for printed in spellings],
)
def test_quantities_as_books_print_them(printed, value, dimension):
    assert found(f"It is {printed} here.") == [(pytest.approx(value), dimension)]


@pytest.mark.parametrize(
    "text",
    [
        "a 70 kg diver",
        "in the 1960s",
        "20 °C",
        "a second ball",
        "12 m² of floor",
        "5 m/s³",
        "$5 and $3",
        "3 in a row",
        "2 Hz",
        "the car's 4 seats",
        "leaving at 7:15:30",
        "the 7:15 train",
        "by 7:15:30 p.m.",
        "(1 knot = 1.852 km/h)",
        "Recall that 1 mi = 1609 m.",
        "a 4 g bullet",
        "sailing at 1830 hours",
        "a 50c coin",
        "launching a dart that weighs in at 4 g from rest",
        "accelerating a pellet of 4 g along a tube",
    ],
)
def test_other_numbers_are_not_quantities(text):
    assert found(text) == []


def test_context_settles_units_and_commas():
    assert found("from 10 to 25 m/s") == [(10, "velocity"), (25, "velocity")]
    assert found("It waits 1 min. 20 s later it is gone.") == [(60, "time"), (20, "time")]
    assert found("It falls 10 m. A second ball follows.") == [(10, "length")]
    assert found("It is at 10 m a second later") == [(10, "length"), (1, "time")]
    assert found("10 m. per sec") == [(10, "velocity")]
    assert found("Take g = 10.") == [(10, "acceleration")]
    assert found("1,250 m at 2,5 m/s") == [(1.25, "length"), (2.5, "velocity")]
    assert found("after 2 s (40 s before the end)") == [(2, "time"), (40, "time")]


@given(st.integers(1, 10**7), st.integers(0, 3), st.sampled_from(["m", "s", "m/s", "m/s²"]))
def test_any_printed_number_reads_back(digits, places, unit):
    value = digits / 10**places
    for printed in (f"{value:.{places}f}", f"{value:,.{places}f}", f"{value:.8e}"):
        assert [si for si, _ in found(f"about {printed} {unit}.")] == [pytest.approx(value)]


PIECES = [
    "1",
    "0",
    "9e999",
    ",",
    ".",
    " ",
    "-",
    "/",
    "^",
    "×10",
    "²",
    "m",
    "s",
    "km",
    "h",
    "in",
    "(a) ",
    "(b) ",
    "half",
    " per ",
    "?",
    "$",
    "\\frac{",
    "°",
    "mph",
    "and",
]


@given(st.one_of(st.text(), st.lists(st.sampled_from(PIECES), max_size=14).map("".join)))
def test_no_text_breaks_the_parsers(text):
    for part in split_parts(tidy(text)):
        spans = [(q.start, q.end) for q in find_quantities(part.wordings[0]) if q.measure.dimension]
        edges = [edge for span in spans for edge in span]
        assert edges == sorted(edges)


@pytest.mark.parametrize(
    ("text", "questions"),
    [
        (
            "It goes 9 m. Find (a) the time and (b) the speed. Take g = 10.",
            [
                "It goes 9 m. Find the time. Take g = 10.",
                "It goes 9 m. Find the speed. Take g = 10.",
            ],
        ),
        (
            "(a) It goes 9 m. How fast? (b) How long?",
            ["It goes 9 m. How fast?", "It goes 9 m. How long?"],
        ),
        ("It goes 9 m. How fast? How long?", ["It goes 9 m. How fast?", "It goes 9 m. How long?"]),
        (
            "It goes 9 m. Find its speed and the time taken.",
            ["It goes 9 m. Find its speed.", "It goes 9 m. Find the time taken."],
        ),
        (
            "It goes 9 m. Its speed is (A) 3 m/s (B) 4 m/s (C) 5 m/s (D) none of these",
            ["It goes 9 m. Its speed is"],
        ),
        (
            "It goes 9 m. Finding a wall, it stops. Computers time it. How fast?",
            ["It goes 9 m. Finding a wall, it stops. Computers time it. How fast?"],
        ),
        (
            "Is a snail slow? One goes 9 m in 3 h. Find its speed.",
            ["Is a snail slow? One goes 9 m in 3 h. Find its speed."],
        ),
        ("What if it fell 9 m? How fast?", ["What if it fell 9 m? How fast?"]),
        (
            "It goes 9 m. How fast? It takes 3 s. What is its acceleration?",
            [
                "It goes 9 m. How fast? It takes 3 s.",
                "It goes 9 m. It takes 3 s. What is its acceleration?",
            ],
        ),
        (
            "It falls 9 m. How fast is it, and how fast on Mars?",
            ["It falls 9 m. How fast is it?", "It falls 9 m. How fast on Mars?"],
        ),
        ("7. It goes 9 m. How fast? a) 3 m/s b) 4 m/s", ["It goes 9 m. How fast?"]),
        ("It goes 9 m. How fast? (Hint: find the time first.)", ["It goes 9 m. How fast?"]),
        ("It leaves A. It goes 9 m to B. How fast?", ["It leaves A. It goes 9 m to B. How fast?"]),
        (
            "Find the speed if the time is 4 s and the distance is 9 m.",
            ["Find the speed if the time is 4 s and the distance is 9 m."],
        ),
    ],
)
def test_parts_options_and_hints(text, questions):
    assert [part.wordings[0] for part in split_parts(text)] == questions


def test_a_printed_answer_is_set_apart():
    assert split_answer("How far? (Ans: 12 m)") == ("How far?", "12 m")
    assert split_answer("How far? Give your answer. It takes 4 s.")[1] is None


@pytest.mark.parametrize(
    ("text", "variable", "magnitude", "unit"),
    [
        ("What is its velocity, if its speed was 3 m/s?", "v", False, None),
        ("How fast is it going, in km/h?", "v", True, "km/h"),
        ("Find the deceleration.", "a", True, None),
        ("How long must the runway be?", "dx", True, None),
        ("It does 60 mph. Find the acceleration in SI units.", "a", False, "m/s²"),
        ("Find its speed, and convert it to mm/min.", "v", True, "mm/min"),
        ("Calculate its speed. You should find that mass plays no part.", "v", True, None),
        ("Give the absolute value of its acceleration.", "a", True, None),
        ("It runs in 5 s. How many minutes does it take?", "t", False, "min"),
    ],
)
def test_how_the_answer_is_wanted(text, variable, magnitude, unit):
    query = query_for(text, blank_system("line").variables[variable])
    assert (query.magnitude, query.unit) == (magnitude, unit)


@pytest.mark.parametrize(
    ("text", "world"),
    [
        ("on the Moon", "the Moon"),
        ("a Martian cliff", "Mars"),
        ("off a roof", "Earth"),
        ("on Earth and on Mars", None),
    ],
)
def test_worlds(text, world):
    assert world_of(text) == world


@pytest.mark.parametrize(
    ("text", "accelerations"),
    [
        ("a deceleration of 5g.", [49]),
        ("a retardation of 5g.", [49]),
        ("It can withstand up to 2 g's for", [19.6]),
        ("It accelerates a 5 g bullet", []),
        ("a mass of 5 g.", []),
    ],
)
def test_a_multiple_of_g_is_an_acceleration_and_grams_are_not(text, accelerations):
    assert [quantity.measure.si for quantity in find_quantities(text)] == pytest.approx(
        accelerations
    )


@pytest.mark.parametrize(
    ("text", "world"),
    [
        ("It rises from the Moon.", "the Moon"),
        ("A gym on Mars, not on Earth.", None),
        ("It falls on planet Zorg.", None),
        ("It falls.", "Earth"),
    ],
)
def test_earths_gravity_is_not_assumed_on_another_world(text, world):
    assert world_of(text) == world
