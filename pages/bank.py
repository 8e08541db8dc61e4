from contextlib import suppress

import streamlit as st

from core.bank.backup import backup
from core.bank.builtin import BUILT_IN
from core.bank.store import Bank
from core.embedding.encoders import embed
from core.embedding.labelling import with_predictions
from core.errors import StepladderError
from pages.widgets.bank_actions import show_ticked, undo_buttons
from pages.widgets.importing import show_importer
from pages.widgets.loading import bank_problems
from pages.widgets.picker import collection_names, matching
from pages.widgets.table import problem_table
from pages.widgets.text import counted

st.title("Problem bank", anchor=False)
with st.container(border=True):
    show_importer()

bank = bank_problems()
names = collection_names(bank)
if st.session_state.get("bank-in") not in names:
    st.session_state["bank-in"] = names[-1]
left, middle, right = st.columns((2, 2, 1), vertical_alignment="bottom")
collection = left.selectbox("Collection", names, key="bank-in", persist_state="session")
search = middle.text_input("With the words or tags", key="bank-search", persist_state="session")
right.download_button(
    "Export my bank",
    lambda: backup(Bank().own_problems()),
    "stepladder-bank.jsonl",
    help="All of your collections, in a file that imports back unchanged.",
    icon=":material/download:",
    width="stretch",
    disabled=names == [BUILT_IN],
)
found = matching([problem for problem in bank if problem.collection == collection], search)
with st.container(horizontal=True, vertical_alignment="center"):
    st.caption(
        f"{counted(len(found), 'problem')}. Tick some to use, edit or tag them.", width="stretch"
    )
    undo_buttons()
if found and (ticked := problem_table(found, "bank")):
    if len(ticked) == 1 and not ticked[0].schema:
        with suppress(StepladderError), st.spinner("Predicting its kind…"):
            ticked = with_predictions(ticked, embed([ticked[0].text]))
    with st.container(border=True):
        show_ticked(ticked)
