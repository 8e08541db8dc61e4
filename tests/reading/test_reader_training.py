import pytest
import torch

from core.errors import StepladderError
from core.learning.checkpoint import read_checkpoint, shipped_path
from core.reading import training
from core.reading.corpus import split_corpus
from core.reading.model import load_panel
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
