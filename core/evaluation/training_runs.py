"""Experiments that train models: Bleiweiss's Figures 8 to 10, and his learning rate."""

from dataclasses import replace

from core.evaluation.cases import SYNTHETIC, real_sets, synthetic_set
from core.evaluation.derivations import score_model
from core.evaluation.results import Results, Settings
from core.translation.derive import MODEL_LABELS
from core.translation.presets import TRANSLATORS
from core.translation.training import train_translator

SIZES = (1000, 2500, 5000, 10_000, 25_000)
_STEPS = 320
_TEST_PROBLEMS = 300
_RATES = (0.1, 0.001)
_RATE_STEPS = 50


def scaling(settings: Settings) -> Results:
    """Each run gets the same number of steps, or one full pass if its set needs more."""
    sets = {SYNTHETIC: synthetic_set(_TEST_PROBLEMS, settings.seed), **real_sets(settings.real)}
    runs = []
    for name in ("lstm", "transformer"):
        for size in SIZES:
            preset = TRANSLATORS[name]["compact"].on_fixed_set(size)
            steps = max(_STEPS, size // preset.recipe.batch_size)
            recipe = replace(preset.recipe, steps=steps, validate_every=40)
            model, history = train_translator(replace(preset, recipe=recipe), settings.seed)
            runs.append(
                {
                    "model": MODEL_LABELS[name],
                    "problems": size,
                    "steps": steps,
                    "batch_size": recipe.batch_size,
                    "minutes": history.seconds / 60,
                    "losses": history.losses,
                    "scores": {label: score_model(model, cases) for label, cases in sets.items()},
                }
            )
    return {"test_problems": _TEST_PROBLEMS, "runs": runs}


def paper_settings(settings: Settings) -> Results:
    """The paper-size LSTM under RMSProp, at the paper's learning rate and at Keras's default."""
    preset = TRANSLATORS["lstm"]["paper"]
    runs = []
    for rate in _RATES:
        recipe = replace(
            preset.recipe, learning_rate=rate, steps=_RATE_STEPS, validate_every=10, patience=None
        )
        _, history = train_translator(replace(preset, recipe=recipe), settings.seed)
        runs.append({"learning_rate": rate, "losses": history.losses})
    return {"batch_size": preset.recipe.batch_size, "runs": runs}
