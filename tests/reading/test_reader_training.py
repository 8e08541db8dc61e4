import json
import re
from random import Random

import pytest
import torch
from safetensors.torch import save_file

from core.errors import StepladderError
from core.learning.checkpoint import halved, read_checkpoint, shipped_path
from core.reading import network, training
from core.reading.corpus import example_of, reworded, split_corpus
from core.reading.labels import labels_for
from core.reading.masking import mask
from core.reading.model import load_panel, shipped_models
from core.reading.quantities import find_quantities
from core.reading.reader import read_problems
from core.training import Request, train

START = shipped_path("reader")


def test_a_reader_goes_on_from_a_checkpoint(tmp_path, monkeypatch):
    stories, held_out = split_corpus()
    monkeypatch.setattr(training, "split_corpus", lambda: (stories[:24], held_out[::12]))
    in_use = load_panel(START).models[0].network.pooling.weight
    before = in_use.clone()
    out = tmp_path / "mine.safetensors"
    train(Request("reader", steps=1, start_from=str(START)), out)

    start, mine = read_checkpoint(START), read_checkpoint(out)
    assert not torch.equal(mine.tensors["pooling.bias"], start.tensors["pooling.bias"])
    assert torch.equal(in_use, before)
    assert mine.config["started_from"]["command"] == start.config["command"]
    # One step from MiniLM alone could not read this.
    ((reading,),) = read_problems(
        ["A van goes from 2 m/s to 8 m/s in 3 s. Find its acceleration."], out
    )
    assert reading.query.variable == "a"
    assert [fact.variable for fact in reading.motion.facts] == ["v0", "v", "t"]


@pytest.mark.parametrize(
    ("model", "start", "message"),
    [
        ("lstm", START, "--start-from is for the reader only"),
        ("reader", shipped_path("lstm"), "is not a reader"),
        ("reader", "nowhere.safetensors", "is missing"),
    ],
)
def test_a_wrong_start_is_named(tmp_path, model, start, message):
    with pytest.raises(StepladderError, match=message):
        train(Request(model, steps=1, start_from=str(start)), tmp_path / "out.safetensors")


@pytest.mark.parametrize(
    ("asked", "message"),
    [
        (Request("lstm", deep=True), "--deep is for the reader only"),
        (Request("reader", deep=True, start_from=str(START)), "keeps the depth"),
    ],
)
def test_depth_is_for_a_new_reader_only(tmp_path, asked, message):
    with pytest.raises(StepladderError, match=message):
        train(asked, tmp_path / "out.safetensors")


def test_the_recorded_command_has_the_switch_only_where_it_was_given():
    assert Request("reader", deep=True).command.endswith("reader --deep --preset compact --seed 0")
    assert "deep" not in Request("reader").command


def test_a_deep_reader_takes_all_but_its_word_embeddings_from_the_deep_model(tmp_path, monkeypatch):
    shallow, deep = (model.network for model in shipped_models()[:2])
    save_file(
        {k: t + 1 for k, t in deep.encoder.state_dict().items()}, tmp_path / "model.safetensors"
    )
    monkeypatch.setattr(network, "deep_minilm_folder", lambda: tmp_path)
    made = network.deep_network(deep.labels)

    last = "encoder.encoder.layer.11.output.dense.weight"
    assert torch.equal(made.get_parameter(last), deep.get_parameter(last) + 1)
    assert torch.equal(made.get_parameter(network.FROZEN), shallow.get_parameter(network.FROZEN))


def test_a_reader_that_gains_labels_scores_the_old_ones_as_before():
    old = shipped_models()[0].network
    motions = [setup for setup in old.labels.setups if not setup.startswith("decline")]
    new = network.relabelled(old, labels_for(["phases pause steady", *motions])).eval()
    text = "A van goes from 2 m/s to 8 m/s in 3 s. Find its acceleration."
    batch = [mask(text, find_quantities(text))]

    with torch.inference_mode():
        before, after = old(batch), new(batch)
    assert torch.allclose(after.setups[:, 1:], before.setups, atol=1e-4)
    kept = [new.labels.roles.labels.index(label) for label in old.labels.roles.labels]
    assert torch.allclose(after.roles[..., kept], before.roles, atol=1e-4)


def test_a_reader_stored_in_format_1_still_reads(tmp_path):
    start, path = read_checkpoint(START), tmp_path / "old.safetensors"
    config = {key: value for key, value in start.config.items() if key != "layers"}
    save_file(halved(start.tensors), path, {"format_version": "1", "config": json.dumps(config)})
    ((reading,),) = read_problems(
        ["A van goes from 2 m/s to 8 m/s in 3 s. Find its acceleration."], path
    )
    assert reading.solution.answer == pytest.approx(2)


def test_rewording_keeps_a_multiple_of_g_readable():
    """Only the words before it tell 5g from 5 grams, and training skips an unreadable story."""
    labels = shipped_models()[0].network.labels
    questions = [q for q in split_corpus()[0] if re.search(r"\{-?a [\d.]+ ?g\}", q.template)]
    assert questions
    for question in questions:
        for rng in map(Random, range(12)):
            example = example_of(reworded(question, rng), labels, rng)
            assert "acceleration" in example.masked.dimensions
