"""Each page through Streamlit's AppTest."""

import io
import json

import numpy as np
import pytest
from streamlit.testing.v1 import AppTest

from core import api
from core.bank.store import Bank
from core.evaluation.published import plateau_start
from core.paths import ROOT
from core.physics.motion import Fact, Motion, Query
from core.physics.units import Measure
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


def test_a_stored_value_is_kept_when_its_span_no_longer_matches_a_quantity():
    text = "A bus moves 1 km 200 m in 60 s. Find its speed."
    facts = (Fact("dx", Measure(1200, "m"), (12, 16)), Fact("t", Measure(60, "s"), (26, 30)))
    motion = Motion("line", facts, frozenset({"steady"}))
    app = page("solve", Problem("1", text, motion=motion, query=Query("avg")))
    assert labelled(app.multiselect, "Other values").value == ["dx"]
    assert "## 20 m/s" in markdown(app)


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
    app.file_uploader(key="upload-0").upload(
        "set.csv", b"text,week\n<b>2*3*4</b>,1\nA cart rolls.,2\n", "text/csv"
    ).run()
    labelled(app.button, "Import 2 problems").click().run()
    assert list(app.dataframe[0].value["Problem"]) == ["<b>2*3*4</b>", "A cart rolls."]

    app = page("map", **{"map-in": ["set"], "map-colour": "Column: week"})
    traces = json.loads(app.get("plotly_chart")[0].proto.spec)["data"]
    assert [(t["name"], t["text"][0].split("<br>")[0]) for t in traces] == [
        ("1", "&lt;b&gt;2*3*4&lt;/b&gt;"),
        ("2", "A cart rolls."),
    ]


def test_similar_finds_braking_problems_for_a_braking_problem(filled_home):
    app = page("similar", Problem("1", BRAKING))
    same = "Same kind: slowing down · Same method: find the distance without the time"
    assert sum(same in caption.value.replace("\\", "") for caption in app.caption) == 5


def test_similar_shows_six_rewordings(filled_home, spacy_pipeline):
    app = page(
        "similar",
        Problem("1", "Helen buys 4 big pears in a shop."),
        **{"similar-view": "Rewordings"},
    )
    assert len({text.value for text in app.text}) == 6


def test_two_encoders_stand_side_by_side_with_linked_selection(filled_home):
    Bank().add(api.generate(12, topic="arithmetic") + api.generate(12), "Mine")
    chosen = Bank().own_problems()[:2]
    app = page("map", **{"map-in": ["Mine"], "map-beside": "minilm", "map-selected": chosen})
    rings = [json.loads(chart.proto.spec)["data"][-1] for chart in app.get("plotly_chart")]
    assert [ring["customdata"] for ring in rings] == [[0, 1], [0, 1]]
    assert sum("Precision at 5" in caption.value for caption in app.caption) == 2


def test_the_map_takes_every_colouring_and_the_users_own_vectors(filled_home):
    Bank().add(api.generate(9), "Mine")
    app = page("map", **{"map-in": ["Mine"], "map-encoder": "your vectors"})
    for rows, errors in ((4, 1), (9, 0)):
        file = io.BytesIO()
        np.save(file, np.eye(rows))
        app.file_uploader(key="map-upload").upload("x.npy", file.getvalue()).run()
        assert len(app.error) == errors
    for colouring in app.selectbox(key="map-colour").options:
        app.selectbox(key="map-colour").select(colouring).run()
        assert (
            sum(
                len(trace["x"])
                for trace in json.loads(app.get("plotly_chart")[0].proto.spec)["data"]
            )
            == 9
        )


def test_a_predicted_kind_is_marked_and_can_be_corrected(filled_home):
    Bank().add([Problem("1", "Ola had 9 figs and ate 2. How many are left?")], "Mine")
    app = page("map", **{"map-in": ["Mine"], "map-selected": Bank().own_problems()})
    assert any(
        "predicted" in caption.value and "Change" in caption.value for caption in app.caption
    )
    labelled(app.selectbox, "Set the kind").select("compare").run()
    assert Bank().own_problems()[0].schema == "compare"


def test_a_worksheet_is_reordered_swapped_saved_and_reopened():
    def listed():
        assert not app.exception
        return [text.value.partition(". ")[2] for text in app.text]

    app = page("generate")
    labelled(app.button, "Put all").click().run()
    before = listed()
    app.button(key="item-0-down").click().run()
    app.button(key="item-5-remove").click().run()
    app.button(key="item-2-swap").click().run()
    after = listed()
    assert after[:2] + after[3:] == [before[1], before[0], *before[3:5]]
    assert after[2] not in before
    for label in ("Save", "Clear", "Open this one"):
        labelled(app.button, label).click().run()
    assert listed() == after


def test_course_settings_change_the_problems_and_are_remembered():
    app = page("generate")
    labelled(app.radio, "Units of new").set_value(1).run()
    texts = " ".join(text.value for text in page("generate").text)
    assert "ft" in texts
    assert " m/s" not in texts


def test_mark_names_a_mistake_and_leads_to_its_ladder(filled_home):
    app = page("mark", Problem("1", BRAKING))
    app.text_input(key="response").set_value("0.05 km").run()
    assert "Right" in app.success[0].value
    app.text_input(key="response").set_value("648 m").run()
    assert "not converted a unit" in app.error[0].value
    labelled(app.button, "ladder").click().run()
    assert ":orange-badge[New: Converting units]" in markdown(app)


@pytest.mark.parametrize(
    "tab",
    [
        "Derivations",
        "Scaling",
        "Rough evaluator",
        "The corpus",
        "The paper's learning rate",
        "Reading real problems",
        "Embeddings",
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
