"""Starting the dashboard, and fetching what it needs."""

import subprocess
import sys
from typing import Annotated

import typer

from core.cli.common import progress
from core.paths import ROOT

commands = typer.Typer()


@commands.command()
def app(
    port: Annotated[
        int | None, typer.Option(min=1, max=65535, help="Default: the first free.")
    ] = None,
    browser: Annotated[bool, typer.Option(help="Open the dashboard in a browser.")] = True,
) -> None:
    """Start the dashboard."""
    command = [sys.executable, "-m", "streamlit", "run", str(ROOT / "app.py")]
    command += ["--server.port", str(port)] if port else []
    command += [] if browser else ["--server.headless", "true"]
    raise typer.Exit(subprocess.call(command))


@commands.command()
def setup() -> None:
    """Fetch the language model, fill the bank and lay out its map, ahead of first use."""
    from core.bank.store import Bank
    from core.embedding.encoders import embed
    from core.embedding.projection import cached_layout
    from core.pretrained import minilm_folder

    print("1/3 The language model (90 MB, fetched once)", flush=True)
    minilm_folder()
    print("2/3 The problem bank", flush=True)
    texts = [problem.text for problem in Bank().problems()]
    print("3/3 The map", flush=True)
    with progress("Reading the bank") as report:
        cached_layout(embed(texts, on_progress=report))
    print("Ready.")
