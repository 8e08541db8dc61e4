"""The command line. Heavy libraries are imported inside the commands that need them."""

import io
import sys

import typer

from core.cli import bank, classroom, launch, problems, research
from core.errors import StepladderError

app = typer.Typer(
    help="Generate, solve, map and match word problems.",
    add_completion=False,
    no_args_is_help=True,
    pretty_exceptions_enable=False,
)
for module in (launch, problems, bank, classroom, research):
    app.add_typer(module.commands)


def main() -> None:
    # Windows would otherwise write a pipe in a code page that has no Δ or √.
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")
    try:
        app()
    except StepladderError as error:
        sys.exit(f"Error: {error}")
