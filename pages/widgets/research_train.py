"""Training a Siamese network on the user's own problems."""

import re

import streamlit as st

from core import jobs
from core.learning.checkpoint import own_path
from pages.widgets.loading import bank_problems, show_job
from pages.widgets.picker import collection_names
from pages.widgets.text import literal

_JOB = "train siamese"
_PRESETS = {"compact": "Compact", "paper": "The paper's sizes (slower)"}


def show_training() -> None:
    st.subheader("Train the Siamese network on your own problems", anchor=False)
    st.markdown(
        "It needs no labels: it learns from each problem and its rewordings. When it has finished, "
        "choose it on the Map, under **Map settings**. A cancelled run goes on from its last save."
    )
    job, names = jobs.find(_JOB), collection_names(bank_problems())
    is_running = bool(job and job.is_running)
    columns = st.columns(4)
    collection = columns[0].selectbox("Collection", names, len(names) - 1, disabled=is_running)
    preset = columns[1].selectbox(
        "Size", list(_PRESETS), 0, _PRESETS.__getitem__, disabled=is_running
    )
    size = columns[2].number_input("Embedding size", 2, 1024, 64, disabled=is_running)
    seed = columns[3].number_input("Seed", 0, 9999, disabled=is_running)
    if st.button("Train", type="primary", disabled=is_running):
        slug = re.sub(r"\W+", "-", collection.lower())[:40].strip("-")
        out = own_path("siamese", f"{slug}-{preset}-{size}d-seed{seed}")
        settings = {"preset": preset, "seed": seed, "size": size, "collection": collection}
        jobs.start(_JOB, "train", out=str(out), model="siamese", **settings)
        st.rerun()
    if job and is_running:
        show_job(job, "It goes on if you leave the page.")
    elif job and job.fault:
        st.error(literal(job.fault))
    elif job and job.is_cancelled:
        st.info("The run was cancelled.")
    elif job:
        st.success("Trained. It is among the encoders on the Map.")
