"""The Generate page's controls, and the set of problems that they order."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass
from itertools import islice
from random import randrange

import streamlit as st

from core.generation.classroom import Order, Topic, classroom_problems
from core.generation.paper import paper_problems
from core.generation.versions import for_course
from core.physics.course import Course
from core.physics.structure import LEVELS
from core.physics.units import Dimension, ascii_unit
from core.problem import Problem
from pages.widgets.course import current_course

_PAPER = "Research style: bare numbers"
_TOPICS: dict[str, tuple[Topic, str | None]] = {
    "Motion in one phase, mixed": (Topic.SINGLE, None),
    "Constant speed": (Topic.SINGLE, "constant speed"),
    "Speeding up": (Topic.SINGLE, "speeding up"),
    "Slowing down": (Topic.SINGLE, "slowing down"),
    "Falling": (Topic.SINGLE, "falling"),
    "Thrown up": (Topic.SINGLE, "thrown up"),
    "Several phases": (Topic.MULTI, "several phases"),
    "Two bodies": (Topic.MULTI, "two bodies"),
    "Projectiles": (Topic.PROJECTILE, None),
    "Arithmetic, mixed": (Topic.ARITHMETIC, None),
    "Arithmetic: change": (Topic.ARITHMETIC, "change"),
    "Arithmetic: combine": (Topic.ARITHMETIC, "combine"),
    "Arithmetic: compare": (Topic.ARITHMETIC, "compare"),
    "Arithmetic: equal groups and rates": (Topic.ARITHMETIC, "vary"),
    _PAPER: (Topic.SINGLE, None),
}
_UNKNOWNS = {
    Dimension.TIME: "Time",
    Dimension.LENGTH: "Distance or height",
    Dimension.VELOCITY: "Speed or velocity",
    Dimension.ACCELERATION: "Acceleration",
    Dimension.ANGLE: "Angle",
}
_ARITHMETIC_LEVELS = {1: "Work forwards", 2: "Work backwards", 4: LEVELS[4]}
_LAST_SET = 9999


@dataclass(frozen=True)
class Request:
    order: Order
    paper_style: bool
    count: int
    seed: int
    course: Course

    def problems(self, seed: int, avoid: Collection[str] = ()) -> Iterator[Problem]:
        if not self.paper_style:
            return for_course(classroom_problems(self.order, seed, avoid), self.course)
        unknown = self.order.unknown
        return (p for p in paper_problems(seed) if not unknown or p.unit == ascii_unit(unknown))


def request_controls() -> Request:
    columns = st.columns((3, 2.4, 2.4, 1.6, 1.6, 1.5), vertical_alignment="bottom")
    label = columns[0].selectbox("Topic", list(_TOPICS), key="topic", persist_state="session")
    topic, schema = _TOPICS[label]
    arithmetic, paper_style = topic is Topic.ARITHMETIC, label == _PAPER
    unknowns = [u for u in _UNKNOWNS if u is not Dimension.ANGLE or topic is Topic.PROJECTILE]
    unknown = columns[1].selectbox(
        "Unknown",
        [None, *([] if arithmetic else unknowns)],
        format_func=lambda option: _UNKNOWNS[option] if option else "Any",
        disabled=arithmetic,
        key="unknown",
        placeholder="Any",
        persist_state="session",
    )
    levels = {} if paper_style else _ARITHMETIC_LEVELS if arithmetic else LEVELS
    level = columns[2].selectbox(
        "Level",
        [None, *levels],
        format_func=lambda option: levels[option] if option else "Mixed",
        disabled=paper_style,
        key="level",
        placeholder="Mixed",
        persist_state="session",
    )
    count = columns[3].number_input("Problems", 1, 50, 6, key="count", persist_state="session")
    hint = "The same number always gives the same problems."
    seed = columns[4].number_input(
        "Set number", 1, _LAST_SET, help=hint, key="seed", persist_state="session"
    )
    columns[5].button("New set", type="primary", width="stretch", on_click=_new_seed)
    return Request(Order(topic, schema, unknown, level), paper_style, count, seed, current_course())


def problem_set(request: Request) -> list[Problem]:
    """Kept between runs, so that swaps last until the controls change."""
    if st.session_state.get("request") != request:
        st.session_state["set"] = list(islice(request.problems(request.seed), request.count))
        st.session_state["request"], st.session_state["swaps"] = request, 0
    problems: list[Problem] = st.session_state["set"]
    return problems


def swap(request: Request, position: int) -> None:
    problems = problem_set(request)
    st.session_state["swaps"] += 1
    seed = request.seed + (_LAST_SET + 1) * st.session_state["swaps"]
    problems[position] = next(request.problems(seed, [p.extra.get("story", "") for p in problems]))


def _new_seed() -> None:
    st.session_state["seed"] = (st.session_state["seed"] + randrange(_LAST_SET - 1)) % _LAST_SET + 1
