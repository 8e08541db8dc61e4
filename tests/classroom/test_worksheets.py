import re
from dataclasses import replace

import pytest
from motions import problem
from sheets import generated, mixed_sheet, set_of

from core.bank.store import Bank
from core.errors import StepladderError
from core.generation.classroom import Topic
from core.marking.class_answers import mark_class, mistake_counts
from core.marking.verdicts import Rules, Verdict, mark
from core.physics.course import Course
from core.problem import Origin
from core.reading.quantities import find_quantities
from core.worksheets.class_set import class_set, save_key, version_finder
from core.worksheets.sheet import (
    Item,
    Style,
    open_worksheet,
    save_course,
    save_worksheet,
    saved_course,
)


def stems(made, at):
    return [version.questions[at].stem for version in made.versions]


def test_versions_keep_the_structure_and_solve_the_printed_numbers():
    made = set_of(
        *generated(6), *generated(3, Topic.MULTI), *generated(2, Topic.PROJECTILE), versions=6
    )
    for at, item in enumerate(made.sheet.items):
        assert len(set(stems(made, at))) == 6
        for version in made.versions:
            varied = version.questions[at].parts[0].problem
            printed = {abs(quantity.measure.si) for quantity in find_quantities(varied.text)}
            assert {abs(fact.measure.si) for fact in varied.solution.facts} <= printed
            assert (varied.query, varied.motion.setup) == (
                item.problem.query,
                item.problem.motion.setup,
            )


def test_arithmetic_versions_stay_whole_and_match_their_text():
    made = set_of(*generated(20, Topic.ARITHMETIC), versions=3)
    assert sum(len(set(stems(made, at))) == 3 for at in range(20)) >= 18
    for part in (part for version in made.versions for part in version.parts):
        expression = part.problem.equation.removeprefix("x=")
        assert set(re.findall(r"\d+", expression)) <= set(re.findall(r"\d+", part.problem.text))
        assert eval(expression) == part.problem.answer == int(part.problem.answer) > 0


def test_a_seed_reprints_its_set_and_a_swap_leaves_the_rest_alone():
    sheet = mixed_sheet()
    made = class_set(sheet, Course())
    assert made == class_set(sheet, Course())
    assert made.code == class_set(sheet, Course(), first=2).code
    assert stems(made, 0) != stems(class_set(replace(sheet, seed=2), Course()), 0)
    swapped = class_set(
        replace(sheet, items=(Item(*generated(1, seed=9)), *sheet.items[1:])), Course()
    )
    assert [v.questions[1:] for v in swapped.versions] == [v.questions[1:] for v in made.versions]
    assert swapped.code != made.code


def test_choices_are_distinct_and_only_one_marks_as_right():
    # From rest and after 2 s, several mistakes give the same number.
    awkward = problem("line", "dx", {"a": 3, "t": 2}, "from-rest")
    for part in set_of(awkward, *generated(30), style=Style.CHOICE).versions[0].parts:
        assert len({choice.text for choice in part.choices}) == len(part.choices) >= 3
        verdicts = [mark(choice.text, part.key).verdict is Verdict.RIGHT for choice in part.choices]
        assert verdicts == [choice.is_right for choice in part.choices]
        assert all(choice.is_right != bool(choice.mistakes) for choice in part.choices)


def test_a_graph_question_is_answered_from_its_graph():
    given = {"1.a": 2, "1.t": 5.2, "2.t": 10, "3.t": 4}
    trip = problem("phases changing steady changing", "dx", given, "from-rest to-rest")
    (question,) = set_of(trip, style=Style.GRAPH).versions[0].questions
    assert question.plot.lines == [[(0, 0), (5.2, 10), (15, 10), (19, 0)]]
    assert question.parts[0].key.number == pytest.approx(26 + 98 + 20)


def test_parts_ask_for_more_of_the_same_motion():
    cart = problem(
        "line", "v", {"v0": 4, "a": 3, "t": 6}, text="A cart speeds up. How fast is it then?"
    )
    (question,) = set_of(cart, style=Style.PARTS).versions[0].questions
    assert question.stem == "A cart speeds up."
    assert [(p.name, p.key.number) for p in question.parts] == [("1a", 22), ("1b", 78), ("1c", 13)]


def test_a_machine_read_answer_stays_out_of_a_key():
    with pytest.raises(StepladderError, match="question 1 is machine-read"):
        set_of(replace(generated(1)[0], origin=Origin.MACHINE_READ))


def test_worksheets_and_settings_are_remembered():
    save_worksheet(Bank(), mixed_sheet())
    save_course(Bank(), Course(suvat=True, gravity=10))
    assert open_worksheet(Bank(), mixed_sheet().title) == mixed_sheet()
    assert saved_course(Bank()) == Course(suvat=True, gravity=10)


def test_a_class_is_marked_by_version_and_nothing_about_it_is_stored(home):
    made = class_set(mixed_sheet(), Course())
    save_key(Bank(), made)
    before = (home / "bank.sqlite").read_bytes()
    second = made.versions[1]
    right = [
        next((c.letter for c in p.choices if c.is_right), f"{p.key.number} {p.key.unit}")
        for p in second.parts
    ]
    slip = second.parts[0].key.slips[0]
    rows = [
        ["Name", "Version", *(f"Q{part.name}" for part in reversed(second.parts))],
        ["Ada", second.code.lower().replace("-0", " "), *reversed(right)],
        ["Bo", second.code, *reversed([f"{slip.value:.4g}", *right[1:]])],
        ["Cy", made.versions[0].code, *reversed(right)],
        ["Di", "ZZZZ-01", *right],
    ]
    data = "\n".join(map("\t".join, rows)).encode()
    (ada, bo, cy), faults = mark_class(data, "answers", version_finder(Bank()), Rules())
    assert (ada.student, ada.score, bo.score) == ("Ada", len(right), len(right) - 1)
    assert cy.score < ada.score
    assert mistake_counts([ada, bo])[slip.mistake] == 1
    assert "Line 5 has the code ZZZZ-01" in faults[0]
    assert (home / "bank.sqlite").read_bytes() == before


@pytest.mark.parametrize(
    ("header", "scores"),
    [("Q1,Q2,Q3", [3]), ("Q1a (2 marks),1(b),Question 1c", [3]), ("Q1a,Q1b", [])],
)
def test_no_student_or_column_is_dropped_in_silence(header, scores):
    made = set_of(problem("line", "v", {"v0": 4, "a": 3, "t": 6}), style=Style.PARTS)
    data = f"Name,Version,{header}\nBo,oops,22,78,13\nAda,{made.code}-01,22,78,13".encode()
    scripts, faults = mark_class(data, "answers", lambda code: made.versions[0], Rules())
    assert [script.score for script in scripts] == scores
    assert (len(scripts + faults), faults[0][:6]) == (2, "Line 2")
