"""Options and output that the commands share."""

import json
import sys
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated, Any

import typer

from core.bank.importer import read_file
from core.bank.records import Rejected
from core.problem import Problem
from core.progress import Progress

Row = dict[str, Any]
File = Annotated[Path, typer.Argument(help="Any file that the bank imports.")]
AsJson = Annotated[bool, typer.Option("--json", help="Write JSON Lines instead of prose.")]
Seed = Annotated[int, typer.Option(min=0, max=2**32 - 1, help="The same seed repeats the result.")]
CheckpointFile = Annotated[Path | None, typer.Option(help="Your own, in place of the shipped one.")]


def emit(row: Mapping[str, Any], prose: str, as_json: bool) -> None:
    sys.stdout.write(f"{json.dumps(row) if as_json else prose}\n")


def problem_row(problem: Problem) -> Row:
    names = ("id", "text", "answer", "unit", "origin", "schema", "structure", "level")
    own = {name: getattr(problem, name) for name in (*names, "equation", "collection")}
    # A column that could not be understood, such as the answer "yes", stays in the extras.
    own |= {"tags": list(problem.tags)} if problem.tags else {}
    return own | {name: value for name, value in problem.extra.items() if own.get(name) is None}


def problems_and_gaps(path: Path) -> tuple[list[Problem], dict[int, str]]:
    """An unreadable row keeps its place as an empty problem, so output lines up with input."""
    problems, gaps = [], {}
    for index, row in enumerate(read_file(path)):
        if isinstance(row, Rejected):
            gaps[index] = f"Line {row.line} of {path.name}: {row.cause}."
        problems.append(Problem(f"line {row.line}", "") if isinstance(row, Rejected) else row)
    return problems, gaps


@contextmanager
def progress(description: str) -> Iterator[Progress]:
    """A bar on stderr, which only appears if the work takes a while."""
    from tqdm import tqdm

    with tqdm(desc=description, file=sys.stderr, delay=1, leave=False, mininterval=1) as bar:

        def report(done: int, total: int) -> None:
            bar.total = total
            bar.update(done - bar.n)

        yield report
