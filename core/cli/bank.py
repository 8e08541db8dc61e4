"""The bank, and searching and mapping it."""

from dataclasses import asdict
from pathlib import Path
from typing import Annotated, Any, Literal

import numpy as np
import typer

from core import api
from core.bank.backup import backup
from core.bank.importer import import_problems, read_file
from core.bank.store import Bank
from core.cli.common import AsJson, File, Seed, emit, problem_row, problems_and_gaps, progress
from core.embedding.encoders import DEFAULT_ENCODER, embed
from core.embedding.projection import Projection, project, read_vectors
from core.errors import StepladderError
from core.paths import replacing
from core.problem import Problem
from core.scaffolding.neighbours import Match

commands = typer.Typer()
_Out = Annotated[Path, typer.Option(help="The .npy file to write.")]


@commands.command("import")
def import_file(
    file: File,
    collection: Annotated[str | None, typer.Option(help="Default: the file's name.")] = None,
    keep_duplicates: Annotated[bool, typer.Option("--keep-duplicates")] = False,
    text_column: Annotated[str | None, typer.Option(help="Where it is not headed 'text'.")] = None,
    as_json: AsJson = False,
) -> None:
    """Add a file's problems to the bank."""
    rows = read_file(file, text_column)
    report = import_problems(Bank(), rows, collection or file.stem, keep_duplicates)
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


@commands.command("export")
def export_bank(
    out: Annotated[Path, typer.Option(help="The .jsonl file to write.")], as_json: AsJson = False
) -> None:
    """Write all of your problems in a form that imports back unchanged."""
    problems = Bank().own_problems()
    with replacing(out) as draft:
        draft.write_bytes(backup(problems))
    emit({"out": str(out), "rows": len(problems)}, f"Wrote {len(problems)} to {out}", as_json)


@commands.command()
def similar(
    text: str,
    count: Annotated[int, typer.Option(min=1)] = 5,
    match: Match = Match.NEAREST,
    as_json: AsJson = False,
) -> None:
    """Find the bank's nearest problems to TEXT."""
    with progress("Reading the bank") as report:
        neighbours = api.similar(text, count, match=match, on_progress=report)
    for neighbour in neighbours:
        problem, score = neighbour.problem, neighbour.score
        row = {name: getattr(problem, name) for name in ("id", "text", "schema", "collection")}
        row |= {"score": score, "predicted": problem.predicted, "reasons": neighbour.reasons}
        emit(row, f"{score:.2f}  {problem.text}\n      {'; '.join(neighbour.reasons)}", as_json)


@commands.command()
def ladder(text: str, seed: Seed = 0, as_json: AsJson = False) -> None:
    """Build a ladder of easier problems up to TEXT."""
    from core.scaffolding.ladder import ladder_to, shelved
    from core.scaffolding.skills import in_teaching_order

    for rung in ladder_to(Problem("target", text), shelved(Bank().problems()), seed=seed):
        adds = rung.adds.value if rung.adds else None
        skills = [skill.value for skill in in_teaching_order(rung.skills)]
        row = problem_row(rung.problem) | {"role": rung.role, "adds": adds, "skills": skills}
        emit(row, f"{rung.role}{f' (+ {adds})' if adds else ''}: {rung.problem.text}", as_json)


@commands.command("embed")
def embed_file(
    file: File,
    out: _Out,
    encoder: Annotated[str | None, typer.Option(help="Default: the one that Similar uses.")] = None,
    as_json: AsJson = False,
) -> None:
    """Write one vector for each problem."""
    problems, gaps = problems_and_gaps(file)
    if gaps:
        raise StepladderError(f"{next(iter(gaps.values()))} Every row needs a vector, so mend it.")
    with progress("Embedding") as report:
        vectors = embed([problem.text for problem in problems], encoder or DEFAULT_ENCODER, report)
    _save(vectors, out, as_json)


@commands.command("project")
def project_vectors(
    vectors: Path,
    out: _Out,
    seed: Seed = 0,
    perplexity: Annotated[float, typer.Option(min=2, max=500)] = 30,
    distance: Literal["euclidean", "cosine"] = "euclidean",
    as_json: AsJson = False,
) -> None:
    """Lay vectors out in two dimensions with the Map's t-SNE."""
    try:
        with vectors.open("rb") as file:
            loaded = read_vectors(file, vectors.name)
    except OSError as error:
        raise StepladderError(f"Could not read {vectors}. Make it with `embed`.") from error
    with progress("Laying out") as report:
        _save(project(loaded, Projection(seed, perplexity, distance), report), out, as_json)


def _save(array: Any, out: Path, as_json: bool) -> None:
    with replacing(out) as draft, draft.open("wb") as file:
        np.save(file, array)
    rows, columns = array.shape
    emit(
        {"out": str(out), "rows": rows, "columns": columns},
        f"Wrote {rows} × {columns} to {out}",
        as_json,
    )
