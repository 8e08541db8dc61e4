"""How an answer is wanted: in which unit, with or without its sign, and on which world."""

import re

from core.physics.motion import GRAVITY, Query
from core.physics.system import Variable
from core.physics.units import SI_UNITS, dimension_of
from core.reading.unit_words import UNIT, unit_in

ASKS = re.compile(
    r"\b(?:how|what|calculate|find|determine|work out|compute|estimate|evaluate|solve for)\b|\?",
    re.IGNORECASE,
)
_SENTENCE_END = re.compile(
    r"(?<=[.?!])(?<!\bMr\.)(?<!\bMrs\.)(?<!\bMs\.)(?<!\bDr\.)(?<!\bSt\.)(?<!U\.S\.)\s+(?=[A-Z(\[“\"\d])"
    r"|(?<=\?)\s+|(?<=[a-z]{3}\.)\s+(?=[a-z])"
)
_AT = r"\b(?:on|of|onto|above|to|from|near|towards?)\s(?:the\s)?(?:planet\s)?"
_ELSEWHERE = re.compile(
    r"\b(?:[Mm]oons?|lunar|Mercury|Venus|Jupiter|Saturn|Uranus|Neptune|Pluto|Titan|Europa|Io"
    r"|asteroid|comet|[Pp]lanet(?! Earth)|exoplanet)\b"
)
_SIZE_WORDS = (
    r"speed|airspeed|fast|magnitude|absolute|modulus|size|large|decelerat|retard|slow|distance|far"
    r"|rate|(?<=how )(?:long|wide|thick|deep|tall|high)|length|width|depth|thickness|height"
)
_SIGNED_WORDS = r"velocity|acceleration|displacement|position"
_UNIT_REQUEST = re.compile(
    r"\b(?:in|into|how many|number of|nearest|convert\b[^.]{0,40}?\bto)\s(?:units of\s)?",
    re.IGNORECASE,
)
_IN_SI = re.compile(r"\bin (?:SI|S\.I\.)(?!\w)")


def sentences(text: str) -> list[str]:
    return [sentence for sentence in _SENTENCE_END.split(text) if sentence]


def question_in(text: str) -> str:
    """The last sentence that asks for something; failing that, the last sentence."""
    every = sentences(text) or [""]
    return next((s for s in reversed(every) if ASKS.search(s)), every[-1])


def query_for(text: str, variable: Variable) -> Query:
    magnitude = variable.directions is not None and _wants_size(text)
    return Query(variable.name, magnitude, _requested_unit(text, variable))


def world_of(text: str) -> str | None:
    """The world whose gravity applies, or None if the text leaves that in doubt."""
    named = [
        world
        for world in GRAVITY
        if re.search(
            rf"{_AT}{world.removeprefix('the ')}\b"
            + {
                "the Moon": r"|\b(?:lunar|moon's) (?:surface|gravity|soil|crater|ground)",
                "Mars": r"|\bmartian\b|\bmars\b",
            }.get(world, ""),
            text,
            re.IGNORECASE,
        )
    ]
    is_unclear = len(named) > 1 or (named in ([], ["Earth"]) and _ELSEWHERE.search(text))
    return None if is_unclear else next(iter(named), "Earth")


def _wants_size(text: str) -> bool:
    pattern = re.compile(rf"\b(?:({_SIZE_WORDS})|{_SIGNED_WORDS})", re.IGNORECASE)
    # A closing remark can look like a question: "You should find that the mass plays no part."
    naming = [s for s in sentences(text) if ASKS.search(s) and pattern.search(s)]
    question = naming[-1] if naming else question_in(text)
    cue = ASKS.search(question)
    word = pattern.search(question, cue.start() if cue else 0) or pattern.search(question)
    return bool(word and word[1])


def _requested_unit(text: str, variable: Variable) -> str | None:
    matches = (UNIT.match(text, request.end()) for request in _UNIT_REQUEST.finditer(text))
    units = [unit_in(match) for match in matches if match]
    named = (unit for unit in reversed(units) if dimension_of(unit) is variable.dimension)
    return next(named, SI_UNITS[variable.dimension] if _IN_SI.search(text) else None)
