"""A class's answers, marked against the version that each student had. Nothing is stored."""

import re
from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import dataclass

from core.bank.formats.tables import table_rows
from core.bank.records import header_key
from core.errors import StepladderError
from core.marking.verdicts import Mark, Rules, Verdict, mark, wrong
from core.physics.mistakes import Mistake
from core.worksheets.class_set import Version, find_code
from core.worksheets.questions import Part

_NAME_HEADERS = ("name", "student", "student name", "pupil", "learner", "full name")
_QUESTION = re.compile(r"(?:question|q|no)?[. ]*(\d+)(?: ?\(?([a-c])\b)?")


@dataclass(frozen=True)
class MarkedPart:
    part: Part
    response: str
    mark: Mark


@dataclass(frozen=True)
class Script:
    student: str
    code: str
    parts: list[MarkedPart]

    @property
    def score(self) -> int:
        return sum(marked.mark.verdict is Verdict.RIGHT for marked in self.parts)


def mark_class(
    data: bytes, name: str, find_version: Callable[[str], Version | None], rules: Rules
) -> tuple[list[Script], list[str]]:
    """Rows of a name, a version code and the answers; and why any row could not be marked.

    Under a header such as "1, 2a, 2b" the answers may come in any order.
    """
    scripts: list[Script] = []
    faults: list[str] = []
    header: list[str] = []
    for line, cells in table_rows(data, name):
        if isinstance(cells, str):
            faults.append(f"Line {line} {cells}.")
            continue
        codes = [(at, code) for at, cell in enumerate(cells) if (code := find_code(cell))]
        at, code = next(
            (pair for pair in codes if find_version(pair[1])), codes[0] if codes else (0, "")
        )
        if not code and not scripts and _is_header(cells):
            header = cells
        elif not code and sum(map(bool, cells)) < (1 if header or scripts else 2):
            continue
        elif not (version := find_version(code) if code else None):
            cause = (
                f"the code {code}, which is from no class set here" if code else "no version code"
            )
            faults.append(f"Line {line} has {cause}. Copy the code from the top of the sheet.")
        elif (responses := _responses(cells, at, header, version)) is None:
            faults.append(
                f"Line {line} does not line up with the questions, "
                f"{', '.join(part.name for part in version.parts)}. Give each its own column. "
                "If a number holds a comma, separate the answers with semicolons."
            )
        else:
            parts = zip(version.parts, responses, strict=True)
            marked = [MarkedPart(part, text, mark_part(text, part, rules)) for part, text in parts]
            scripts.append(Script(_student(cells, at, header) or f"Line {line}", code, marked))
    if not scripts and not faults:
        raise StepladderError(
            "No version code was found. Give each student a row: name, version code, answers."
        )
    return scripts, faults


def mark_part(text: str, part: Part, rules: Rules) -> Mark:
    letter = re.fullmatch(
        r"(?i)(?:option |answer:? )?\(?([a-d])(?:[.):].*| [-−\d].*)?", text.strip()
    )
    chosen = next((c for c in part.choices if letter and c.letter == letter[1].upper()), None)
    if chosen is None:
        return mark(text, part.key, rules)
    return Mark(Verdict.RIGHT, "Right.") if chosen.is_right else wrong(part.key, chosen.mistakes)


def mistake_counts(scripts: Iterable[Script]) -> Counter[Mistake]:
    """How many answers each mistake could explain."""
    return Counter(m for script in scripts for marked in script.parts for m in marked.mark.mistakes)


def result_rows(scripts: Iterable[Script]) -> list[dict[str, object]]:
    return [
        {
            "Student": script.student,
            "Version": script.code,
            "Score": script.score,
            "Out of": len(script.parts),
            "Question": marked.part.name,
            "Their answer": marked.response,
            "Verdict": marked.mark.verdict.value,
            "Feedback": marked.mark.feedback,
        }
        for script in scripts
        for marked in script.parts
    ]


def _student(cells: list[str], code_at: int, header: list[str]) -> str:
    named = [c for h, c in zip(header, cells, strict=False) if header_key(h) in _NAME_HEADERS]
    return " ".join(filter(None, named or cells[:code_at]))


def _is_header(cells: list[str]) -> bool:
    keys = [header_key(cell) for cell in cells]
    return any(
        key in _NAME_HEADERS or re.search(r"\b(?:version|code)\b|^q ?1\b", key) for key in keys
    )


def _responses(
    cells: list[str], code_at: int, header: list[str], version: Version
) -> list[str] | None:
    """By the header where it names every part, and otherwise in order."""
    found = (_QUESTION.match(cell.casefold()) for cell in header)
    names = [match[1] + (match[2] or "") if match else "" for match in found]
    wanted = [part.name for part in version.parts]
    if set(wanted) <= set(names):
        by_name = dict(zip(names, cells, strict=False))
        return None if any(cells[len(names) :]) else [by_name.get(name, "") for name in wanted]
    answers = cells[code_at + 1 :]
    if any(answers[len(wanted) :]) or sum(map(bool, names)) not in (0, len(wanted)):
        return None
    return (answers + [""] * len(wanted))[: len(wanted)]
