"""Problems in running text: numbered, a paragraph each, or a line each."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from core.bank.records import Record, Rejected
from core.reading.asking import ASKS

_NUMBERED = re.compile(
    r"(?:(?:Q|Question|Problem|Exercise)\.? ?(\d{1,4})[.):]?|\(?(\d{1,4})[.)])(?:\s+|$)", re.I
)
_ANSWER = re.compile(r"(?:ans\b\.?|answer)\s?[:=]\s*(.*)", re.IGNORECASE)
_ANSWER_LIST = re.compile(r"(?:answers|answer key|key|solutions)\W*", re.IGNORECASE)
_CONTINUES = re.compile(
    r"\(?(?:[a-hA-E]|[iv]{1,3})[.)]\s|\(?(?:Hint|Take|Use|Give|Assume|Ignore)\b"
)


@dataclass
class _Draft:
    line: int
    number: str
    lines: list[str] = field(default_factory=list)
    answer: str = ""
    asks: bool = False

    @property
    def is_finished(self) -> bool:
        return bool(self.answer) or (self.asks and self.lines[-1].endswith((".", "?", "!", ")")))


def records(lines: Iterable[tuple[int, str]]) -> Iterator[Record | Rejected]:
    """An "Answer:" line, or a numbered list headed "Answers" at the end, gives the answers."""
    stripped = [(number, line.strip()) for number, line in lines]
    end = next(
        (i for i, (_, line) in enumerate(stripped) if i and _ANSWER_LIST.fullmatch(line)), None
    )
    answers = {d.number: " ".join(d.lines) for d in _drafts(stripped[end + 1 :])} if end else {}
    drafts = _drafts(stripped[:end])
    for draft in drafts:
        is_heading = not draft.number and not draft.asks and len(drafts) > 1
        if is_heading and len(" ".join(draft.lines).split()) <= 12 and draft is drafts[0]:
            continue
        answer = draft.answer or (answers.get(draft.number, "") if draft.number else "")
        fields = {"text": "\n".join(draft.lines), "id": draft.number, "answer": answer}
        yield Record(draft.line, {name: value for name, value in fields.items() if value})


def _drafts(lines: list[tuple[int, str]]) -> list[_Draft]:
    drafts: list[_Draft] = []
    after_blank = False
    for line_number, line in lines:
        if not line:
            after_blank = True
            continue
        last = drafts[-1] if drafts else None
        if last and (answer := _ANSWER.fullmatch(line)):
            last.answer = answer[1]
            continue
        label = _NUMBERED.match(line)
        if label and not _is_next(int(label[1] or label[2]), last, after_blank):
            label = None
        if label:
            drafts.append(_Draft(line_number, label[1] or label[2]))
        elif last is None or _starts_afresh(line, last, after_blank):
            drafts.append(_Draft(line_number, ""))
        if text := line[label.end() if label else 0 :]:
            drafts[-1].lines.append(text)
            drafts[-1].asks |= bool(ASKS.search(text))
        after_blank = False
    return drafts


def _is_next(number: int, last: _Draft | None, after_blank: bool) -> bool:
    """A wrapped line may begin with "12." where a sentence ends in that number."""
    if last is None or after_blank or not last.number or last.is_finished:
        return True
    return number == int(last.number) + 1


def _starts_afresh(line: str, last: _Draft, after_blank: bool) -> bool:
    if last.number or _CONTINUES.match(line):
        return False
    # A question on its own, with no value in it, leans on the lines before it.
    if ASKS.match(line) and not re.search(r"\d", line):
        return False
    return after_blank or last.is_finished
