"""Undo what copying does to a problem: LaTeX, line breaks and look-alike characters."""

import html
import re
import unicodedata

_LOOKALIKES = str.maketrans(
    {"º": "°", "˚": "°", "⋅": "·", "∙": "·", "•": "·", "∕": "/", "⁄": "/", "‐": "-", "‑": "-"}
    | {"ſ": "s", "ı": "i", "İ": "I", "．": "."}
    | {chr(ord("０") + digit): str(digit) for digit in range(10)}
    | {"µ": "μ", "ﬁ": "fi", "ﬂ": "fl", "ﬀ": "ff", "\u00ad": "", "\u200b": "", "\ufeff": ""}
)
_SIUNITX = {
    r"\\per(?![a-z])": "/",
    r"\\kilo": "k",
    r"\\centi": "c",
    r"\\milli": "m",
    r"\\met(?:er|re)": "m",
    r"\\second": "s",
    r"\\minute": "min",
    r"\\hour": "h",
    r"\\squared": "^2",
}
_LATEX = {
    # A dollar sign before a price is not maths, so the content must look like maths.
    r"\$\$?([^$\\^_={]*+[\\^_={][^$]*+|\s*[-\d.,]+[ a-zA-Z/]{0,6}|[a-zA-Z])\$\$?(?!\d)": r"\1",
    r"\\[()\[\]]|\\left|\\right|\\displaystyle": "",
    r"\\(?:SI|qty)\{([^{}]*)\}\{([^{}]*)\}": r"\1 \2",
    **_SIUNITX,
    r"\^\s*\{?\s*\\circ\s*\}?|\\(?:text)?degree": "°",
    r"\^\{\s*+([^{}]{0,40}?)\s*+\}": r"^\1",
    r"\\(?:text|textrm|mathrm|mbox|unit|si|rm)\s*\{([^{}]*)\}": r" \1",
    r"(\d)\\[dt]?frac": r"\1 \\frac",
    r"\\[dt]?frac\{\s*([^{}]*)\}\{\s*([^{}]*)\}": r"\1/\2",
    r"\\times": "×",
    r"\\cdot": "·",
    r"\\theta": "θ",
    r"\{,\}": ",",
    r"\\[,;:! ]|(?<=\d)~": " ",
}
_HTML = {r"<sup>\s*+([^<]{0,40}?)\s*+</sup>": r"^\1"}
# A raised decimal point, as in 17·5, and a power as programs write it.
_TYPED = {r"(?<=\d)·(?=\d)(?!10)": ".", r"(?<=10|/s)\*\*(?=\(?[-−]?\d)": "^"}


def tidy(text: str) -> str:
    """One line of plain text. The spans of quantities refer to this, not to what was pasted."""
    text = re.sub(r"&(?!amp;)#?\w{2,8};", lambda entity: html.unescape(entity[0]), text)
    text = unicodedata.normalize("NFC", text).translate(_LOOKALIKES)
    for pattern, replacement in (_LATEX | _HTML | _TYPED).items():
        text = re.sub(pattern, replacement, text)
    text = re.sub(r"(?<=[a-z]{2})-\r?\n\s*(?=[a-z]{2})", "", text)
    return " ".join(text.split())
