"""Problems in running text: numbered, a paragraph each, or a line each."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import pairwise

from core.bank.records import Record, Rejected
from core.reading.asking import ASKS
from core.reading.parts import split_answer

SECTION = re.compile(r"(?i)(?:section|part|unit|chapter|topic) [A-Z\d]{1,3}\b[^.?]{0,40}")
_NUMBERED = re.compile(
    r"(?i)(?:(?:Q|Question|Problem|Exercise)\.? ?(\d{1,4})[.):]?|\(?(\d{1,4})[.)])(?:\s+|$)"
)
_ANSWER = re.compile(r"(?i)(?:ans\b\.?|answer)\s?[:=]\s*(.*)")
_ANSWER_LIST = re.compile(
    r"(?i)(?:answers|answer key|key|solutions|mark scheme|memo)\W*(1[.)] .*)?"
)
_CONTINUES = re.compile(
    r"\(?(?:[a-hA-E]|[iv]{1,3})[.)]\s|\(?(?:Hint|Take|Use|Give|Assume|Ignore)\b"
)
_Lines = list[tuple[int, str]]


@dataclass
class _Draft:
    line: int
    number: str
    lines: list[str] = field(default_factory=list)
    answer: str = ""
    asks: bool = False

    @property
    def is_finished(self) -> bool:
        return bool(self.answer) or (self.asks and self.lines[-1][-1] in ".?!)]")


def records(lines: Iterable[tuple[int, str]]) -> Iterator[Record | Rejected]:
    """An "Answer:" line, or a numbered list headed "Answers" at the end, gives the answers."""
    problems, listed = _split_at_answers([(number, line.strip()) for number, line in lines])
    drafts, answers = _drafts(problems), _drafts(listed)
    if len(drafts) > 1 and _is_title(drafts[0]):
        del drafts[0]
    in_step = len(answers) == len(drafts)
    for draft in drafts:
        # Sections may each start again from 1, so every listed answer is used once, in order.
        own = next((i for i, a in enumerate(answers) if in_step or a.number == draft.number), None)
        from_list = "" if own is None else " ".join(answers.pop(own).lines)
        text, inline = split_answer("\n".join(draft.lines))
        fields = {"text": text, "id": draft.number, "answer": draft.answer or from_list or inline}
        yield Record(draft.line, {name: value for name, value in fields.items() if value})
    yield from (
        Rejected(a.line, "is a listed answer that fits no problem's number") for a in answers
    )


def _split_at_answers(lines: _Lines) -> tuple[_Lines, _Lines]:
    for at, (number, line) in enumerate(lines):
        if at and (heading := _ANSWER_LIST.fullmatch(line)):
            inline = re.split(r"[\s,;]+(?=\d{1,3}[.)] )", heading[1] or "")
            return lines[:at], [(number, answer) for answer in inline] + lines[at + 1 :]
    return lines, []


def _is_title(draft: _Draft) -> bool:
    text = " ".join(draft.lines)
    return not draft.number and not draft.asks and len(text.split()) <= 12


def _drafts(lines: _Lines) -> list[_Draft]:
    drafts: list[_Draft] = []
    filled = [(at, number, line) for at, (number, line) in enumerate(lines) if line]
    after_heading = False
    for (at, line_number, line), (*_, following) in pairwise([*filled, (0, 0, "")]):
        last = drafts[-1] if drafts else None
        after_break, after_heading = after_heading or not lines[at - 1][1], False
        if last and (answer := _ANSWER.fullmatch(line)):
            # A line of underscores is a space for the student, and not an answer.
            last.answer = "" if re.search(r"__|\.\.\.|…", answer[1]) else answer[1]
            continue
        label = _NUMBERED.match(line)
        if not label and _is_heading(line, following, last):
            after_heading = True
            continue
        if label and not _is_next(int(label[1] or label[2]), last, after_break):
            label = None
        if label:
            drafts.append(_Draft(line_number, label[1] or label[2]))
        elif last is None or _starts_afresh(line, last, after_break):
            drafts.append(_Draft(line_number, ""))
        if text := line[label.end() if label else 0 :]:
            drafts[-1].lines.append(text)
            drafts[-1].asks |= bool(ASKS.search(text))
    return drafts


def _is_heading(line: str, following: str, last: _Draft | None) -> bool:
    is_bare = re.fullmatch(r"[A-Z][A-Za-z ]{2,40}:?", line) and not ASKS.search(line)
    is_between = last and last.is_finished and _NUMBERED.match(following)
    return bool((SECTION.fullmatch(line) and not ASKS.search(line)) or (is_bare and is_between))


def _is_next(number: int, last: _Draft | None, after_break: bool) -> bool:
    """A wrapped line may begin with "12." where a sentence ends in that number."""
    if last is None or after_break or not last.number or last.is_finished:
        return True
    return number == int(last.number) + 1


def _starts_afresh(line: str, last: _Draft, after_break: bool) -> bool:
    if last.number or _CONTINUES.match(line):
        return False
    # A question on its own, with no value in it, leans on the lines before it.
    if ASKS.match(line) and not re.search(r"\d", line):
        return False
    return after_break or last.is_finished
