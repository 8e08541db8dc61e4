"""Worksheets and marking."""

import sys
from dataclasses import replace
from itertools import islice
from pathlib import Path
from typing import Annotated, Literal

import typer

from core.bank.editing import solved_parts
from core.bank.records import header_key
from core.bank.store import Bank
from core.cli.common import AsJson, File, emit, problems_and_gaps, progress
from core.export.formats import Format, publish
from core.export.layout import Contents
from core.generation.classroom import Order, Topic, classroom_problems
from core.generation.versions import for_course, with_gravity
from core.marking.keys import key_of
from core.marking.verdicts import Mark, Rules, Verdict, mark
from core.paths import replacing
from core.worksheets.sheet import (
    MOST_PROBLEMS,
    MOST_VERSIONS,
    Item,
    Style,
    Worksheet,
    open_worksheet,
    saved_course,
)

commands = typer.Typer()


@commands.command()
def worksheet(
    out: Annotated[Path, typer.Option(help="The file to write.")],
    count: Annotated[int, typer.Option(min=1, max=MOST_PROBLEMS)] = 10,
    versions: Annotated[
        int | None, typer.Option(min=1, max=MOST_VERSIONS, help="Default: 1.")
    ] = None,
    seed: Annotated[int | None, typer.Option(min=0, max=2**32 - 1, help="Default: 1.")] = None,
    form: Annotated[Format, typer.Option("--format")] = Format.PDF,
    topic: Topic = Topic.SINGLE,
    style: Literal["open", "parts", "graph", "choice"] = "open",
    paper: Literal["A4", "Letter"] | None = None,
    contents: Contents = Contents.BOTH,
    saved: Annotated[str | None, typer.Option(help="A saved worksheet's title.")] = None,
    as_json: AsJson = False,
) -> None:
    """Write a class set, from new problems or a saved worksheet, in your course's settings."""
    bank = Bank()
    course = saved_course(bank)
    if saved:
        sheet = open_worksheet(bank, saved)
    else:
        problems = islice(
            for_course(classroom_problems(Order(topic), 1 if seed is None else seed), course), count
        )
        title = "Word problems" if topic is Topic.ARITHMETIC else "Motion problems"
        sheet = Worksheet(title, tuple(Item(problem, Style(style)) for problem in problems))
    seed = sheet.seed if seed is None else seed
    sheet = replace(
        sheet, versions=versions or sheet.versions, seed=seed, paper=paper or sheet.paper
    )
    with progress("Making the class set") as report:
        made, file = publish(sheet, course, form, contents, report)
    with replacing(out) as draft:
        draft.write_bytes(file)
    for note in made.notes:
        print(note, file=sys.stderr)
    codes = [version.code for version in made.versions]
    emit({"out": str(out), "codes": codes}, f"Wrote {out} (class set {made.code})", as_json)


@commands.command("mark")
def mark_file(
    file: File,
    strict: Annotated[bool, typer.Option("--strict", help="Insist on unit and figures.")] = False,
    as_json: AsJson = False,
) -> None:
    """Mark each row's 'response' to its 'text', and name likely mistakes."""
    problems, gaps = problems_and_gaps(file)
    course = saved_course(Bank())
    rules = Rules(course.decimal_comma, strict, strict)
    with progress("Marking") as report:
        for index, row in enumerate(problems):
            report(index, len(problems))
            response = next((v for k, v in row.extra.items() if header_key(k) == "response"), None)
            problem = with_gravity(solved_parts(row)[0], course)
            result = mark("" if response is None else str(response), key_of(problem, course), rules)
            result = Mark(Verdict.UNSOLVED, gaps[index]) if index in gaps else result
            fields = {"id": row.id, "verdict": result.verdict, "feedback": result.feedback}
            mistakes = [mistake.value for mistake in result.mistakes]
            prose = f"{row.id}: {result.verdict}. {result.feedback} ({problem.origin or 'no'} key)"
            emit(fields | {"mistakes": mistakes, "origin": problem.origin}, prose, as_json)
