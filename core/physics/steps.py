"""The worked solution, as a teacher would write it."""

from dataclasses import dataclass, replace

from core.physics import laws
from core.physics.answer import answer_of
from core.physics.figures import with_unit
from core.physics.notation import PLAIN, Notation, Plain
from core.physics.solver import Derived, Solution
from core.physics.system import Assumption
from core.physics.units import Dimension, from_si


@dataclass(frozen=True)
class Line:
    maths: str
    note: str = ""


@dataclass(frozen=True)
class Step:
    title: str
    text: str = ""
    lines: tuple[Line, ...] = ()

    def __str__(self) -> str:
        lines = (f"{line.maths} ({line.note})" if line.note else line.maths for line in self.lines)
        return " ".join(filter(None, [f"{self.title}.", self.text, "; ".join(lines)]))


def worked_steps(solution: Solution, notation: Notation = PLAIN) -> list[Step]:
    steps = [
        Step("Sign convention", _convention(solution)),
        _knowns(solution, notation),
        *(_step(solution, derived, notation) for derived in solution.working),
        _conclusion(solution, notation),
    ]
    return [replace(step, text=notation.course.punctuated(step.text)) for step in steps]


def assumptions_of(solution: Solution) -> list[Assumption]:
    """All that was taken as true without a printed number."""
    general = [assumption for assumption in solution.system.assumptions if not assumption.variable]
    return [*general, *solution.assumptions]


def _convention(solution: Solution) -> str:
    starts_backwards = solution.values.get("v0", solution.values.get("avg", 0)) < 0
    if solution.motion.setup == "line" and starts_backwards:
        return "Keep the signs that the problem gives."
    return solution.system.convention


def _knowns(solution: Solution, notation: Notation) -> Step:
    lines = []
    for fact in solution.facts:
        variable, measure = solution.system.variables[fact.variable], fact.measure
        sides = [
            notation.quantity(
                measure.number, measure.unit, measure.figures or 6, bool(measure.figures)
            )
        ]
        if measure.unit != _unit(solution, fact.variable, notation):
            sides.append(_valued(solution, fact.variable, notation, 5))
        lines.append(Line(notation.equal(notation.symbol(variable.symbol), *sides), variable.label))
    for assumption in solution.assumptions:
        name = assumption.variable or ""
        symbol = notation.symbol(solution.system.variables[name].symbol)
        reason = assumption.reason[0].lower() + assumption.reason[1:]
        note = assumption.reason if assumption.reason[1] == " " else reason
        lines.append(Line(notation.equal(symbol, _valued(solution, name, notation)), note))
    lines.append(
        Line(
            notation.equal(notation.symbol(solution.asked.symbol), notation.unknown),
            solution.asked.label,
        )
    )
    general = (f"{a.reason}." for a in assumptions_of(solution) if not a.variable)
    return Step("What we know", " ".join(general), tuple(lines))


def _step(solution: Solution, derived: Derived, notation: Notation) -> Step:
    variables, relation = solution.system.variables, derived.relation
    symbols = {symbol: variables[name].symbol for symbol, name in relation.binding.items()}
    numbers = {s: _number(solution, name, notation) for s, name in relation.binding.items()}
    subject = notation.symbol(symbols[derived.symbol])
    rearranged = notation.equal(subject, notation.write(derived.formula, symbols))
    result = _valued(solution, derived.variable, notation, 5)
    if len(derived.inputs) == 1 and derived.formula.lstrip("-").isidentifier():
        lines = [notation.equal(rearranged, result)]
    else:
        equation = notation.write(relation.law.equation, symbols)
        substituted = notation.equal(subject, notation.write(derived.formula, numbers), result)
        lines = list(dict.fromkeys([equation, rearranged, substituted]))
    text = f"{_why(solution, derived, notation)}{_root_remark(solution, derived, notation)}"
    return Step(f"Find the {variables[derived.variable].label}", text, tuple(map(Line, lines)))


def _why(solution: Solution, derived: Derived, notation: Notation) -> str:
    relation = derived.relation
    if not relation.segment or not relation.missing:
        return f"{relation.why}."

    def spelt(name: str) -> str:
        return Plain(notation.course).symbol(solution.system.variables[name].symbol)

    *first, last = map(spelt, derived.inputs)
    opening = f"{relation.why}, we" if relation.why else "We"
    from_rest = "; from rest, its first term is zero" * (relation.law is laws.FROM_REST)
    return (
        f"{opening} know {', '.join(first)} and {last} and want {spelt(derived.variable)}, "
        f"so use the equation without {spelt(relation.segment[relation.missing])}{from_rest}."
    )


def _root_remark(solution: Solution, derived: Derived, notation: Notation) -> str:
    if derived.other_root is None:
        return ""
    variable = solution.system.variables[derived.variable]
    unit = _unit(solution, derived.variable, notation)
    other = with_unit(from_si(derived.other_root, unit), unit, 3)
    if variable.dimension is Dimension.TIME and derived.other_root <= 0:
        when = "is the start itself" if derived.other_root == 0 else "is before the motion begins"
        return f" There are two roots; the other, {other}, {when}."
    if solution.other_answer is not None:
        return f" There are two roots; the other, {other}, is also possible."
    if solution.query.magnitude and derived.variable == solution.query.variable:
        return ""
    return f" There are two roots; the other, {other}, does not fit this motion."


def _conclusion(solution: Solution, notation: Notation) -> Step:
    answer, asked = answer_of(solution, notation.course), solution.asked
    unit = _unit(solution, asked.name, notation)
    flipped = solution.answer != solution.values[asked.name]
    symbol = notation.symbol(asked.symbol)
    sides = [notation.call("abs", symbol) if flipped else symbol]
    if answer.unit != unit:
        sides.append(notation.quantity(from_si(solution.answer, unit), unit, 5))
    sides.append(notation.quantity(answer.number, answer.unit, answer.figures, answer.keeps_zeros))
    remarks = [f"The {'size of the ' * flipped}{asked.label} is {answer.in_words}."]
    coarse = with_unit(answer.number, answer.unit, 2)
    if (
        answer.data_figures == 2
        and not notation.course.figures
        and notation.course.punctuated(coarse) != str(answer)
    ):
        remarks.append(f"To the two significant figures of the data, that is {coarse}.")
    other = solution.other_answer
    if other is not None and not (solution.query.magnitude and abs(other) == solution.answer):
        also = with_unit(from_si(other, unit), unit, answer.figures)
        first = "" if solution.is_tied else "This is the solution that comes first in time. "
        remarks.append(f"{first}The values also fit an answer of {also}.")
    return Step("Answer", " ".join(remarks), (Line(notation.equal(*sides)),))


def _valued(solution: Solution, name: str, notation: Notation, figures: int = 4) -> str:
    unit = _unit(solution, name, notation)
    return notation.quantity(_number(solution, name, notation), unit, figures)


def _number(solution: Solution, name: str, notation: Notation) -> float:
    return from_si(solution.values[name], _unit(solution, name, notation))


def _unit(solution: Solution, name: str, notation: Notation) -> str:
    """SI, or feet and seconds where the course and the problem both use them."""
    return notation.course.working_units(solution.motion)[solution.system.variables[name].dimension]
