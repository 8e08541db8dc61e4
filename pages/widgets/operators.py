"""One problem under the six operators."""

import streamlit as st

from core.embedding.encoders import DEFAULT_ENCODER, encoder_labels
from core.embedding.siamese.variants import Variant, variants_of
from core.problem import Problem
from pages.widgets.text import literal, sentence_case

_ENCODERS = [DEFAULT_ENCODER, "siamese", "minilm"]


def show_operators(problem: Problem) -> None:
    with st.container(horizontal=True, vertical_alignment="center"):
        st.caption(
            "Six automatic rewordings (Sundaram et al., 2020). The first three should keep the "
            "method, and the others may change it. The figures say how far each moves the problem "
            "for three encoders; compare them down a column, since their scales differ.",
            width="stretch",
        )
        if st.button("Other words", icon=":material/refresh:"):
            st.session_state["operator-seed"] = st.session_state.get("operator-seed", 0) + 1
    labels = encoder_labels()
    for variant in _variants(problem.text, st.session_state.get("operator-seed", 0)):
        text, *figures = st.container(border=True).columns(
            (5, 1, 1, 1), vertical_alignment="center"
        )
        text.markdown(f"**{sentence_case(variant.operator)}**")
        text.text(variant.text or "This problem has no word of that kind.")
        for column, (encoder, moved) in zip(figures, variant.moved.items(), strict=False):
            column.markdown(f":gray[:small[{literal(labels[encoder])}]]  \n**{moved:.3f}**")


@st.cache_resource(max_entries=32, show_spinner="Parsing the problem…")
def _variants(text: str, seed: int) -> list[Variant]:
    return variants_of(text, _ENCODERS, seed)
