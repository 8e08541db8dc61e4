import streamlit as st

from core.problem import Problem
from core.scaffolding.neighbours import understood
from pages.widgets.loading import bank_problems, remembered
from pages.widgets.map_groups import colourings
from pages.widgets.map_scene import mapped_problems, scene_of, view_controls
from pages.widgets.map_view import show_map, show_selection
from pages.widgets.picker import collection_names, matching

with st.container(horizontal=True, vertical_alignment="center"):
    st.title("Map of the bank", anchor=False, width="stretch")
    if st.session_state.get("map-subset"):
        st.button("Back to the whole map", on_click=st.session_state.pop, args=("map-subset",))
    with (
        st.popover("Place a problem", icon=":material/add_location:"),
        st.form("place", border=False),
    ):
        text = st.text_area("Paste a problem to see where it lands", width=420)
        if st.form_submit_button("Place it", type="primary"):
            st.session_state["map-marked"] = pasted = understood(Problem("pasted", text))
            st.session_state["map-selected"] = [pasted]
    with st.popover("Map settings", icon=":material/tune:"):
        views = view_controls()

columns = st.columns(4)
collections = columns[0].multiselect(
    "Collections",
    collection_names(bank_problems()),
    placeholder="The whole bank",
    key="map-in",
    persist_state="session",
)
problems = mapped_problems(collections)
options = remembered(("colourings", *collections), lambda: colourings(problems))
colouring = columns[1].selectbox("Colour by", options, key="map-colour", persist_state="session")
kinds = columns[2].multiselect(
    "Show the kinds",
    sorted({problem.schema for problem in problems if problem.schema}),
    placeholder="All",
    key="map-kinds",
    persist_state="session",
)
search = columns[3].text_input("With the words", key="map-search", persist_state="session")
found = {p.number for p in matching(problems, search) if not kinds or p.schema in kinds}
subset = st.session_state.get("map-subset", frozenset()) & {p.number for p in problems}
scenes = [scene_of(problems, frozenset(subset), view) for view in views]

is_paired = len(scenes) > 1
left, right = st.columns(2 if is_paired else (3, 2), gap="medium")
for column, scene, key in zip((left, right), scenes, ("map", "map-second"), strict=False):
    with column:
        show_map(scene, key, colouring, found, is_paired)
with st.container() if is_paired else right:
    show_selection(scenes)
