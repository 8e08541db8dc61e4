"""What is printed on a class set and its key, before it becomes PDF or Word."""

import re
from dataclasses import dataclass
from enum import StrEnum

from core.physics.notation import Notation
from core.physics.steps import Step
from core.working import faded, working_of
from core.worksheets.class_set import ClassSet
from core.worksheets.plots import Plot, plot_of
from core.worksheets.questions import Question
from core.worksheets.sheet import Style

_UNPRINTABLE = re.compile("[\x00-\x08\x0b-\x1f\ud800-\udfff\ufffe\uffff]")
_EXAMPLES = {Style.WORKED: "Worked example. ", Style.FADED: "Finish this one. "}


class Contents(StrEnum):
    BOTH = "both"
    VERSIONS = "versions"
    KEY = "key"


@dataclass(frozen=True)
class PrintedPart:
    label: str
    prompt: str
    choices: list[str]
    # Shown in a key; a student's sheet has a line to write on, or nothing.
    answer: str
    steps: list[Step]
    space_cm: float
    has_answer_line: bool


@dataclass(frozen=True)
class PrintedQuestion:
    number: int
    stem: str
    plot: Plot | None
    parts: list[PrintedPart]


@dataclass(frozen=True)
class Sheet:
    """One version, or one version's worked solutions. Each starts on a new page."""

    code: str
    is_key: bool
    questions: list[PrintedQuestion]


@dataclass(frozen=True)
class Layout:
    title: str
    paper: str
    versions: list[Sheet]
    # A row for each version: its code, then its answers in one line.
    answers: list[tuple[str, list[tuple[str, str]]]]
    keys: list[Sheet]


def layout_of(made: ClassSet, contents: Contents, notation: Notation) -> Layout:
    for_students = made.versions if contents is not Contents.KEY else ()
    for_the_key = made.versions if contents is not Contents.VERSIONS else ()
    space = made.sheet.space_cm
    return Layout(
        printable(made.sheet.title),
        made.sheet.paper,
        [
            Sheet(v.code, False, [_set(q, notation, space) for q in v.questions])
            for v in for_students
        ],
        [(v.code, [(p.name, printable(p.answer)) for p in v.parts]) for v in for_the_key],
        [Sheet(v.code, True, [_worked(q, notation) for q in v.questions]) for v in for_the_key],
    )


def printable(text: str) -> str:
    """Without the control characters that XML cannot hold."""
    return _UNPRINTABLE.sub(" ", text)


def _set(question: Question, notation: Notation, space_cm: float) -> PrintedQuestion:
    parts = []
    for part in question.parts:
        steps = working_of(part.problem, notation) if question.style in _EXAMPLES else []
        is_asked = question.style is not Style.WORKED
        parts.append(
            PrintedPart(
                part.label,
                printable(part.prompt),
                [f"{choice.letter}.\u00a0\u00a0{choice.text}" for choice in part.choices],
                "",
                faded(steps)[:-1] if steps and is_asked else steps,
                space_cm * is_asked * (0.5 if part.choices else 0.7 if part.label else 1),
                is_asked and not part.choices,
            )
        )
    stem = _EXAMPLES.get(question.style, "") + printable(question.stem)
    return PrintedQuestion(question.number, stem, question.plot, parts)


def _worked(question: Question, notation: Notation) -> PrintedQuestion:
    parts = [
        PrintedPart(
            part.label,
            printable(part.prompt),
            [],
            printable(part.answer),
            working_of(part.problem, notation),
            0,
            False,
        )
        for part in question.parts
    ]
    solution = question.parts[0].problem.solution
    plot = question.plot or (solution and plot_of(solution, notation.course))
    return PrintedQuestion(question.number, printable(question.stem), plot or None, parts)
