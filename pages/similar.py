import streamlit as st

from core.scaffolding.neighbours import Match, similar_to
from pages.widgets.ladder import show_ladder
from pages.widgets.loading import bank_problems, searchable
from pages.widgets.neighbours import show_neighbours
from pages.widgets.picker import collection_names, problem_input

MATCHES = {
    Match.NEAREST: "Nearest",
    Match.OTHER_STORY: "Same method, different story",
    Match.OTHER_STRUCTURE: "Same story, different method",
}

st.title("Similar problems", anchor=False)
problem = problem_input("Find similar", "solve", "map", "worksheet")
view = st.segmented_control(
    "View",
    ["Nearest problems", "Ladder", "Rewordings"],
    default="Nearest problems",
    required=True,
    key="similar-view",
    label_visibility="collapsed",
    persist_state="session",
)
if view == "Ladder":
    show_ladder(problem)
    st.stop()
if view == "Rewordings":
    from pages.widgets.operators import show_operators

    show_operators(problem)
    st.stop()

columns = st.columns((7, 3, 1.6))
match = columns[0].radio(
    "Show", list(MATCHES), 0, MATCHES.__getitem__, "match", horizontal=True, persist_state="session"
)
collections = columns[1].multiselect(
    "Look in",
    collection_names(bank_problems()),
    placeholder="The whole bank",
    key="similar-in",
    persist_state="session",
)
count = columns[2].number_input("How many", 1, 30, 5, key="similar-count", persist_state="session")
candidates, vectors = searchable(collections)
with st.spinner("Comparing…"):
    neighbours = similar_to(problem, candidates, vectors, count, match)
if not neighbours:
    st.info("No problem there fits. Choose **Nearest**, or look in another collection.")
show_neighbours(neighbours, "solve", "similar", "map", "worksheet")
