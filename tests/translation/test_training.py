from dataclasses import replace

import pytest
import torch
from safetensors.torch import save_file

from core.errors import StepladderError
from core.learning import loop
from core.learning.checkpoint import read_checkpoint
from core.learning.loop import Task, fit
from core.learning.optimiser import Recipe
from core.training import Request, train
from core.translation.interface import Architecture
from core.translation.models import load_evaluator, load_translator
from core.translation.presets import Preset
from core.translation.training import train_translator

RECIPE = Recipe("muon", 0.02, "linear", batch_size=8, steps=12, warmup_steps=2, validate_every=4)


def regression(fail_at=None, validation=None):
    torch.manual_seed(0)
    model = torch.nn.Sequential(torch.nn.Linear(4, 4), torch.nn.Dropout(0.2))
    taken = []

    def batch_loss(step):
        if step == fail_at:
            raise KeyboardInterrupt
        taken.append(step)
        inputs = torch.randn(8, 4)
        return (model(inputs) - inputs).square().mean()

    return Task("toy", model, batch_loss, validation or (lambda: 0.0), {}), taken


def test_an_interrupted_run_resumes_to_the_same_weights(monkeypatch, tmp_path):
    monkeypatch.setattr(loop, "_SAVE_EVERY_SECONDS", -1)
    with pytest.raises(KeyboardInterrupt):
        fit(regression(fail_at=10)[0], RECIPE, seed=1)
    resumed, taken = regression()
    fit(resumed, RECIPE, seed=1)
    assert taken == [8, 9, 10, 11]

    monkeypatch.setenv("STEPLADDER_HOME", str(tmp_path / "elsewhere"))
    unbroken, _ = regression()
    fit(unbroken, RECIPE, seed=1)
    torch.testing.assert_close(
        resumed.model.state_dict(), unbroken.model.state_dict(), rtol=0, atol=0
    )


def test_early_stopping_keeps_the_best_weights():
    losses, weights = iter([3.0, 1.0, 2.0, 2.0, 0.5]), []

    def validation():
        weights.append(task.model[0].weight.clone())
        return next(losses)

    task, _ = regression(validation=validation)
    history = fit(task, replace(RECIPE, steps=100, patience=2), seed=0)
    assert (history.step, history.stopped_by) == (16, "early stopping")
    assert torch.equal(task.model[0].weight, weights[1])


@pytest.mark.parametrize("family", ["lstm", "transformer", "pointer"])
def test_a_tiny_model_learns(family):
    sizes = Architecture(family, 8, 16, inner_size=16, layers=1, heads=2, window=3)
    _, history = train_translator(Preset(sizes, replace(RECIPE, steps=24), guidance=0.5), seed=0)
    assert history.losses[-1]["validation"] < 0.85 * history.losses[0]["validation"]


def test_a_checkpoint_holds_what_rebuilds_its_model(tmp_path):
    path = tmp_path / "own.safetensors"
    train(Request("evaluator", steps=2, clusters=16), path)
    assert len(load_evaluator(path).centres) == 16
    assert "--clusters 16" in read_checkpoint(path).config["command"]
    with pytest.raises(StepladderError, match="holds the model 'evaluator'"):
        load_translator("lstm", path)


def test_bad_checkpoints_are_named(tmp_path):
    path = tmp_path / "model.safetensors"
    with pytest.raises(StepladderError, match="is missing"):
        read_checkpoint(path)
    path.write_bytes(b"not weights")
    with pytest.raises(StepladderError, match="is damaged"):
        read_checkpoint(path)
    save_file({}, path, {"format_version": "3", "config": "{}"})
    with pytest.raises(StepladderError, match="newer Stepladder"):
        read_checkpoint(path)
