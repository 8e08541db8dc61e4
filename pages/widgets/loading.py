"""The bank, its vectors and readings, cached for every tab."""

from collections.abc import Sequence
from pathlib import Path

import streamlit as st

from core.bank.store import Bank
from core.embedding.encoders import Vectors, embed
from core.problem import Problem
from core.reading.reader import Reading, read_problems, solved


def bank_problems() -> list[Problem]:
    bank = Bank()
    return _problems(bank.path, bank.revision())


def vectors_of(problems: Sequence[Problem]) -> Vectors:
    bar = st.empty()

    def report(done: int, total: int) -> None:
        bar.progress(done / total, f"Reading {total:,} new problems. This is only done once.")

    vectors = embed([problem.text for problem in problems], on_progress=report)
    bar.empty()
    return vectors


def readings_of(problem: Problem) -> list[Reading]:
    if problem.motion and problem.query:
        return [solved(problem.text, problem.motion, problem.query)]
    return _readings(problem.text)


@st.cache_resource(max_entries=2, show_spinner="Opening the bank…")
def _problems(path: Path, revision: tuple[int, int]) -> list[Problem]:
    return Bank(path).problems()


@st.cache_resource(max_entries=256, show_spinner="Reading the problem…")
def _readings(text: str) -> list[Reading]:
    return read_problems([text])[0]
