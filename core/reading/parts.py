"""Split a pasted problem into questions that can each be read alone."""

import re
from dataclasses import dataclass
from itertools import pairwise

from core.reading.asking import ASKS, sentences
from core.reading.quantities import find_quantities
from core.reading.supplied import split_hints, with_supplied

_SERIES = ("abcdefgh", "ABCDEFGH", ("i", "ii", "iii", "iv", "v", "vi"), "12345678")
_PRINTED_ANSWER = re.compile(
    r"(?:[(\[]|(?<=[.?] ))(?:ans\b\.?\s?[:=]?|answers?\s?[:=])\s?(.*?)[)\]]?\.?$", re.IGNORECASE
)
_BRACKETED_ANSWER = re.compile(r"(?<=[.?] )\[([-−\d][^\[\]]*)\]$")
_LONGEST_ANSWER = 300
_NUMBERING = re.compile(r"^(?:(?:Q|Question|Problem|Exercise)\.?\s?)?\d{1,3}[.):]\s+(?=[A-Z])")
_INSTRUCTION = (
    r"(?:[Cc]alculate|[Ff]ind|[Dd]etermine|[Ww]ork out|[Cc]ompute|[Ww]hat (?:is|are|was|were))\b"
)
_NOUN = (
    r"(?:\w+ )?(?:time|distance|displacement|speed|velocity|acceleration|deceleration|height|range)"
)
_SECOND_QUESTION = re.compile(r",? and (?=how (?:far|long|fast|high|much|many)\b|what\b)")
_SECOND_THING = re.compile(
    rf"({_INSTRUCTION}) [^,.?]*?(,? and (?=(?:the|its|his|her|their) {_NOUN}))"
)


@dataclass(frozen=True)
class Part:
    label: str
    # Ways to put the part as a whole problem, to be tried in turn: each has more context.
    wordings: tuple[str, ...]


def split_answer(text: str) -> tuple[str, str | None]:
    """The problem, and the answer that is printed after it, if there is one."""
    tail = max(0, len(text) - _LONGEST_ANSWER)
    match = _PRINTED_ANSWER.search(text, tail) or _BRACKETED_ANSWER.search(text, tail)
    if match and match.start() and find_quantities(match[1]):
        return text[: match.start()].strip(), match[1]
    return text, None


def split_parts(text: str) -> list[Part]:
    """`text` has been tidied. Answer options are left out, and so are hints that give no value."""
    text, hinted = split_hints(text)
    return [Part(part.label, with_supplied(part.wordings, hinted)) for part in _parts(text)]


def _parts(text: str) -> list[Part]:
    stem, items = _labelled_items(text)
    if not items or items[0][0] != "(1)":
        stem, items = _labelled_items(text := _NUMBERING.sub("", text))
    if items and all(_is_option(item) for _, item in items):
        text, items = stem, []
    if not items:
        stem, items = _unlabelled_questions(text)
    if len(items) < 2:
        return [Part("", (text,))]

    *_, (last_label, last) = items
    last, remarks = _without_remarks(last)
    items[-1] = (last_label, last)
    parts, facts, earlier = [], "", ""
    for label, item in items:
        question = re.sub(r"(?:[,;]|,? and)$", ".", item)
        wordings = (_joined(stem, context, question, remarks) for context in (facts, "", earlier))
        parts.append(Part(label, tuple(dict.fromkeys(wordings))))
        facts = _joined(facts, *_statements(question))
        earlier = _joined(earlier, question)
    return parts


def _labelled_items(text: str) -> tuple[str, list[tuple[str, str]]]:
    for series in _SERIES:
        for form in (r"\({}\)", r"{}\)", r"{}\.(?=\s)"):
            marks: list[re.Match[str]] = []
            for name in series:
                pattern = re.compile(r"(?<![^\s:?])(?<![Pp]art )" + form.format(name))
                mark = pattern.search(text, marks[-1].end() if marks else 0)
                if not mark:
                    break
                marks.append(mark)
            # "... from A. It reaches B. ..." names two points, not two parts.
            needed = 3 if series[0] in "A1" and form.endswith("s)") else 2
            if len(marks) >= needed:
                ends = [mark.start() for mark in marks[1:]] + [len(text)]
                items = [
                    (f"({mark[0].strip('().')})", text[mark.end() : end].strip())
                    for mark, end in zip(marks, ends, strict=True)
                ]
                return text[: marks[0].start()].strip(), items
    return text, []


def _is_option(item: str) -> bool:
    quantities = find_quantities(item)
    rest = item[: quantities[0].start] + item[quantities[0].end :] if quantities else item
    evasive = re.match(r"(?i)none|all of|zero|cannot|can't|not enough|impossible|[-−\d.]+$", item)
    return bool(evasive) or (
        bool(quantities) and re.fullmatch(r"(?i)(about )?\W*\w*\W*", rest) is not None
    )


def _unlabelled_questions(text: str) -> tuple[str, list[tuple[str, str]]]:
    """ "How long does it take? How far does it go?", and "Find the time and the distance." """
    every = sentences(text)
    asking = [index for index, sentence in enumerate(every) if _asks(sentence)]
    # A question that comes before any value, with another to follow, only sets the scene.
    while len(asking) > 1 and not find_quantities(_joined(*every[: asking[0] + 1])):
        if not any(map(find_quantities, every[asking[0] + 1 : asking[1] + 1])):
            break
        del asking[0]
    if not asking:
        return text, []
    stem = _joined(*every[: asking[0]])
    starts = [*asking, len(every)]
    questions = [_joined(*every[start:end]) for start, end in pairwise(starts)]
    if len(questions) == 1:
        questions = _two_in_one(questions[0])
    return stem, [(f"({number})", question) for number, question in enumerate(questions, start=1)]


def _asks(sentence: str) -> bool:
    if re.match(rf"(?:Also,? |Hence,? |Then )?{_INSTRUCTION}", sentence):
        return True
    return sentence.endswith("?") and not sentence.startswith("What if ")


def _statements(item: str) -> list[str]:
    """Where no sentence plainly asks, the last is the question, as in "the time taken"."""
    every = sentences(item)
    told = [sentence for sentence in every if not ASKS.search(sentence)]
    return told if len(told) < len(every) else told[:-1]


def _two_in_one(question: str) -> list[str]:
    if match := _SECOND_QUESTION.search(question):
        first, second = question[: match.start()] + "?", question[match.end() :]
        second = second[0].upper() + second[1:]
    elif match := _SECOND_THING.search(question):
        first, second = question[: match.start(2)] + ".", f"{match[1]} {question[match.end() :]}"
    else:
        return [question]
    # "If the time is 4 s and the distance is 9 m" goes on giving values; it asks nothing new.
    return [question] if find_quantities(sentences(second)[0]) else [first, second]


def _without_remarks(item: str) -> tuple[str, str]:
    """A remark after the last part, such as "Take g = 10 m/s²", belongs to them all."""
    every = sentences(item)
    last = max((index for index, sentence in enumerate(every) if ASKS.search(sentence)), default=0)
    return _joined(*every[: last + 1]), _joined(*every[last + 1 :])


def _joined(*pieces: str) -> str:
    return " ".join(filter(None, pieces))
