"""Changing a problem's text or answer, and solving problems that came without a motion."""

from dataclasses import replace

from core.bank.answers import typed_answer, with_answer
from core.bank.records import MAX_TEXT_LENGTH
from core.errors import StepladderError
from core.generation.versions import with_numbers_of
from core.physics.answer import agrees
from core.problem import Origin, Problem, solved_problem
from core.reading.numbers import find_numbers
from core.reading.parts import split_answer
from core.reading.quantities import find_quantities
from core.reading.reader import Reading, read_problems
from core.reading.tidy import tidy

_NO_DIGITS = str.maketrans("", "", "0123456789.")


def edited(problem: Problem, text: str, answer: str | None = None) -> Problem:
    """A new text is solved again. `answer` is one that the teacher typed, and overrules ours."""
    if not (text := text.strip()):
        raise StepladderError("A problem needs some text. To be rid of it, delete it.")
    if len(text) > MAX_TEXT_LENGTH:
        raise StepladderError(f"A problem holds up to {MAX_TEXT_LENGTH:,} characters. Split it up.")
    if text != problem.text:
        problem = _with_text(problem, text)
    return problem if answer is None else with_answer(problem, answer, Origin.CONFIRMED)


def solved_parts(problem: Problem) -> list[Problem]:
    """Each part with its motion, if all can be read and the source's answer agrees."""
    without_answer, printed = split_answer(problem.text)
    if printed and not problem.motion:
        stated = problem if problem.origin else with_answer(problem, printed, Origin.SOURCE)
        problem = replace(stated, text=without_answer)
    has_other_answer = problem.answer is None and typed_answer(problem)
    if problem.motion or problem.equation or has_other_answer:
        return [problem]
    parts = _read(problem)
    if not parts or problem.answer is None:
        return parts or [problem]
    if (
        len(parts) == 1
        and (ours := parts[0].solution)
        and agrees(ours, problem.answer, problem.unit)
    ):
        return [replace(parts[0], origin=problem.origin)]
    return [problem]


def _with_text(problem: Problem, text: str) -> Problem:
    old, new = ([number.value for number in find_numbers(t)] for t in (problem.text, text))
    if problem.equation and (renumbered := with_numbers_of(problem, text)):
        # Other words can call for another equation, which only the teacher can tell.
        is_certain = problem.text.translate(_NO_DIGITS) == text.translate(_NO_DIGITS)
        return renumbered if is_certain else replace(renumbered, origin=Origin.MACHINE_READ)
    if old == new and not problem.motion:
        return replace(problem, text=text)
    earlier = typed_answer(problem) or problem.answer
    blank = replace(
        with_answer(problem, "", Origin.CONFIRMED), text=text, structure=None, level=None
    )
    if problem.origin is not Origin.GENERATED and earlier is not None:
        blank = replace(blank, extra={**blank.extra, "answer before editing": earlier})
    parts = _read(blank)
    return parts[0] if len(parts) == 1 else blank


def _read(problem: Problem) -> list[Problem]:
    readings: list[Reading] = []
    if find_quantities(tidy(problem.text)):
        (readings,) = read_problems([problem.text])
    parts = [
        solved_problem(problem.id, reading.text, reading.solution, Origin.MACHINE_READ)
        for reading in readings
        if reading.solution
    ]
    kept = {name: getattr(problem, name) for name in ("collection", "extra", "tags", "number")}
    return [replace(part, **kept) for part in parts] if len(parts) == len(readings) else []
