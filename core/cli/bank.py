"""The bank, and searching and mapping it."""

from dataclasses import asdict
from pathlib import Path
from typing import Annotated, Any

import typer

from core.bank.importer import import_problems, read_file
from core.bank.store import Bank
from core.cli.common import AsJson, File, Seed, emit, problem_row, problems_and_gaps, progress
from core.errors import StepladderError
from core.paths import replacing

commands = typer.Typer()
_Out = Annotated[Path, typer.Option(help="The .npy file to write.")]


@commands.command("import")
def import_file(
    file: File,
    collection: Annotated[str | None, typer.Option(help="Default: the file's name.")] = None,
    keep_duplicates: Annotated[bool, typer.Option("--keep-duplicates")] = False,
    as_json: AsJson = False,
) -> None:
    """Add a file's problems to the bank."""
    report = import_problems(Bank(), read_file(file), collection or file.stem, keep_duplicates)
    lines = [
        f"Added {report.added}; skipped {report.duplicates} duplicates; "
        f"rejected {len(report.rejected)}.",
        *(f"Line {row.line}: {row.cause}" for row in report.rejected),
    ]
    emit(asdict(report), "\n".join(lines), as_json)


@commands.command("list")
def list_problems(collection: str | None = None, as_json: AsJson = False) -> None:
    """List the problems that you added."""
    for problem in Bank().own_problems():
        if collection in (None, problem.collection):
            emit(
                problem_row(problem), f"{problem.collection} {problem.id}: {problem.text}", as_json
            )


@commands.command()
def similar(
    text: str, count: Annotated[int, typer.Option(min=1)] = 5, as_json: AsJson = False
) -> None:
    """Find the bank's nearest problems to TEXT."""
    from core.embedding.encoders import embed
    from core.scaffolding.neighbours import nearest

    problems = Bank().problems()
    with progress("Reading the bank") as report:
        vectors = embed([problem.text for problem in problems], on_progress=report)
    for neighbour in nearest(text, problems, vectors, count):
        problem, score = neighbour.problem, neighbour.score
        row = {name: getattr(problem, name) for name in ("id", "text", "schema", "collection")}
        emit(row | {"score": score}, f"{score:.2f}  {problem.text}", as_json)


@commands.command("embed")
def embed_file(
    file: File,
    out: _Out,
    encoder: Annotated[str | None, typer.Option(help="Default: the one that Similar uses.")] = None,
    as_json: AsJson = False,
) -> None:
    """Write one vector for each problem."""
    from core.embedding.encoders import DEFAULT_ENCODER, embed

    problems, gaps = problems_and_gaps(file)
    if gaps:
        raise StepladderError(f"{next(iter(gaps.values()))} Every row needs a vector, so mend it.")
    with progress("Embedding") as report:
        vectors = embed([problem.text for problem in problems], encoder or DEFAULT_ENCODER, report)
    _save(vectors, out, as_json)


@commands.command("project")
def project_vectors(vectors: Path, out: _Out, seed: Seed = 0, as_json: AsJson = False) -> None:
    """Lay vectors out in two dimensions with the Map's t-SNE."""
    import numpy as np

    from core.embedding.projection import project

    try:
        with vectors.open("rb") as file:
            loaded = np.lib.format.read_array(file, allow_pickle=False)
    except (EOFError, OSError, ValueError) as error:
        raise StepladderError(
            f"Could not read {vectors} as a .npy array of numbers. Make one with `embed`."
        ) from error
    _save(project(loaded, seed), out, as_json)


def _save(array: Any, out: Path, as_json: bool) -> None:
    import numpy as np

    with replacing(out) as draft, draft.open("wb") as file:
        np.save(file, array)
    rows, columns = array.shape
    emit(
        {"out": str(out), "rows": rows, "columns": columns},
        f"Wrote {rows} × {columns} to {out}",
        as_json,
    )
