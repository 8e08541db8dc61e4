"""Whether two problems tell the same story, judged by the content words that they share."""

import re
from functools import cache, lru_cache

from core.problem import Origin, Problem
from core.reading.numbers import NUMBER_WORDS

# The Jaccard overlap from which two texts count as one story.
SAME_STORY = 0.3


@lru_cache(maxsize=131_072)
def content_words(text: str) -> frozenset[str]:
    return frozenset(re.findall("[a-z]{2,}", text.lower())) - _empty_words()


def overlap(first: str, second: str) -> float:
    one, other = content_words(first), content_words(second)
    return len(one & other) / max(1, len(one | other))


def story_overlap(first: Problem, second: Problem) -> float:
    """A generated story is one story, whichever names and nouns it was told with."""
    stories = [
        p.extra.get("story") if p.origin is Origin.GENERATED else None for p in (first, second)
    ]
    return 1.0 if stories[0] and stories[0] == stories[1] else overlap(first.text, second.text)


@cache
def _empty_words() -> frozenset[str]:
    from sklearn.feature_extraction.text import ENGLISH_STOP_WORDS

    return frozenset(ENGLISH_STOP_WORDS) | NUMBER_WORDS
