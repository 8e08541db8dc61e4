"""How long work reports its progress, to a terminal's bar, a page's bar or a job's file."""

from collections.abc import Callable

# Called with the amount done and the amount in all.
Progress = Callable[[int, int], None]


def unreported(done: int, total: int) -> None:
    """The default, for callers that show no progress."""
