"""Which networks are asked about a text, and how their beliefs are pooled."""

import pytest

from core.physics.motion import Fact, Motion, Query
from core.physics.solver import solve
from core.physics.units import Measure
from core.reading.model import Panel
from core.reading.search import Candidate, Evidence, weight

FALL = Motion("down", (Fact("t", Measure(2, "s")),), frozenset({"from-rest"}))


def believing(belief):
    query = Query("height")
    return Evidence([[Candidate(belief, FALL, query, solve(FALL, query))]])


class Opinionated:
    def __init__(self, **opinions):
        self.opinions, self.asked = opinions, []

    def weigh(self, texts):
        self.asked += texts
        return [self.opinions[text] for text in texts]


def test_a_later_network_hears_only_what_is_unsettled():
    first = Opinionated(hard=believing(0.3), easy=believing(0.95), fair=believing(0.86))
    second = Opinionated(hard=believing(0.6), fair=believing(0.98))
    third = Opinionated(hard=believing(0.9))
    weighed = Panel([first, second, third], []).weigh(["hard", "easy", "fair"])

    assert (second.asked, third.asked) == (["hard", "fair"], ["hard"])
    assert [weight(item.answers[0]) for item in weighed] == pytest.approx([0.6, 0.95, 0.92])


@pytest.mark.parametrize(("reason", "asked"), [("forces", []), ("missing", ["text"])])
def test_a_suspected_missing_value_gets_another_opinion(reason, asked):
    second = Opinionated(text=believing(0.9))
    Panel([Opinionated(text=Evidence(out_of_scope={reason: 0.99})), second], []).weigh(["text"])
    assert second.asked == asked
