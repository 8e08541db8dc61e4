"""The pretrained parts that the paper needs: a spaCy pipeline, word vectors and WordNet."""

import shutil
import subprocess
import sys
import tempfile
import zipfile
from collections import defaultdict
from collections.abc import Callable, Iterator
from functools import cache, lru_cache
from importlib.util import find_spec
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from core.errors import StepladderError
from core.paths import cache_folder

PIPELINE = "en_core_web_md"
WordVectors = Callable[[str], NDArray[np.float32]]
_DEBIAN_WORDNET = Path("/usr/share/wordnet")
_NLTK_WORDNET = Path("nltk_data", "corpora", "wordnet.zip")


def pipeline_location() -> str | None:
    """What `spacy.load` takes, or None if the pipeline has not been fetched."""
    if find_spec(PIPELINE):
        return PIPELINE
    found = sorted((cache_folder() / PIPELINE).glob("config.cfg"))
    return str(found[0].parent) if found else None


def fetch_pipeline() -> None:
    """From conda-forge where there is a conda, else by spaCy's own download."""
    if pipeline_location():
        return
    cache_folder().mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=cache_folder()) as scratch:
        for number, command in enumerate(_fetch_commands()):
            target = Path(scratch, str(number))
            subprocess.run([*command, str(target)], stdout=subprocess.DEVNULL, check=False)
            if found := next(target.rglob(f"{PIPELINE}-*/config.cfg"), None):
                found.parent.replace(cache_folder() / PIPELINE)
                return
    raise StepladderError(
        f"spaCy's {PIPELINE} (35 MB) could not be downloaded. Only the Siamese network and the "
        "operators need it. Connect to the internet and run `python -m core setup`."
    )


def _fetch_commands() -> Iterator[list[str]]:
    for conda in filter(None, map(shutil.which, ("micromamba", "mamba", "conda"))):
        options = ["--yes", "--quiet", "--no-deps", "--channel", "conda-forge"]
        yield [conda, "create", *options, f"spacy-model-{PIPELINE}", "--prefix"]
    yield [sys.executable, "-m", "spacy", "download", PIPELINE, "--no-deps", "--target"]


@cache
def pipeline() -> Any:
    if not (location := pipeline_location()):
        raise StepladderError(
            f"This needs spaCy's {PIPELINE}, which has not been fetched. "
            "Connect to the internet and run `python -m core setup`."
        )
    import spacy

    return spacy.load(location)


@lru_cache(maxsize=2)
def word_vectors(glove: str | None = None) -> WordVectors:
    """From a GloVe text file, or else spaCy's. An unknown word is all zeros."""
    if glove is None:
        vocabulary = pipeline().vocab
        return cache(lambda word: np.asarray(vocabulary.get_vector(word), np.float32))
    try:
        with Path(glove).open(encoding="utf-8") as file:
            rows = (line.rstrip().split(" ") for line in file if line.strip())
            table = {word: np.array(numbers, np.float32) for word, *numbers in rows}
        (size,) = {len(vector) for vector in table.values()}
    except (OSError, ValueError) as error:
        raise StepladderError(
            f"Could not read {glove} as GloVe vectors. Name a text file with a word and the same "
            "count of numbers on each line."
        ) from error
    return lambda word: table.get(word.lower(), np.zeros(size, np.float32))


@cache
def wordnet_antonyms() -> dict[str, list[str]]:
    """Keyed as "VERB give" or "ADJ tall". Empty where WordNet is not installed."""
    antonyms: dict[str, set[str]] = defaultdict(set)
    for part in ("VERB", "ADJ"):
        lines = _wordnet_file(f"data.{part.lower()}").splitlines()
        synsets = {line[:8]: line.partition("|")[0].split() for line in lines if line[0] != " "}
        for fields in synsets.values():
            # A pointer is its symbol, the other synset, its part of speech, and two word numbers.
            for at in (at for at, field in enumerate(fields) if field == "!"):
                numbers = int(fields[at + 3][:2], 16), int(fields[at + 3][2:], 16)
                word, opposite = (
                    synset[2 + 2 * number].partition("(")[0]
                    for synset, number in zip(
                        (fields, synsets[fields[at + 1]]), numbers, strict=True
                    )
                )
                if word.isalpha() and opposite.isalpha():
                    antonyms[f"{part} {word}"].add(opposite)
    return {word: sorted(opposites) for word, opposites in antonyms.items()}


def _wordnet_file(name: str) -> str:
    for folder in (_DEBIAN_WORDNET, Path.home() / _NLTK_WORDNET.with_suffix("")):
        if (folder / name).is_file():
            return (folder / name).read_text(encoding="utf-8")
    if zipfile.is_zipfile(archive := Path.home() / _NLTK_WORDNET):
        return zipfile.Path(archive, f"wordnet/{name}").read_text(encoding="utf-8")
    return ""
