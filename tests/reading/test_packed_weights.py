"""Checkpoints that hold a matrix as bytes, and those from before any did."""

import pytest
import torch
from safetensors.torch import save_file

from core.errors import StepladderError
from core.learning.checkpoint import Checkpoint, packed, read_checkpoint, write_checkpoint


def test_a_packed_matrix_takes_a_byte_a_weight_and_comes_back_within_half_a_step(tmp_path):
    torch.manual_seed(0)
    large = torch.randn(400, 300) * torch.logspace(-4, 1, 400)[:, None]
    large[7] = 0
    tensors = {"large": large, "small": torch.eye(3), "bias": torch.randn(5)}
    path = tmp_path / "model.safetensors"
    write_checkpoint(path, Checkpoint(packed(tensors), {}))

    read = read_checkpoint(path).tensors
    assert path.stat().st_size < 1.05 * large.numel()
    assert read.keys() == tensors.keys()
    assert ((read["large"] - large).abs() <= large.abs().amax(1, keepdim=True) / 253).all()
    assert torch.equal(read["small"].float(), tensors["small"])
    assert torch.equal(read["bias"], tensors["bias"])


def test_a_version_1_checkpoint_opens_unchanged(tmp_path):
    weight, path = torch.rand(400, 300).half(), tmp_path / "old.safetensors"
    save_file({"weight": weight}, path, {"format_version": "1", "config": '{"model": "lstm"}'})
    read = read_checkpoint(path)
    assert torch.equal(read.tensors["weight"], weight)
    assert read.config == {"model": "lstm"}


@pytest.mark.parametrize("matrix", [{}, {"weight": torch.zeros(3, 4, dtype=torch.int8)}])
def test_scales_that_fit_no_matrix_are_damage(tmp_path, matrix):
    path = tmp_path / "model.safetensors"
    write_checkpoint(path, Checkpoint({"weight:scales": torch.ones(2), **matrix}, {}))
    with pytest.raises(StepladderError, match="is damaged"):
        read_checkpoint(path)
