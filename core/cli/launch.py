"""Starting the dashboard, and fetching what it needs."""

import subprocess
import sys
from typing import Annotated

import numpy as np
import typer

from core.bank.builtin import built_in_problems
from core.bank.store import Bank
from core.cli.common import progress
from core.embedding.cache import key_of
from core.embedding.encoders import DEFAULT_ENCODER, embed, maker_of
from core.embedding.projection import Projection, layout_key, project
from core.embedding.shipped import write_shipped
from core.paths import ROOT
from core.pretrained import minilm_folder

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
    """Fill the bank and fetch the pretrained parts, ahead of first use."""
    from core.embedding.siamese.language import fetch_pipeline

    print("1/3 The problem bank", flush=True)
    Bank().problems()
    print("2/3 The language model (90 MB, fetched once)", flush=True)
    minilm_folder()
    print("3/3 spaCy's English pipeline (35 MB, fetched once)", flush=True)
    fetch_pipeline()
    print("Ready.")


@commands.command("ship-map")
def ship_map() -> None:
    """For maintainers: rewrite the built-in bank's vectors and layout in assets/."""
    texts = [problem.text for problem in built_in_problems()]
    with progress("Embedding") as report:
        halved = embed(texts, on_progress=report).astype(np.float16)
    vectors, settings = halved.astype(np.float32), Projection(distance="cosine")
    maker = maker_of(DEFAULT_ENCODER)
    keys = [key_of(maker, text) for text in texts]
    write_shipped(keys, halved, layout_key(vectors, settings), project(vectors, settings))


@commands.command("calibrate-reader")
def calibrate_reader() -> None:
    """For maintainers: refit the confidence of the shipped readers together."""
    from core.reading.training import calibrate_panel

    calibrate_panel()
