"""The unidirectional LSTM encoder-decoder with additive attention (Bleiweiss, Figure 3)."""

import torch
from torch import Tensor, nn

from core.translation.interface import Architecture, Cache, Decoded, Translator
from core.translation.vocabulary import PAD, SIZE


class LstmTranslator(Translator):
    def __init__(self, sizes: Architecture) -> None:
        super().__init__()
        self.embedding = nn.Embedding(SIZE, sizes.character_size)
        self.encoder = nn.LSTM(sizes.character_size, sizes.hidden_size, batch_first=True)
        self.decoder = nn.LSTM(
            sizes.character_size + sizes.inner_size, sizes.hidden_size, batch_first=True
        )
        self.gist = nn.Linear(2 * sizes.hidden_size, sizes.inner_size)
        self.key = nn.Linear(sizes.hidden_size, sizes.inner_size)
        self.query = nn.Linear(sizes.hidden_size, sizes.inner_size, bias=False)
        self.score = nn.Linear(sizes.inner_size, 1, bias=False)
        self.combine = nn.Linear(2 * sizes.hidden_size, sizes.hidden_size)
        self.output = nn.Linear(sizes.hidden_size, SIZE)
        self.dropout = nn.Dropout(sizes.dropout)

    def encode(self, source: Tensor) -> Cache:
        padding = source == PAD  # (B, S)
        memory, _ = self.encoder(self.dropout(self.embedding(source)))  # (B, S, H)
        last = memory[torch.arange(len(source)), (~padding).sum(1) - 1]  # (B, H)
        # The last state knows what is asked; the maximum recalls which values were given.
        peak = memory.masked_fill(padding[..., None], -1).max(1).values  # (B, H)
        return {
            "memory": memory,
            "keys": self.key(memory),
            "padding": padding,
            "gist": self.gist(torch.cat([last, peak], -1)),
            "h": last[None],
            "c": torch.zeros_like(last)[None],
        }

    def decode(self, tokens: Tensor, cache: Cache) -> Decoded:
        gist = cache["gist"][:, None].expand(-1, tokens.size(1), -1)  # (B, T, A)
        inputs = torch.cat([self.dropout(self.embedding(tokens)), gist], -1)
        states, (h, c) = self.decoder(inputs, (cache["h"], cache["c"]))  # (B, T, H)
        attention = self._attend(states, cache)  # (B, T, S)
        context = attention @ cache["memory"]  # (B, T, H)
        hidden = self.combine(self.dropout(torch.cat([states, context], -1))).tanh()
        log_probs = self.output(hidden).log_softmax(-1)
        return Decoded(log_probs, attention, hidden, cache | {"h": h, "c": c})

    def _attend(self, states: Tensor, cache: Cache) -> Tensor:
        """Bahdanau et al. (2015): score each pair with a network of one hidden layer."""
        # One problem at a time keeps the (T, S, A) tensor inside the processor's cache.
        scores = [
            (query[:, None] + keys).tanh_() @ self.score.weight[0]  # (T, S)
            for query, keys in zip(self.query(states), cache["keys"], strict=True)
        ]
        return torch.stack(scores).masked_fill(cache["padding"][:, None], -torch.inf).softmax(-1)
