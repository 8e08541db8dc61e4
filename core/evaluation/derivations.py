"""Bleiweiss's Table 5, with the measures that unigram BLEU hides."""

from dataclasses import replace

from core.evaluation.cases import CLASSROOM, SYNTHETIC, classroom_set, real_sets, synthetic_set
from core.evaluation.metrics import CaseSet, score, unigram_bleu
from core.evaluation.results import Results, Settings
from core.learning.checkpoint import read_checkpoint, shipped_path
from core.translation.data import paper_split
from core.translation.derive import MODEL_LABELS
from core.translation.interface import Translator
from core.translation.models import load_translator
from core.translation.presets import TRANSLATORS
from core.translation.search import translate
from core.translation.training import train_translator

_TEST_PROBLEMS = 1000


def compare(settings: Settings) -> Results:
    sets = {
        SYNTHETIC: synthetic_set(_TEST_PROBLEMS, settings.seed),
        CLASSROOM: classroom_set(_TEST_PROBLEMS, settings.seed),
        **real_sets(settings.real),
    }
    constant = _best_constant(settings.seed)
    rows = [
        {"model": "Constant string", "set": name, **score(lambda qs: [constant] * len(qs), cases)}
        for name, cases in sets.items()
    ]
    training = []
    for name, label in MODEL_LABELS.items():
        model, config = load_translator(name), read_checkpoint(shipped_path(name)).config
        rows += [{"model": label, "set": n, **score_model(model, c)} for n, c in sets.items()]
        seconds, steps = config["history"]["seconds"], config["history"]["step"]
        training.append(_cost(label, model, steps * config["recipe"]["batch_size"], seconds))
    if settings.paper_minutes:
        label, preset = "Transformer, paper size", TRANSLATORS["transformer"]["paper"]
        recipe = replace(preset.recipe, minutes=settings.paper_minutes, validate_every=50)
        model, history = train_translator(replace(preset, recipe=recipe), settings.seed)
        rows += [{"model": label, "set": n, **score_model(model, c)} for n, c in sets.items()]
        training.append(_cost(label, model, history.step * recipe.batch_size, history.seconds))
    sizes = {
        name: {"problems": len(s.cases), "references": sum(bool(c.reference) for c in s.cases)}
        for name, s in sets.items()
    }
    return {"constant": constant, "sets": sizes, "scores": rows, "training": training}


def score_model(model: Translator, cases: CaseSet) -> dict[str, float]:
    return score(lambda questions: [t.derivation for t in translate(model, questions)], cases)


def _best_constant(seed: int) -> str:
    """The one training derivation that scores best by characters when given for every problem."""
    references = [summary.derivation for summary in paper_split("validation", 100, seed)]
    candidates = [summary.derivation for summary in paper_split("train", 100, seed)]
    return max(
        candidates, key=lambda text: unigram_bleu([text] * len(references), references, list)
    )


def _cost(label: str, model: Translator, examples: int, seconds: float) -> Results:
    parameters = sum(parameter.numel() for parameter in model.parameters())
    return {"model": label, "parameters": parameters, "examples": examples, "minutes": seconds / 60}
