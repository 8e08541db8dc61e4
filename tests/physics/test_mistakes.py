import pytest
from motions import solution

from core.physics.mistakes import Mistake, slips_of

CART = {"v0": 4, "a": 3, "t": 6}


@pytest.mark.parametrize(
    ("setup", "asked", "given", "conditions", "mistake", "value"),
    [
        ("line", "dx", CART, "", Mistake.LOST_HALF, 132),
        ("line", "dx", CART, "", Mistake.TIME_NOT_SQUARED, 33),
        ("line", "dx", CART, "", Mistake.START_IGNORED, 54),
        ("line", "dx", CART, "", Mistake.STEADY_ASSUMED, 132),
        ("line", "dx", CART, "", Mistake.STEADY_ASSUMED, 24),
        ("line", "v", {"v0": 4, "dx": 78, "t": 6}, "", Mistake.STEADY_ASSUMED, 13),
        ("line", "a", {"v0": 4, "v": 22, "t": 6}, "", Mistake.START_IGNORED, 22 / 6),
        ("line", "a", {"v0": 4, "v": 22, "t": 6}, "", Mistake.HEIGHT_FOR_SLOPE, 22),
        ("line", "v", {"v0": 4, "a": 3, "dx": 78}, "", Mistake.NO_ROOT, 484),
        ("line", "a", {"v0": 22, "v": 4, "t": 6}, "", Mistake.SIGN_LOST, 3),
        ("up", "at.dx", {"v0": 20, "at.t": 3}, "", Mistake.SIGN_OF_G, 104.1),
        ("up", "g", {"v0": 20, "top.t": 2}, "unknown-g", Mistake.ZERO_AT_TOP, 0),
        ("line", "dx", {"avg": 5, "t": (2, "min")}, "steady", Mistake.UNCONVERTED, 10),
        ("line", "dx", {"avg": (72, "km/h"), "t": 5}, "steady", Mistake.UNCONVERTED, 360),
        (
            "phases steady back",
            "avg",
            {"1.avg": 30, "2.avg": 60},
            "same-distance",
            Mistake.MEAN_OF_SPEEDS,
            45,
        ),
        (
            "phases steady back",
            "net",
            {"1.dx": 30, "2.dx": 10},
            "",
            Mistake.DISTANCE_FOR_DISPLACEMENT,
            40,
        ),
        ("chase", "t", {"A.v0": 4, "B.v0": 6, "gap0": 100}, "meet", Mistake.CLOSING_SPEED, 10),
        ("angled", "vx", {"launch": 20, "angle": 30}, "", Mistake.SINE_FOR_COSINE, 10),
    ],
)
def test_a_mistake_gives_the_number_that_a_student_gets(
    setup, asked, given, conditions, mistake, value
):
    slips = slips_of(solution(setup, asked, given, conditions))
    assert pytest.approx(value) in [slip.value for slip in slips if slip.mistake is mistake]


def test_a_mistake_that_changes_nothing_is_not_offered():
    slips = slips_of(solution("line", "dx", {"a": 3, "t": 6}, "from-rest"))
    assert Mistake.START_IGNORED not in {slip.mistake for slip in slips}
