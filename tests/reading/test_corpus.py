from core.reading.corpus import split_corpus
from core.reading.masking import mask
from core.reading.quantities import find_quantities
from core.reading.search import _readings


def test_held_out_stories_are_never_trained_on():
    training, held_out = ({question.story for question in side} for side in split_corpus())
    assert len(training) > 1000
    assert held_out
    assert not training & held_out


def test_the_network_cannot_see_numbers_or_their_spelling():
    texts = ("In 1999 it fell 12 m at 3 m/s.", "In 2020 it fell 7.5 feet at forty km/h.")
    first, second = (mask(text, find_quantities(text)) for text in texts)
    assert first == second


def test_readings_come_likeliest_first_and_once_each():
    decisions = [[(0.7, "a"), (0.3, "b")], [(0.6, "x"), (0.3, "y"), (0.1, "z")]]
    order = ["".join(choices) for _, _, choices in _readings(1.0, "line", decisions)]
    assert order == ["ax", "ay", "bx", "by", "az", "bz"]
