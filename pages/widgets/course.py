"""The course settings, which are remembered between visits."""

from contextlib import suppress
from dataclasses import replace
from typing import Any

import streamlit as st

from core.bank.store import Bank
from core.errors import StepladderError
from core.physics.course import METRIC_GRAVITIES, US_GRAVITIES, Course
from core.worksheets.sheet import save_course, saved_course
from pages.widgets.text import literal


def current_course() -> Course:
    """A bank that cannot be opened does not stop problems being made."""
    if "course" not in st.session_state:
        st.session_state["course"] = Course()
        with suppress(StepladderError):
            st.session_state["course"] = saved_course(Bank())
    course: Course = st.session_state["course"]
    return course


def course_settings() -> None:
    course = current_course()
    with st.popover("Course settings", icon=":material/tune:"):
        _choice("Symbols", "suvat", {False: "v₀, v, a, t, Δx", True: "s, u, v, a, t"})
        _choice("Units of new problems", "us_units", {False: "Metric", True: "US: feet and miles"})
        _choice("Numbers", "no_calculator", {False: "Realistic", True: "No calculator"})
        gravities = US_GRAVITIES if course.us_units else METRIC_GRAVITIES
        offered = (course.g.number,) if course.no_calculator else gravities
        _choice(
            "g, where none is stated", "gravity", {g: f"{g:g} {course.g.unit}" for g in offered}
        )
        _choice("Decimals", "decimal_comma", {False: "Point: 9.8", True: "Comma: 9,8"})
        _choice("Significant figures", "figures", {None: "As the data", 2: "2", 3: "3", 4: "4"})


def _choice(label: str, field: str, options: dict[Any, str]) -> None:
    key, values = f"course-{field}-{len(options)}-{next(iter(options))}", list(options)

    def save() -> None:
        course = replace(current_course(), **{field: values[st.session_state[key]]})
        st.session_state["course"] = course
        try:
            save_course(Bank(), course)
        except StepladderError as error:
            st.toast(literal(f"This setting will not be remembered. {error}"))

    now = getattr(current_course(), field)
    chosen = values.index(now) if now in values else 0
    st.radio(
        label,
        range(len(values)),
        chosen,
        lambda at: options[values[at]],
        key,
        horizontal=True,
        on_change=save,
    )
