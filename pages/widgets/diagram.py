"""The diagram of an arithmetic problem's schema, with its unknown marked."""

import streamlit as st

_BOX = "padding:.3rem .6rem;text-align:center;border:2px {};border-radius:.3rem;flex:{}"
# Rows of boxes, each a name and a width; a bare string is a sign between them.
_DIAGRAMS: dict[str, list[list[tuple[str, int] | str]]] = {
    "change": [[("start", 1), "→", ("change", 1), "→", ("result", 1)]],
    "combine": [[("whole", 1)], [("other part", 3), ("part", 2)]],
    "compare": [[("larger", 1)], [("smaller", 3), ("difference", 2)]],
    "vary": [[("groups", 1), "×", ("rate", 1), "=", ("total", 1)]],
}
_NAMES = {"other part": "part", "groups": "how many", "rate": "amount for each"}


def show_diagram(unknown: str) -> None:
    """`unknown` is the schema and the place, such as "change start"."""
    schema, _, place = unknown.partition(" ")

    def cell(item: tuple[str, int] | str) -> str:
        if isinstance(item, str):
            return f"<div>{item}</div>"
        name, width = item
        border = "dashed #D55E00" if name == place else "solid #2B8CC4"
        label = _NAMES.get(name, name) + " <b>?</b>" * (name == place)
        return f'<div style="{_BOX.format(border, width)}">{label}</div>'

    row = '<div style="display:flex;gap:.3rem;align-items:center;max-width:28rem;margin:.3rem 0">'
    if schema in _DIAGRAMS:
        st.html("".join(f"{row}{''.join(map(cell, cells))}</div>" for cells in _DIAGRAMS[schema]))
