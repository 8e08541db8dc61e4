"""Whether two problems tell the same story, judged by the content words that they share."""

import re
from functools import cache, lru_cache

from core.reading.numbers import NUMBER_WORDS

# The Jaccard overlap from which two texts count as one story.
SAME_STORY = 0.3


@lru_cache(maxsize=131_072)
def content_words(text: str) -> frozenset[str]:
    return frozenset(re.findall("[a-z]{2,}", text.lower())) - _empty_words()


def overlap(first: str, second: str) -> float:
    one, other = content_words(first), content_words(second)
    return len(one & other) / max(1, len(one | other))


@cache
def _empty_words() -> frozenset[str]:
    from sklearn.feature_extraction.text import ENGLISH_STOP_WORDS

    return frozenset(ENGLISH_STOP_WORDS) | NUMBER_WORDS
