"""The pointer model that Bleiweiss proposes: See et al.'s (2017) copy gate on the Transformer."""

from torch import Tensor, nn

from core.translation.interface import Architecture, Cache, Decoded
from core.translation.transformer import TransformerTranslator


class PointerTranslator(TransformerTranslator):
    def __init__(self, sizes: Architecture) -> None:
        super().__init__(sizes)
        self.gate = nn.Linear(sizes.hidden_size, 1)

    def encode(self, source: Tensor) -> Cache:
        return super().encode(source) | {"source": source}

    def decode(self, tokens: Tensor, cache: Cache) -> Decoded:
        decoded = super().decode(tokens, cache)
        copying = self.gate(decoded.hidden).sigmoid()  # (B, T, 1)
        written = (1 - copying) * decoded.log_probs.exp()  # (B, T, V)
        pointed_at = cache["source"][:, None].expand_as(decoded.attention)  # (B, T, S)
        mixed = written.scatter_add(2, pointed_at, copying * decoded.attention)
        return decoded._replace(log_probs=(mixed + 1e-9).log())
