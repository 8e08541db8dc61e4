"""A worksheet as the teacher puts it together, and the settings that are saved with it."""

from dataclasses import asdict, dataclass, replace
from enum import StrEnum
from typing import Any

from core.bank.store import Bank
from core.errors import StepladderError
from core.physics.course import Course
from core.problem import Problem

MOST_VERSIONS = 200
MOST_PROBLEMS = 50
PAPERS = ("A4", "Letter")


class Style(StrEnum):
    OPEN = "open"
    PARTS = "parts"
    GRAPH = "graph"
    CHOICE = "choice"
    # A ladder's two examples: printed with all of their working, or with its end left out.
    WORKED = "worked"
    FADED = "faded"


@dataclass(frozen=True)
class Item:
    problem: Problem
    style: Style = Style.OPEN


@dataclass(frozen=True)
class Worksheet:
    title: str = "Motion problems"
    items: tuple[Item, ...] = ()
    versions: int = 1
    seed: int = 1
    paper: str = PAPERS[0]
    # Working space under each question.
    space_cm: float = 3.0

    def to_json(self) -> dict[str, Any]:
        items = [{"problem": item.problem.to_json(), "style": item.style} for item in self.items]
        return vars(self) | {"items": items}

    @classmethod
    def from_json(cls, data: dict[str, Any]) -> "Worksheet":
        items = (Item(Problem.from_json(i["problem"]), Style(i["style"])) for i in data["items"])
        return replace(cls(**data), items=tuple(items))


def save_worksheet(bank: Bank, sheet: Worksheet) -> None:
    """Under its title, in place of any other with that title."""
    if not sheet.title.strip():
        raise StepladderError("A worksheet is saved under its title. Give it one.")
    bank.save_document("worksheet", sheet.title, sheet.to_json())


def saved_titles(bank: Bank) -> list[str]:
    return bank.document_names("worksheet")


def open_worksheet(bank: Bank, title: str) -> Worksheet:
    if (saved := bank.document("worksheet", title)) is None:
        titles = ", ".join(saved_titles(bank)) or "none yet"
        raise StepladderError(f"No worksheet is saved as '{title}'. The saved ones are: {titles}.")
    return Worksheet.from_json(saved)


def save_course(bank: Bank, course: Course) -> None:
    bank.save_document("settings", "course", asdict(course))


def saved_course(bank: Bank) -> Course:
    return Course(**bank.document("settings", "course") or {})
