import streamlit as st

from core.embedding.projection import cached_layout, place
from core.scaffolding.neighbours import nearest
from pages.widgets.current import send_buttons
from pages.widgets.loading import bank_problems, vectors_of
from pages.widgets.map_figure import colourings, groups_of, map_figure
from pages.widgets.neighbours import show_neighbours
from pages.widgets.picker import collection_names, matching
from pages.widgets.solution import describe
from pages.widgets.table import problem_table
from pages.widgets.text import counted

st.title("Map of the bank", anchor=False)
bank = bank_problems()
columns = st.columns(3)
collections = columns[0].multiselect(
    "Collections",
    collection_names(bank),
    placeholder="The whole bank",
    key="map-in",
    persist_state="session",
)
problems = [p for p in bank if not collections or p.collection in collections]
colouring = columns[1].selectbox(
    "Colour by", colourings(problems), key="map-colour", persist_state="session"
)
search = columns[2].text_input(
    "Highlight problems with the words", key="map-search", persist_state="session"
)

vectors = vectors_of(problems)
with st.spinner("Laying out the map…"):
    layout = cached_layout(vectors)
matches = set(map(id, matching(problems, search)))
found = {index for index, problem in enumerate(problems) if id(problem) in matches}
marked = st.session_state.get("map-marked")
star = place(vectors_of([marked])[0], vectors, layout) if marked else None


def remember_selection() -> None:
    """The chart forgets its selection whenever it is redrawn."""
    points = st.session_state["map"]["selection"]["points"]
    st.session_state["map-selected"] = [problems[point["customdata"]] for point in points]


left, right = st.columns((3, 2), gap="medium")
with left:
    figure = map_figure(problems, layout, groups_of(problems, vectors, colouring), found, star)
    config = {"displayModeBar": True, "displaylogo": False}
    st.plotly_chart(figure, key="map", on_select=remember_selection, config=config)
    shown = f"{len(found):,} of " * bool(search.strip()) + counted(len(problems), "problem")
    st.caption(f"{shown}. Problems with similar wording lie close together.")

with right:
    selected = st.session_state.get("map-selected", [])
    problem = selected[0] if len(selected) == 1 else None
    if not selected:
        st.info(
            "Hover over a point to read it, and click it for its nearest problems. "
            "To gather many, choose the lasso above the map and draw round them."
        )
    elif problem is None:
        st.subheader(f"{counted(len(selected), 'problem')} selected", anchor=False)
        problem = problem_table(selected, "lasso")
    if problem:
        st.text(problem.text)
        with st.container(horizontal=True, vertical_alignment="center"):
            st.caption(describe(problem), width="stretch")
            send_buttons(problem, "selected", "solve", "similar")
        st.subheader("Nearest problems", anchor=False)
        show_neighbours(nearest(problem.text, problems, vectors, 5), "solve")
