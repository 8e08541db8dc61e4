import os
import shutil

import pytest
from hypothesis import settings

from core.bank.store import Bank
from core.embedding.siamese.language import fetch_pipeline
from core.errors import StepladderError

settings.register_profile("quick", derandomize=True, deadline=None, max_examples=60, database=None)
settings.register_profile("long", deadline=None, max_examples=5000, database=None)
settings.load_profile(os.environ.get("STEPLADDER_FUZZ", "quick"))


def pytest_addoption(parser):
    parser.addoption("--no-skips", action="store_true", help="Count a skipped test as a failure.")


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(item):
    report = yield
    if report.skipped and item.config.getoption("--no-skips"):
        report.outcome = "failed"
    return report


@pytest.fixture(scope="session", autouse=True)
def shared_cache(tmp_path_factory):
    """One cache for the run, so that each text is embedded once."""
    os.environ["STEPLADDER_CACHE"] = str(tmp_path_factory.mktemp("cache"))
    os.environ["STEPLADDER_WARM_UP"] = "0"


@pytest.fixture(scope="session")
def spacy_pipeline(shared_cache):
    try:
        fetch_pipeline()
    except StepladderError as error:
        pytest.skip(str(error))


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """No test touches the user's own data folder."""
    monkeypatch.setenv("STEPLADDER_HOME", str(tmp_path / "home"))
    return tmp_path / "home"


@pytest.fixture(scope="session")
def built_in_bank(tmp_path_factory):
    bank = Bank(tmp_path_factory.mktemp("bank") / "bank.sqlite")
    bank.problems()
    return bank


@pytest.fixture
def filled_home(home, built_in_bank):
    home.mkdir()
    shutil.copy(built_in_bank.path, home)
    return home
