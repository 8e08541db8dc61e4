import json
from dataclasses import replace
from itertools import islice

import pytest

from core.bank.answers import typed_answer
from core.bank.backup import backup
from core.bank.editing import edited
from core.bank.importer import import_problems, parse_problems
from core.bank.review import (
    equation_disagreements,
    needing_the_reader,
    reading_disagreements,
    review,
)
from core.bank.store import Bank
from core.generation.classroom import Order, classroom_problems
from core.problem import Origin, Problem

BUS = "A bus travels at a steady 12 m/s for 5 s. How far does it go?"


def texts():
    return [problem.text for problem in Bank().own_problems()]


def test_an_import_and_a_deletion_can_each_be_undone():
    bank = Bank()
    bank.add([Problem("1", "a")], "One")
    bank.add([Problem("2", "b"), Problem("3", "c")], "Two")
    bank.remove(bank.own_problems()[:1])
    bank.undo(bank.last_addition())
    assert texts() == []
    bank.undo(bank.last_removal())
    assert texts() == ["b", "c"]
    bank.undo(bank.last_removal())
    assert (texts(), bank.last_removal()) == (["a", "b", "c"], None)


def test_editing_a_built_in_problem_makes_a_copy(filled_home):
    before = Bank().problems()
    Bank().save([replace(before[0], tags=("week 3",))])
    Bank().remove(before[:2])
    *built_in, copy = Bank().problems()
    assert (built_in, copy.collection, copy.tags) == (before, "My problems", ("week 3",))


def test_a_prediction_is_not_stored_as_a_label():
    Bank().add([Problem("1", "a", schema="vary", predicted={"schema": 0.9})], "Mine")
    assert Bank().own_problems()[0].schema is None


def test_an_export_imports_back_unchanged(tmp_path):
    odd = Problem(
        "=1", "=SUM(A1)\n\u2028 <b>", 2.5, origin=Origin.SOURCE, extra={"text": [1]}, tags=("a, b",)
    )
    Bank().add(list(islice(classroom_problems(Order(), 0), 5)), "One")
    Bank().add([odd, odd], "Two", keep_duplicates=True)
    other = Bank(tmp_path / "other.sqlite")
    import_problems(other, parse_problems(backup(Bank().own_problems()), "bank.jsonl"), "bank")
    assert other.own_problems() == Bank().own_problems()


@pytest.mark.parametrize(
    "change",
    [{"answer": "6"}, {"query": {"variable": "?"}}, {"motion": 3}, {"stepladder_format": 2}],
)
def test_an_export_that_was_tampered_with_is_rejected(change):
    row = json.loads(backup([next(classroom_problems(Order(), 0))])) | change
    assert parse_problems(json.dumps(row).encode(), "bank.jsonl")[0].cause


def test_a_review_finds_duplicates_and_answers_that_disagree():
    Bank().add([Problem("1", "Seen before.")], "Mine")
    data = f"text,answer,equation\nseen  before.\n{BUS},60\n{BUS} ,17\nOla has 9 figs.,8,x=9-2\n,3"
    found = review(Bank(), parse_problems(data.encode(), "a.csv"))
    assert (len(found.new), len(found.duplicates), len(found.rejected)) == (2, 2, 1)
    everything = found.new + found.duplicates
    wrong = reading_disagreements(needing_the_reader(everything)) + equation_disagreements(
        everything
    )
    assert [(d.problem.answer, d.ours.split(" (")[0]) for d in wrong] == [(17, "60 m"), (8, "7")]
    assert texts() == ["Seen before."]


def test_an_edited_text_is_solved_again():
    problem = edited(Problem("1", BUS, 60, "m", Origin.SOURCE), BUS.replace("12", "14"))
    assert (problem.answer, problem.origin) == (pytest.approx(70), Origin.MACHINE_READ)
    sums = Problem("1", "Ola eats 2 of 9 figs.", 7, origin=Origin.SOURCE, equation="x=9-2")
    assert edited(sums, "Ola eats 9 of 20 figs.").answer == 11
    assert edited(sums, "Ola adds 2 to 9 figs.").origin is Origin.MACHINE_READ


def test_an_answer_that_an_edit_outdates_is_dropped_but_not_lost():
    force = edited(Problem("1", "What force moves 3 kg?"), "What force moves 3 kg?", "12 N")
    assert typed_answer(edited(force, "Which force moves 3 kg?")) == "12 N"
    changed = edited(force, "What force moves 4 kg?")
    assert (typed_answer(changed), changed.extra) == ("", {"answer before editing": "12 N"})
