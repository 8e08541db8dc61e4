import streamlit as st

from core.marking.verdicts import Rules
from pages.widgets.course import course_settings, current_course
from pages.widgets.mark_class import show_class_marking
from pages.widgets.mark_one import show_single_marking

with st.container(horizontal=True, vertical_alignment="center"):
    st.title("Mark answers", anchor=False, width="stretch")
    view = st.segmented_control(
        "View",
        ["One answer", "A whole class"],
        default="One answer",
        required=True,
        key="mark-view",
        label_visibility="collapsed",
        persist_state="session",
    )
    with st.popover("Marking rules", icon=":material/rule:"):
        st.caption("Any equivalent unit, rounded steps and another usual value of g are accepted.")
        needs_unit = st.checkbox(
            "A missing unit is wrong", key="needs-unit", persist_state="session"
        )
        needs_figures = st.checkbox(
            "The wrong number of significant figures is wrong",
            key="needs-figures",
            persist_state="session",
        )
    course_settings()

rules = Rules(current_course().decimal_comma, needs_unit, needs_figures)
if view == "One answer":
    show_single_marking(rules)
else:
    show_class_marking(rules)
