from dataclasses import replace

import streamlit as st

from core.physics.answer import answer_of
from core.reading.reader import with_printed_answer
from pages.widgets.current import send_buttons
from pages.widgets.loading import readings_of
from pages.widgets.part import show_part
from pages.widgets.picker import problem_input
from pages.widgets.solution import show_worked_answer
from pages.widgets.text import literal

st.title("Solve", anchor=False)
problem = with_printed_answer(problem_input("Solve", "similar", "map"))

if problem.equation:
    show_worked_answer(problem, "equation", expanded=True)
    send_buttons(problem, "equation", "worksheet")
    st.caption(
        "An arithmetic problem is solved from its equation. Graphs and models are for motion."
    )
    st.stop()

readings = readings_of(problem)
key = f"part-{hash((problem.text, problem.motion))}"
chosen = 0
if len(readings) > 1:
    answers = [str(answer_of(r.solution)) if r.solution else "not solved" for r in readings]
    chosen = st.radio(
        "Parts, as they were read",
        range(len(readings)),
        format_func=lambda number: literal(f"{readings[number].label} {answers[number]}"),
        horizontal=True,
        key=key,
    )
# An answer that came with the problem is the first part's.
show_part(replace(problem, answer=None) if chosen else problem, readings[chosen], f"{key}-{chosen}")
