"""Loading the slow parts in the background: the first page's, then the models."""

import gc
import os
import threading
from contextlib import suppress
from functools import cache
from importlib import import_module

from core.errors import StepladderError

_EXAMPLE = "A tram does 10 m/s for 5 s. How far does it go?"
# Importing torch at once would slow the browser while it draws the first page.
_DELAY_SECONDS = 1


@cache
def preparing_first_page() -> threading.Thread:
    """Runs while the browser starts. Wait for it: two threads can meet a half-imported module."""
    thread = threading.Thread(target=_prepare, name="first page", daemon=True)
    thread.start()
    return thread


@cache
def start_warming_up() -> None:
    if os.environ.get("STEPLADDER_WARM_UP") != "0":
        timer = threading.Timer(_DELAY_SECONDS, _warm_up)
        timer.daemon = True
        timer.start()


def _prepare() -> None:
    from core.generation.classroom import Order, classroom_problems

    for name in ("problem_set", "worksheet_export", "worksheet_items"):
        import_module(f"pages.widgets.{name}")
    # This reads the stories and Pint's units.
    next(classroom_problems(Order(level=3), 1))


def _warm_up() -> None:
    """Any fault is reported by the page that needs the part, so none is reported here."""
    from core.bank.store import Bank
    from core.embedding.encoders import load_default_encoder
    from core.pretrained import is_minilm_here
    from core.reading.reader import read_problems

    with suppress(StepladderError):
        Bank().problems()
    if not is_minilm_here():
        return
    for load in (lambda: read_problems([_EXAMPLE]), load_default_encoder):
        with suppress(StepladderError):
            load()
    # What is loaded stays for good, so the collector need not go through it during a click.
    gc.freeze()
