"""Story files, and telling a story with fresh numbers. docs/stories.md has the format."""

import re
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from random import Random

from core.arithmetic import UNKNOWNS
from core.errors import StepladderError
from core.paths import ASSETS
from core.physics.setups import PHASE_LABELS, SETUP_LABELS

_SLOT = re.compile(r"\{(\S+?)(?: ([^{}]+))?\}")
_CHOICE = re.compile(r"\[([^\[\]|]*\|[^\[\]]*)\]")
_RANGE = re.compile(r"(?:([a-z])([*+]))?(-?\d+(?:\.(\d+))?)\.\.(-?\d+(?:\.(\d+))?)")
_DEPENDS = re.compile(r"[a-z][*+]\d")
_NAMES = (
    *("Aisha", "Ben", "Carmen", "Dev", "Elena", "Farid", "Grace", "Hiro", "Imani", "Jonas"),
    *("Kavya", "Liam", "Mei", "Nadia", "Omar", "Priya", "Rosa", "Sipho", "Tomas", "Zara"),
)


class StoryError(StepladderError):
    """A story breaks the format."""


@dataclass(frozen=True)
class Question:
    """One question with its story's stem: enough to tell a whole problem."""

    story: str
    line: int
    setup: str
    conditions: frozenset[str]
    asked: str
    template: str


@dataclass(frozen=True)
class Slot:
    role: str
    start: int
    end: int


@dataclass(frozen=True)
class Telling:
    text: str
    slots: tuple[Slot, ...]


@cache
def shipped_questions(folder: str) -> tuple[Question, ...]:
    paths = sorted((ASSETS / "stories" / folder).glob("*.txt"))
    return tuple(question for path in paths for question in read_stories(path))


def read_stories(path: Path) -> list[Question]:
    questions: list[Question] = []
    story = setup = stem = ""
    conditions: list[str] = []
    for number, line in enumerate(map(str.strip, _lines(path)), start=1):
        if line.startswith("#"):
            setup, _, flags = (part.strip() for part in line[1:].partition("|"))
            story, stem, conditions = f"{path.stem}:{number}", "", _words(flags)
        elif line.startswith("?") and story and ":" in line:
            head, _, text = line[1:].partition(":")
            asked, _, flags = (part.strip() for part in head.partition("|"))
            own_setup, own_conditions = _override(setup, _words(flags))
            everything = frozenset(conditions + own_conditions)
            template = f"{stem} {text.strip()}".strip()
            questions.append(Question(story, number, own_setup, everything, asked, template))
        elif line and story and not line.startswith("?"):
            stem = f"{stem} {line}".strip()
        elif line:
            raise StoryError(
                f"{path.name}, line {number}: start a story with '# SETUP' "
                "and a question with '? VARIABLE: '."
            )
    return questions


def tell(question: Question, rng: Random) -> Telling:
    template = question.template
    while _CHOICE.search(template):
        template = _CHOICE.sub(lambda choice: rng.choice(choice[1].split("|")), template)
    matches = list(_SLOT.finditer(template))
    printed = dict(zip(("Name", "Other"), rng.sample(_NAMES, 2), strict=True))
    if "{Third}" in template:
        printed["Third"] = rng.choice([name for name in _NAMES if name not in printed.values()])
    filled: dict[int, str] = {}
    # A number that depends on another is drawn after it, wherever the two stand.
    for match in sorted(matches, key=lambda match: bool(_DEPENDS.match(match[2] or ""))):
        role, body = match.groups()
        if body:
            fill = rng.choice(body.split("|")) if _is_word(role) else _drawn(body, printed, rng)
            filled[match.start()] = printed[role] = fill
    text, slots, position = "", [], 0
    for match in matches:
        role = match[1]
        fill = filled.get(match.start()) or printed.get(role) or printed.get(f"-{role}", "")
        if not fill:
            raise StoryError(f"{{{role}}} is repeated but never given. Give it a range.")
        text += template[position : match.start()]
        if not _is_word(role):
            slots.append(Slot(role if role in printed else f"-{role}", len(text), len(text + fill)))
        text, position = text + fill, match.end()
    return Telling(text + template[position:], tuple(slots))


def _is_word(role: str) -> bool:
    return role.isalpha() and role.istitle()


def _lines(path: Path) -> list[str]:
    try:
        return path.read_text(encoding="utf-8-sig").splitlines()
    except (OSError, UnicodeDecodeError) as error:
        raise StoryError(f"Could not read {path}. Name a story file saved as UTF-8.") from error


def _words(flags: str) -> list[str]:
    return re.findall(r"[^\s,|]+", flags)


def _override(setup: str, flags: list[str]) -> tuple[str, list[str]]:
    if " ".join(flags) in UNKNOWNS:
        return " ".join(flags), []
    named = [flag for flag in flags if flag in SETUP_LABELS]
    if named == ["phases"]:
        named += [flag for flag in flags if flag in PHASE_LABELS]
    return " ".join(named) or setup, [flag for flag in flags if flag not in named]


def _drawn(body: str, printed: dict[str, str], rng: Random) -> str:
    def draw(match: re.Match[str]) -> str:
        places = max(len(match[4] or ""), len(match[6] or ""))
        low, high = sorted(round(float(match[group]) * 10**places) for group in (3, 5))
        # Wide ranges between round numbers give round numbers, as a teacher would choose.
        step = next(s for s in (1000, 100, 10, 5, 1) if s == 1 or _steps_evenly(low, high, s))
        number = rng.randrange(low, high + 1, step)
        if match[1]:
            if not printed.get(match[1], "").isdigit():
                raise StoryError(f"'{body}' needs a whole number {{{match[1]}}} to build on.")
            base = int(printed[match[1]])
            number = base * number if match[2] == "*" else base + number
        return f"{number / 10**places:.{places}f}".replace("-", "−")

    return re.sub(r"^(\d+)(?:st|nd|rd|th)\b", _ordinal, _RANGE.sub(draw, body))


def _steps_evenly(low: int, high: int, step: int) -> bool:
    return low % step == high % step == 0 and high - low >= 8 * step


def _ordinal(match: re.Match[str]) -> str:
    number = int(match[1])
    teen = number % 100 in (11, 12, 13)
    return match[1] + ("th" if teen else {1: "st", 2: "nd", 3: "rd"}.get(number % 10, "th"))
