"""Scores for derivations."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass

from sacrebleu.metrics.bleu import BLEU

from core.physics.expression import value_of
from core.translation.derive import tokens_of


@dataclass(frozen=True)
class Case:
    """`question` is None where it could not be worded, and `reference` where there is none."""

    question: str | None
    reference: str | None
    answer: float


@dataclass(frozen=True)
class CaseSet:
    cases: list[Case]
    # Books round their answers and differ on signs; generated answers are exact.
    is_real: bool

    def is_right(self, value: float | None, answer: float) -> bool:
        if value is None:
            return False
        return (
            within(abs(value), abs(answer), 0.02) if self.is_real else within(value, answer, 1e-3)
        )


def within(value: float, target: float, share: float) -> bool:
    return abs(value - target) <= share * abs(target) + 1e-12


def unigram_bleu(
    written: Sequence[str], references: Sequence[str], split: Callable[[str], Iterable[str]]
) -> float:
    """At corpus level, from 0 to 1, with the brevity penalty."""
    if not references:
        return 0.0
    hypotheses, gold = (
        [" ".join(split(text)) for text in texts] for texts in (written, references)
    )
    scorer = BLEU(max_ngram_order=1, tokenize="none", force=True)
    return float(scorer.corpus_score(hypotheses, [gold]).score) / 100


def score(write: Callable[[list[str]], list[str]], test: CaseSet) -> dict[str, float]:
    """BLEU and exact match count the cases with a reference; answer accuracy counts them all."""
    asked = [case for case in test.cases if case.question is not None]
    written = list(zip(write([case.question or "" for case in asked]), asked, strict=True))
    ours = [text for text, case in written if case.reference]
    gold = [case.reference for _, case in written if case.reference]
    right = sum(test.is_right(value_of(text), case.answer) for text, case in written)
    return {
        "character_bleu": unigram_bleu(ours, gold, list),
        "token_bleu": unigram_bleu(ours, gold, tokens_of),
        "exact_match": sum(map(str.__eq__, ours, gold)) / max(1, len(gold)),
        "answer_accuracy": right / len(test.cases),
    }
