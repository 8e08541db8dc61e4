"""Checking story files: every question must be solvable with most draws of its numbers."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from random import Random

from core.arithmetic import SCHEMAS, UNKNOWNS
from core.errors import StepladderError
from core.generation.arithmetic import equation_of
from core.generation.motions import motion_of
from core.generation.stories import Question, StoryError, read_stories, tell
from core.physics.answer import answer_of
from core.physics.solver import solve
from core.reading.scope import DECLINE_REASONS

_DRAWS_FOR_A_DIVISION = 60


@dataclass(frozen=True)
class Finding:
    line: int
    text: str
    answer: str = ""
    fault: str = ""


def check_stories(path: Path, draws: int = 4) -> Iterator[Finding]:
    for question in read_stories(path):
        # Only some draws of a division come out whole, and the generator draws until one does.
        retried = question.setup.partition(" ")[0] in SCHEMAS and re.search("[/=]", question.asked)
        count = _DRAWS_FOR_A_DIVISION if retried else draws
        tries = [_attempt(question, Random(f"{question.line}/{n}")) for n in range(count)]
        faulty = [finding for finding in tries if finding.fault]
        sound = [finding for finding in tries if not finding.fault]
        yield faulty[0] if len(faulty) > len(sound) and not (retried and sound) else sound[0]


def _attempt(question: Question, rng: Random) -> Finding:
    text = question.template
    try:
        telling = tell(question, rng)
        text = telling.text
        if question.asked.startswith("decline"):
            if question.asked.removeprefix("decline ") not in DECLINE_REASONS:
                raise StoryError(f"Give one of these reasons: {', '.join(DECLINE_REASONS)}.")
            return Finding(question.line, text, "declined")
        if question.setup.split()[0] in SCHEMAS:
            if question.setup not in UNKNOWNS:
                raise StoryError(f"Start the story with one of: {', '.join(UNKNOWNS)}.")
            return Finding(question.line, text, f"{equation_of(question, telling)[1]:g}")
        solution = solve(*motion_of(question, telling))
    except StepladderError as error:
        return Finding(question.line, text, fault=str(error))
    return Finding(question.line, text, answer_of(solution).in_words)
