"""Each page through Streamlit's AppTest."""

import json

import pytest
from streamlit.testing.v1 import AppTest

from core.bank.store import Bank
from core.evaluation.published import plateau_start
from core.paths import ROOT
from core.problem import Origin, Problem
from pages.widgets.text import hover, literal

BRAKING = "A coach doing 72 km/h brakes at 4 m/s². How far does it go before it stops?"


def page(name, problem=None, **state):
    app = AppTest.from_string("import app; app.main()", default_timeout=300)
    for key, value in (state | ({"problem": problem} if problem else {})).items():
        app.session_state[key] = value
    app.run()
    if name != "generate":
        app.switch_page(str(ROOT / "pages" / f"{name}.py")).run()
    assert not app.exception
    return app


def labelled(widgets, label):
    return next(widget for widget in widgets if label in widget.label)


def markdown(app):
    assert not app.exception
    return "\n".join(element.value for element in app.markdown).replace("\\", "")


def test_generate_opens_with_a_set_and_a_swap_changes_one():
    app = page("generate")
    before = [text.value for text in app.text]
    assert len(before) == 6
    after = [text.value for text in app.button(key="swap-2").click().run().text]
    assert [old == new for old, new in zip(before, after, strict=True)] == [
        True,
        True,
        False,
        True,
        True,
        True,
    ]


def test_every_topic_generates_even_after_a_level_was_chosen():
    app = page("generate")
    app.selectbox(key="level").select(3).run()
    for topic in app.selectbox(key="topic").options:
        app.selectbox(key="topic").select(topic).run()
        assert (len(app.text), len(app.exception), len(app.error)) == (6, 0, 0), topic


def test_the_models_are_compared_over_a_set():
    app = page("generate")
    labelled(app.toggle, "Compare").set_value(True).run()
    assert list(app.dataframe[0].value["Model"]) == ["LSTM", "Transformer", "Pointer"]


def test_solve_shows_the_answer_graphs_and_models():
    app = page("solve", Problem("1", BRAKING))
    assert "## 50 m" in markdown(app)
    assert "Machine-read" in markdown(app)
    assert markdown(app).count("Rough solution") == 3
    assert len(app.get("plotly_chart")) == 3
    labelled(app.toggle, "looked").set_value(True).run()
    assert json.loads(app.get("plotly_chart")[3].proto.spec)["data"][0]["type"] == "heatmap"


def test_a_correction_changes_the_solution_and_can_be_confirmed_and_saved():
    app = page("solve", Problem("1", BRAKING))
    labelled(app.number_input, "Value").set_value(36).run()
    for name in ("generate", "solve"):
        app.switch_page(str(ROOT / "pages" / f"{name}.py")).run()
    assert "## 12.5 m" in markdown(app)
    labelled(app.button, "Confirm").click().run()
    labelled(app.button, "Save").click().run()
    (saved,) = Bank().own_problems()
    assert (saved.answer, saved.origin) == (pytest.approx(12.5), Origin.CONFIRMED)


def test_a_declined_problem_can_be_completed_in_the_editor():
    app = page("solve", Problem("1", "A bus moves at a steady 12 m/s. How far does it go?"))
    assert "Not solved" in app.warning[0].value
    labelled(app.multiselect, "Other values").select("t").run()
    app.number_input[-1].set_value(5).run()
    assert "## 60 m" in markdown(app)


@pytest.mark.parametrize(("answer", "alert"), [(50, "success"), (162, "error")])
def test_a_source_answer_is_compared_with_ours(answer, alert):
    app = page("solve", Problem("1", BRAKING, answer, origin=Origin.SOURCE))
    assert "the source's answer" in getattr(app, alert)[0].value


def test_two_bodies_are_beyond_the_models_but_can_be_varied():
    text = (
        "Two trains 300 km apart head towards each other at 40 km/h and 60 km/h. When do they meet?"
    )
    app = page("solve", Problem("1", text))
    assert "beyond the models" in app.info[0].value
    labelled(app.button, "new numbers").click().run()
    assert sum(element.value.startswith("Two trains") for element in app.text) == 3


def test_an_upload_goes_into_a_named_collection_and_onto_the_map(filled_home):
    app = page("bank")
    app.file_uploader(key="upload").upload(
        "set.csv", b"text,week\n<b>2*3*4</b>,1\nA cart rolls.,2\n", "text/csv"
    ).run()
    labelled(app.button, "Import 2 problems").click().run()
    assert list(app.dataframe[0].value["Problem"]) == ["<b>2*3*4</b>", "A cart rolls."]

    app = page("map", **{"map-in": ["set"], "map-colour": "Column: week"})
    traces = json.loads(app.get("plotly_chart")[0].proto.spec)["data"]
    assert [(t["name"], t["text"]) for t in traces] == [
        ("1", ["&lt;b&gt;2*3*4&lt;/b&gt;"]),
        ("2", ["A cart rolls."]),
    ]


def test_similar_finds_braking_problems_for_a_braking_problem(filled_home):
    app = page("similar", Problem("1", BRAKING))
    assert len(app.text) == 5
    assert sum("Slowing down" in caption.value for caption in app.caption) >= 3


@pytest.mark.parametrize(
    "tab",
    [
        "Derivations",
        "Scaling",
        "Rough evaluator",
        "The corpus",
        "The paper's learning rate",
        "Reading real problems",
    ],
)
def test_research_shows_each_result_with_its_command(tab):
    app = page("research")
    app.session_state["research"] = tab
    app.run()
    assert not app.exception
    assert app.code[0].value.startswith("python -m core evaluate")


def test_a_plateau_is_where_scores_stop_rising():
    assert plateau_start({1: 0.5, 2: 0.9, 3: 0.91, 4: 0.89}) == 2
    assert plateau_start({1: 0.5, 2: 0.6, 3: 0.9}) is None


def test_a_damaged_bank_gets_a_message(home):
    home.mkdir()
    (home / "bank.sqlite").write_bytes(b"not a database" * 100)
    assert "is damaged" in page("bank").error[0].value


def test_markup_stays_text():
    assert literal("2*3*4 $x$") == r"2\*3\*4 \$x\$"
    assert hover('a <i> & "b"') == 'a &lt;i&gt; &amp; "b"'
