"""A problem as tagged words and a dependency graph. Each text is parsed once."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

import networkx as nx
import numpy as np
from numpy.typing import NDArray

from core.embedding.cache import cached
from core.embedding.siamese.language import PIPELINE, pipeline
from core.progress import Progress, unreported

_MOST_CHARACTERS = 1500


class Word(NamedTuple):
    text: str
    space: str
    lemma: str
    part: str  # Universal, such as NOUN
    tag: str  # Penn, such as NNS, which holds the number or the tense
    entity: str
    relation: str
    head: int


@dataclass(frozen=True)
class Parsed:
    words: tuple[Word, ...]

    @property
    def text(self) -> str:
        return "".join(word.text + word.space for word in self.words)

    def replacing(self, changes: Mapping[int, str]) -> "Parsed":
        """Operators swap word for word, so the original's graph still holds."""
        words = list(self.words)
        for index, text in changes.items():
            words[index] = words[index]._replace(text=text)
        return replace(self, words=tuple(words))

    @property
    def adjacency(self) -> NDArray[np.float32]:
        return _adjacency(tuple(word.head for word in self.words))


def parse(texts: Sequence[str], on_progress: Progress = unreported) -> list[Parsed]:
    rows = cached(f"{PIPELINE} 1", texts, _parse, on_progress)
    return [Parsed(tuple(Word(*word) for word in json.loads(row))) for row in rows]


def _parse(texts: list[str]) -> list[bytes]:
    documents = pipeline().pipe(" ".join(t[:_MOST_CHARACTERS].split()) or "?" for t in texts)
    return [
        json.dumps(
            [
                Word(t.text, t.whitespace_, t.lemma_, t.pos_, t.tag_, t.ent_type_, t.dep_, t.head.i)
                for t in document
            ]
        ).encode()
        for document in documents
    ]


@lru_cache(maxsize=4096)
def _adjacency(heads: tuple[int, ...]) -> NDArray[np.float32]:
    """Kipf and Welling's D^-½ (A + I) D^-½. Each sentence's root is joined to the next one's."""
    graph: nx.Graph[int] = nx.Graph()
    graph.add_edges_from((index, index) for index in range(len(heads)))
    graph.add_edges_from(enumerate(heads))
    graph.add_edges_from(pairwise(index for index, head in enumerate(heads) if index == head))
    matrix = nx.to_numpy_array(graph, nodelist=range(len(heads)))
    scale = matrix.sum(1) ** -0.5
    return np.asarray(scale[:, None] * matrix * scale, dtype=np.float32)
