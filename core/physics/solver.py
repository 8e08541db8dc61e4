"""The exact solver.

It works outwards from what is known, one rearranged equation at a time and easiest first. Where
a step has two roots it follows both, and keeps the outcomes in which every equation holds, no time
is negative and nothing else is absurd. Of those it answers with the earliest.
"""

import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cache

from core.errors import StepladderError
from core.physics.expression import compiled
from core.physics.figures import with_unit
from core.physics.motion import Fact, Motion, Query
from core.physics.setups import system_for
from core.physics.system import Assumption, Relation, System, Variable
from core.physics.units import SI_UNITS, Dimension

# Printed values are rounded, so a spare one may disagree with the others by this much.
_TOLERANCE = 0.02


class UnsolvableError(StepladderError):
    """The problem has no answer, and the message says why."""


class ImpossibleError(UnsolvableError):
    """No motion has these values."""


class ContradictionError(UnsolvableError):
    """The problem gives more values than it needs, and they disagree."""


class UnderdeterminedError(UnsolvableError):
    """The problem gives too few values."""


@dataclass(frozen=True)
class Derived:
    """How one value was found."""

    variable: str
    relation: Relation
    symbol: str
    formula: str
    # The root that this step did not take, if it had two.
    other_root: float | None

    @property
    def inputs(self) -> list[str]:
        return [name for symbol, name in self.relation.binding.items() if symbol != self.symbol]


@dataclass(frozen=True)
class _Known:
    value: float
    source: Fact | Assumption | Derived
    effort: float = 0.0


@dataclass(frozen=True)
class _Outcome:
    known: Mapping[str, _Known]
    misfit: float


@dataclass(frozen=True)
class Solution:
    motion: Motion
    query: Query
    system: System
    # Every variable that could be found, in SI.
    values: Mapping[str, float]
    # What the answer rests on, in the order of use.
    facts: tuple[Fact, ...]
    assumptions: tuple[Assumption, ...]
    working: tuple[Derived, ...]
    # A second answer that is also physical, such as the time of a pass on the way down.
    other_answer: float | None
    # Whether that second answer takes just as long, so that nothing favours the first.
    is_tied: bool

    @property
    def asked(self) -> Variable:
        return self.system.variables[self.query.variable]

    @property
    def answer(self) -> float:
        value = self.values[self.query.variable]
        return abs(value) if self.query.magnitude else value


def solve(motion: Motion, query: Query) -> Solution:
    """Raises UnsolvableError, with the reason, where there is no one physical answer."""
    system = system_for(motion, query)
    failures: list[UnsolvableError] = []
    outcomes = list(_explore(system, _givens(system, motion), system.relations, 0.0, failures))
    if not outcomes:
        # A contradiction on one root says less than an impossibility on the other.
        raise next((f for f in failures if isinstance(f, ImpossibleError)), failures[0])
    best_fit = min(outcome.misfit for outcome in outcomes)
    answering = [
        outcome.known
        for outcome in outcomes
        if outcome.misfit <= best_fit + 1e-6 and query.variable in outcome.known
    ]
    if not answering:
        raise _too_few_values(system, outcomes[0].known, query)
    known, *others = sorted(answering, key=lambda known: _elapsed(system, known))
    answer = known[query.variable].value
    rivals = (k for k in others if not math.isclose(k[query.variable].value, answer, rel_tol=1e-6))
    rival = next(rivals, None)
    sources = list(_sources(known, query.variable).values())
    return Solution(
        motion,
        query,
        system,
        {name: entry.value for name, entry in known.items()},
        tuple(source for source in sources if isinstance(source, Fact)),
        tuple(source for source in sources if isinstance(source, Assumption)),
        tuple(source for source in sources if isinstance(source, Derived)),
        rival[query.variable].value if rival else None,
        rival is not None and math.isclose(_elapsed(system, rival), _elapsed(system, known)),
    )


def _givens(system: System, motion: Motion) -> dict[str, _Known]:
    stated = [(fact.variable, _Known(fact.measure.si + 0.0, fact)) for fact in motion.facts]
    assumed = [(a.variable, _Known(a.value, a)) for a in system.assumptions if a.variable]
    for fact in motion.facts:
        variable = system.variables[fact.variable]
        if fact.measure.dimension is not variable.dimension:
            raise ImpossibleError(
                f"The {variable.label} cannot be measured in '{fact.measure.unit}'. "
                f"Give it in a unit such as {SI_UNITS[variable.dimension]}."
            )
    known: dict[str, _Known] = {}
    for name, entry in stated + assumed:
        variable, first = system.variables[name], known.setdefault(name, entry)
        if not math.isfinite(entry.value) or not variable.sign.allows(entry.value):
            raise ImpossibleError(
                f"The {variable.label} cannot be {_shown(variable, entry.value)}. Check that value."
            )
        if not math.isclose(first.value, entry.value, rel_tol=_TOLERANCE):
            raise ContradictionError(
                f"The {variable.label} is both {_shown(variable, first.value)} and "
                f"{_shown(variable, entry.value)}. Keep only one of them."
            )
    return known


def _explore(
    system: System,
    known: dict[str, _Known],
    pending: Sequence[Relation],
    misfit: float,
    failures: list[UnsolvableError],
) -> Iterator[_Outcome]:
    try:
        _check_limits(system, known)
        steps: list[tuple[float, Relation, str]] = []
        still_open = []
        for relation in pending:
            unknown = [symbol for symbol, name in relation.binding.items() if name not in known]
            if not unknown:
                misfit = max(misfit, _check_holds(system, relation, known))
                continue
            still_open.append(relation)
            if len(unknown) == 1 and unknown[0] in relation.law.forms:
                spent = sum(known[n].effort for n in relation.binding.values() if n in known)
                steps.append((relation.law.effort + spent, relation, unknown[0]))
        if not steps:
            yield _Outcome(known, misfit)
            return
        effort, relation, symbol = min(steps, key=lambda step: step[0])
        roots = _roots(system, relation, symbol, known)
    except UnsolvableError as failure:
        failures.append(failure)
        return
    rest = [other for other in still_open if other is not relation]
    if not roots:
        yield from _explore(system, known, rest, misfit, failures)
    for value, derived in roots:
        extended = known | {derived.variable: _Known(value, derived, effort)}
        yield from _explore(system, extended, rest, misfit, failures)


def _roots(
    system: System, relation: Relation, symbol: str, known: Mapping[str, _Known]
) -> list[tuple[float, Derived]]:
    """The allowed values of one symbol; none if this equation says nothing about it."""
    variable = system.variables[relation.binding[symbol]]
    values = {s: known[name].value for s, name in relation.binding.items() if s != symbol}
    form = relation.law.forms[symbol]
    formulas = [form.replace("±", sign).removeprefix("+") for sign in "+-"[: 1 + ("±" in form)]]
    try:
        found = {compiled(formula)(values) + 0.0: formula for formula in reversed(formulas)}
    except ZeroDivisionError:
        # Zero over zero leaves the symbol free; a quadratic without its square is linear.
        if "sqrt" in form or _misfit(relation, values | {symbol: 1.0}) <= _TOLERANCE:
            return []
        found = {}
    except (OverflowError, ValueError):
        found = {}
    if not found or not all(map(math.isfinite, found)):
        raise ImpossibleError(
            f"No {variable.label} fits {_listed(system, known, relation)}: the body never gets "
            "that far or that fast. Check those values and their signs."
        )
    roots = [
        (value, Derived(variable.name, relation, symbol, formula, _other(found, value)))
        for value, formula in reversed(found.items())
        if variable.sign.allows(value)
    ]
    if not roots:
        raise ImpossibleError(
            f"With {_listed(system, known, relation)}, the {variable.label} would be "
            f"{_shown(variable, max(found))}, which cannot happen. "
            "Check those values and their signs."
        )
    return roots


def _other(roots: Mapping[float, str], taken: float) -> float | None:
    return next((root for root in roots if root != taken), None)


def _check_limits(system: System, known: Mapping[str, _Known]) -> None:
    for limit in system.limits:
        if limit.first in known and limit.second in known:
            first, second = known[limit.first], known[limit.second]
            stated = isinstance(first.source, Fact) and isinstance(second.source, Fact)
            product = first.value * second.value
            if product != 0 and (product > 0) != limit.same_way and not (stated and limit.same_way):
                raise ImpossibleError(limit.complaint)


def _check_holds(system: System, relation: Relation, known: Mapping[str, _Known]) -> float:
    misfit = _misfit(relation, {s: known[name].value for s, name in relation.binding.items()})
    if misfit > _TOLERANCE:
        raise ContradictionError(
            f"These values contradict each other: {_listed(system, known, relation)}. "
            "Correct one of them, or leave one out."
        )
    return misfit


def _misfit(relation: Relation, values: Mapping[str, float]) -> float:
    """How far an equation is from holding, as a share of its largest term."""
    try:
        terms = [compiled(term)(values) for term in _terms(relation.law.equation)]
    except (ArithmeticError, ValueError):
        return 0.0
    return abs(sum(terms)) / (max(map(abs, terms)) or 1.0)


@cache
def _terms(equation: str) -> list[str]:
    """The equation as terms that sum to zero."""
    terms = []
    for side, sign in zip(equation.split("="), "+-", strict=True):
        depth, start = 0, 0
        for index, character in enumerate(side + "+"):
            depth += (character == "(") - (character == ")")
            if character in "+-" and depth == 0 and index > start:
                terms.append(f"{sign}({side[start:index]})")
                start = index
    return terms


def _elapsed(system: System, known: Mapping[str, _Known]) -> float:
    times = (name for name in known if system.variables[name].dimension is Dimension.TIME)
    # The time that is left shrinks as a moment gets later, and would hide which is the earlier.
    return sum(known[name].value for name in times if name != "later.t")


def _sources(known: Mapping[str, _Known], name: str) -> dict[str, Fact | Assumption | Derived]:
    """Everything that a value rests on, each after its own inputs."""
    source = known[name].source
    found: dict[str, Fact | Assumption | Derived] = {}
    for needed in source.inputs if isinstance(source, Derived) else ():
        found |= _sources(known, needed)
    return found | {name: source}


def _too_few_values(system: System, known: Mapping[str, _Known], query: Query) -> UnsolvableError:
    wanted: dict[str, None] = {}
    reach = {query.variable}
    while not wanted and reach != (reach := _neighbours(system, reach, known)):
        variables = (system.variables[name] for name in system.variables if name in reach)
        wanted = {v.label: None for v in variables if v.public and v.name != query.variable}
    hint = f" Add one or more of: {', '.join(wanted)}." if wanted else " Add the missing values."
    label = system.variables[query.variable].label
    return UnderdeterminedError(f"There is not enough information to find the {label}.{hint}")


def _neighbours(system: System, names: set[str], known: Mapping[str, _Known]) -> set[str]:
    """`names`, and the unknowns that share an equation with one of them."""
    touching = (set(r.binding.values()) for r in system.relations)
    return names.union(*(group - set(known) for group in touching if group & names))


def _listed(system: System, known: Mapping[str, _Known], relation: Relation) -> str:
    """The given and assumed values behind an equation, in words."""
    roots: dict[str, Fact | Assumption | Derived] = {}
    for name in relation.binding.values():
        roots |= _sources(known, name) if name in known else {}
    return ", ".join(
        f"{system.variables[name].label} {_shown(system.variables[name], known[name].value)}"
        for name, source in roots.items()
        if not isinstance(source, Derived)
    )


def _shown(variable: Variable, value: float) -> str:
    return with_unit(value, SI_UNITS[variable.dimension])
