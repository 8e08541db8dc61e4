import re
from collections import Counter
from itertools import islice
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from core.arithmetic import solve_equation
from core.errors import StepladderError
from core.generation.checking import check_stories
from core.generation.classroom import Order, Topic, classroom_problems
from core.generation.motions import motion_of
from core.generation.paper import paper_problems
from core.generation.stories import Question, StoryError, read_stories, tell
from core.generation.summary import Summary, parse_summary, summary_of
from core.generation.tree import everyday_summary
from core.generation.variations import variations
from core.paths import ASSETS
from core.physics.expression import value_of
from core.physics.solver import solve
from core.physics.units import Dimension
from core.reading.quantities import find_quantities


def take(problems, count):
    return list(islice(problems, count))


def classroom(count, seed=0, **order):
    return take(classroom_problems(Order(**order), seed), count)


def test_a_seed_repeats_and_another_differs():
    assert classroom(8, seed=3) == classroom(20, seed=3)[:8] != classroom(8, seed=4)
    assert take(paper_problems(3), 8) == take(paper_problems(3), 8) != take(paper_problems(4), 8)


def test_the_papers_example_with_its_derivation_corrected():
    summary = Summary("t", "x0", {"v": 7830, "v0": 5530, "a": 5297, "x": 7892}, subject="a car")
    assert summary.derivation == "x0=(7830^2-5530^2-2*5297*7892)/(-2*5297)"
    assert summary.answer == pytest.approx(4991.49, abs=0.01)
    assert summary.question.endswith("of 7892 m . what is the initial displacement ?")


def test_paper_style_has_14_templates_an_811_split_and_sound_physics():
    problems = take(paper_problems(0), 1000)
    templates = {(p.extra["missing"], p.extra["asked"]) for p in problems}
    assert Counter(missing for missing, _ in templates) == {"x": 4, "v": 5, "t": 5}
    assert Counter(p.extra["split"] for p in problems) == {
        "train": 800,
        "validation": 100,
        "test": 100,
    }
    for problem in problems:
        found = solve(problem.motion, problem.query)
        assert found.answer == pytest.approx(problem.answer)
        assert found.values["t"] > 0
        assert all(1 <= problem.extra["values"][name] <= 10_000 for name in problem.extra["known"])


@given(st.integers())
def test_everyday_summaries_read_back_and_align(seed):
    summary = everyday_summary(Random(seed))
    assert parse_summary(summary.question).derivation == summary.derivation
    text, sources = summary.aligned_derivation()
    assert text == summary.derivation
    assert value_of(text) == pytest.approx(summary.answer)
    for index, source in sources.items():
        assert summary.question[source] in (text[index : index + 1], " ", "-")


@pytest.mark.parametrize("topic", [Topic.SINGLE, Topic.MULTI, Topic.PROJECTILE])
def test_classroom_problems_solve_their_printed_numbers(topic):
    for problem in classroom(250, topic=topic):
        for fact in problem.motion.facts:
            printed = problem.text[slice(*fact.span)]
            assert float(re.search(r"[\d.]+", printed)[0]) == abs(fact.measure.number)
        assert value_of(problem.extra["derivation"]) == pytest.approx(problem.answer, rel=1e-3)
        assert not re.search(
            r"[{}|]|\ba (8|11\b|18\b)|\b1 (seconds|minutes|hours|metres)", problem.text
        )


def test_a_summary_has_the_answer_of_its_problem():
    solved = [(p, solve(p.motion, p.query)) for p in classroom(400)]
    summaries = [(p, summary) for p, found in solved if (summary := summary_of(p.text, found))]
    assert len(summaries) > 350
    for problem, summary in summaries:
        assert abs(summary.answer) == pytest.approx(abs(problem.answer), rel=1e-3)


def test_people_and_bicycles_keep_to_believable_speeds():
    riders = [
        p for p in classroom(500) if re.search(r"cyclist|bicycle|runner|jogger|walker", p.text)
    ]
    assert riders
    for problem in riders:
        values = solve(problem.motion, problem.query).values
        assert max(abs(values.get(name, 0)) for name in ("v0", "v", "avg")) < 30, problem.text


@pytest.mark.parametrize("level", [1, 2, 3, 4])
def test_an_order_is_kept_to(level):
    problems = classroom(4, schema="slowing down", unknown=Dimension.TIME, level=level)
    assert {(p.schema, p.unit, p.level) for p in problems} == {("slowing down", "s", level)}


def test_an_order_that_no_story_fits_says_so():
    with pytest.raises(StepladderError, match="Leave one of them open"):
        classroom(1, schema="falling", unknown=Dimension.ANGLE)


def test_a_set_does_not_repeat_a_story():
    assert len({problem.extra["story"] for problem in classroom(50)}) == 50


def test_arithmetic_has_the_unknown_in_every_position():
    problems = classroom(300, topic=Topic.ARITHMETIC)
    positions = {(problem.schema, problem.extra["asked"]) for problem in problems}
    assert Counter(schema for schema, _ in positions) == {
        "change": 3,
        "combine": 2,
        "compare": 3,
        "vary": 3,
    }
    for problem in problems:
        numbers = re.findall(r"\d+", problem.equation)
        assert set(numbers) <= set(re.findall(r"\d+", problem.text))
        assert solve_equation(problem.equation) == problem.answer


@pytest.mark.parametrize(
    ("equation", "answer"),
    [
        ("X=(9.0-4.0)", 5),
        ("x+3=8", 5),
        ("12/n=3", 4),
        ("2*x+1=x+7", 6),
        ("7*3", 21),
        ("x*x=4", None),
        ("x+y=2", None),
        ("x=x", None),
        ("two", None),
    ],
)
def test_equations_are_solved_wherever_the_unknown_stands(equation, answer):
    assert solve_equation(equation) == answer


def test_variations_change_the_numbers_and_nothing_else():
    for problem in classroom(25) + classroom(10, topic=Topic.MULTI):
        versions = take(variations(problem.text, solve(problem.motion, problem.query), 0), 2)
        assert len({problem.text, *(text for text, _ in versions)}) == 3
        for text, varied in versions:
            assert re.sub(r"[\d.]+", "#", text) == re.sub(r"[\d.]+", "#", problem.text)
            printed = {(q.start, q.end): abs(q.measure.si) for q in find_quantities(text)}
            assert all(printed[f.span] == abs(f.measure.si) for f in varied.motion.facts)


@pytest.mark.parametrize(
    ("speed", "time", "rate"),
    [("20.0 m/s (72.0 km/h)", "2:05.0", "2.0 m/s²"), ("20 m/s [45 mph]", "2 s and a half", "4.5g")],
)
def test_variations_reprint_a_quantity_whole(speed, time, rate):
    template = f"From {{v0 {speed}}}, for {{t {time}}}, it accelerates at {{a {rate}}}."
    question = Question("own", 1, "line", frozenset(), "v", template)
    telling = tell(question, Random(0))
    original = solve(*motion_of(question, telling))
    versions = take(variations(telling.text, original, 0), 5)
    assert len(versions) == 5
    units = {speed: "m/s", time: "s", rate: "m/s²"}
    kept_or_new = [rf"(?:{re.escape(kept)}|[\d.]+ {unit})" for kept, unit in units.items()]
    for text, _ in versions:
        assert re.fullmatch("From {}, for {}, it accelerates at {}.".format(*kept_or_new), text)


@pytest.mark.parametrize(
    "path",
    sorted(p for p in ASSETS.glob("stories/*/*.txt") if p.parent.name != "asides"),
    ids=lambda path: path.stem,
)
def test_every_shipped_story_is_sound(path):
    assert [finding for finding in check_stories(path) if finding.fault] == []


def test_faulty_stories_are_found(tmp_path):
    path = tmp_path / "mine.txt"
    path.write_text("# line\nA van does {v0 5..9 m/s}.\n? t: How long?\n? h: How high?\n")
    assert [f.fault[:19] for f in check_stories(path)] == [
        "There is not enough",
        "'line' has no 'h'. ",
    ]
    path.write_text("A van with no header.")
    with pytest.raises(StoryError, match="line 1"):
        read_stories(path)
