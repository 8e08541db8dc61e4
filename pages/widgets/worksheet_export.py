"""Turning the worksheet into a class set: its settings, its download and its preview."""

import json
import re
from collections.abc import Callable
from dataclasses import asdict
from typing import Any

import streamlit as st

from core import jobs
from core.errors import StepladderError
from core.export.formats import KINDS, Format, publish
from core.export.layout import Contents
from core.export.pdf import preview_pages
from core.physics.course import Course
from core.worksheets.class_set import ClassSet, class_set
from core.worksheets.sheet import MOST_VERSIONS, PAPERS, Worksheet
from pages.widgets.course import current_course
from pages.widgets.draft import draft, set_draft
from pages.widgets.loading import show_job
from pages.widgets.text import literal

_PREVIEWED = 3
# Questions, over all versions.
_MOST_ON_A_CLICK = 360
_CONTENTS = {
    Contents.BOTH: "Versions and key",
    Contents.VERSIONS: "Versions only",
    Contents.KEY: "Key only",
}


def show_export() -> None:
    sheet, course = draft(), current_course()
    top, bottom = st.columns(3), st.columns(3)
    top[0].number_input("Versions", 1, MOST_VERSIONS, sheet.versions, **_bound("versions"))
    hint = "The same number reprints the same set."
    top[1].number_input("Set number", 0, 2**32 - 1, sheet.seed, help=hint, **_bound("seed"))
    top[2].number_input(
        "Working space (cm)", 0.0, 10.0, sheet.space_cm, 1.0, "%.0f", **_bound("space_cm")
    )
    form = bottom[0].selectbox(
        "Format",
        list(KINDS),
        format_func=lambda f: KINDS[f].label,
        key="format",
        persist_state="session",
    )
    is_quiz = form not in (Format.PDF, Format.DOCX)
    bottom[1].selectbox(
        "Paper", PAPERS, PAPERS.index(sheet.paper), disabled=is_quiz, **_bound("paper")
    )
    contents = bottom[2].selectbox(
        "Print", list(_CONTENTS), 0, _CONTENTS.__getitem__, disabled=is_quiz
    )
    try:
        made = _first_versions(json.dumps(sheet.to_json()), course)
    except StepladderError as error:
        st.warning(literal(str(error)))
        return
    stem = re.sub(r"\W+", "-", f"{sheet.title} {made.code}").strip("-")
    name = stem + "-key" * (contents is Contents.KEY and not is_quiz) + KINDS[form].suffix
    if make := _maker(sheet, course, form, contents):
        label = "Download the class set"
        st.download_button(
            label, make, name, icon=":material/download:", type="primary", width="stretch"
        )
    st.caption(
        " ".join([f"Its version codes start with {made.code}; Mark uses them.", *made.notes])
    )
    _show_preview(made)


def _bound(field: str) -> dict[str, Any]:
    """Keyed by the value, so that the widget follows a worksheet that is opened."""
    key = f"sheet-{field}-{getattr(draft(), field)}"
    return {"key": key, "on_change": lambda: set_draft(draft(), **{field: st.session_state[key]})}


def _maker(
    sheet: Worksheet, course: Course, form: Format, contents: Contents
) -> Callable[[], bytes] | None:
    """A small set is made on the click. A large one is a job, and has no file until that ends."""
    if sheet.versions * len(sheet.items) <= _MOST_ON_A_CLICK:
        return lambda: publish(sheet, course, form, contents)[1]
    order = {"sheet": sheet.to_json(), "course": asdict(course), "form": form, "contents": contents}
    name = f"publish {hash(json.dumps(order))}"
    job = jobs.find(name)
    if job and job.is_running:
        show_job(job, "It goes on if you leave the page.")
    elif job and not job.fault and not job.is_cancelled:
        return job.output
    else:
        if job and job.fault:
            st.error(literal(job.fault))
        if st.button("Make the class set", type="primary", width="stretch"):
            jobs.start(name, "publish", **order)
            st.rerun()
    return None


def _show_preview(made: ClassSet) -> None:
    views = {f"Version {n + 1}": (n, Contents.VERSIONS) for n in range(len(made.versions))}
    views["Key to version 1"] = (0, Contents.KEY)
    view = st.segmented_control("Preview", list(views), default="Version 1", required=True)
    for page in _pages(made, json.dumps(made.sheet.to_json()), made.course, *views[view]):
        st.image(page, width="stretch")


@st.cache_resource(max_entries=16, show_spinner="Making the versions…")
def _first_versions(sheet: str, course: Course) -> ClassSet:
    return class_set(Worksheet.from_json(json.loads(sheet)), course, _PREVIEWED)


@st.cache_resource(max_entries=16, show_spinner="Setting the page…")
def _pages(
    _made: ClassSet, sheet: str, course: Course, version: int, contents: Contents
) -> list[bytes]:
    return preview_pages(_made, version, contents)
