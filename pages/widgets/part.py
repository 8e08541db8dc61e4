"""One question on the Solve page: what was read, its answer, and all that follows from them."""

from dataclasses import replace
from itertools import islice

import streamlit as st

from core.bank.builtin import BUILT_IN
from core.bank.store import MY_PROBLEMS, Bank
from core.generation.variations import variations
from core.physics.answer import agrees
from core.physics.solver import Solution
from core.physics.steps import assumptions_of
from core.physics.structure import schema_of
from core.problem import Origin, Problem, solved_problem
from core.reading.reader import Reading, solved
from core.reading.tidy import tidy
from pages.widgets.course import current_course
from pages.widgets.current import send_buttons
from pages.widgets.editor import edit_reading
from pages.widgets.graphs import show_graphs
from pages.widgets.highlight import show_highlighted
from pages.widgets.models import show_models
from pages.widgets.solution import (
    answer_text,
    origin_badge,
    show_steps,
    show_worked_answer,
    steps_of,
)
from pages.widgets.text import literal

_VARIATIONS = 3


def show_part(problem: Problem, reading: Reading, key: str) -> None:
    left, right = st.columns(2, gap="large")
    with left:
        st.subheader("What was read", anchor=False)
        understood = st.container()
        with st.expander(
            "Correct the reading", expanded=reading.solution is None, key=f"{key}-editor"
        ):
            edited = solved(reading.text, *edit_reading(reading, key))
    # The first state of the widgets is the reading itself, so any other is a correction.
    state = (edited.motion, edited.query)
    corrected = st.session_state.setdefault(f"{key}-as-read", state) != state
    confirmed = st.session_state.get(f"{key}-confirmed") == state
    shown = _with_its_gravity(edited if corrected or confirmed else reading, problem)
    with understood:
        _show_understood(shown)

    with right:
        st.subheader("Answer", anchor=False)
        if shown.solution is None:
            _show_declined(problem, shown, edited, key)
            return
        generated = problem.motion and problem.origin and not corrected
        origin = Origin.CONFIRMED if confirmed else problem.origin if generated else None
        ours = solved_problem(problem.id, shown.text, shown.solution, origin or Origin.MACHINE_READ)
        is_gold = _show_answer(problem, ours, shown.solution, edited, key)
        with st.container(horizontal=True):
            send_buttons(ours, f"{key}-solved", "similar", "mark", "worksheet")
        show_steps(steps_of(ours))

    st.subheader("Graphs", anchor=False)
    show_graphs(shown.solution, f"{key}-graph")
    st.subheader("What the models make of it", anchor=False)
    show_models(shown.text, shown.solution, is_gold, key)
    st.subheader("More like this", anchor=False)
    _show_variations(ours, shown.solution, key)


def _with_its_gravity(reading: Reading, problem: Problem) -> Reading:
    """A problem keeps the g that it was set with; a pasted one takes the course's."""
    if not reading.solution:
        return reading
    motion = current_course().with_gravity(reading.solution.motion)
    motion = replace(motion, gravity=problem.motion.gravity) if problem.motion else motion
    again = solved(reading.text, motion, reading.solution.query)
    return again if again.solution else reading


def _show_understood(reading: Reading) -> None:
    show_highlighted(reading.text, reading.motion, reading.query)
    if reading.solution:
        lines = [f"Kind of motion: {schema_of(reading.solution)}."]
        lines += [f"{assumption.reason}." for assumption in assumptions_of(reading.solution)]
        lines.append(f"It asks for the {reading.solution.asked.label}.")
        st.markdown("\n".join(f"- {literal(line)}" for line in lines))


def _show_declined(problem: Problem, shown: Reading, edited: Reading, key: str) -> None:
    st.warning(f"**Not solved.** {literal(shown.reason)}")
    st.caption("Check the reading on the left and correct it. The solution follows your changes.")
    if edited.solution:
        _confirm_button("The reading on the left is right: solve it", edited, key)
    if problem.answer is not None and problem.origin is Origin.SOURCE:
        st.markdown(f"**{literal(answer_text(problem))}** {origin_badge(problem.origin)}")
    send_buttons(problem, f"{key}-unsolved", "worksheet")


def _show_answer(
    source: Problem, ours: Problem, solution: Solution, edited: Reading, key: str
) -> bool:
    """Says whether the answer may be called gold."""
    st.markdown(f"## {literal(answer_text(ours))}", anchors=False)
    origin = ours.origin or Origin.MACHINE_READ
    with st.container(horizontal=True, vertical_alignment="center"):
        st.markdown(origin_badge(origin), width="content")
        if origin is Origin.MACHINE_READ:
            _confirm_button("Confirm", edited, key)
        elif origin is Origin.CONFIRMED and st.button("Save to my bank", key=f"{key}-save"):
            _save(source, ours)
    if source.answer is None or source.origin is not Origin.SOURCE:
        return origin is not Origin.MACHINE_READ
    theirs = f"the source's answer, **{literal(answer_text(source))}**"
    if agrees(solution, source.answer, source.unit):
        st.success(f"This agrees with {theirs}.")
        return True
    st.error(f"This does not agree with {theirs}. Check the reading, and the source.")
    return origin is not Origin.MACHINE_READ


def _save(source: Problem, ours: Problem) -> None:
    """A problem from the user's bank is corrected in place, unless this is only one part of it."""
    if source.number and source.collection != BUILT_IN and tidy(source.text) == ours.text:
        kept = {name: getattr(source, name) for name in ("number", "collection", "extra", "tags")}
        Bank().save([replace(ours, **kept)])
        st.toast("Saved.")
    else:
        added = Bank().add([ours], MY_PROBLEMS)
        st.toast(f"Saved in {MY_PROBLEMS}." if added else "It is in your bank already.")


def _confirm_button(label: str, edited: Reading, key: str) -> None:
    def confirm() -> None:
        st.session_state[f"{key}-confirmed"] = (edited.motion, edited.query)

    st.button(label, key=f"{key}-confirm", on_click=confirm)


def _show_variations(problem: Problem, solution: Solution, key: str) -> None:
    if st.button("Make versions with new numbers", key=f"{key}-vary"):
        st.session_state[f"{key}-round"] = st.session_state.get(f"{key}-round", 0) + 1
    if not (seed := st.session_state.get(f"{key}-round")):
        return
    versions = list(islice(variations(problem.text, solution, seed), _VARIATIONS))
    if not versions:
        st.info("No other numbers could be fitted into this text.")
    for number, (text, varied) in enumerate(versions):
        version = solved_problem(
            f"{problem.id}-{number + 1}", text, varied, problem.origin or Origin.MACHINE_READ
        )
        with st.container(border=True):
            st.text(text)
            show_worked_answer(version, f"{key}-version-{number}")
            send_buttons(version, f"{key}-version-{number}", "solve", "worksheet")
