"""A trained network of the paper's, with the word vectors and lexicon that it was trained with."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass
from functools import lru_cache
from pathlib import Path

import torch
from torch import Tensor

from core.embedding.siamese.graphs import Parsed
from core.embedding.siamese.language import word_vectors
from core.embedding.siamese.networks import Autoencoder, Leg, Sizes, batch_of, build_network
from core.embedding.siamese.operators import Lexicon
from core.learning.checkpoint import Checkpoint, read_checkpoint

_BATCH_SIZE = 64


@dataclass(frozen=True)
class SiameseModel:
    network: Leg | Autoencoder
    sizes: Sizes
    lexicon: Lexicon
    glove: str | None

    @torch.inference_mode()
    def encode(self, problems: Sequence[Parsed]) -> Tensor:
        """(problems, D), to be compared by Euclidean distance."""
        vectors, device = word_vectors(self.glove), self.network.output.weight.device
        starts = range(0, len(problems), _BATCH_SIZE)
        batches = (batch_of(problems[at : at + _BATCH_SIZE], vectors, device) for at in starts)
        return torch.cat([self.network(batch) for batch in batches]).cpu()

    def checkpoint(self) -> Checkpoint:
        config = {"sizes": asdict(self.sizes), "lexicon": asdict(self.lexicon), "glove": self.glove}
        return Checkpoint(self.network.state_dict(), config)


@lru_cache(maxsize=4)
def load_siamese(path: Path, fingerprint: str) -> SiameseModel:
    """`fingerprint` keeps the cache from serving a file that has been trained again."""
    checkpoint = read_checkpoint(path)
    config = checkpoint.config
    sizes = Sizes(**config["sizes"])
    network = build_network(sizes, len(word_vectors(config["glove"])("the")))
    network.load_state_dict(checkpoint.tensors)
    return SiameseModel(network.eval(), sizes, Lexicon(**config["lexicon"]), config["glove"])
