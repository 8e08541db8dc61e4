"""The synthetic and real problems that the derivation models are tested on."""

from collections.abc import Sequence
from itertools import islice
from pathlib import Path

from core.bank.importer import read_file
from core.errors import StepladderError
from core.evaluation.metrics import Case, CaseSet
from core.generation.classroom import Order, classroom_problems
from core.generation.summary import Summary, summary_of
from core.physics.answer import agrees
from core.physics.figures import plain
from core.physics.units import SI_UNITS
from core.problem import Problem
from core.reading.quantities import find_quantities
from core.reading.reader import read_problems
from core.reading.tidy import tidy
from core.translation.data import paper_split
from core.translation.derive import as_model_input

SYNTHETIC, CLASSROOM = "synthetic", "classroom"
REAL_RAW, REAL_SUMMARISED = "real, raw", "real, summarised"


def synthetic_set(count: int, seed: int) -> CaseSet:
    return _exact(paper_split("test", count, seed))


def classroom_set(count: int, seed: int) -> CaseSet:
    """One-phase classroom problems in summarised wording, as the Solve page gives them."""
    problems = classroom_problems(Order(), seed)
    summaries = (summary_of(p.text, p.solution) for p in problems if p.solution)
    return _exact(list(islice(filter(None, summaries), count)))


def real_sets(path: Path | None) -> dict[str, CaseSet]:
    """The reference is the solver's derivation, wherever that reaches the known answer."""
    if path is None:
        return {}
    problems = one_phase_problems(path)
    raw, summarised = [], []
    for problem, (reading, *_) in zip(
        problems, read_problems([p.text for p in problems]), strict=True
    ):
        answer, solution = problem.answer or 0.0, reading.solution
        summary = summary_of(reading.text, solution) if solution else None
        reached = solution and summary and agrees(solution, answer, problem.unit)
        reference = summary.derivation if summary and reached else None
        raw.append(Case(in_si(problem.text), reference, answer))
        summarised.append(Case(summary.question if summary else None, reference, answer))
    return {REAL_RAW: CaseSet(raw, True), REAL_SUMMARISED: CaseSet(summarised, True)}


def one_phase_problems(path: Path) -> list[Problem]:
    """Rows with an answer; where the file has a `tier` column, only those marked `single`."""
    problems = [
        row
        for row in read_file(path)
        if isinstance(row, Problem)
        and row.answer is not None
        and row.extra.get("tier", "single") == "single"
    ]
    if not problems:
        raise StepladderError(f"{path} has no problem with an 'answer'. Add that column, in SI.")
    return problems


def in_si(text: str) -> str:
    """Lower case, with every quantity in SI, as the paper prepared its real problems."""
    text = tidy(text)
    for quantity in reversed(find_quantities(text)):
        if unit := SI_UNITS[quantity.measure.dimension]:
            text = (
                f"{text[: quantity.start]}{plain(quantity.measure.si)} {unit}{text[quantity.end :]}"
            )
    return as_model_input(text)


def _exact(summaries: Sequence[Summary]) -> CaseSet:
    return CaseSet([Case(s.question, s.derivation, s.answer) for s in summaries], is_real=False)
