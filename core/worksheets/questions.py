"""A problem as it is set: open, in parts, from a graph, or with choices."""

import re
from dataclasses import dataclass, replace
from functools import cached_property
from random import Random

from core.marking.keys import Key, key_of
from core.physics.answer import answer_of
from core.physics.course import Course
from core.physics.figures import with_unit
from core.physics.mistakes import Mistake
from core.physics.motion import Query
from core.physics.solver import Solution, UnsolvableError, solve
from core.physics.units import SI_UNITS, Dimension, ascii_unit, from_si
from core.problem import Origin, Problem
from core.reading.asking import ASKS, sentences
from core.worksheets.plots import Plot, graph_question
from core.worksheets.sheet import Item, Style

_DISTRACTORS = 3
# A choice this near the key could pass for it, rounded.
_CLEAR_OF_THE_KEY = 0.06
# What a further part may ask for: variables whose names make sense without the working.
_FURTHER = re.compile(r"v0|v|a|t|dx|avg|height|range|impact|vx|top\.(?:t|rise)|\d\.(?:t|dx|a)")


@dataclass(frozen=True)
class Choice:
    letter: str
    text: str
    is_right: bool
    mistakes: tuple[Mistake, ...] = ()


@dataclass(frozen=True)
class Part:
    # "2" for a whole question, "2a" for a part of one.
    name: str
    prompt: str
    problem: Problem
    course: Course
    choices: tuple[Choice, ...] = ()

    @cached_property
    def key(self) -> Key:
        return key_of(self.problem, self.course)

    @property
    def label(self) -> str:
        return f"({self.name[-1]})" if self.name[-1].isalpha() else ""

    @property
    def answer(self) -> str:
        letter = next((f"{choice.letter}: " for choice in self.choices if choice.is_right), "")
        return letter + (self.key.text or "(no answer was given)")


@dataclass(frozen=True)
class Question:
    number: int
    # It is open where the problem does not lend itself to the style that was asked for.
    style: Style
    stem: str
    parts: tuple[Part, ...]
    plot: Plot | None = None


def set_question(number: int, item: Item, course: Course, rng: Random) -> Question:
    problem, solution = item.problem, item.problem.solution
    text = f"{printed_text(problem, course)} {_notes(solution, course)}".strip()
    part = Part(str(number), "", problem, course)
    if item.style is Style.CHOICE and (choices := _choices(part.key, course, rng)):
        return Question(number, item.style, text, (replace(part, choices=choices),))
    if item.style is Style.GRAPH and (drawn := graph_question(problem, course)):
        read, plot = drawn
        return Question(number, item.style, read.text, (replace(part, problem=read),), plot)
    if item.style is Style.PARTS and solution and (further := _further(solution)):
        return _in_parts(number, part, further)
    is_example = item.style in (Style.WORKED, Style.FADED) and (solution or problem.equation)
    return Question(number, item.style if is_example else Style.OPEN, text, (part,))


def printed_text(problem: Problem, course: Course) -> str:
    """The teacher's own texts are printed as they were written."""
    return course.punctuated(problem.text) if problem.origin is Origin.GENERATED else problem.text


def _notes(solution: Solution | None, course: Course) -> str:
    """What the key takes for granted, and a student could not know."""
    is_signed = (
        solution and solution.query.variable in ("v", "at.v") and not solution.query.magnitude
    )
    upwards = solution and is_signed and solution.motion.setup in ("up", "angled")
    return (
        f"{_gravity_note(solution, course)}{' Take upwards as positive.' * bool(upwards)}".strip()
    )


def _gravity_note(solution: Solution | None, course: Course) -> str:
    if not solution or not any(known.variable == "g" for known in solution.system.assumptions):
        return ""
    unit = course.working_units(solution.motion)[Dimension.ACCELERATION]
    return course.punctuated(f"Take g = {with_unit(from_si(solution.values['g'], unit), unit, 3)}.")


def _further(solution: Solution) -> list[Solution]:
    """Up to two more things that the same story settles, beginning with steps on the way."""
    settled = {fact.variable for fact in solution.motion.facts} | {solution.query.variable}
    settled |= {assumption.variable or "" for assumption in solution.system.assumptions}
    names = [step.variable for step in solution.working]
    # A story about one moment may never reach the top or the ground: the ball may be caught.
    names += [] if solution.system.has_moment else list(solution.system.variables)
    found = {abs(solution.answer), *(abs(fact.measure.si) for fact in solution.facts)}
    further: list[Solution] = []
    for name in dict.fromkeys(names):
        is_public = solution.system.variables[name].public
        if name in settled or not is_public or not _FURTHER.fullmatch(name):
            continue
        try:
            other = solve(solution.motion, Query(name))
            if 0 < abs(answer_of(other).number) < 0.1:
                other = solve(solution.motion, Query(name, unit=SI_UNITS[other.asked.dimension]))
        except UnsolvableError:
            continue
        is_new = all(abs(abs(other.answer) - size) > 1e-6 * size for size in found)
        if other.answer and is_new and other.other_answer is None and len(further) < 2:
            found.add(abs(other.answer))
            further.append(other)
    return further


def _in_parts(number: int, first: Part, further: list[Solution]) -> Question:
    problem, course = first.problem, first.course
    every = sentences(printed_text(problem, course))
    asking = next((i for i, sentence in enumerate(every) if ASKS.search(sentence)), 0)
    note = max((_notes(own, course) for own in (problem.solution, *further)), key=len)
    # Where the question itself gives values, the later parts lean on it.
    gives_values = re.search(r"\d", " ".join(every[asking:]))
    stem = " ".join([*every[:asking], note]).strip() if asking else ""
    prompt = " ".join([*every[asking:], "" if asking else note]).strip()
    parts = [replace(first, name=f"{number}a", prompt=prompt)]
    for letter, solution in zip("bc", further, strict=False):
        label = re.sub("^time$", "time taken", solution.asked.label.replace("phase", "stage"))
        label += f", in {answer_of(solution, course).unit}"
        prompt = (
            f"For the motion in (a), find the {label}." if gives_values else f"Find the {label}."
        )
        unit = ascii_unit(solution.asked.dimension)
        asked = replace(problem, answer=solution.answer, unit=unit, query=solution.query)
        parts.append(Part(f"{number}{letter}", prompt, asked, course))
    return Question(number, Style.PARTS, stem, tuple(parts))


def _choices(key: Key, course: Course, rng: Random) -> tuple[Choice, ...]:
    """Every choice is printed alike, so that the form of the right one does not give it away."""
    if not key.number:
        return ()
    figures = key.figures[1] if key.figures else 10 if not key.tolerance else 3

    def printed(number: float) -> str:
        digits = with_unit(number, key.unit, figures, keep_zeros=bool(key.figures))
        return course.punctuated(digits)

    # Nobody counts 0.9 cats.
    places = 0 if float(key.number).is_integer() else 2
    options: dict[str, list[Mistake]] = {}
    for slip in key.slips:
        is_clear = abs(slip.value - key.number) > (
            _CLEAR_OF_THE_KEY * abs(key.number) if key.tolerance else 0
        )
        is_tidy = key.tolerance or abs(slip.value - round(slip.value, places)) < 1e-9
        is_possible = abs(slip.value) <= 90 or key.unit != "°"
        text = printed(slip.value)
        has_room = text in options or len(options) < _DISTRACTORS
        if is_clear and is_tidy and is_possible and has_room and text != printed(key.number):
            options.setdefault(text, []).append(slip.mistake)
    if not options:
        return ()
    texts = rng.sample([printed(key.number), *options], len(options) + 1)
    return tuple(
        Choice("ABCD"[at], text, text not in options, tuple(dict.fromkeys(options.get(text, ()))))
        for at, text in enumerate(texts)
    )
