import sys

import pytest

from core.benchmark.timing import process
from core.errors import StepladderError


@pytest.mark.skipif(sys.platform == "win32", reason="Windows does not report a process's memory.")
def test_a_process_is_charged_its_own_memory_and_not_its_parents():
    ballast = b"x" * 300 * 2**20

    _, idle = process("-c", "pass")
    _, busy = process("-c", f"b'x' * {len(ballast)}")

    assert idle < 200
    assert 300 < busy < 500


def test_a_process_that_fails_gives_no_figure():
    with pytest.raises(StepladderError, match="failed"):
        process("-c", "raise SystemExit(3)")
