"""Showing users' text as text, wherever Markdown or HTML would otherwise be read."""

import html
import re
import textwrap


def literal(text: str) -> str:
    """For anything that renders Markdown."""
    return re.sub(r"([!-/:-@\[-`{-~])", r"\\\1", text)


def hover(text: str) -> str:
    """For Plotly, which reads HTML tags."""
    lines = textwrap.wrap(text, 60, max_lines=7, placeholder=" …")
    return "<br>".join(html.escape(line, quote=False) for line in lines)


def sentence_case(text: str) -> str:
    return text[:1].upper() + text[1:]


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"
