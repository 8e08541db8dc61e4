"""The dashboard's entry point: `streamlit run app.py`."""

from pathlib import Path

import streamlit as st

from core.errors import StepladderError
from pages.widgets.text import literal
from pages.widgets.warm_up import preparing_first_page, start_warming_up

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
    page = st.navigation(pages, position="top")
    preparing_first_page().join()
    if page.url_path:
        # Plotly trips over a pandas that another tab has half imported. Generate draws no chart.
        import pandas  # noqa: F401
    try:
        page.run()
    except StepladderError as error:
        st.error(literal(str(error)))
    finally:
        start_warming_up()


preparing_first_page()
# A callable entry point makes deep links work on a cold server.
app = st.App(main)
