"""How likely the best answer is to be right, calibrated on stories that training never saw."""

import math
from collections.abc import Sequence

from core.reading.search import Evidence, weight

_FLOOR = 2e-3


def features(evidence: Evidence) -> list[float]:
    best, *rivals = evidence.answers
    shares = (
        weight(best),
        sum(map(weight, rivals)),
        sum(evidence.out_of_scope.values()),
    )
    return [1.0, *(math.log(share + _FLOOR) for share in shares)]


def confidence(evidence: Evidence, coefficients: Sequence[float]) -> float:
    if not evidence.answers:
        return 0.0
    score = sum(c * f for c, f in zip(coefficients, features(evidence), strict=True))
    return 1 / (1 + math.exp(-score))


def calibrate(evidence: Sequence[Evidence], right: Sequence[bool]) -> list[float]:
    """The coefficients of a logistic regression from the evidence to being right."""
    from sklearn.linear_model import LogisticRegression

    model = LogisticRegression().fit([features(item)[1:] for item in evidence], right)
    return [float(model.intercept_[0]), *map(float, model.coef_[0])]
