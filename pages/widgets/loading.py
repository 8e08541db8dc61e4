"""The bank, its vectors and readings, cached for every tab; and long work shown as it goes."""

from collections.abc import Callable, Hashable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any, TypeVar

import streamlit as st

from core import jobs
from core.bank.store import Bank
from core.embedding.encoders import DEFAULT_ENCODER, Vectors, count_unseen, embed
from core.errors import StepladderError
from core.problem import Problem
from core.progress import Progress
from core.reading.reader import Reading, read_problems, solved
from pages.widgets.text import literal

# Encoding more than this many takes long enough to need a process of its own.
_MOST_IN_THE_PAGE = 200
_Made = TypeVar("_Made")
BankState = tuple[Path, str]


def bank_state() -> BankState:
    bank = Bank()
    return bank.path, bank.revision()


def bank_problems() -> list[Problem]:
    return _problems(bank_state())


def searchable(collections: Sequence[str]) -> tuple[list[Problem], Vectors]:
    """The problems of some collections, or of all, with our encoder's vectors."""

    def make() -> tuple[list[Problem], Vectors]:
        problems = [p for p in bank_problems() if not collections or p.collection in collections]
        return problems, vectors_of([problem.text for problem in problems], DEFAULT_ENCODER)

    return remembered(("searchable", *collections), make)


def vectors_of(texts: list[str], encoder: str) -> Vectors:
    if count_unseen(texts, encoder) > _MOST_IN_THE_PAGE:
        wait_for(f"embed {encoder} {hash(tuple(texts))}", "embed", texts=texts, encoder=encoder)
    with progress_bar("Reading the new problems") as report:
        return embed(texts, encoder, report)


def remembered(key: Hashable, make: Callable[[], _Made]) -> _Made:
    """Shared by every tab until the bank changes. Unlike `st.cache_resource`, `make` may draw."""
    slot = _slot(bank_state(), repr(key))
    if not slot:
        slot.append(make())
    made: _Made = slot[0]
    return made


def readings_of(problem: Problem) -> list[Reading]:
    if problem.motion and problem.query:
        return [solved(problem.text, problem.motion, problem.query)]
    return _readings(problem.text)


@contextmanager
def progress_bar(label: str) -> Iterator[Progress]:
    bar = st.empty()

    def report(done: int, total: int) -> None:
        bar.progress(min(1.0, done / total), f"{label}…")

    yield report
    bar.empty()


def wait_for(name: str, task: str, **arguments: Any) -> None:
    """Returns once the job has finished. Until then the page shows its progress, and stops."""
    job = jobs.find(name) or jobs.start(name, task, **arguments)
    if job.is_running:
        show_job(job, "This is done once, and goes on if you leave the page.")
        st.stop()
    if job.fault or job.is_cancelled:
        if st.button("Start again"):
            jobs.start(name, task, **arguments)
            st.rerun()
        raise StepladderError(job.fault or "The work was cancelled. What was done is kept.")


@st.fragment(run_every=1)
def show_job(job: jobs.Job, note: str) -> None:
    if not job.is_running:
        st.rerun()
    stage, share = job.progress
    st.progress(share, literal(f"{stage}… {note}"))
    st.button("Cancel", on_click=job.cancel)


@st.cache_resource(max_entries=16, show_spinner=False)
def _slot(state: BankState, key: str) -> list[Any]:
    return []


@st.cache_resource(max_entries=2, show_spinner="Opening the bank…")
def _problems(state: BankState) -> list[Problem]:
    return Bank(state[0]).problems()


@st.cache_resource(max_entries=256, show_spinner="Reading the problem…")
def _readings(text: str) -> list[Reading]:
    return read_problems([text])[0]
