"""Training batches for the derivation models and the evaluator."""

from functools import lru_cache
from random import Random

from core.generation.summary import Summary
from core.generation.tree import everyday_summary, numbered_summary, paper_summary, split_of
from core.physics.expression import compiled


@lru_cache(maxsize=4)
def paper_split(split: str, count: int, seed: int) -> list[Summary]:
    """The first `count` problems of one split of `generate --style paper --seed SEED`."""
    indices = (index for index in range(10 * count) if split_of(index) == split)
    return [numbered_summary(seed, next(indices)) for _ in range(count)]


def fresh_problems(stream: str, count: int, everyday_share: float) -> list[Summary]:
    """Problems from a stream of their own, which no `generate` seed can repeat."""
    rng = Random(f"training/{stream}")
    return [
        everyday_summary(rng) if rng.random() < everyday_share else paper_summary(rng)
        for _ in range(count)
    ]


def fresh_expressions(stream: str, count: int, everyday_share: float) -> list[Summary]:
    """As `fresh_problems`, less the everyday ones whose answer is only rounding error.

    Asking for a starting speed that is really zero gives such an answer. Its derivation is a fair
    thing to learn, but its value is noise.
    """
    rng = Random(f"training/expressions/{stream}")
    stable = filter(_is_stable, iter(lambda: everyday_summary(rng), None))
    return [
        next(stable) if rng.random() < everyday_share else paper_summary(rng) for _ in range(count)
    ]


def _is_stable(summary: Summary) -> bool:
    """Whether a 1% change in any one value moves the answer by under 10%."""
    formula, answer = compiled(summary.template), summary.answer
    try:
        nudged = [formula({**summary.known, name: 1.01 * v}) for name, v in summary.known.items()]
    except (ArithmeticError, ValueError):
        return False
    return all(abs(value - answer) < 0.1 * abs(answer) for value in nudged)


def epoch_batch(problems: int, batch_size: int, step: int, seed: int) -> list[Summary]:
    """The batch for `step`, going through a fixed training set in a new order each epoch."""
    epoch, position = divmod(step, max(1, problems // batch_size))
    return _shuffled(problems, epoch, seed)[position * batch_size : (position + 1) * batch_size]


@lru_cache(maxsize=1)
def _shuffled(problems: int, epoch: int, seed: int) -> list[Summary]:
    return Random(f"{seed}/{epoch}").sample(paper_split("train", problems, seed), problems)
