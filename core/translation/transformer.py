"""The character Transformer (Bleiweiss, §3), with layer norm first as in Rush (2018)."""

import math

import torch
from torch import Tensor, nn
from torch.nn import functional

from core.translation.interface import Architecture, Cache, Decoded, Translator
from core.translation.vocabulary import PAD, SIZE


class TransformerTranslator(Translator):
    def __init__(self, sizes: Architecture) -> None:
        super().__init__()
        self.source_input = _Input(sizes)
        self.target_input = _Input(sizes)
        self.encoder = nn.ModuleList(_EncoderLayer(sizes) for _ in range(sizes.layers))
        self.decoder = nn.ModuleList(_DecoderLayer(sizes, i) for i in range(sizes.layers))
        self.memory_norm = nn.LayerNorm(sizes.hidden_size)
        self.final_norm = nn.LayerNorm(sizes.hidden_size)
        self.output = nn.Linear(sizes.hidden_size, SIZE)

    def encode(self, source: Tensor) -> Cache:
        visible = (source != PAD)[:, None, None]  # (B, 1, 1, S)
        hidden = self.source_input(source, 0)  # (B, S, H)
        for layer in self.encoder:
            hidden = layer(hidden, visible)
        return {"memory": self.memory_norm(hidden), "visible": visible, "prefix": source[:, :0]}

    def decode(self, tokens: Tensor, cache: Cache) -> Decoded:
        cache = cache | {"prefix": torch.cat([cache["prefix"], tokens], 1)}
        hidden = self.target_input(cache["prefix"], cache["prefix"].size(1) - tokens.size(1))
        for layer in self.decoder:
            hidden, attention = layer(hidden, cache)
        hidden = self.final_norm(hidden)
        return Decoded(self.output(hidden).log_softmax(-1), attention, hidden, cache)


class _Input(nn.Module):
    """Embeds each character with the few before it, and adds sinusoidal positions."""

    def __init__(self, sizes: Architecture) -> None:
        super().__init__()
        self.window = sizes.window
        self.embedding = nn.Embedding(SIZE, sizes.character_size)
        self.mix = (
            nn.Linear(sizes.window * sizes.character_size, sizes.hidden_size)
            if sizes.window > 1
            else nn.Identity()
        )
        self.dropout = nn.Dropout(sizes.dropout)

    def forward(self, tokens: Tensor, start: int) -> Tensor:
        """(B, L) to (B, L - start, H)."""
        embedded = self.embedding(functional.pad(tokens, (self.window - 1, 0))[:, start:])
        hidden = self.mix(embedded.unfold(1, self.window, 1).transpose(2, 3).flatten(2))
        size = hidden.size(-1)
        rates = torch.exp(torch.arange(0, size, 2, device=tokens.device) * -math.log(1e4) / size)
        angles = torch.arange(start, tokens.size(1), device=tokens.device)[:, None] * rates
        placed: Tensor = self.dropout(hidden + torch.cat([angles.sin(), angles.cos()], -1))
        return placed


class _Attention(nn.Module):
    """Multi-head scaled dot-product attention. N heads of D units each."""

    def __init__(self, sizes: Architecture) -> None:
        super().__init__()
        self.heads = sizes.heads
        self.query = nn.Linear(sizes.hidden_size, sizes.hidden_size)
        self.key_value = nn.Linear(sizes.hidden_size, 2 * sizes.hidden_size)
        self.merge = nn.Linear(sizes.hidden_size, sizes.hidden_size)

    def project(self, hidden: Tensor) -> Tensor:
        """(B, L, H) to keys and values, (2, B, N, L, D)."""
        pairs: Tensor = self.key_value(hidden)
        return pairs.view(*hidden.shape[:2], 2, self.heads, -1).permute(2, 0, 3, 1, 4)

    def forward(self, hidden: Tensor, pairs: Tensor, visible: Tensor) -> tuple[Tensor, Tensor]:
        """The attended values, (B, L, H), and the queries, (B, N, L, D)."""
        queries = self.query(hidden).unflatten(-1, (self.heads, -1)).transpose(1, 2)
        keys, values = pairs
        attended = functional.scaled_dot_product_attention(queries, keys, values, visible)
        return self.merge(attended.transpose(1, 2).flatten(2)), queries


def _feed_forward(sizes: Architecture) -> nn.Module:
    return nn.Sequential(
        nn.LayerNorm(sizes.hidden_size),
        nn.Linear(sizes.hidden_size, sizes.inner_size),
        nn.ReLU(),
        nn.Linear(sizes.inner_size, sizes.hidden_size),
        nn.Dropout(sizes.dropout),
    )


class _EncoderLayer(nn.Module):
    def __init__(self, sizes: Architecture) -> None:
        super().__init__()
        self.norm = nn.LayerNorm(sizes.hidden_size)
        self.attention = _Attention(sizes)
        self.feed_forward = _feed_forward(sizes)
        self.dropout = nn.Dropout(sizes.dropout)

    def forward(self, hidden: Tensor, visible: Tensor) -> Tensor:
        normed = self.norm(hidden)
        attended, _ = self.attention(normed, self.attention.project(normed), visible)
        hidden = hidden + self.dropout(attended)
        return torch.add(hidden, self.feed_forward(hidden))


class _DecoderLayer(nn.Module):
    def __init__(self, sizes: Architecture, number: int) -> None:
        super().__init__()
        self.past_key, self.memory_key = f"past {number}", f"memory {number}"
        self.own_norm = nn.LayerNorm(sizes.hidden_size)
        self.own_attention = _Attention(sizes)
        self.cross_norm = nn.LayerNorm(sizes.hidden_size)
        self.cross_attention = _Attention(sizes)
        self.feed_forward = _feed_forward(sizes)
        self.dropout = nn.Dropout(sizes.dropout)

    def forward(self, hidden: Tensor, cache: Cache) -> tuple[Tensor, Tensor]:
        """The new states and the first head's attention, (B, T, S). Extends `cache`."""
        normed = self.own_norm(hidden)
        past = self.own_attention.project(normed)
        if self.past_key in cache:
            past = torch.cat([cache[self.past_key], past], 3)
        else:
            cache[self.memory_key] = self.cross_attention.project(cache["memory"])
        cache[self.past_key] = past
        new, seen = hidden.size(1), past.size(3)
        causal = torch.ones(new, seen, dtype=torch.bool, device=hidden.device).tril(seen - new)
        hidden = hidden + self.dropout(self.own_attention(normed, past, causal)[0])

        memory, visible = cache[self.memory_key], cache["visible"]
        attended, queries = self.cross_attention(self.cross_norm(hidden), memory, visible)
        hidden = hidden + self.dropout(attended)
        scores = queries[:, 0] @ memory[0, :, 0].mT / math.sqrt(queries.size(-1))  # (B, T, S)
        attention = scores.masked_fill(~visible[:, 0], -torch.inf).softmax(-1)
        return hidden + self.feed_forward(hidden), attention
