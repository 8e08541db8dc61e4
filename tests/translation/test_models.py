from dataclasses import replace

import pytest
import torch

from core.evaluation.metrics import Case, CaseSet, score, unigram_bleu
from core.physics.expression import value_of
from core.translation.data import paper_split
from core.translation.derive import Verdict, derive, marked_differences, tokens_of, verdict_on
from core.translation.evaluator import cluster_centres, signed_log
from core.translation.interface import Architecture
from core.translation.models import build_translator, load_evaluator
from core.translation.presets import TRANSLATORS
from core.translation.search import translate
from core.translation.vocabulary import encode, padded

FAMILIES = ["lstm", "transformer", "pointer"]
CPU = torch.device("cpu")


def tiny(family):
    torch.manual_seed(0)
    return build_translator(Architecture(family, 8, 16, inner_size=16, heads=2, window=3)).eval()


@pytest.mark.parametrize("family", FAMILIES)
def test_cached_decoding_equals_decoding_all_at_once(family):
    model, target = tiny(family), padded([encode("t=(9-3)/2")] * 2, CPU)
    cache = model.encode(padded([encode("time of 6 s ?"), encode("9 m")], CPU))
    whole = model.decode(target, cache)
    assert whole.log_probs.exp().sum(-1).detach() == pytest.approx(1, abs=1e-4)
    for position in range(target.size(1)):
        step = model.decode(target[:, position : position + 1], cache)
        cache = step.cache
        torch.testing.assert_close(
            step.log_probs[:, 0], whole.log_probs[:, position], atol=1e-4, rtol=1e-4
        )


@pytest.mark.parametrize("family", FAMILIES)
def test_a_batch_gives_what_each_question_gives_alone(family):
    model, questions = tiny(family), ["a much longer question about 12 m", "5 s", ""]
    together = translate(model, questions)
    assert [t.derivation for t in together] == [
        translate(model, [q])[0].derivation for q in questions
    ]
    assert together[1].attention.sum(1) == pytest.approx(1, abs=1e-4)


@pytest.mark.parametrize("family", FAMILIES)
def test_shipped_models_derive_unseen_problems(family):
    summaries = paper_split("test", 40, seed=77)
    attempts = derive(family, [summary.question for summary in summaries])
    assert sum(a.derivation == s.derivation for a, s in zip(attempts, summaries, strict=True)) >= 38
    everyday = "a body has a final velocity of 0 m/s, initial velocity of 12.5 m/s, acceleration of -2.5 m/s/s . what is the time ?"
    assert derive(family, [everyday])[0].value == 5


def test_an_attempt_is_the_models_own_even_when_wrong():
    (attempt,) = derive("pointer", ["How long is a piece of string?"])
    assert attempt.value == value_of(attempt.derivation)
    assert attempt.rough == load_evaluator().rough([attempt.derivation])[0]


def test_the_shipped_evaluator_is_within_a_tenth_on_most_unseen_problems():
    summaries = paper_split("test", 200, seed=77)
    rough = load_evaluator().rough([summary.derivation for summary in summaries])
    near = [r == pytest.approx(s.answer, rel=0.1) for r, s in zip(rough, summaries, strict=True)]
    assert sum(near) >= 180


def test_clusters_are_fitted_on_a_signed_log_scale():
    solutions = [-1000.0, 0.5, 2.0, 1e9]
    assert cluster_centres(solutions * 5, 4, seed=0) == pytest.approx(
        signed_log(torch.tensor(solutions))
    )


def test_paper_presets_have_the_papers_settings():
    lstm, transformer = TRANSLATORS["lstm"]["paper"], TRANSLATORS["transformer"]["paper"]
    assert lstm.sizes == Architecture("lstm", 100, 256, dropout=0.2)
    assert (lstm.recipe.optimiser, lstm.recipe.learning_rate, lstm.recipe.patience) == (
        "rmsprop",
        0.1,
        2,
    )
    assert transformer.sizes == Architecture("transformer", 512, 512, 0.1, 2048, layers=2, heads=8)
    schedule = replace(transformer.recipe, learning_rate=1.0, warmup_steps=100)
    assert [schedule.rate_at(step) for step in (49, 99, 399)] == pytest.approx([0.5, 1, 0.5])


@pytest.mark.parametrize(
    ("derivation", "verdict"),
    [
        ("t=(22-4)/3", Verdict.RIGHT),
        ("t=18/3", Verdict.SAME_VALUE),
        ("t=(22-4/3", Verdict.NOT_MATHS),
        ("a=(22-4)/3", Verdict.WRONG_UNKNOWN),
        ("t=(4-22)/3", Verdict.MISPLACED),
        ("t=(222-4)/3", Verdict.MISCOPIED),
        ("t=(22+4)/3", Verdict.WRONG_SIGN),
        ("t=22-4*3", Verdict.WRONG_EQUATION),
    ],
)
def test_verdicts(derivation, verdict):
    assert verdict_on(derivation, "t=(22-4)/3") is verdict


def test_only_the_differences_are_marked():
    assert marked_differences("t=(28-4)/3", "t=(22-4)/3") == [
        ("t=(", False),
        ("28", True),
        ("-4)/3", False),
    ]


def test_unigram_bleu_ignores_order_and_counts_whole_numbers_as_tokens():
    assert unigram_bleu(["t=(4-22)/3"], ["t=(22-4)/3"], list) == pytest.approx(1)
    assert unigram_bleu(["t=(28-4)/3"], ["t=(22-4)/3"], list) == pytest.approx(9 / 10)
    assert unigram_bleu(["t=(28-4)/3"], ["t=(22-4)/3"], tokens_of) == pytest.approx(8 / 9)


def test_a_problem_that_could_not_be_worded_counts_against_answer_accuracy():
    cases = CaseSet(
        [Case("q", "t=6", 6), Case("q", None, -6), Case(None, None, 6), Case("q", "t=7", 7)], True
    )
    scores = score(lambda questions: ["t=6"] * len(questions), cases)
    assert (scores["exact_match"], scores["answer_accuracy"]) == (0.5, 0.5)
