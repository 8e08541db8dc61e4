"""Moodle XML."""

import base64
from xml.etree.ElementTree import Element

from core.export.markup import element, serialised
from core.export.pdf import plot_pictures
from core.export.quiz import QuizItem, advice, category, figure, paragraph, picture_of, pools_of
from core.physics.units import USUAL_UNITS, converted
from core.worksheets.class_set import ClassSet

# The share of the mark lost for a missing or unknown unit. Unless units are graded, Moodle gives
# 12.5 km/h full marks for 12.5 m/s.
_UNIT_PENALTY = "0.5"


def quiz_xml(made: ClassSet) -> bytes:
    quiz = element("quiz")
    for pool, items in pools_of(made).items():
        quiz.append(element("question", _text("category", category(made, pool)), type="category"))
        pictures = iter(plot_pictures([item.plot for item in items if item.plot]))
        quiz.extend(_question(item, next(pictures) if item.plot else None) for item in items)
    return serialised(quiz)


def _question(item: QuizItem, picture: bytes | None) -> Element:
    units = _units(item.key.unit) if item.key.number is not None and not item.part.choices else {}
    asked = f"{item.text}\nGive the unit too." if units else item.asking_for(item.key.unit)
    stem = _text("questiontext", paragraph(asked), format="html")
    if picture and item.plot:
        image = picture_of(item.plot, "@@PLUGINFILE@@/graph.png")
        stem = _text("questiontext", paragraph(asked) + image, format="html")
        encoded = base64.b64encode(picture).decode()
        stem.append(element("file", encoded, name="graph.png", path="/", encoding="base64"))
    kind, answers = _answers(item, units)
    feedback = _text("generalfeedback", item.working(in_latex=True), format="html")
    grade = element("defaultgrade", "1")
    return element("question", _text("name", item.name), stem, feedback, grade, *answers, type=kind)


def _answers(item: QuizItem, units: dict[str, float]) -> tuple[str, list[Element]]:
    key = item.key
    if item.part.choices:
        settings = {"single": "true", "shuffleanswers": "true", "answernumbering": "ABCD"}
        choices = [_answer(c.text, c.is_right, advice(c.mistakes)) for c in item.part.choices]
        return "multichoice", [element(*setting) for setting in settings.items()] + choices
    if key.number is None and key.text:
        return "shortanswer", [_answer(key.text.replace("*", r"\*"), True, "")]
    if key.number is None:
        return "essay", []
    # The first answer that matches wins.
    answers = [_answer(figure(key.number), True, "", item.tolerance)]
    answers += [
        _answer(figure(e.number), False, e.feedback, e.tolerance) for e in item.known_errors
    ]
    answers.append(_answer("*", False, "", 0))
    listed = (
        element("unit", element("multiplier", figure(multiplier)), element("unit_name", name))
        for name, multiplier in units.items()
    )
    settings = {"showunits": "0" if units else "3", "unitgradingtype": "1" if units else "0"}
    settings |= {"unitpenalty": _UNIT_PENALTY, "unitsleft": "0"}
    return "numerical", [
        *answers,
        element("units", *listed),
        *(element(*s) for s in settings.items()),
    ]


def _answer(text: str, is_right: bool, feedback: str, tolerance: float | None = None) -> Element:
    answer = _text("answer", text, fraction="100" if is_right else "0", format="plain_text")
    answer.append(_text("feedback", paragraph(feedback) * bool(feedback), format="html"))
    if tolerance is not None:
        answer.append(element("tolerance", figure(tolerance)))
    return answer


def _units(unit: str) -> dict[str, float]:
    """The key's unit first. Moodle matches names exactly, and divides by the multiplier."""
    family = next((units for units in USUAL_UNITS.values() if unit in units), (unit,))
    return {
        spelling: converted(1.0, unit, name) or 1.0
        for name in ((unit, *family) if unit not in ("", "°") else ())
        for spelling in (name, name.replace("²", "^2"), name.replace("²", "2"))
    }


def _text(tag: str, text: str, **attributes: str) -> Element:
    return element(tag, element("text", text), **attributes)
