"""Moodle XML and ASDiv. A record's "line" is its place among the file's questions."""

import html
import re
from collections.abc import Iterator
from xml.etree.ElementTree import Element

from core.bank.formats.json_text import with_body
from core.bank.formats.opening import xml_tree
from core.bank.records import Record, Rejected
from core.errors import StepladderError
from core.physics.figures import lowered, raised

_MOODLE_TYPES = ("numerical", "shortanswer", "multichoice", "truefalse", "essay")


def records(text: str, name: str) -> Iterator[Record | Rejected]:
    root = xml_tree(text, name)
    if root.tag == "quiz":
        return _moodle(root)
    if problems := list(root.iter("Problem")):
        return (_asdiv(number, problem) for number, problem in enumerate(problems, start=1))
    raise StepladderError(
        f"{name} is not Moodle XML or ASDiv. Export it as one of those, or as CSV."
    )


def _asdiv(number: int, problem: Element) -> Record:
    fields = problem.attrib | {child.tag: (child.text or "").strip() for child in problem}
    fields["text"] = with_body(fields.pop("Body", ""), fields.pop("Question", ""))
    if counted := re.fullmatch(r"([\d./]+) \(([^()]*)\)", fields.get("Answer", "")):
        fields["Answer"], fields["Counts"] = counted.groups()
    if worked := re.fullmatch(r"([-+*/().\d ]+)=[\d./ ]+", fields.get("Formula", "")):
        fields["equation"] = f"x={worked[1]}"
    return Record(number, fields)


def _moodle(quiz: Element) -> Iterator[Record | Rejected]:
    category, number = "", 0
    for question in quiz.iterfind("question"):
        kind = question.get("type", "")
        if kind == "category":
            category = question.findtext("category/text", "").rpartition("$/top/")[2]
            continue
        number += 1
        if kind not in _MOODLE_TYPES:
            yield Rejected(number, f"is a '{kind}' question, which has no fixed text and answer")
            continue
        answers = question.findall("answer")
        right = next((a for a in answers if a.get("fraction", "").startswith("100")), None)
        fields = {
            "id": question.findtext("name/text", ""),
            "text": _plain(question.find("questiontext")),
            "answer": _plain(right),
            "unit": question.findtext("units/unit/unit_name", ""),
            "choices": [_plain(answer) for answer in answers] if kind == "multichoice" else [],
            "feedback": _plain(question.find("generalfeedback")),
            "category": category,
        }
        yield Record(number, {name: value for name, value in fields.items() if value})


def _plain(element: Element | None) -> str:
    text = "" if element is None else element.findtext("text", "")
    if element is None or element.get("format", "moodle") not in ("html", "moodle_auto_format"):
        return text.strip()
    text = re.sub(r"<sup>([^<]*)</sup>", lambda match: raised(html.unescape(match[1])), text)
    text = re.sub(r"<sub>([^<]*)</sub>", lambda match: lowered(html.unescape(match[1])), text)
    text = re.sub(r"<img\b[^<>]*>", "[figure]", text)
    text = re.sub(r"<br\b[^<>]*>|</(?:p|div|li|tr)>", "\n", text)
    return html.unescape(re.sub(r"</?[a-zA-Z][^<>]*>", "", text.replace("</td>", " "))).strip()
