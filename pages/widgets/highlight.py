"""A problem's text with each quantity marked by its role."""

from html import escape

import streamlit as st

from core.physics.motion import Motion, Query
from core.physics.setups import system_for
from core.reading.quantities import find_quantities
from pages.widgets.palette import colour


def show_highlighted(text: str, motion: Motion | None, query: Query | None) -> None:
    roles = {fact.span: fact.variable for fact in motion.facts} if motion else {}
    variables = system_for(motion, query).variables if motion and query else {}
    order = list(dict.fromkeys(roles.values()))
    html, position = "", 0
    for quantity in find_quantities(text):
        role = roles.get((quantity.start, quantity.end))
        label, tint = (
            (variables[role].label, colour(order.index(role))) if role else ("not used", "#8C8C8C")
        )
        html += escape(text[position : quantity.start])
        html += (
            f'<mark style="color:inherit;background:{tint}30;border-bottom:2px solid {tint};'
            f'border-radius:4px;padding:1px 5px">'
            f'<b style="white-space:nowrap">{escape(text[quantity.start : quantity.end])}</b>'
            f' <small style="opacity:.85">{escape(label)}</small></mark>'
        )
        position = quantity.end
    st.html(f'<p style="line-height:2.1;margin:0">{html}{escape(text[position:])}</p>')
