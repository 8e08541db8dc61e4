"""Moodle's GIFT text format. It has no units or pictures, so the question gives them in words."""

import re

from core.export.quiz import QuizItem, advice, category, figure, paragraph, pools_of
from core.worksheets.class_set import ClassSet


def quiz_text(made: ClassSet) -> bytes:
    blocks = []
    for pool, items in pools_of(made).items():
        blocks += [f"$CATEGORY: {category(made, pool)}", *map(_question, items)]
    return ("\n\n".join(blocks) + "\n").encode()


def _question(item: QuizItem) -> str:
    stem = paragraph(item.asking_for(item.key.unit))
    stem += paragraph(item.plot.in_words) if item.plot else ""
    working = _escaped(item.working(in_latex=True))
    feedback = f" ####{working}" if working else ""
    return f"::{_escaped(item.name)}::[html]{_escaped(stem)} {{{_answers(item)}{feedback}}}"


def _answers(item: QuizItem) -> str:
    if item.part.choices:
        return " ".join(
            "~="[c.is_right] + f"{_escaped(c.text)}#{_escaped(advice(c.mistakes) or 'Right.')}"
            for c in item.part.choices
        )
    if item.key.number is None:
        # A leading % would be read as a weight, and an arrow as a matching question.
        answer = _escaped(item.key.text).replace("->", "→")
        return f"=%100%{answer}" if answer else ""
    errors = (
        f"=%0%{figure(error.number)}:{figure(error.tolerance)}#{_escaped(error.feedback)}"
        for error in item.known_errors
    )
    return " ".join([f"#={figure(item.key.number)}:{figure(item.tolerance)}#Right.", *errors])


def _escaped(text: str) -> str:
    return re.sub(r"[\\~=#{}:]", r"\\\g<0>", text).replace("\n", r"\n")
