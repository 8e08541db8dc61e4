import streamlit as st

from pages.widgets.course import course_settings
from pages.widgets.draft import draft
from pages.widgets.problem_set import show_problem_set
from pages.widgets.worksheet_export import show_export
from pages.widgets.worksheet_items import show_items, show_title_and_saving

with st.container(horizontal=True, vertical_alignment="center"):
    st.title("Generate problems", anchor=False, width="stretch")
    labels = {"set": "New problems", "worksheet": f"Worksheet ({len(draft().items)})"}
    view = st.segmented_control(
        "View",
        list(labels),
        default="set",
        required=True,
        format_func=labels.__getitem__,
        key="generate-view",
        label_visibility="collapsed",
        persist_state="session",
    )
    course_settings()

if view == "set":
    show_problem_set()
    st.stop()

left, right = st.columns((6, 5), gap="large")
with left:
    show_title_and_saving()
    show_items()
if draft().items:
    with right:
        show_export()
else:
    left.info(
        "The worksheet is empty. Press **Worksheet** under a problem, on any page, to add it."
    )
