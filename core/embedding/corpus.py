"""Our encoder's training problems: every story that we have, labelled at three levels."""

import re
from dataclasses import dataclass
from random import Random

from core.arithmetic import SCHEMAS
from core.embedding.levels import OTHER
from core.errors import StepladderError
from core.generation.arithmetic import told_structure
from core.generation.motions import motion_of
from core.generation.stories import Question, shipped_questions, tell
from core.physics.solver import solve
from core.physics.structure import schema_of, structure_of
from core.reading.corpus import is_held_out, reworded

_FOLDERS = ("arithmetic", "arithmetic-voices", "classroom", "voices")
_OUT_OF_SCOPE = ("decline forces", "decline circular", "decline other", "decline varying")
_LONG_WORD = re.compile(r"\b[A-Za-z]{4,}\b")


@dataclass(frozen=True)
class Labelled:
    question: Question
    # Its schema, structure and unknown, as in `levels.LEVELS`.
    labels: tuple[str, str, str]

    @property
    def is_arithmetic(self) -> bool:
        return self.labels[0] in SCHEMAS

    def told(self, rng: Random, word_dropout: float = 0.0) -> str:
        question = self.question if self.is_arithmetic else reworded(self.question, rng)
        text = tell(question, rng).text
        return _LONG_WORD.sub(lambda w: "[MASK]" if rng.random() < word_dropout else w[0], text)


def labelled_corpus() -> tuple[list[Labelled], list[Labelled]]:
    """Training and held-out questions. A story's questions all fall on the same side."""
    questions = [question for folder in _FOLDERS for question in shipped_questions(folder)]
    everything = [Labelled(q, labels) for q in questions if (labels := _labels(q))]
    held_out = [item for item in everything if is_held_out(item.question)]
    return [item for item in everything if not is_held_out(item.question)], held_out


def _labels(question: Question) -> tuple[str, str, str] | None:
    if question.asked.startswith("decline"):
        return (OTHER, OTHER, OTHER) if question.asked in _OUT_OF_SCOPE else None
    telling = tell(question, Random(question.line))
    if (schema := question.setup.split()[0]) in SCHEMAS:
        return schema, told_structure(question, telling), question.setup
    try:
        solution = solve(*motion_of(question, telling))
    except StepladderError:
        return None
    return schema_of(solution), structure_of(solution), solution.asked.dimension.value
