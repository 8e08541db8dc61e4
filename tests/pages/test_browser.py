"""The dashboard in real Chromium, against a real server on loopback."""

import os
import shutil
import socket
import subprocess
import sys
import time
from contextlib import contextmanager

import pytest
from playwright.sync_api import expect, sync_playwright

from core.paths import ROOT

CHROMIUM = next(
    filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None
)
FLAGS = [
    *("--disable-gpu", "--disable-quic", "--no-first-run", "--disable-background-networking"),
    *("--disable-component-update", "--disable-sync"),
]
PATIENCE_MS = 240_000
UPLOAD = (
    "text,answer\n"
    "A sledge slides 30 m in 6 s. What is its average speed?,5\n"
    "A toboggan slides 48 m in 8 s. What is its average speed?,6\n"
    "Ola has 9 plums and eats 2. How many are left?,7\n"
)
# Where the first point of the first trace is, in the page's own pixels.
FIRST_POINT = """plot => {
    const {xaxis, yaxis} = plot._fullLayout, box = plot.getBoundingClientRect(), trace = plot._fullData[0];
    return [box.x + xaxis._offset + xaxis.l2p(trace.x[0]), box.y + yaxis._offset + yaxis.l2p(trace.y[0])];
}"""

pytestmark = pytest.mark.skipif(not CHROMIUM, reason="Chromium is not on PATH")


@contextmanager
def cold_server():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        port = probe.getsockname()[1]
    options = ["--server.port", str(port), "--server.headless", "true"]
    command = [sys.executable, "-m", "streamlit", "run", str(ROOT / "app.py"), *options]
    server = subprocess.Popen(command, env=os.environ, stdout=subprocess.DEVNULL)
    try:
        for _ in range(600):
            with socket.socket() as probe:
                if probe.connect_ex(("127.0.0.1", port)) == 0:
                    break
            time.sleep(0.1)
        yield f"http://127.0.0.1:{port}"
    finally:
        server.kill()
        server.wait()


@pytest.fixture
def tab(filled_home):
    expect.set_options(timeout=PATIENCE_MS)
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=CHROMIUM, args=FLAGS)
        tab = browser.new_page(viewport={"width": 1280, "height": 900})
        tab.set_default_timeout(PATIENCE_MS)
        yield tab
        browser.close()


def settled(tab):
    tab.wait_for_timeout(500)
    expect(tab.get_by_test_id("stApp")).to_have_attribute("data-test-script-state", "notRunning")
    expect(tab.get_by_test_id("stException")).to_have_count(0, timeout=1)


def go(tab, name):
    tab.get_by_test_id("stTopNavLink").filter(has_text=name).last.click()
    settled(tab)


@pytest.mark.parametrize(
    ("path", "heading"),
    [
        ("generate", "Generate problems"),
        ("solve", "What was read"),
        ("map", "Map of the bank"),
        ("similar", "Similar problems"),
        ("bank", "Problem bank"),
        ("research", "Table 5"),
    ],
)
def test_a_deep_link_works_on_a_cold_server(tab, path, heading):
    with cold_server() as address:
        tab.goto(f"{address}/{path}")
        expect(tab.get_by_role("heading", name=heading)).to_be_visible()
        expect(tab.get_by_test_id("stTopNavLink").filter(has_text="Similar").last).to_be_visible()
        assert tab.get_by_text("Page not found").count() == 0


def test_a_teachers_round(tab):
    with cold_server() as address:
        tab.goto(address)
        first = tab.locator(".st-key-problem-0").get_by_test_id("stText")
        before = first.inner_text()
        expect(tab.locator(".katex").first).to_be_visible()
        tab.get_by_role("button", name="New set").click()
        expect(first).not_to_have_text(before)

        go(tab, "Solve")
        tab.get_by_label("Paste a problem").fill(
            "A plum is dropped from a 44.1 m tower. How long does it take to land?"
        )
        tab.get_by_role("button", name="Solve", exact=True).click()
        expect(tab.get_by_role("heading", name="3.00 s")).to_be_visible()

        go(tab, "Bank")
        file = {"name": "Week 3.csv", "mimeType": "text/csv", "buffer": UPLOAD.encode()}
        tab.locator("input[type=file]").set_input_files(file)
        tab.get_by_role("button", name="Import 3 problems").click()
        expect(tab.get_by_text("Added 3 problems to Week 3.")).to_be_visible()

        go(tab, "Map")
        tab.locator(".st-key-map-in input").click()
        tab.get_by_role("option", name="Week 3").click()
        tab.keyboard.press("Escape")
        expect(tab.get_by_text("3 problems. Problems with")).to_be_visible()
        settled(tab)
        plot = tab.locator(".js-plotly-plot")
        tab.mouse.move(*plot.evaluate(FIRST_POINT), steps=3)
        expect(tab.locator(".hovertext")).to_contain_text("A sledge slides")
        tab.mouse.click(*plot.evaluate(FIRST_POINT))
        expect(tab.locator(".st-key-neighbour-0")).to_contain_text("A toboggan slides")
        settled(tab)

        tab.get_by_label("Lasso Select").click()
        area = tab.locator(".nsewdrag").bounding_box()
        corners = [(0.01, 0.01), (0.99, 0.01), (0.99, 0.99), (0.01, 0.99), (0.01, 0.02)]
        for number, (x, y) in enumerate(corners):
            tab.mouse.move(area["x"] + x * area["width"], area["y"] + y * area["height"], steps=4)
            if not number:
                tab.mouse.down()
        tab.mouse.up()
        expect(tab.get_by_role("heading", name="3 problems selected")).to_be_visible()
