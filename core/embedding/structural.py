"""Our encoder: MiniLM, tuned so that distance follows structure. B problems, H hidden units."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import torch
from torch import Tensor, nn
from torch.nn import functional

from core.embedding.levels import LEVELS, SIZE
from core.learning.checkpoint import read_checkpoint
from core.pretrained import minilm_folder
from core.reading.numbers import find_numbers
from core.reading.tidy import tidy

_MOST_CHARACTERS = 2000


def ranked(text: str) -> str:
    """Each number becomes its rank, from 2. Which is larger tells `a-b` from `b-a`; the rest of a
    value says nothing about structure. Zero and one are words of the story, and stay."""
    text = tidy(text[-_MOST_CHARACTERS:])
    numbers = [number for number in find_numbers(text) if abs(number.value) not in (0, 1)]
    sizes = sorted({abs(number.value) for number in numbers})
    for number in reversed(numbers):
        rank = "-" * (number.value < 0) + str(min(2 + sizes.index(abs(number.value)), 9))
        text = text[: number.start] + rank + text[number.end :]
    return text


def plain_minilm(**settings: Any) -> Any:
    folder = minilm_folder()
    from sentence_transformers import SentenceTransformer
    from transformers.utils import logging

    logging.disable_progress_bar()  # type: ignore[no-untyped-call]
    return SentenceTransformer(str(folder), local_files_only=True, **settings)


class StructureEncoder(nn.Module):
    def __init__(self, labels: Mapping[str, Sequence[str]]) -> None:
        super().__init__()
        self.labels = labels
        # Dropout inside the encoder costs a CPU more than it gives; the text is varied instead.
        self.sentences = plain_minilm(
            device="cpu",
            model_kwargs={"attn_implementation": "eager"},
            config_kwargs={"hidden_dropout_prob": 0.0, "attention_probs_dropout_prob": 0.0},
        )
        self.sentences[0].auto_model.get_input_embeddings().requires_grad_(False)
        self.output = nn.Linear(self.sentences[0].auto_model.config.hidden_size, SIZE, bias=False)
        self.prototypes = nn.ParameterDict(
            {
                level.name: 0.02 * torch.randn(len(labels[level.name]), SIZE)[:, level.columns]
                for level in LEVELS
            }
        )

    def forward(self, texts: Sequence[str]) -> list[Tensor]:
        """For each level, (B, its width) unit vectors. `texts` have been `ranked`."""
        device = self.output.weight.device
        features = self.sentences.preprocess(list(texts))
        features = {k: v.to(device) if torch.is_tensor(v) else v for k, v in features.items()}
        whole = self.output(self.sentences(features)["sentence_embedding"]).float()  # (B, SIZE)
        return [functional.normalize(whole[:, level.columns]) for level in LEVELS]

    @torch.inference_mode()
    def encode(self, texts: Sequence[str]) -> Tensor:
        blocks = self([ranked(text) for text in texts])
        scaled = [block * level.weight**0.5 for block, level in zip(blocks, LEVELS, strict=True)]
        return torch.cat(scaled, 1)

    def trained_weights(self) -> dict[str, Tensor]:
        """Only what we trained: the word embeddings stay MiniLM's own."""
        return {name: p.detach() for name, p in self.named_parameters() if p.requires_grad}


def load_structure_encoder(path: Path) -> StructureEncoder:
    checkpoint = read_checkpoint(path)
    model = StructureEncoder(checkpoint.config["labels"])
    model.load_state_dict(model.state_dict() | checkpoint.tensors)
    return model.eval()
