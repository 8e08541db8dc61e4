"""The dashboard in real Chromium, against a real server on loopback."""

import csv

import pytest
from playwright.sync_api import expect

from core.bank.store import Bank
from core.benchmark.browser import CHROMIUM, PATIENCE_MS, browser_tab, cold_server

UPLOAD = (
    "text,answer\n"
    "A sledge slides 30 m in 6 s. What is its average speed?,5\n"
    "A toboggan slides 48 m in 8 s. What is its average speed?,6\n"
    "Ola has 9 plums and eats 2. How many are left?,7\n"
)
# Where the first constant-speed point is, in the page's own pixels.
FIRST_POINT = """plot => {
    const {xaxis, yaxis} = plot._fullLayout, box = plot.getBoundingClientRect(), trace = plot._fullData.find(own => own.name == "Constant speed");
    return [box.x + xaxis._offset + xaxis.l2p(trace.x[0]), box.y + yaxis._offset + yaxis.l2p(trace.y[0])];
}"""

pytestmark = pytest.mark.skipif(not CHROMIUM, reason="Chromium is not on PATH")


@pytest.fixture
def tab(filled_home):
    expect.set_options(timeout=PATIENCE_MS)
    with browser_tab() as tab:
        yield tab


def settled(tab):
    tab.wait_for_timeout(500)
    expect(tab.get_by_test_id("stApp")).to_have_attribute("data-test-script-state", "notRunning")
    expect(tab.get_by_test_id("stException")).to_have_count(0, timeout=1)


def go(tab, name):
    tab.get_by_test_id("stTopNavLink").filter(has_text=name).last.click()
    settled(tab)


def press(tab, label):
    tab.locator("button:visible").filter(has_text=label).first.click()
    settled(tab)


def download(tab, label):
    settled(tab)
    with tab.expect_download() as arriving:
        tab.locator("button:visible").filter(has_text=label).first.click()
    return arriving.value.path()


def rows_of(path):
    return list(csv.DictReader(path.read_text(encoding="utf-8-sig").splitlines(keepends=True)))


def paste_into_the_bank(tab, text):
    tab.get_by_label("Or paste problems").fill(text)
    tab.keyboard.press("Control+Enter")


@pytest.mark.parametrize(
    ("path", "heading"),
    [
        ("generate", "Generate problems"),
        ("solve", "What was read"),
        ("map", "Map of the bank"),
        ("similar", "Similar problems"),
        ("mark", "Mark answers"),
        ("bank", "Problem bank"),
        ("research", "Table 5"),
    ],
)
def test_a_deep_link_works_on_a_cold_server(tab, path, heading):
    with cold_server() as (address, _):
        tab.goto(f"{address}/{path}")
        expect(tab.get_by_role("heading", name=heading)).to_be_visible()
        expect(tab.get_by_test_id("stTopNavLink").filter(has_text="Similar").last).to_be_visible()
        assert tab.get_by_text("Page not found").count() == 0


def test_a_teachers_round(tab):
    with cold_server(STEPLADDER_WARM_UP="1") as (address, _):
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
        expect(tab.get_by_text("3 problems. A hollow point")).to_be_visible()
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
        tab.get_by_role("button", name="Map only these").click()
        expect(tab.get_by_role("button", name="Back to the whole map")).to_be_visible()

        go(tab, "Similar")
        press(tab, "Ladder")
        expect(tab.locator(".st-key-rung-0")).to_contain_text("Easier problem")
        expect(tab.get_by_text("The problem itself")).to_be_visible()
        press(tab, "Put on the worksheet")
        go(tab, "Generate")
        press(tab, "Worksheet (")
        expect(tab.get_by_text("is machine-read. Check it")).to_be_visible()


def test_from_import_to_worksheet_to_download_to_marking(tab):
    with cold_server() as (address, _):
        tab.goto(f"{address}/bank")
        paste_into_the_bank(tab, "A sledge slides 30 m in 6 s. What is its average speed?")
        press(tab, "Import 1 problem")
        table = tab.get_by_test_id("stDataFrame").bounding_box()
        tab.mouse.click(table["x"] + 18, table["y"] + 52)
        press(tab, "Worksheet")

        go(tab, "Generate")
        press(tab, "Worksheet (1)")
        press(tab, "Edit")
        tab.get_by_label("Problem", exact=True).fill(
            "A sledge slides 30 m in 6 s. Find its average speed."
        )
        press(tab, "Save changes")
        expect(tab.locator(".st-key-item-0")).to_contain_text("Find its average speed")
        press(tab, "I have checked it")
        tab.get_by_label("Versions", exact=True).fill("2")
        tab.keyboard.press("Enter")
        expect(tab.locator("button", has_text="Version 2")).to_be_visible()
        expect(tab.get_by_test_id("stImage").first).to_be_visible()
        assert download(tab, "Download the class set").read_bytes().startswith(b"%PDF")
        tab.get_by_role("combobox", name="Format").click()
        tab.get_by_role("option", name="CSV").click()
        settled(tab)
        first, second = rows_of(download(tab, "Download the class set"))

        go(tab, "Mark")
        press(tab, "A whole class")
        codes = [row["id"].split()[1] for row in (first, second)]
        answers = (
            f"Ada, {codes[0]}, 18 km/h\nBo, {codes[1]}, {second['answer']}\nCy, {codes[0]}, 180 m/s"
        )
        tab.get_by_label("A row for each student").fill(answers)
        tab.get_by_role("button", name="Mark", exact=True).click()
        expect(tab.get_by_role("heading", name="3 students marked")).to_be_visible()
        assert [row["Verdict"] for row in rows_of(download(tab, "CSV"))] == [
            "right",
            "right",
            "wrong",
        ]
        press(tab, "Ladder: multiplied")
        expect(tab.get_by_text("The problem itself")).to_be_visible()


def test_eight_tabs_at_once_each_get_their_own_results(tab):
    texts = [
        f"A cart moves at a steady {n + 2} m/s for 10 s. How far does it go?" for n in range(8)
    ]
    with cold_server() as (address, _):
        tabs = [tab, *(tab.context.new_page() for _ in range(7))]
        for own, text in zip(tabs, texts, strict=True):
            own.set_default_timeout(PATIENCE_MS)
            own.goto(f"{address}/bank")
            paste_into_the_bank(own, text)
        buttons = [own.get_by_role("button", name="Import 1 problem") for own in tabs]
        for button in buttons:
            button.wait_for()
        for button in buttons:
            button.dispatch_event("click")
        for own, text in zip(tabs, texts, strict=True):
            expect(own.get_by_text("Added 1 problem")).to_be_visible()
            own.get_by_test_id("stTopNavLink").filter(has_text="Solve").last.click()
            own.get_by_label("Paste a problem").fill(text)
            own.keyboard.press("Control+Enter")
        for n, own in enumerate(tabs):
            expect(own.get_by_role("heading", name=f"{10 * (n + 2)} m")).to_be_visible()
    assert sorted(problem.text for problem in Bank().own_problems()) == texts
