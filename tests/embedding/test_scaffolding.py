from itertools import pairwise

import networkx as nx
import pytest
from motions import problem

from core.arithmetic import structure_in
from core.embedding.encoders import embed
from core.embedding.labelling import with_predictions
from core.embedding.structural import ranked
from core.embedding.wording import SAME_STORY, story_overlap
from core.errors import StepladderError
from core.problem import Origin, Problem
from core.scaffolding.ladder import Role, ladder_to, shelved
from core.scaffolding.neighbours import Match, similar_to
from core.scaffolding.skills import PREREQUISITES, Skill, skills_of

FIGS = "Ola had 19 figs in a bowl and ate 4 of them. How many figs are in the bowl now?"
BANK = {
    "other story": "A tank held 50 litres of fuel until 12 litres were pumped out. How much fuel is left?",
    "twin": "A tank held 80 litres of fuel until 31 litres were pumped out. How much fuel is left?",
    "other structure": "Ola had 19 figs in each bowl, and 4 bowls. How many figs are in the bowls?",
    "motion": "A stone is dropped from a 20 m cliff. How long does it take to land?",
    "itself": FIGS,
}


def found(text, match=Match.NEAREST):
    problems = [Problem(name, own) for name, own in BANK.items()]
    return similar_to(Problem("", text), problems, embed(list(BANK.values())), 5, match)


@pytest.fixture(scope="module")
def shelves(built_in_bank):
    return shelved(built_in_bank.problems())


@pytest.mark.parametrize(
    ("equation", "structure"),
    [
        ("x=9-2", "n2-n1"),
        ("(4+2)*9", "(n1+n3)*n2"),
        ("x=9-(4+2)", "n2-n1-n3"),
        ("x=9*60", "c*n1"),
        ("x+2=9", "n1+x=n2"),
    ],
)
def test_a_structure_numbers_by_the_order_of_the_text(equation, structure):
    assert structure_in("Two of 9, then 4.", equation) == structure


def test_the_encoder_sees_which_number_is_larger_and_no_more():
    assert (
        ranked("From 1,200 take seven, one by one, at −3 m/s².")
        == "From 4 take 3, one by one, at -2 m/s²."
    )


def test_structure_outranks_story_and_twins_are_folded():
    first, *rest = found(FIGS)
    assert {first.problem.id, first.folded[0].id} == {"other story", "twin"}
    assert first.reasons == ("Same kind (predicted): change", "Same method (predicted): a − b")
    assert [neighbour.problem.id for neighbour in rest] == ["other structure", "motion"]


def test_the_two_switches():
    assert [n.problem.id for n in found(FIGS, Match.OTHER_STRUCTURE)] == ["other structure"]
    assert [n.problem.id for n in found(FIGS, Match.OTHER_STORY)] in (["other story"], ["twin"])


def test_a_solved_structure_is_not_called_a_prediction():
    first, *_ = found("A coin is dropped down a well 45 m deep. How long does it fall?")
    assert first.reasons[:2] == (
        "Same kind: falling",
        "Same method: find the time without the final speed",
    )


def test_only_missing_labels_are_predicted():
    problems = [Problem("1", FIGS), Problem("2", FIGS, schema="mine")]
    guessed, given = with_predictions(problems, embed([FIGS] * 2))
    assert (guessed.schema, given.schema) == ("change", "mine")
    assert 0.5 < guessed.predicted["schema"] <= 1
    assert "schema" not in given.predicted


def test_skills_are_read_from_the_working():
    braking = problem("line", "dx", {"v0": (72, "km/h"), "a": -4}, "to-rest")
    names = {skill.name for skill in skills_of(braking)}
    assert names == {"RATE", "ACCELERATION", "REARRANGING", "SQUARES", "IMPLIED", "SIGNS", "UNITS"}
    assert nx.is_directed_acyclic_graph(PREREQUISITES)


def test_a_ladders_skills_only_grow_one_at_a_time(built_in_bank, shelves):
    targets = built_in_bank.problems()[::15]
    ladders = [ladder_to(target, shelves) for target in targets]
    for target, ladder in zip(targets, ladders, strict=True):
        skills = [skills_of(rung.problem, rung.unknown) for rung in ladder]
        for (below, above), rung in zip(pairwise(skills), ladder[1:], strict=True):
            assert below <= above, target.text
            assert above - below == ({rung.adds} if rung.adds else set())
        assert [rung.role for rung in ladder if rung.role is not Role.EASIER] == list(Role)[1:]
        assert all(rung.problem.origin is Origin.GENERATED for rung in ladder)
    assert sum(ladder[0].role is Role.EASIER for ladder in ladders) > 0.9 * len(ladders)
    transfers = [story_overlap(ladder[-1].problem, ladder[-2].problem) for ladder in ladders]
    assert sum(overlap < SAME_STORY for overlap in transfers) > 0.9 * len(ladders)


def test_an_empty_bank_is_filled_by_generating_and_a_focus_gets_its_rung():
    target = Problem(
        "", "A coach doing 72 km/h brakes at 4 m/s². How far does it go before it stops?"
    )
    ladder = ladder_to(target, {}, Skill.SQUARES)
    assert Skill.SQUARES in [rung.adds for rung in ladder]
    assert ladder[-2].problem.origin is Origin.MACHINE_READ
    assert all(rung.problem.origin is Origin.GENERATED for rung in ladder[:4])


def test_bare_arithmetic_climbs_to_its_predicted_structure(shelves):
    text = "Ola shares 24 figs equally among 6 friends. How many does each get?"
    *_, worked, _, target, transfer = ladder_to(Problem("", text), shelves)
    assert (worked.problem.structure, transfer.problem.structure) == ("n1/n2", "n1/n2")
    assert (target.problem.answer, target.unknown) == (None, "vary rate")


def test_a_problem_without_a_known_method_has_no_ladder(shelves):
    with pytest.raises(StepladderError, match="could not be read"):
        ladder_to(
            Problem("", "What force gives a 3 kg trolley an acceleration of 2 m/s²?"), shelves
        )
