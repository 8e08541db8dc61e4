"""Groups found in the vectors themselves, each named by the words that set it apart."""

from collections import Counter
from collections.abc import Sequence

import numpy as np

from core.embedding.encoders import Vectors
from core.embedding.wording import content_words
from core.problem import Problem

_CLUSTERS = 12
_MAJORITY = 0.6


def named_clusters(problems: Sequence[Problem], vectors: Vectors) -> list[str]:
    """Each problem's cluster, by k-means in the full space and not on the map."""
    from sklearn.cluster import KMeans

    count = min(_CLUSTERS, max(1, len(np.unique(vectors[:1000], axis=0)) // 3))
    numbers = KMeans(count, n_init=1, random_state=0).fit_predict(vectors).tolist()
    everywhere = Counter(word for problem in problems for word in content_words(problem.text))
    names = {}
    for number in set(numbers):
        members = [problem for problem, own in zip(problems, numbers, strict=True) if own == number]
        here = Counter(word for problem in members for word in content_words(problem.text))
        words = sorted(here, key=lambda word: (-(here[word] ** 2) / everywhere[word], word))[:2]
        schema, size = Counter(problem.schema for problem in members).most_common(1)[0]
        lead = f"{schema}: " if schema and size >= _MAJORITY * len(members) else ""
        names[number] = f"{number + 1:02} {lead}{', '.join(words)}"
    return [names[number] for number in numbers]
