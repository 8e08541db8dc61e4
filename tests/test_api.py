import pytest

import core
from core.errors import StepladderError


def test_the_four_calls(filled_home):
    (problem,) = core.generate(1, topic="arithmetic", seed=3)
    assert core.generate(2, topic="arithmetic", seed=3)[0] == problem
    (reading,) = core.solve("A plum is dropped from a 44.1 m tower. How long does it take to land?")
    assert reading.solution.answer == pytest.approx(3)
    assert core.embed([problem.text, "Another."]).shape == (2, 128)
    assert [neighbour.problem.structure for neighbour in core.similar(problem.text, 2)] == [
        problem.structure
    ] * 2


def test_a_wrong_choice_names_the_right_ones():
    with pytest.raises(StepladderError, match="single, multi, projectile, arithmetic"):
        core.generate(topic="optics")
