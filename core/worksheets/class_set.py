"""Versions of a worksheet with different numbers, and finding one again by its code."""

import hashlib
import json
import re
from collections.abc import Callable, Iterator
from dataclasses import asdict, dataclass, replace
from functools import cache
from itertools import chain, cycle, islice
from random import Random
from typing import Any

from core.bank.store import Bank
from core.errors import StepladderError
from core.generation.versions import other_versions, with_gravity
from core.physics.course import Course
from core.physics.mistakes import Mistake
from core.problem import Origin, Problem
from core.progress import Progress, unreported
from core.worksheets.questions import Choice, Part, Question, set_question
from core.worksheets.sheet import MOST_PROBLEMS, MOST_VERSIONS, Item, Style, Worksheet

# No vowels, so that no code spells a word.
_LETTERS = "BCDFGHJKLMNPQRSTVWXZ"
_CODE = re.compile(rf"([{_LETTERS}]{{4}})[-–— ]?(\d{{1,3}})", re.IGNORECASE)
_REDRAWS = 3


@dataclass(frozen=True)
class Version:
    code: str
    questions: tuple[Question, ...]

    @property
    def parts(self) -> list[Part]:
        """Those that a student answers."""
        return [p for q in self.questions if q.style is not Style.WORKED for p in q.parts]


@dataclass(frozen=True)
class ClassSet:
    sheet: Worksheet
    course: Course
    code: str
    versions: tuple[Version, ...]

    @property
    def notes(self) -> list[str]:
        """Where the set is not quite what was asked for."""
        notes = []
        for at, item in enumerate(self.sheet.items):
            questions = [version.questions[at] for version in self.versions]
            if questions[0].style is not item.style:
                notes.append(
                    f"Question {at + 1} does not suit that style, so it is an open question."
                )
            distinct = len({repr((q.stem, q.parts[0].prompt, q.plot)) for q in questions})
            if distinct < len(questions) and item.style is not Style.WORKED:
                count = "only one set" if distinct == 1 else f"{distinct} different sets"
                notes.append(f"Question {at + 1} has {count} of numbers.")
            if not questions[0].parts[0].key.text:
                notes.append(
                    f"Question {at + 1} has no answer, so it cannot be marked. Type one in."
                )
        return notes


def class_set(
    sheet: Worksheet, course: Course, first: int = MOST_VERSIONS, on_progress: Progress = unreported
) -> ClassSet:
    """Version 1 has the worksheet's own numbers. Each question's others depend on it alone.

    A preview needs only the `first` few versions (two or more), which have their final codes.
    """
    if not 0 < len(sheet.items) <= MOST_PROBLEMS or not 0 < sheet.versions <= MOST_VERSIONS:
        raise StepladderError(
            f"A class set has 1 to {MOST_PROBLEMS} problems and 1 to {MOST_VERSIONS} versions."
        )
    columns = []
    for number, item in enumerate(sheet.items, start=1):
        if item.problem.origin is Origin.MACHINE_READ:
            raise StepladderError(
                f"The answer to question {number} is machine-read. Check it and confirm it, "
                "or type the answer, before it goes into a key."
            )
        on_progress(number - 1, len(sheet.items))
        columns.append(
            list(islice(_questions(number, item, course, sheet.seed), min(first, sheet.versions)))
        )
    code = _code_of(sheet, course, [column[:2] for column in columns])
    versions = (
        Version(f"{code}-{number:02}", questions)
        for number, questions in enumerate(zip(*columns, strict=True), start=1)
    )
    return ClassSet(sheet, course, code, tuple(versions))


def save_key(bank: Bank, made: ClassSet) -> None:
    """What was printed is kept, so that editing the worksheet cannot change its marking."""
    versions = [[_stored(part) for part in version.parts] for version in made.versions]
    body = {"title": made.sheet.title, "course": asdict(made.course), "versions": versions}
    bank.save_document("key", made.code, body)


def saved_keys(bank: Bank) -> dict[str, str]:
    """The code of each class set, newest first, and its title."""
    return {
        code: (bank.document("key", code) or {})["title"]
        for code in bank.document_names("key")[:30]
    }


def find_code(text: str) -> str | None:
    """Students write "ktmb 7" for KTMB-07."""
    match = _CODE.fullmatch(text.strip())
    return f"{match[1].upper()}-{int(match[2]):02}" if match else None


def version_finder(bank: Bank) -> Callable[[str], Version | None]:
    """A version that is found again has its answers, but not its layout."""
    saved = cache(lambda code: bank.document("key", code))

    @cache
    def find(code: str) -> Version | None:
        body, number = saved(code[:4]), int(code[5:])
        if not body or not 0 < number <= len(body["versions"]):
            return None
        parts = [_restored(part, Course(**body["course"])) for part in body["versions"][number - 1]]
        return Version(code, (Question(0, Style.OPEN, "", tuple(parts)),))

    return find


def _questions(number: int, item: Item, course: Course, seed: int) -> Iterator[Question]:
    problem = with_gravity(item.problem, course)
    own_seed = f"{seed}/{problem.text}"
    rng = Random(own_seed)
    first = set_question(number, replace(item, problem=problem), course, rng)

    def others() -> Iterator[Question]:
        redraws = 0
        for version in other_versions(problem, own_seed, course.no_calculator):
            question = set_question(number, Item(version, first.style), course, rng)
            names = [[part.name for part in q.parts] for q in (question, first)]
            if question.style is not first.style or names[0] != names[1]:
                continue
            redraws = redraws + 1 if _hides_a_mistake(question) and redraws < _REDRAWS else 0
            if not redraws:
                yield question

    return cycle(chain([first], () if first.style is Style.WORKED else others()))


def _hides_a_mistake(question: Question) -> bool:
    keys = [part.key for part in question.parts]
    return any(abs(s.value - (k.number or 0)) <= k.tolerance for k in keys for s in k.slips)


def _code_of(sheet: Worksheet, course: Course, columns: list[list[Question]]) -> str:
    printed = [
        [_stored(part) for question in column for part in question.parts] for column in columns
    ]
    content = json.dumps([sheet.title, sheet.seed, sheet.versions, asdict(course), printed])
    return "".join(_LETTERS[byte % 20] for byte in hashlib.sha256(content.encode()).digest()[:4])


def _stored(part: Part) -> dict[str, Any]:
    choices = [asdict(c) | {"mistakes": [m.name for m in c.mistakes]} for c in part.choices]
    return {
        "name": part.name,
        "prompt": part.prompt,
        "problem": part.problem.to_json(),
        "choices": choices,
    }


def _restored(stored: dict[str, Any], course: Course) -> Part:
    choices = (
        Choice(**c | {"mistakes": tuple(Mistake[m] for m in c["mistakes"])})
        for c in stored["choices"]
    )
    problem = Problem.from_json(stored["problem"])
    return Part(stored["name"], stored["prompt"], problem, course, tuple(choices))
