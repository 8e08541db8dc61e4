"""The speed of the pages, as a browser sees it."""

import os
import signal
import time
from collections.abc import Iterator
from pathlib import Path
from statistics import median
from typing import Any

from core.bank.store import Bank
from core.benchmark.browser import PATIENCE_MS, browser_tab, cold_server
from core.benchmark.timing import Figure, wait_for_peak

_WARM_UP_SECONDS = 20
# For each page, controls that are clicked in turn.
_CLICKS = {
    "Generate": ["New set"],
    "Solve": ["Make versions with new numbers"],
    "Map": ["Colour by|Level", "Colour by|Kind of problem"],
    "Similar": ["Rewordings", "Ladder", "Nearest problems"],
    "Mark": ["A whole class", "One answer"],
    "Bank": ["Collection|Built-in", "Collection|Mine"],
    "Research": ["Embeddings", "Derivations"],
}
# Resolves with the milliseconds from the next click until the page's script has run. A run that
# ends before the browser has drawn its start leaves no trace to time, and resolves with null.
_STOPWATCH = """patience => { window.lap = new Promise((done, fail) => {
    setTimeout(() => fail(new Error('The page never finished running.')), patience);
    const app = document.querySelector('[data-testid=stApp]');
    let clicked, untraced;
    addEventListener('pointerup', () => {
        clicked = performance.now();
        untraced = setTimeout(done, 5000, null);
    }, {once: true, capture: true});
    new MutationObserver((_, observer) => {
        clearTimeout(untraced);
        if (app.dataset.testScriptState != 'notRunning') return;
        observer.disconnect();
        done(performance.now() - clicked);
    }).observe(app, {attributeFilter: ['data-test-script-state']});
}) }"""


def pages(scratch: Path) -> Iterator[Figure]:
    """The bank has been filled, as `setup` leaves it. The caches are empty."""
    built_in = Bank().problems()
    with browser_tab() as tab:
        started = time.perf_counter()
        with cold_server() as (address, server):
            tab.goto(address)
            tab.locator(".st-key-problem-0").wait_for()
            yield Figure(
                "Cold server to a usable Generate page", time.perf_counter() - started, "s"
            )
            time.sleep(_WARM_UP_SECONDS)
            for page, clicks in _CLICKS.items():
                if page == "Bank":
                    Bank().add(built_in[:20], "Mine")
                started = time.perf_counter()
                _timed(tab, tab.get_by_test_id("stTopNavLink").filter(has_text=page).last)
                if page == "Map":
                    tab.locator(".js-plotly-plot canvas").first.wait_for()
                    yield Figure(
                        "First Map of the built-in bank", time.perf_counter() - started, "s"
                    )
                laps = [_click(tab, control) for control in clicks * 6]
                warm = [lap for lap in laps[len(clicks) :] if lap is not None]
                yield Figure(f"A click on {page}, warm", median(warm), "ms")
            os.kill(server.pid, signal.SIGTERM)
            yield Figure("The server's peak memory, every page used", wait_for_peak(server), "MB")


def _click(tab: Any, control: str) -> float | None:
    box, _, option = control.partition("|")
    if option:
        tab.get_by_role("combobox", name=box).last.click()
        return _timed(tab, tab.get_by_role("option", name=option))
    return _timed(tab, tab.locator("button, [role=tab]").filter(has_text=control).first)


def _timed(tab: Any, element: Any) -> float | None:
    element.hover()
    tab.evaluate(_STOPWATCH, PATIENCE_MS)
    element.click()
    lap: float | None = tab.evaluate("window.lap")
    tab.wait_for_timeout(400)
    return lap
