"""Set Stepladder up and open it. Needs only Python 3.11 or newer, and is safe to run again.

python start.py         open the dashboard (options such as --port 8600 are passed on)
python start.py test    run the tests (further arguments go to pytest)
python start.py tools   install the test and lint tools, and stop
"""

import hashlib
import os
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent
ENVIRONMENT = ROOT / ".venv"
PYTHON = ENVIRONMENT / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
OLDEST_PYTHON = (3, 11)


def main(arguments: "list[str]") -> int:
    if sys.version_info < OLDEST_PYTHON:
        sys.exit("Stepladder needs Python 3.11 or newer. Get it from python.org and try again.")
    if arguments[:1] in (["-h"], ["--help"]):
        print(__doc__)
        return 0
    make_environment()
    if arguments[:1] in (["test"], ["tools"]):
        install("requirements-dev.txt")
        return run("pytest", *arguments[1:]) if arguments[0] == "test" else 0
    install("requirements.txt")
    if run("core", "setup"):
        print("Set-up did not finish, so some pages may not work yet. Generate does.", flush=True)
    return run("core", "app", *arguments)


def make_environment() -> None:
    """One that was interrupted, or whose Python has gone, cannot run pip and is made afresh."""
    try:
        if not subprocess.run([PYTHON, "-m", "pip", "--version"], capture_output=True).returncode:
            return
    except OSError:
        pass
    print("Making a private Python environment in .venv", flush=True)
    try:
        venv.create(ENVIRONMENT, clear=True, with_pip=True, symlinks=os.name != "nt")
    except (OSError, subprocess.CalledProcessError) as error:
        sys.exit(
            f"Could not make {ENVIRONMENT}: {error}\nCheck that this folder can be written to. "
            "On Debian or Ubuntu, install the package python3-venv."
        )


def install(requirements: str) -> None:
    """The stamp is written last, so an interrupted install is taken up again."""
    wanted = b"".join(path.read_bytes() for path in sorted(ROOT.glob("requirements*.txt")))
    stamp = ENVIRONMENT / f"{requirements}.{hashlib.sha256(wanted).hexdigest()[:16]}.installed"
    if stamp.exists():
        return
    print("Installing packages. The first time, this takes a few minutes.", flush=True)
    if run("pip", "install", "--requirement", requirements):
        sys.exit("The install failed. Check the internet connection and disk space, then rerun.")
    stamp.touch()


def run(module: str, *arguments: str) -> int:
    return subprocess.call([PYTHON, "-m", module, *arguments], cwd=ROOT)


if __name__ == "__main__":
    try:
        sys.exit(main(sys.argv[1:]))
    except KeyboardInterrupt:
        sys.exit(130)
