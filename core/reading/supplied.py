"""Values that a problem needs but keeps out of its text: in a hint, or as common knowledge."""

import re
from collections.abc import Sequence

from core.physics.units import Dimension
from core.reading.asking import ASKS, sentences
from core.reading.quantities import find_quantities

_HINT = re.compile(r"[(\[]\s*Hint\b[^)\]]*[)\]]\.?|\bHint\s?:.*", re.IGNORECASE)
_HINT_FRAME = re.compile(r"^[(\[]\s*Hint\W*|[)\]]\.?$|^Hint\s?:\s?", re.IGNORECASE)
_LIGHT = re.compile(
    r"\b(?:speed|velocity) of light\b|\b(?:pulse|beam|flash|ray) of (?:laser )?light\b"
    r"|\b(?:sun|star|moon)light\b"
    r"|\b(?:radio|radar|laser|microwave) (?:signal|wave|pulse|beam|message|transmission)s?\b"
    r"|(?:^|[.,?] |\b(?:does|for|takes?|that|if) )light (?:from|takes?|travels?|needs?|to)\b",
    re.IGNORECASE,
)
_SLOWER_THAN_LIGHT = re.compile(
    r"\b(?:glass|fib(?:er|re)|water|diamond|cable|index|medium|sound|thunder|times|half|twice"
    r"|per ?cent|fraction)\b|%|\b(?:of|than) the (?:speed|velocity) of light",
    re.IGNORECASE,
)
_SPEED_OF_LIGHT = "Light travels at 3.00 × 10⁸ m/s."


def split_hints(text: str) -> tuple[str, list[str]]:
    """The text without its hints, and those of their sentences that give a value."""
    told = [s for hint in _HINT.findall(text) for s in sentences(_HINT_FRAME.sub("", hint))]
    facts = [s for s in told if find_quantities(s) and not ASKS.search(s)]
    bare = " ".join(_HINT.sub("", text).split())
    return bare, [f"{fact[0].upper()}{fact[1:].rstrip('.')}." for fact in facts]


def with_supplied(wordings: Sequence[str], hinted: Sequence[str]) -> tuple[str, ...]:
    """The wordings with what the hints give, then without, then with the speed of light."""
    full = [" ".join([wording, *hinted]) for wording in wordings]
    with_light = [f"{full[0]} {_SPEED_OF_LIGHT}"] if _needs_light(full[0]) else []
    return tuple(dict.fromkeys([*full, *wordings, *with_light]))


def _needs_light(text: str) -> bool:
    if not _LIGHT.search(text) or _SLOWER_THAN_LIGHT.search(text):
        return False
    given = {quantity.measure.dimension for quantity in find_quantities(text)}
    return not given & {Dimension.VELOCITY, Dimension.ACCELERATION}
