"""The dashboard's entry point: `streamlit run app.py`."""

from pathlib import Path

# Imported here because two overlapping page runs can otherwise meet a half-imported pandas.
import pandas  # noqa: F401
import streamlit as st

from core.errors import StepladderError
from pages.widgets.text import literal
from pages.widgets.warm_up import start_warming_up

PAGES = Path(__file__).parent / "pages"
ICONS = {
    "generate": "edit_note",
    "solve": "function",
    "map": "scatter_plot",
    "similar": "compare_arrows",
    "mark": "grading",
    "bank": "inventory_2",
    "research": "science",
}


def main() -> None:
    st.set_page_config(page_title="Stepladder", page_icon="🪜", layout="wide")
    # The default leaves a fifth of a laptop's screen empty above the title.
    st.html("<style>.stMainBlockContainer { padding-top: 4rem }</style>")
    pages = [
        st.Page(
            PAGES / f"{name}.py",
            title=name.title(),
            icon=f":material/{icon}:",
            url_path=name if number else "home",
            default=not number,
        )
        for number, (name, icon) in enumerate(ICONS.items())
    ]
    # The home page has no path of its own, so a link to /generate is sent on to it.
    pages.append(
        st.Page(lambda: st.switch_page(pages[0]), url_path="generate", visibility="hidden")
    )
    try:
        st.navigation(pages, position="top").run()
    except StepladderError as error:
        st.error(literal(str(error)))
    finally:
        start_warming_up()


# A callable entry point makes deep links work on a cold server.
app = st.App(main)
