"""Marking a class. Names and answers stay in this browser tab's memory, and are never cached."""

import textwrap
from collections import Counter
from dataclasses import replace
from functools import partial

import pandas as pd
import plotly.graph_objects as go
import streamlit as st

from core.bank.store import Bank
from core.export.spreadsheets import csv_bytes, excel_bytes
from core.marking.class_answers import Script, mark_class, mistake_counts, result_rows
from core.marking.verdicts import Rules, Verdict
from core.physics.mistakes import Mistake
from core.problem import Problem
from core.scaffolding.skills import SKILL_BEHIND
from core.worksheets.class_set import saved_keys, version_finder
from pages.widgets.current import open_ladder
from pages.widgets.palette import colour
from pages.widgets.text import counted, literal, sentence_case

_SIGNS = {Verdict.RIGHT: "✓", Verdict.WRONG: "✗", Verdict.UNREADABLE: "?", Verdict.UNSOLVED: "–"}
_MOST_MISTAKES = 8


def show_class_marking(rules: Rules) -> None:
    bank = Bank()
    find, keys = version_finder(bank), saved_keys(bank)
    if not keys:
        st.info(
            "First download a class set from the worksheet on the Generate page. Its answers are "
            "kept here, under the version code at the top of each sheet."
        )
        return
    code, title = next(iter(keys.items()))
    names = [part.name for part in version.parts] if (version := find(f"{code}-01")) else []
    left, right = st.columns((3, 2))
    pasted = left.text_area(
        "A row for each student: name, version code, then the answers in order",
        placeholder=f"Name, Version, {', '.join(names)}\nAda, {code}-01, 12.5 m/s, …",
        height=130,
        key="class-answers",
        persist_state="session",
    )
    upload = right.file_uploader("Or upload them", ["csv", "tsv", "txt", "xlsx"], key="class-file")
    with st.container(horizontal=True, vertical_alignment="center"):
        st.button("Mark", type="primary")
        st.caption(
            literal(
                f"Names and answers are not stored. Your latest class set is {title} ({code})."
            ),
            width="stretch",
        )
        blank = [{"Name": "", "Version": f"{code}-01"} | dict.fromkeys(names, "")]
        st.download_button("Blank table", csv_bytes(blank), f"answers-{code}.csv", type="tertiary")
    if upload or pasted.strip():
        data, name = (upload.getvalue(), upload.name) if upload else (pasted.encode(), "The text")
        scripts, faults = mark_class(data, name, find, rules)
        if faults:
            st.warning("  \n".join(map(literal, faults[:10])) + "  \n…" * (len(faults) > 10))
        if scripts:
            _show_results(scripts)
            _show_mistakes(scripts)


def _show_results(scripts: list[Script]) -> None:
    summary = [
        {
            "Student": script.student,
            "Version": script.code,
            "Score": script.score,
            "Out of": len(script.parts),
        }
        | {f"Q{m.part.name}": f"{_SIGNS[m.mark.verdict]} {m.response}" for m in script.parts}
        for script in scripts
    ]
    rows = result_rows(scripts)
    with st.container(horizontal=True, vertical_alignment="center"):
        st.subheader(f"{counted(len(scripts), 'student')} marked", anchor=False, width="stretch")
        st.download_button("CSV", partial(csv_bytes, rows), "marks.csv", icon=":material/download:")
        sheets = {"Scores": summary, "Feedback": rows}
        st.download_button(
            "Excel", partial(excel_bytes, sheets), "marks.xlsx", icon=":material/download:"
        )
    st.dataframe(pd.DataFrame(summary), hide_index=True, placeholder="")
    with st.expander("Feedback on each answer"):
        st.dataframe(pd.DataFrame(rows).drop(columns=["Score", "Out of"]), hide_index=True)


def _show_mistakes(scripts: list[Script]) -> None:
    if not (counts := dict(mistake_counts(scripts).most_common(_MOST_MISTAKES))):
        return
    st.subheader("What they may have done", anchor=False)
    left, right = st.columns((3, 2), vertical_alignment="center")
    labels = ["<br>".join(textwrap.wrap(sentence_case(m.value), 40)) for m in counts]
    bars = go.Bar(x=list(counts.values()), y=labels, orientation="h", marker_color=colour(0))
    layout = {
        "xaxis": {
            "title": "Wrong answers that it would explain",
            "tickformat": "d",
            "dtick": max(counts.values()) // 8 + 1,
        },
        "yaxis": {"autorange": "reversed"},
        "height": 70 + 50 * len(counts),
        "margin": {"l": 0, "r": 0, "t": 0, "b": 0},
    }
    left.plotly_chart(go.Figure(bars, layout), config={"displayModeBar": False})
    for mistake in counts:
        label = f"Ladder: {mistake.value}"
        if right.button(label, icon=":material/stairs:", type="tertiary"):
            open_ladder(_where_commonest(mistake, scripts), SKILL_BEHIND[mistake])


def _where_commonest(mistake: Mistake, scripts: list[Script]) -> Problem:
    parts = [m.part for script in scripts for m in script.parts if mistake in m.mark.mistakes]
    name, _ = Counter(part.name for part in parts).most_common(1)[0]
    part = next(part for part in parts if part.name == name)
    # A later part shares its story's text, which ends with the first part's question.
    asks_more = part.label not in ("", "(a)")
    return (
        replace(part.problem, text=f"{part.problem.text} Then: {part.prompt}")
        if asks_more
        else part.problem
    )
