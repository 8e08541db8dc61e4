"""The Research page's training curves."""

import plotly.graph_objects as go
import streamlit as st

from core.evaluation import published
from core.evaluation.results import Results, read_results
from pages.widgets.palette import colour
from pages.widgets.research_common import line_chart, show_provenance, show_table

_MEASURES = {"token_bleu": "BLEU", "answer_accuracy": "answer accuracy"}


def show_scaling() -> None:
    results = read_results("scaling")
    runs = {
        model: [r for r in results["runs"] if r["model"] == model] for model in published.PLATEAU
    }
    st.subheader("Figures 8 to 10: more training problems", anchor=False)
    steps = [run["steps"] for run in results["runs"]]
    st.markdown(
        f"Compact presets on paper-style problems only. Each run has {min(steps)} steps of "
        f"{results['runs'][0]['batch_size']} problems, or one full pass if that is longer (at most "
        f"{max(steps)}). A plateau starts at the size that no larger one beats by over 0.02."
    )
    show_table([_plateaus(model, own) for model, own in runs.items()])
    for column, (model, own) in zip(st.columns(2), runs.items(), strict=True):
        column.plotly_chart(_score_chart(model, own), key=f"scores-{model}")
        losses = line_chart(f"{model}: validation loss", "Step", "Loss per character")
        for number, run in enumerate(own):
            _add_losses(losses, run, f"{run['problems']:,}", number)
        column.plotly_chart(
            losses.update_yaxes(type="log", dtick=1, exponentformat="power"), key=f"losses-{model}"
        )
    show_provenance(results)


def show_learning_rates() -> None:
    results = read_results("paper-settings")
    st.subheader("The paper's LSTM under RMSProp", anchor=False)
    ends = (
        f"{run['losses'][-1]['validation']:.2f} at {run['learning_rate']}"
        for run in results["runs"]
    )
    st.markdown(
        "The paper gives a learning rate of 0.1; the Keras default is 0.001. With its sizes "
        f"and batches of {results['batch_size']}, the validation loss ends at {' and '.join(ends)}."
    )
    figure = line_chart("Validation loss", "Step", "Loss per character")
    for number, run in enumerate(results["runs"]):
        _add_losses(figure, run, f"Learning rate {run['learning_rate']}", number)
    st.plotly_chart(figure.update_yaxes(rangemode="tozero"))
    show_provenance(results)


def _plateaus(model: str, runs: list[Results]) -> dict[str, str]:
    row = {"Model": model, "The paper's plateau in BLEU": f"from {published.PLATEAU[model]:,}"}
    for measure in ("token_bleu", "answer_accuracy"):
        scores = {run["problems"]: run["scores"]["synthetic"][measure] for run in runs}
        start = published.plateau_start(scores)
        row[f"Ours in {_MEASURES[measure]}"] = f"from {start:,}" if start else "none: still rising"
    return row


def _score_chart(model: str, runs: list[Results]) -> go.Figure:
    figure = line_chart(f"{model}: scores (BLEU by tokens)", "Training problems", "Score")
    sizes = [run["problems"] for run in runs]
    for number, name in enumerate(runs[0]["scores"]):
        for measure, dash in (("token_bleu", "solid"), ("answer_accuracy", "dot")):
            figure.add_scatter(
                x=sizes,
                y=[run["scores"][name][measure] for run in runs],
                name=f"{name}: {_MEASURES[measure]}",
                line={"color": colour(number), "dash": dash},
            )
    for kind in ("synthetic", "real"):
        line = {"color": "#8C8C8C", "dash": "dash", "width": 1}
        figure.add_hline(
            published.BLEU[model, kind], line=line, annotation_text=f"the paper, {kind}"
        )
    figure.update_xaxes(type="log", tickvals=sizes)
    return figure.update_layout(height=460, yaxis_range=(-0.02, 1.03))


def _add_losses(figure: go.Figure, run: Results, name: str, number: int) -> None:
    steps, losses = ([row[key] for row in run["losses"]] for key in ("step", "validation"))
    figure.add_scatter(x=steps, y=losses, name=name, mode="lines", line={"color": colour(number)})
