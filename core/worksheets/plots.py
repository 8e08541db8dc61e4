"""Velocity–time graphs for print, and questions that are read from one."""

import math
from dataclasses import dataclass
from itertools import pairwise

from core.physics.course import Course
from core.physics.figures import rounded_text
from core.physics.graphs import Trace, traces_of
from core.physics.motion import Fact, Motion, Query
from core.physics.solver import Solution, UnsolvableError, solve
from core.physics.units import Dimension, Measure, from_si
from core.problem import Origin, Problem, solved_problem

Point = tuple[float, float]


@dataclass(frozen=True)
class Plot:
    """Straight lines between corners. Ticks are a position and its label."""

    velocity_unit: str
    lines: list[list[Point]]
    names: list[str]
    times: list[tuple[float, str]]
    velocities: list[tuple[float, str]]
    # Whether each corner has dashed guides to ticks of its own, so that it can be read exactly.
    is_guided: bool

    @property
    def in_words(self) -> str:
        """For formats that cannot carry a picture, and for screen readers."""
        times, velocities = dict(self.times), dict(self.velocities)
        corners = (
            f"({times[t]} s; {velocities[v]} {self.velocity_unit})" for t, v in self.lines[0]
        )
        return (
            f"The velocity–time graph joins these points by straight lines: {', '.join(corners)}."
        )


def plot_of(solution: Solution, course: Course) -> Plot | None:
    unit = course.working_units(solution.motion)[Dimension.VELOCITY]
    traces = traces_of(solution)
    lines = [_corners(trace, unit) for trace in traces]
    if not any(v for line in lines for _, v in line):
        return None
    times, velocities = ([point[axis] for line in lines for point in line] for axis in (0, 1))
    ticks = (_labelled(_round_ticks(values), course) for values in (times, velocities))
    return Plot(unit, lines, [trace.label for trace in traces], next(ticks), next(ticks), False)


def graph_question(problem: Problem, course: Course) -> tuple[Problem, Plot] | None:
    """The problem's motion with its corners rounded, so that the graph holds all that is solved."""
    solution = problem.solution
    if not solution or len(traces := traces_of(solution)) != 1:
        return None
    unit = course.working_units(solution.motion)[Dimension.VELOCITY]
    corners = [(float(f"{t:.2g}"), float(f"{v:.2g}")) for t, v in _corners(traces[0], unit)]
    stretches = list(zip(corners[::2], corners[1::2], strict=True))
    motion = _motion_through(stretches, unit)
    wants_slope = solution.asked.dimension is not Dimension.LENGTH and motion.setup == "line"
    asked = "a" if wants_slope and corners[0][1] != corners[1][1] else "dx"
    try:
        read = solve(motion, Query(asked))
    except UnsolvableError:
        return None
    if (
        not read.answer
        or _is_crowded([t for t, _ in corners])
        or _is_crowded([v for _, v in corners])
    ):
        return None
    text = f"The graph shows the motion of an object along a line. Find its {read.asked.label}."
    times, velocities = (
        _labelled(sorted({0.0, *axis}), course) for axis in zip(*corners, strict=True)
    )
    plot = Plot(unit, [list(dict.fromkeys(corners))], [""], times, velocities, True)
    return solved_problem(problem.id, text, read, Origin.GENERATED), plot


def _corners(trace: Trace, unit: str) -> list[Point]:
    """The start and the end of each stretch."""
    ends = [index for start, end in trace.stretches for index in (start, end)]
    return [(trace.t[index], round(from_si(trace.v[index], unit), 9) + 0.0) for index in ends]


def _motion_through(stretches: list[tuple[Point, Point]], unit: str) -> Motion:
    facts, kinds = [], []
    for number, ((start, v0), (end, v)) in enumerate(stretches, start=1):
        kinds.append("changing" if v != v0 else "steady" if v else "pause")
        prefix = f"{number}." if len(stretches) > 1 else ""
        speeds = {"changing": {"v0": v0, "v": v}, "steady": {"avg": v}, "pause": {}}[kinds[-1]]
        facts += [Fact(prefix + name, Measure(speed, unit)) for name, speed in speeds.items()]
        facts.append(Fact(f"{prefix}t", Measure(round(end - start, 9), "s")))
    if len(stretches) > 1:
        return Motion(" ".join(["phases", *kinds]), tuple(facts))
    return Motion("line", tuple(facts), frozenset({"steady"} if kinds != ["changing"] else ()))


def _is_crowded(values: list[float]) -> bool:
    """Whether two tick labels would print over each other."""
    ticks = sorted({0.0, *values})
    return any(b - a < 0.08 * (ticks[-1] - ticks[0]) for a, b in pairwise(ticks))


def _round_ticks(values: list[float]) -> list[float]:
    low, high = min(0.0, *values), max(0.0, *values)
    power = 10.0 ** math.floor(math.log10((high - low) / 4))
    step = next(n * power for n in (1, 2, 5, 10) if (high - low) / (n * power) <= 5)
    return [
        n * step for n in range(math.floor(low / step + 1e-9), math.ceil(high / step - 1e-9) + 1)
    ]


def _labelled(ticks: list[float], course: Course) -> list[tuple[float, str]]:
    return [(tick, course.punctuated(rounded_text(tick))) for tick in ticks]
