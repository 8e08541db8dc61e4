"""Loading the slow parts in the background, once the first page is on screen."""

import os
import threading
from contextlib import suppress
from functools import cache

from core.bank.store import Bank
from core.errors import StepladderError
from core.pretrained import is_minilm_here

_EXAMPLE = "A tram does 10 m/s for 5 s. How far does it go?"


@cache
def start_warming_up() -> None:
    if os.environ.get("STEPLADDER_WARM_UP") != "0":
        threading.Thread(target=_warm_up, name="warm-up", daemon=True).start()


def _warm_up() -> None:
    """Any fault is reported by the page that needs the part, so none is reported here."""
    from core.embedding.encoders import load_default_encoder
    from core.reading.reader import read_problems

    with suppress(StepladderError):
        Bank().problems()
    if not is_minilm_here():
        return
    for load in (lambda: read_problems([_EXAMPLE]), load_default_encoder):
        with suppress(StepladderError):
            load()
