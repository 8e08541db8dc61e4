"""The Research page's view of Sundaram et al. (2020)."""

import streamlit as st

from core.evaluation import published
from core.evaluation.results import Results, read_results
from pages.widgets.research_common import show_provenance, show_table
from pages.widgets.text import sentence_case

_DEPTHS = (3, 5, 10)
_TABLES = {
    "schema": "Table 3: retrieval by schema",
    "equation": "Table 5: retrieval by equation",
    "transfer": "Table 6: transfer to the second set, by equation",
    "transfer, unseen": "Table 6 again, without the problems that were trained on",
}


def show_embeddings() -> None:
    results = read_results("embeddings")
    st.markdown(
        "Sundaram, Deepak P and Abraham (2020), *Distributed Representations for Arithmetic Word "
        f"Problems*. The first five models are the paper's, each trained for {results['steps']} "
        f"batches drawn from {results['pairs']:,} operator pairs of the first set, without labels. "
        "Our encoder never saw either set. **The schema labels differ from the paper's**: those "
        "were not available, and SingleOp's are model-labelled here. So the figures stand side by "
        "side, but are not strictly comparable."
    )
    form = st.radio("NDCG", ["local NDCG", "NDCG"], format_func=_ndcg_in_words, horizontal=True)
    for name, table in results["tables"].items():
        st.subheader(_TABLES[name], anchor=False)
        _show_retrieval(table, published.RETRIEVAL.get(name, {}), form)
    st.subheader("Table 4: classifying the schema", anchor=False)
    st.caption("Accuracy over five stratified folds.")
    rows = []
    for row in results["classifiers"]:
        rows.append({sentence_case(key): value for key, value in row.items()})
        if theirs := published.CLASSIFIERS.get(row["model"]):
            rows.append(
                dict(zip(rows[-1], [f"↳ the paper's {row['model']}", *theirs], strict=True))
            )
    show_table(rows)
    st.subheader("The operators, and schema against equation", anchor=False)
    show_table(
        [
            {"Text": name, "Perplexity": value, "In the paper": published.PERPLEXITY.get(name)}
            for name, value in results["perplexity"].items()
        ],
        1,
    )
    st.markdown(
        "The language model here is a smoothed bigram model; the paper names none, so compare only "
        f"the ratios. Cramér's V between schema and equation is {results['cramers_v']:.2f} (in the "
        f"paper, {published.CRAMERS_V})."
    )
    show_provenance(results)


def _ndcg_in_words(form: str) -> str:
    return "Standard" if form == "NDCG" else "Within the k retrieved, as the paper's seems to be"


def _show_retrieval(table: Results, theirs: dict[str, tuple[float, ...]], form: str) -> None:
    measures = [f"{name}@{depth}" for name in ("P", form) for depth in _DEPTHS]
    headers = [measure.removeprefix("local ") for measure in measures]
    rows = []
    for row in table["rows"]:
        ours = dict(zip(headers, map(row.get, measures), strict=True))
        rows.append(
            {"Model": row["model"], **ours, "P@5, different story": row["different story P@5"]}
        )
        if row["model"] in theirs:
            figures = dict(zip(headers, theirs[row["model"]], strict=True))
            rows.append({"Model": f"↳ the paper's {row['model']}", **figures})
    show_table([*rows, {"Model": "chance"} | dict.fromkeys(headers[:3], table["chance"])])
    seeds = ", ".join(f"{score:.3f}" for score in table["seeds"])
    with st.expander(
        f"{table['problems']:,} problems. Siamese P@5 by seed: {seeds}. Open for the t-tests"
    ):
        st.caption("The Siamese network against its best autoencoder and its best ablation.")
        tests = (test for test in table["t_tests"] if test["measure"] in measures)
        show_table(
            [{sentence_case(key): value for key, value in test.items()} for test in tests], 4
        )
