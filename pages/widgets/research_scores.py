"""The Research page's tables of scores."""

import streamlit as st

from core.evaluation import published
from core.evaluation.results import read_results
from pages.widgets.research_common import show_provenance, show_table
from pages.widgets.text import literal, sentence_case

_ABOUT = {
    "synthetic": "The test split of the paper's generator.",
    "classroom": "One-phase classroom problems in summarised wording: decimals, signs and zeros.",
    "real, raw": "Textbook wording, lower-cased and in SI, as in the paper.",
    "real, summarised": "The same problems, read and put in the paper's wording. "
    "One that is declined, or takes several equations, counts as a wrong answer.",
}


def show_derivations() -> None:
    results = read_results("derivations")
    st.subheader("Table 5: quality of the derivations", anchor=False)
    st.markdown(
        "Bleiweiss (2019), *Neural Sequence Modeling in Physical Language Understanding*. "
        "Unigram BLEU ignores order, so it is shown beside a baseline that always writes "
        f"`{results['constant']}`. BLEU and exact match count the problems that have a reference "
        "derivation; answer accuracy counts all."
    )
    for name, size in results["sets"].items():
        st.markdown(
            f"**{sentence_case(name)}.** {_ABOUT[name]} {size['problems']:,} problems, "
            f"{size['references']:,} with a reference."
        )
        kind = "real" if name == "real, raw" else name
        show_table(
            [
                {
                    "Model": row["model"],
                    "BLEU, characters": row["character_bleu"],
                    "BLEU, tokens": row["token_bleu"],
                    "Exact match": row["exact_match"],
                    "Answer accuracy": row["answer_accuracy"],
                }
                | (
                    {"The paper's BLEU": published.BLEU.get((row["model"].split(",")[0], kind))}
                    if kind in ("synthetic", "real")
                    else {}
                )
                for row in results["scores"]
                if row["set"] == name
            ]
        )
    st.markdown("**Training**")
    show_table([{sentence_case(k): v for k, v in row.items()} for row in results["training"]], 1)
    show_provenance(results)


def show_evaluator() -> None:
    results = read_results("evaluator")
    st.subheader("The neural expression evaluator", anchor=False)
    st.markdown(
        f"It reads a gold derivation and picks one of {results['clusters']} k-means clusters. "
        "Each figure is the share within ±10%. The paper's accuracy is measured against the gold "
        "cluster's centre; it gives no figure for it."
    )
    show_table(
        [
            {
                "Set": row["set"],
                "Problems": row["problems"],
                "Of the gold cluster's centre": row["against_centre"],
                "Of the true value": row["against_true_value"],
                "The best that the clusters allow": row["clusters_allow"],
            }
            for row in results["scores"]
        ]
    )
    st.markdown(
        "The clusters lie on a signed log scale. On raw solutions, as in the paper, as many "
        f"clusters would allow {results['raw_clusters_allow']:.3f} at best. Training took "
        f"{results['minutes']:.0f} minutes and {results['examples']:,} expressions."
    )
    show_provenance(results)


def show_reading() -> None:
    results = read_results("reading")
    st.subheader("The reader", anchor=False)
    st.markdown(
        f"Its training corpus holds {results['training_stories']:,} model-written stories "
        f"({results['training_questions']:,} questions). It declines below a confidence of "
        f"{results['least_confidence']}. The tier *refuse* must not get a number."
    )
    for name, rows in results["tables"].items():
        st.markdown(f"**{literal(name)}**")
        show_table([{sentence_case(key): value for key, value in row.items()} for row in rows])
    show_provenance(results)
