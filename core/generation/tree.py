"""Bleiweiss's two-stage tree (his §2): missing variable, equation, asked, known, values."""

import math
from dataclasses import replace
from random import Random

from core.generation.summary import VARIABLES, Summary
from core.physics.figures import plain

PAPER_MISSING = ("x", "v", "t")
_SUBJECTS = (
    *("a car", "a truck", "a train", "a bus", "a boat", "a plane", "a rocket", "a ball"),
    *("a body", "a particle", "a sled", "a probe", "a motorcycle", "an object", "an electron"),
)


def paper_summary(rng: Random) -> Summary:
    """The paper's distribution: three equations, and whole numbers from 1 to 10,000."""
    missing = rng.choice(PAPER_MISSING)
    asked = rng.choice(VARIABLES[missing])
    subject = rng.choice(_SUBJECTS)
    names = _known(missing, asked)
    while True:
        known = {name: float(rng.randint(1, 10_000)) for name in names}
        summary = Summary(missing, asked, known, subject=subject)
        if runs_forward(summary):
            return summary


def numbered_summary(seed: int, number: int) -> Summary:
    """Each problem has a generator of its own, so any one can be made without the others."""
    return paper_summary(Random(f"paper/{seed}/{number}"))


def everyday_summary(rng: Random) -> Summary:
    """The same tree widened to what teachers set: five equations, decimals, signs and zeros."""
    missing = rng.choices(list(VARIABLES), weights=(3, 4, 4, 2, 1.5))[0]
    variables = VARIABLES[missing]
    asked = rng.choices(variables, weights=[0.3 if name == "x0" else 1 for name in variables])[0]
    names = _known(missing, asked)
    if rng.random() < 0.1:
        rng.shuffle(names)
    subject = rng.choice((*_SUBJECTS, *["a body"] * 10))
    while True:
        motion = _everyday_motion(rng)
        known = {name: _rounded(motion[name], rng) for name in names}
        summary = Summary(missing, asked, known, subject=subject)
        if summary.has_two_roots:
            summary = replace(summary, turns_back=motion["v0"] * motion["v"] < 0)
        if runs_forward(summary):
            return summary


def split_of(index: int) -> str:
    """The paper's 8:1:1 split. Every ten problems keep the ratio, so any subset does too."""
    return {8: "validation", 9: "test"}.get(index % 10, "train")


def runs_forward(summary: Summary) -> bool:
    """Whether the problem has a real answer that is reached in a positive time."""
    try:
        values = {**summary.known, summary.asked: summary.answer}
        if "t" in values:
            return values["t"] > 0
        if values["a"] == 0:
            return (values["x"] - values["x0"]) / values["v"] > 0
        return (values["v"] - values["v0"]) / values["a"] > 0
    except (ArithmeticError, ValueError):
        return False


def _known(missing: str, asked: str) -> list[str]:
    return [name for name in VARIABLES[missing] if name != asked]


def _everyday_motion(rng: Random) -> dict[str, float]:
    spread = rng.choices((0.5, 1.6), weights=(6, 1))[0]
    t = 10 ** rng.gauss(0.8, spread)
    speed = 10 ** rng.gauss(1.2, spread)
    other = speed * rng.uniform(0.1, 0.9)
    g = rng.choice((9.8, 9.8, 9.8, 9.81, 10, 1.62))
    v0, v, gravity = rng.choice(
        [
            *[(speed, speed, 0)] * 2,
            *[(0, speed, 0)] * 2,
            *[(speed, 0, 0)] * 2,
            (other, speed, 0),
            (speed, other, 0),
            (speed, -other, 0),
            (0, speed, g),
            (other, speed, g),
            (speed, 0, -g),
            (speed, other, -g),
            (speed, -speed, -g),
            (other, -speed, -g),
        ]
    )
    if gravity:
        t = (v - v0) / gravity
    sign = -1 if rng.random() < 0.06 else 1
    dx = sign * (v0 + v) / 2 * t
    x0 = abs(dx) * rng.uniform(-0.5, 2) if rng.random() < 0.12 else 0
    return {
        "x0": x0,
        "x": x0 + dx,
        "v0": sign * v0,
        "v": sign * v,
        "a": sign * (v - v0) / t,
        "t": t,
    }


def _rounded(value: float, rng: Random) -> float:
    """Books print two or three figures; a conversion of units leaves up to six."""
    if value == 0 or len(plain(abs(value))) <= 4:
        return float(plain(value))
    figures = rng.choices((1, 2, 3, 4, 6), weights=(1, 5, 4, 1, 2))[0]
    return round(value, figures - 1 - math.floor(math.log10(abs(value))))
