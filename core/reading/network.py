"""MiniLM with our heads on top. Shapes: B problems, L tokens, Q quantities, H hidden units."""

from collections.abc import Sequence
from typing import NamedTuple

import torch
from safetensors.torch import load_file
from torch import Tensor, nn
from torch.nn.utils.rnn import pad_sequence

from core.pretrained import deep_minilm_folder, minilm_folder
from core.reading.labels import Labels, atom_matrix, atoms_of
from core.reading.masking import FEATURES, Masked

# The heads start from nothing but share the encoder's small learning rate; this makes up for it.
_HEAD_GAIN = 4.0
_INPUT_NOISE = 0.15
MINILM_LAYERS = 6
FROZEN = "encoder.embeddings.word_embeddings.weight"


class Scores(NamedTuple):
    setups: Tensor  # (B, setups)
    asked: Tensor  # (B, asked labels)
    conditions: Tensor  # (B, condition labels)
    roles: Tensor  # (B, Q, role labels); minus infinity where the dimension does not fit


class ReaderNetwork(nn.Module):
    def __init__(self, labels: Labels, layers: int = MINILM_LAYERS) -> None:
        """Any layers beyond MiniLM's are blank until weights are loaded into them."""
        from transformers import BertModel
        from transformers.utils import logging

        super().__init__()
        logging.set_verbosity_error()  # type: ignore[no-untyped-call]
        logging.disable_progress_bar()  # type: ignore[no-untyped-call]
        self.labels = labels
        # Dropout inside the encoder costs a CPU more than it gives; its input is varied instead.
        self.encoder = BertModel.from_pretrained(
            minilm_folder(),
            num_hidden_layers=layers,
            add_pooling_layer=False,
            attn_implementation="eager",
            hidden_dropout_prob=0.0,
            attention_probs_dropout_prob=0.0,
        )
        self.get_parameter(FROZEN).requires_grad_(False)
        size = self.encoder.config.hidden_size
        self.feature_embedding = nn.Embedding(FEATURES, size)
        nn.init.zeros_(self.feature_embedding.weight)
        self.pooling = nn.Linear(size, 4)
        self.setup_head = _Head(2 * size, labels.setups)
        self.asked_head = _Head(2 * size, labels.asked.labels)
        self.condition_head = _Head(3 * size, labels.conditions.labels)
        self.role_head = _Head(3 * size, labels.roles.labels)

    def forward(self, batch: Sequence[Masked]) -> Scores:
        device = self.pooling.weight.device

        def stacked(rows: list[list[int]]) -> Tensor:
            return pad_sequence([torch.tensor(r, dtype=torch.long) for r in rows], True).to(device)

        tokens = stacked([masked.tokens for masked in batch])  # (B, L)
        features = self.feature_embedding(stacked([masked.features for masked in batch]))
        inputs = self.encoder.embeddings.word_embeddings(tokens) + features
        if self.training:
            inputs = inputs + _INPUT_NOISE * inputs.detach().std() * torch.randn_like(inputs)
        states = self.encoder(inputs_embeds=inputs, attention_mask=tokens != 0)[0]  # (B, L, H)

        attention = (_HEAD_GAIN * self.pooling(states)).masked_fill(tokens[..., None] == 0, -1e9)
        kind, asked, start, end = (attention.softmax(1).mT @ states).unbind(1)  # (B, H) each
        anchors = stacked([masked.anchors for masked in batch])  # (B, Q)
        rows = torch.arange(len(batch), device=device)[:, None]
        context = kind[:, None].expand(-1, anchors.size(1), -1)
        quantities = torch.cat([states[rows, anchors], states[rows, anchors + 1], context], -1)
        return Scores(
            self.setup_head(torch.cat([kind, asked], -1)),
            self.asked_head(torch.cat([kind, asked], -1)),
            self.condition_head(torch.cat([start, end, asked], -1)),
            self.role_head(quantities).masked_fill(~self._fits(batch).to(device), -torch.inf),
        )

    def _fits(self, batch: Sequence[Masked]) -> Tensor:
        """(B, Q, role labels)"""
        roles = self.labels.role_dimensions
        fits = [
            torch.tensor([[role in ("", own) for role in roles] for own in masked.dimensions])
            .bool()
            .view(-1, len(roles))
            for masked in batch
        ]
        return pad_sequence(fits, batch_first=True, padding_value=True)


def deep_network(labels: Labels) -> ReaderNetwork:
    """The twelve-layer MiniLM, on the six-layer one's word embeddings.

    Both descend from one model, so the embeddings fit, and reading needs no second download.
    """
    network = ReaderNetwork(labels, 2 * MINILM_LAYERS)
    pretrained = load_file(deep_minilm_folder() / "model.safetensors")
    own = network.encoder.state_dict()
    taken = {name: pretrained[name] for name in own if f"encoder.{name}" != FROZEN}
    network.encoder.load_state_dict(own | taken)
    return network


def relabelled(network: ReaderNetwork, labels: Labels) -> ReaderNetwork:
    """A copy that chooses among `labels`. It keeps what it has learned about their atoms."""
    copy = ReaderNetwork(labels, network.encoder.config.num_hidden_layers)
    for new, old in zip(copy.children(), network.children(), strict=True):
        if isinstance(new, _Head) and isinstance(old, _Head):
            new.take_rows(old)
        else:
            new.load_state_dict(old.state_dict())
    return copy


class _Head(nn.Module):
    atoms: Tensor

    def __init__(self, size: int, labels: Sequence[str]) -> None:
        super().__init__()
        self.atom_names = atoms_of(labels)
        self.register_buffer("atoms", atom_matrix(labels), persistent=False)
        self.dropout = nn.Dropout(0.1)
        self.output = nn.Linear(size, len(self.atoms))
        nn.init.zeros_(self.output.weight)

    @torch.no_grad()
    def take_rows(self, other: "_Head") -> None:
        for row, atom in enumerate(self.atom_names):
            if atom in other.atom_names:
                self.output.weight[row] = other.output.weight[other.atom_names.index(atom)]
                self.output.bias[row] = other.output.bias[other.atom_names.index(atom)]

    def forward(self, hidden: Tensor) -> Tensor:
        with torch.autocast(hidden.device.type, enabled=False):
            scores: Tensor = self.output(self.dropout(hidden.float()))
            return _HEAD_GAIN * scores @ self.atoms
