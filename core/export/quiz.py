"""A class set as a quiz: for each question or part, one pool of its versions."""

import html
from dataclasses import dataclass
from decimal import Decimal

from core.export.layout import printable
from core.marking.keys import Key
from core.marking.verdicts import may_have
from core.physics.figures import digits_and_power
from core.physics.mistakes import Mistake
from core.physics.notation import Latex, Plain
from core.physics.steps import Step
from core.working import working_of
from core.worksheets.class_set import ClassSet
from core.worksheets.plots import Plot
from core.worksheets.questions import Part, Question
from core.worksheets.sheet import Style

_WIDEST_TOLERANCE = 0.05
_SLIP_TOLERANCE = 0.01
_MOST_SLIPS = 6


@dataclass(frozen=True)
class KnownError:
    number: float
    tolerance: float
    feedback: str


@dataclass(frozen=True)
class QuizItem:
    name: str
    text: str
    part: Part
    plot: Plot | None

    @property
    def key(self) -> Key:
        return self.part.key

    @property
    def tolerance(self) -> float:
        """Absolute. An LMS has one margin, which must take in rounding and other values of g."""
        key, number = self.key, self.key.number or 0.0
        if not key.tolerance:
            return 0.0
        rounded = float("{}e{}".format(*digits_and_power(number, 2)))
        gaps = [
            1.01 * abs(value - number) for value in (rounded, *(v for v, _ in key.alternatives))
        ]
        return float(f"{min(_WIDEST_TOLERANCE * abs(number), max(key.tolerance, *gaps)):.3g}")

    @property
    def known_errors(self) -> list[KnownError]:
        groups: dict[float, list[Mistake]] = {}
        for slip in self.key.slips:
            if abs(slip.value - (self.key.number or 0)) > 1.5 * self.tolerance:
                groups.setdefault(float(f"{slip.value:.5g}"), []).append(slip.mistake)
        return [
            KnownError(
                number, _SLIP_TOLERANCE * abs(number), advice(tuple(dict.fromkeys(mistakes)))
            )
            for number, mistakes in list(groups.items())[:_MOST_SLIPS]
        ]

    def asking_for(self, unit: str) -> str:
        """The text for a box that takes a bare number."""
        is_typed = self.key.number is not None and not self.part.choices
        named = "degrees" if unit == "°" else unit
        return f"{self.text}\nGive a number only, in {named}." if unit and is_typed else self.text

    def working(self, in_latex: bool = False) -> str:
        """As HTML."""
        notation = (Latex if in_latex else Plain)(self.part.course)
        steps = (_step_html(step, in_latex) for step in working_of(self.part.problem, notation))
        return "".join(steps) or (
            paragraph(f"The answer is {self.key.text}.") * bool(self.key.text)
        )


def pools_of(made: ClassSet) -> dict[str, list[QuizItem]]:
    """Keyed as "Q2a". A question that does not vary has a pool of one."""
    pools: dict[str, dict[str, QuizItem]] = {}
    for version in made.versions:
        for question in (q for q in version.questions if q.style is not Style.WORKED):
            for part in question.parts:
                text = _text(question, part)
                item = QuizItem(f"Q{part.name} {version.code}", text, part, question.plot)
                pools.setdefault(f"Q{part.name}", {}).setdefault(f"{text}{question.plot}", item)
    return {name: list(pool.values()) for name, pool in pools.items()}


def quiz_rows(made: ClassSet) -> list[dict[str, object]]:
    return [
        {
            "pool": pool,
            "id": item.name,
            "text": f"{item.text} {item.plot.in_words}" if item.plot else item.text,
            "answer": item.key.text if item.key.number is None else float(figure(item.key.number)),
            "unit": item.key.unit,
            "tolerance": item.tolerance,
            "choices": " | ".join(f"{c.letter}. {c.text}" for c in item.part.choices),
            "right choice": next((c.letter for c in item.part.choices if c.is_right), ""),
            "feedback": "\n".join(map(str, working_of(item.part.problem, Plain(made.course)))),
        }
        for pool, items in pools_of(made).items()
        for item in items
    ]


def advice(mistakes: tuple[Mistake, ...]) -> str:
    return may_have(mistakes, "You").replace("they should", "you should")


def category(made: ClassSet, pool: str) -> str:
    """A slash would start a further level."""
    title = " ".join(printable(made.sheet.title).replace("/", "-").split()) or "Stepladder"
    return f"$course$/top/{title}/{pool}"


def paragraph(text: str) -> str:
    return "<p>{}</p>".format(html.escape(printable(text), quote=False).replace("\n", "<br>"))


def picture_of(plot: Plot, source: str) -> str:
    return f'<p><img src="{source}" alt="{html.escape(plot.in_words)}" width="360"></p>'


def figure(number: float) -> str:
    return format(Decimal(f"{number + 0.0:.10g}"), "f")


def _text(question: Question, part: Part) -> str:
    """An LMS shows each part alone, so one that leans on part (a) brings it along."""
    first = f"(a) {question.parts[0].prompt}" if "in (a)" in part.prompt else ""
    now = f"Do not answer (a) here. {part.prompt}" if first else part.prompt
    return printable("\n".join(filter(None, [question.stem, first, now])))


def _step_html(step: Step, in_latex: bool) -> str:
    lines = (
        (rf"\({line.maths}\)" if in_latex else line.maths)
        + (f" ({line.note})" if line.note else "")
        for line in step.lines
    )
    return paragraph("\n".join([f"{step.title}. {step.text}".strip(), *lines]))
