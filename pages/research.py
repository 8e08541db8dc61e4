import streamlit as st

from pages.widgets import (
    research_corpus,
    research_embeddings,
    research_scores,
    research_train,
    research_training,
)

SECTIONS = {
    "Derivations": research_scores.show_derivations,
    "Scaling": research_training.show_scaling,
    "Rough evaluator": research_scores.show_evaluator,
    "The corpus": research_corpus.show_corpus,
    "The paper's learning rate": research_training.show_learning_rates,
    "Reading real problems": research_scores.show_reading,
    "Embeddings": research_embeddings.show_embeddings,
    "Train your own": research_train.show_training,
}

st.title("Research", anchor=False)
st.caption(
    "The first five tabs measure Bleiweiss (2019), and Embeddings measures Sundaram et al. (2020). "
    "Your own `evaluate` runs replace the shipped results."
)
tabs = st.tabs(list(SECTIONS), key="research", on_change="rerun")
for tab, show in zip(tabs, SECTIONS.values(), strict=True):
    if tab.open:
        with tab:
            show()
