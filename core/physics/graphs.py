"""Position, velocity and acceleration against time, for each body or axis of a solved motion."""

from dataclasses import dataclass, field

from core.physics.solver import Solution
from core.physics.system import Track

_POINTS = 41


@dataclass
class Trace:
    label: str
    t: list[float] = field(default_factory=list)
    x: list[float] = field(default_factory=list)
    v: list[float] = field(default_factory=list)
    a: list[float] = field(default_factory=list)

    @property
    def stretches(self) -> list[tuple[int, int]]:
        """The index of the first and the last point of each."""
        return [(start, start + _POINTS - 1) for start in range(0, len(self.t), _POINTS)]


def traces_of(solution: Solution) -> list[Trace]:
    """A track stops at its first stretch that the problem leaves open."""
    traces = (_trace(solution, track) for track in solution.system.tracks)
    return [trace for trace in traces if trace.t]


def trajectory_of(solution: Solution) -> tuple[list[float], list[float]] | None:
    """A projectile's horizontal distances and heights; None for any other motion."""
    traces = {trace.label: trace for trace in traces_of(solution)}
    if set(traces) != {"horizontal", "vertical"}:
        return None
    heights = traces["vertical"].x
    if solution.motion.setup == "horizontal":
        heights = [solution.values.get("height", 0.0) - fallen for fallen in heights]
    return traces["horizontal"].x, heights


def _trace(solution: Solution, track: Track) -> Trace:
    values, trace = solution.values, Trace(track.label)
    start, position = values.get(track.start or "", 0.0), values.get(track.origin or "", 0.0)
    for stretch in track.stretches:
        known = next((name for name in stretch.velocities if name in values), None)
        duration = max((values[name] for name in stretch.durations if name in values), default=0.0)
        # Only a motion given by its average speed is drawn without knowing its acceleration.
        accelerates = stretch.acceleration is not None and known != "avg"
        if not known or not duration or (accelerates and stretch.acceleration not in values):
            break
        v0 = stretch.direction * values[known]
        a = stretch.direction * values[stretch.acceleration or ""] if accelerates else 0.0
        for t in (duration * step / (_POINTS - 1) for step in range(_POINTS)):
            trace.t.append(start + t)
            trace.x.append(position + v0 * t + a * t * t / 2)
            trace.v.append(v0 + a * t)
            trace.a.append(a)
        start, position = trace.t[-1], trace.x[-1]
    return trace
