import streamlit as st

from core.scaffolding.neighbours import nearest
from pages.widgets.loading import bank_problems, vectors_of
from pages.widgets.neighbours import show_neighbours
from pages.widgets.picker import collection_names, problem_input

st.title("Similar problems", anchor=False)
problem = problem_input("Find similar", "solve", "map")

bank = bank_problems()
left, right = st.columns((3, 1))
collections = left.multiselect(
    "Look in",
    collection_names(bank),
    placeholder="The whole bank",
    key="similar-in",
    persist_state="session",
)
count = right.number_input("How many", 1, 30, 5, key="similar-count", persist_state="session")
candidates = [p for p in bank if not collections or p.collection in collections]

st.caption(
    "Nearest first, by wording and subject. Check that the method matches before you use one."
)
with st.spinner("Comparing…"):
    neighbours = nearest(problem.text, candidates, vectors_of(candidates), count)
if not neighbours:
    st.info("There is no other problem there. Look in another collection.")
show_neighbours(neighbours, "solve", "similar", "map")
