import streamlit as st

from core.bank.builtin import BUILT_IN
from pages.widgets.current import send_buttons
from pages.widgets.importing import show_importer
from pages.widgets.loading import bank_problems
from pages.widgets.picker import collection_names, matching
from pages.widgets.table import problem_table
from pages.widgets.text import counted

st.title("Problem bank", anchor=False)
with st.container(border=True):
    show_importer()

bank = bank_problems()
left, right = st.columns(2)
collection = left.selectbox(
    "Collection", collection_names(bank), key="bank-in", persist_state="session"
)
search = right.text_input("Containing the words", key="bank-search", persist_state="session")
found = matching([problem for problem in bank if problem.collection == collection], search)
st.caption(f"{counted(len(found), 'problem')}. Tick one to solve it or find others like it.")
details = st.container()
if found and (problem := problem_table(found, "bank", imported_columns=collection != BUILT_IN)):
    with details, st.container(border=True):
        st.text(problem.text)
        with st.container(horizontal=True):
            send_buttons(problem, "ticked", "solve", "similar", "map")
