"""Where shipped files and the user's own files live, and how to write one safely."""

import os
import uuid
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import platformdirs

from core.errors import StepladderError

PACKAGE = Path(__file__).resolve().parent
# A wheel carries the dashboard, the assets and the checkpoints inside the package.
ROOT = PACKAGE / "bundle" if (PACKAGE / "bundle").is_dir() else PACKAGE.parent
ASSETS = ROOT / "assets"
CHECKPOINTS = ROOT / "checkpoints"


def data_folder() -> Path:
    """The bank, and the checkpoints and results that the user made."""
    home = os.environ.get("STEPLADDER_HOME")
    return (
        Path(home).expanduser().absolute()
        if home
        else platformdirs.user_data_path("Stepladder", False)
    )


def cache_folder() -> Path:
    """Files that can be rebuilt, so deleting them loses nothing."""
    chosen = os.environ.get("STEPLADDER_CACHE")
    if chosen:
        return Path(chosen).expanduser().absolute()
    return platformdirs.user_cache_path("Stepladder", False)


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """Yield a draft to write, which takes the place of `path` only once it is complete."""
    draft = path.with_name(f".{uuid.uuid4().hex}.{path.name}")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        yield draft
        draft.replace(path)
    except OSError as error:
        raise StepladderError(
            f"Could not write {path}: {error.strerror}. "
            "Check that the folder can be written to and that the disk has room."
        ) from error
    finally:
        with suppress(OSError):
            draft.unlink()
