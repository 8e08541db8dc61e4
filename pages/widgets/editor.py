"""Correcting what was read: the kind of motion, the roles, the assumptions and the question."""

from dataclasses import replace
from typing import Any

import streamlit as st

from core.physics.motion import GRAVITY, Fact, Motion, Query
from core.physics.setups import PHASE_LABELS, SETUP_LABELS, blank_system
from core.physics.system import Variable
from core.physics.units import USUAL_UNITS, Measure
from core.reading.asking import query_for
from core.reading.quantities import Quantity, find_quantities
from core.reading.reader import Reading
from core.reading.roles import fact_for
from pages.widgets.text import literal, sentence_case

_ROW = (5, 3, 3)
_MOST_PHASES = 4


def edit_reading(reading: Reading, key: str) -> tuple[Motion, Query]:
    """The motion and the question as the widgets now have them."""
    read = reading.motion or Motion("line")
    setup = _setup(read.setup, key)
    key = f"{key}-{setup}"
    system = blank_system(setup)
    variables = {name: variable for name, variable in system.variables.items() if variable.public}

    stated = {fact.span: fact for fact in read.facts}
    printed = {(found.start, found.end): found for found in find_quantities(reading.text)}
    facts = [
        _stated_value(reading.text, quantity, stated.get(span), variables, key)
        for span, quantity in printed.items()
    ]
    # A stored value may come from a release that drew its span differently.
    facts += _added_values([f for f in read.facts if f.span not in printed], variables, key)
    conditions = st.multiselect(
        "Assumptions",
        list(system.offered),
        [name for name in system.offered if name in read.conditions],
        format_func=system.offered.__getitem__,
        placeholder="None",
        **_kept(f"{key}-conditions"),
    )
    world = read.world
    if "g" in variables:
        worlds = list(GRAVITY)
        world = st.selectbox(
            "Gravity, unless a value is given",
            worlds,
            worlds.index(read.world),
            format_func=lambda name: f"{sentence_case(name)}: {GRAVITY[name]} m/s²",
            **_kept(f"{key}-world"),
        )
    motion = Motion(setup, tuple(filter(None, facts)), frozenset(conditions), world)
    return motion, _question(reading, variables, key)


def _kept(key: str) -> dict[str, Any]:
    """A correction must outlast a visit to another part or page."""
    return {"key": key, "persist_state": "session"}


def _setup(read: str, key: str) -> str:
    family, *read_kinds = read.split()
    families = list(SETUP_LABELS)
    family = st.selectbox(
        "Kind of motion",
        families,
        families.index(family),
        SETUP_LABELS.__getitem__,
        **_kept(f"{key}-setup"),
    )
    if family != "phases":
        return str(family)
    kinds, chosen = list(PHASE_LABELS), []
    defaults = read_kinds or ["steady", "changing"]
    columns = st.columns(2)
    for number in range(_MOST_PHASES):
        chosen.append(
            columns[number % 2].selectbox(
                f"Phase {number + 1}",
                kinds if number < 2 else [*kinds, ""],
                kinds.index(defaults[number]) if number < len(defaults) else len(kinds),
                lambda kind: sentence_case(PHASE_LABELS.get(kind, "none")),
                **_kept(f"{key}-phase-{number}"),
            )
        )
    return " ".join(["phases", *filter(None, chosen)])


def _stated_value(
    text: str, quantity: Quantity, read: Fact | None, variables: dict[str, Variable], key: str
) -> Fact | None:
    key = f"{key}-{quantity.start}"
    dimension = quantity.measure.dimension
    roles = ["", *(name for name, variable in variables.items() if variable.dimension is dimension)]
    role_column, *columns = st.columns(_ROW)
    role = role_column.selectbox(
        f"**{literal(text[quantity.start : quantity.end])}** is the",
        roles,
        roles.index(read.variable) if read and read.variable in roles else 0,
        lambda name: variables[name].label if name else "(not used)",
        **_kept(f"{key}-role"),
    )
    if not role:
        return None
    fact = read if read and read.variable == role else fact_for(quantity, variables[role], False)
    return replace(fact, measure=_measure(fact.measure, columns, f"{key}-{role}"))


def _added_values(
    earlier: list[Fact], variables: dict[str, Variable], key: str
) -> list[Fact | None]:
    known = {fact.variable: fact.measure for fact in earlier if fact.variable in variables}
    added = st.multiselect(
        "Other values",
        list(variables),
        list(known),
        format_func=lambda name: variables[name].label,
        placeholder="Add a value that was missed",
        **_kept(f"{key}-added"),
    )
    facts: list[Fact | None] = []
    for name in added:
        label, *columns = st.columns(_ROW, vertical_alignment="bottom")
        label.text(sentence_case(variables[name].label))
        start = known.get(name, Measure(1.0, USUAL_UNITS[variables[name].dimension][0]))
        facts.append(Fact(name, _measure(start, columns, f"{key}-added-{name}")))
    return facts


def _measure(start: Measure, columns: list[st.delta_generator.DeltaGenerator], key: str) -> Measure:
    hint = "Negative for slowing down, or for the opposite direction."
    number = columns[0].number_input(
        "Value",
        value=float(start.number),
        step=1.0,
        format="%.10g",
        help=hint,
        **_kept(f"{key}-number"),
    )
    units = list(dict.fromkeys([start.unit, *USUAL_UNITS[start.dimension]]))
    unit = columns[1].selectbox("Unit", units, **_kept(f"{key}-unit"))
    return Measure(number, unit, start.figures if abs(number) == abs(start.number) else None)


def _question(reading: Reading, variables: dict[str, Variable], key: str) -> Query:
    names, read = list(variables), reading.query
    left, right = st.columns((8, 3))
    name = left.selectbox(
        "The question asks for the",
        names,
        names.index(read.variable) if read and read.variable in names else 0,
        lambda name: variables[name].label,
        **_kept(f"{key}-asked"),
    )
    query = read if read and read.variable == name else query_for(reading.text, variables[name])
    units = list(dict.fromkeys([query.unit or "", "", *USUAL_UNITS[variables[name].dimension]]))
    unit = right.selectbox(
        "Answer in", units, 0, lambda u: u or "any unit", **_kept(f"{key}-{name}-answer-unit")
    )
    magnitude = query.magnitude
    if variables[name].directions:
        magnitude = st.checkbox(
            "Its size only, without the sign", magnitude, **_kept(f"{key}-{name}-size")
        )
    return Query(name, magnitude, unit or None)
