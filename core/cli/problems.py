"""Making, solving and deriving problems."""

from itertools import islice
from pathlib import Path
from typing import Annotated, Literal

import typer

from core.cli.common import (
    AsJson,
    CheckpointFile,
    File,
    Row,
    Seed,
    emit,
    problem_row,
    problems_and_gaps,
    progress,
)
from core.generation.classroom import Topic
from core.generation.styles import Style, problems_in
from core.generation.summary import summary_of
from core.physics.answer import agrees, answer_of
from core.physics.figures import rounded_text
from core.physics.steps import assumptions_of, worked_steps
from core.physics.units import ascii_unit
from core.problem import Origin, Problem
from core.reading.reader import Reading, read_problems, with_printed_answer

commands = typer.Typer()
_CHUNK = 256


@commands.command()
def generate(
    style: Style = Style.CLASSROOM,
    count: Annotated[int, typer.Option(min=1)] = 10,
    seed: Seed = 0,
    topic: Topic = Topic.SINGLE,
    level: Annotated[int | None, typer.Option(min=1, max=4, help="Classroom style only.")] = None,
    as_json: AsJson = False,
) -> None:
    """Write new problems with their answers."""
    problems = islice(problems_in(style, topic, level, seed), count)
    for number, problem in enumerate(problems, start=1):
        answer = "" if as_json else f"{rounded_text(problem.answer or 0)} {problem.unit or ''}"
        prose = f"{number}. {problem.text}\n   {problem.extra['derivation']} → {answer}".rstrip()
        emit(problem_row(problem), prose, as_json)


@commands.command()
def solve(file: File, checkpoint: CheckpointFile = None, as_json: AsJson = False) -> None:
    """Read each problem and solve it, or say why not."""
    problems, gaps = problems_and_gaps(file)
    for index, (problem, readings) in enumerate(
        zip(problems, _read(problems, checkpoint), strict=True)
    ):
        readings = [Reading("", reason=gaps[index])] if index in gaps else readings
        parts = [_reading_row(reading) for reading in readings]
        row = {"id": problem.id, **parts[0], "parts": parts}
        source = with_printed_answer(problem)
        if source.answer is not None and (solution := readings[0].solution):
            row["agrees"] = agrees(solution, source.answer, source.unit)
        emit(row, "\n".join([f"{problem.id}: {problem.text}", *map(_prose, parts), ""]), as_json)


@commands.command()
def derive(
    file: File,
    model: Literal["lstm", "transformer", "pointer"] = "transformer",
    summarised: Annotated[
        bool,
        typer.Option("--summarise", help="Give the model what was read, in the paper's words."),
    ] = False,
    checkpoint: CheckpointFile = None,
    as_json: AsJson = False,
) -> None:
    """Show a neural model's derivation of each problem. These are not gold answers."""
    from core.translation.derive import derive as run_model

    problems, gaps = problems_and_gaps(file)
    questions = {index: p.text for index, p in enumerate(problems) if index not in gaps}
    for index, (reading, *_) in enumerate(_read(problems, None) if summarised else []):
        summary = summary_of(reading.text, reading.solution) if reading.solution else None
        if summary:
            questions[index] = summary.question
        elif questions.pop(index, None):
            gaps[index] = reading.reason or "It takes more than one equation, so it has no summary."
    attempts = dict(
        zip(questions, run_model(model, [*questions.values()], checkpoint), strict=True)
    )
    for index, problem in enumerate(problems):
        attempt = attempts.get(index)
        fields = ("derivation", "value", "rough", "question")
        row = {"id": problem.id} | {name: getattr(attempt, name, None) for name in fields}
        if attempt:
            value = "not valid maths" if attempt.value is None else rounded_text(attempt.value)
            prose = f"{attempt.derivation} → {value} (rough: {rounded_text(attempt.rough, 2)})"
        else:
            prose = row["reason"] = gaps[index]
        emit(row, f"{problem.id}: {prose}", as_json)


@commands.command("check-stories")
def check_story_files(
    files: list[Path],
    show: Annotated[
        bool, typer.Option("--show", help="Print every problem and its answer.")
    ] = False,
) -> None:
    """Check that every question in these story files can be told and solved."""
    from core.generation.checking import check_stories

    faults = 0
    for path in files:
        for finding in check_stories(path):
            faults += bool(finding.fault)
            if finding.fault or show:
                print(f"{path.name}:{finding.line}: {finding.text}")
                print(f"    {finding.fault or finding.answer}")
    print(f"{faults} faults")
    raise typer.Exit(int(faults > 0))


def _read(problems: list[Problem], checkpoint: Path | None) -> list[list[Reading]]:
    readings: list[list[Reading]] = []
    with progress("Reading") as report:
        for start in range(0, len(problems), _CHUNK):
            report(start, len(problems))
            texts = [problem.text for problem in problems[start : start + _CHUNK]]
            readings += read_problems(texts, checkpoint)
    return readings


def _reading_row(reading: Reading) -> Row:
    solution = reading.solution
    return {
        "label": reading.label,
        "status": "solved" if solution else "declined",
        "value": solution.answer if solution else None,
        "unit": ascii_unit(solution.asked.dimension) if solution else None,
        "display": str(answer_of(solution)) if solution else None,
        "steps": [str(step) for step in worked_steps(solution)] if solution else [],
        "assumptions": [a.reason for a in assumptions_of(solution)] if solution else [],
        "origin": Origin.MACHINE_READ if solution else None,
        "confidence": reading.confidence,
        "reason": reading.reason or None,
    }


def _prose(part: Row) -> str:
    verdict = (
        f"{part['display']} ({part['origin']})" if part["steps"] else f"Declined. {part['reason']}"
    )
    return "\n".join(
        [f"  {part['label']} {verdict}".rstrip(), *(f"      {s}" for s in part["steps"])]
    )
