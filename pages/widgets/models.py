"""The neural models' derivations beside the exact one."""

from collections.abc import Sequence
from html import escape

import plotly.graph_objects as go
import streamlit as st

from core.errors import StepladderError
from core.generation.summary import Summary, summary_of
from core.physics.figures import rounded_text
from core.physics.solver import Solution
from core.problem import Problem
from core.translation.derive import (
    MODEL_LABELS,
    Attempt,
    Verdict,
    derive,
    marked_differences,
    verdict_on,
)
from pages.widgets.text import counted, literal

_MARK = '<mark style="color:inherit;background:#D55E0050;border-bottom:2px solid #D55E00">{}</mark>'


def show_models(text: str, solution: Solution, is_gold: bool, key: str) -> None:
    summary = summary_of(text, solution)
    if summary is None:
        st.info(
            "This problem is beyond the models. They know one body in one phase, settled by a "
            "single equation. The worked solution above does not depend on them."
        )
        return
    st.caption("Three small neural networks try the same problem. It is for comparison only.")
    raw = st.toggle("Give them the original wording instead of a summary", key=f"{key}-raw")
    question = text if raw else summary.question
    attempts = {model: _attempt(model, question) for model in MODEL_LABELS}
    made = {model: attempt for model, attempt in attempts.items() if isinstance(attempt, Attempt)}
    st.text(f"They read: {next((attempt.question for attempt in made.values()), question)}")

    gold, *columns = st.columns(1 + len(attempts), border=True)
    with gold:
        st.markdown("**Gold**" if is_gold else "**Exact**, from the machine reading")
        _derivation([(summary.derivation, False)])
        st.markdown(f"Exact value: **{rounded_text(summary.answer)}**")
        st.caption("In SI units, with its sign.")
    for column, (model, attempt) in zip(columns, attempts.items(), strict=True):
        with column:
            st.markdown(f"**{MODEL_LABELS[model]}** model")
            if isinstance(attempt, Attempt):
                _show_attempt(attempt, summary)
            else:
                st.warning(literal(attempt))
    if made and st.toggle("Show where a model looked", key=f"{key}-heat"):
        model = st.radio(
            "Model",
            list(made),
            format_func=MODEL_LABELS.__getitem__,
            horizontal=True,
            key=f"{key}-model",
        )
        st.plotly_chart(_heat_map(made[model]), key=f"{key}-map", config={"displayModeBar": False})


def show_comparison(problems: Sequence[Problem]) -> None:
    """One table for a whole set."""
    solved = [(problem.text, problem.solution) for problem in problems if problem.solution]
    summaries = [summary for pair in solved if (summary := summary_of(*pair))]
    if not summaries:
        st.info("These problems are beyond the models, which know one body in one phase.")
        return
    rows = []
    for model, label in MODEL_LABELS.items():
        try:
            pairs = list(
                zip(derive(model, [s.question for s in summaries]), summaries, strict=True)
            )
        except StepladderError as error:
            st.warning(literal(str(error)))
            continue
        verdicts = [verdict_on(attempt.derivation, s.derivation) for attempt, s in pairs]
        near = sum(abs(attempt.rough - s.answer) <= 0.1 * abs(s.answer) for attempt, s in pairs)
        faults = sorted(set(verdicts) - {Verdict.RIGHT, Verdict.SAME_VALUE})
        rows.append(
            {
                "Model": label,
                "Right": f"{sum(verdict not in faults for verdict in verdicts)} of {len(pairs)}",
                "Rough solution within 10%": f"{near} of {len(pairs)}",
                "Mistakes": ", ".join(f"{v.lower()} ({verdicts.count(v)})" for v in faults)
                or "none",
            }
        )
    st.dataframe(rows, hide_index=True)
    if beyond := len(problems) - len(summaries):
        st.caption(f"Left out as beyond the models: {counted(beyond, 'problem')}.")


def _attempt(model: str, question: str) -> Attempt | str:
    """A model that cannot be loaded gives its complaint, and leaves the others working."""
    try:
        return _derived(model, question)
    except StepladderError as error:
        return str(error)


@st.cache_resource(max_entries=300, show_spinner="Asking the models…")
def _derived(model: str, question: str) -> Attempt:
    return derive(model, [question])[0]


def _show_attempt(attempt: Attempt, summary: Summary) -> None:
    _derivation(marked_differences(attempt.derivation, summary.derivation))
    value = "none" if attempt.value is None else rounded_text(attempt.value)
    rough = rounded_text(attempt.rough, 3)
    off = f" ({abs(attempt.rough / summary.answer - 1):.0%} off)" if summary.answer else ""
    st.markdown(f"Exact value: **{value}**  \nRough solution: **{rough}**{off}")
    verdict = verdict_on(attempt.derivation, summary.derivation)
    right = verdict in (Verdict.RIGHT, Verdict.SAME_VALUE)
    st.badge(
        verdict,
        color="green" if right else "red",
        icon=f":material/{'check' if right else 'close'}:",
    )


def _derivation(pieces: list[tuple[str, bool]]) -> None:
    html = "".join(
        _MARK.format(escape(text) or "…") if differs else escape(text) for text, differs in pieces
    )
    st.html(f'<div style="font-family:monospace;overflow-wrap:anywhere">{html}</div>')


def _heat_map(attempt: Attempt) -> go.Figure:
    def axis(title: str, text: str) -> dict[str, object]:
        ticks = {
            "tickvals": list(range(len(text))),
            "ticktext": [escape(c, quote=False) for c in text],
        }
        return {"title": title, "tickangle": 0, "showgrid": False, "zeroline": False, **ticks}

    question = attempt.question[: attempt.attention.shape[1]]
    font = {"family": "monospace", "size": 11 if len(question) < 170 else 7}
    return go.Figure(
        go.Heatmap(z=attempt.attention, colorscale="Viridis", showscale=False, hoverinfo="z"),
        {
            "xaxis": axis("What it read", question) | {"tickfont": font},
            "yaxis": axis("What it wrote", attempt.derivation) | {"autorange": "reversed"},
            "height": 110 + 15 * len(attempt.derivation),
            "margin": {"l": 0, "r": 0, "t": 10, "b": 0},
        },
    )
