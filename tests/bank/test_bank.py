import json
import sqlite3
from contextlib import closing
from dataclasses import replace
from itertools import islice

import pytest
from hypothesis import given
from hypothesis import strategies as st

from core.bank.importer import import_problems, parse_problems
from core.bank.records import Rejected
from core.bank.store import Bank
from core.errors import StepladderError
from core.generation.classroom import Order, classroom_problems
from core.problem import Origin, Problem

TEXT = "Zoë runs 5 m, then stops; how far?"
EXPECTED = [Problem("7", TEXT, 2.5, origin=Origin.SOURCE, extra={"Topic": "é"})]
CLEAN = f'id,text,answer,Topic\n7,"{TEXT}",2.5,é\n'
OBJECT = {"id": 7, "text": TEXT, "answer": 2.5, "Topic": "é"}


@pytest.mark.parametrize(
    "data",
    [
        CLEAN.encode(),
        CLEAN.replace("\n", "\r\n").encode("utf-8-sig"),
        CLEAN.replace("\n", "\r").encode("cp1252"),
        CLEAN.encode("utf-16"),
        f'Year 10 problems\n\nID;Question;Answer;Topic\n;;;\n7;"{TEXT}";2,5;é\n'.encode(),
        f"id\t Question_Text \tanswer\tTopic\t\n7\t{TEXT}\t2.5\té\t\n".encode(),
        json.dumps(OBJECT).encode(),
        f"```json\n{json.dumps(OBJECT)}\n```\n".encode(),
        CLEAN.replace(" ", "\u00a0").encode(),
        json.dumps([OBJECT], indent=2).encode("utf-8-sig"),
        json.dumps({"problems": [OBJECT]}).encode(),
    ],
)
def test_a_file_reads_the_same_however_it_was_saved(data):
    assert parse_problems(data, "file") == EXPECTED


@pytest.mark.parametrize(
    ("data", "lines"),
    [
        (
            b'{"text": "a"}\n{"text": \n\n{"id": 3}\n7\n{"text": "\\ud800"}\n{"text": "b"}',
            [2, 4, 5, 6],
        ),
        (b'id,text\n1,a\n2,\n3,too,many\n4,"unclosed\n5,b\n', [3, 4, 5]),
    ],
)
def test_bad_rows_are_listed_by_line_and_the_rest_kept(data, lines):
    rows = parse_problems(data, "file")
    assert [row.line for row in rows if isinstance(row, Rejected)] == lines
    assert [row.text for row in rows if isinstance(row, Problem)] == ["a", "b"]


@pytest.mark.parametrize(
    ("data", "words"),
    [
        (b" \n", "is empty"),
        (b"a,b\n1,2", "Head that column"),
        (b"PK\x03\x04\0\1", "is damaged"),
        (b"%PDF-1.7", "not a text file"),
    ],
)
def test_a_file_that_cannot_be_read_says_why(data, words):
    with pytest.raises(StepladderError, match=words):
        parse_problems(data, "file")


@pytest.mark.parametrize(
    ("fields", "answer", "unit", "extra"),
    [
        ({"answer": "72 km/h"}, 20, "m/s", {}),
        ({"answer": 2, "unit": "min"}, 120, "s", {}),
        ({"answer": 2, "unit": "apples"}, 2, None, {"unit": "apples"}),
        ({"answer": "it never does"}, None, None, {"answer": "it never does"}),
        ({"equation": "x+3=8"}, 5, None, {}),
        (
            {"equation": "v=u+a*t", "tags": ["a"]},
            None,
            None,
            {"equation": "v=u+a*t", "tags": ["a"]},
        ),
    ],
)
def test_answers_are_understood_or_kept_as_they_are(fields, answer, unit, extra):
    (problem,) = parse_problems(json.dumps({"text": "q", **fields}).encode(), "file")
    assert (problem.answer, problem.unit, problem.extra) == (pytest.approx(answer), unit, extra)


@pytest.mark.parametrize(
    ("printed", "answers"),
    [
        (["2,5", "1.250.000", "1,250"], [2.5, 1_250_000, 1.25]),
        (["2.5", "1,250", "1.250"], [2.5, 1250, 1.25]),
    ],
)
def test_the_whole_column_settles_what_a_comma_means(printed, answers):
    data = "text;answer\n" + "".join(f"q;{answer}\n" for answer in printed)
    assert [problem.answer for problem in parse_problems(data.encode(), "file")] == answers


@given(st.sampled_from([b"", b"text,answer\n", b'{"text":']), st.binary(max_size=60))
def test_any_bytes_give_rows_or_a_message(start, rest):
    try:
        rows = parse_problems(start + rest, "file")
    except StepladderError:
        return
    assert all(row.cause if isinstance(row, Rejected) else row.text for row in rows)


def test_the_bank_opens_with_2000_varied_problems_of_both_subjects(built_in_bank):
    problems = built_in_bank.problems()
    assert len({problem.text for problem in problems}) == len(problems) >= 2000
    assert len({problem.schema for problem in problems}) == 12
    assert built_in_bank.own_problems() == []


def test_problems_come_back_whole():
    hostile = Problem(
        "x'; --", "Robert'); DROP TABLE problems; 🙂", extra={"a b": [1, {"c": None}]}
    )
    problems = [*islice(classroom_problems(Order(), 0), 5), hostile]
    Bank().add(problems, "Mine")
    assert Bank().own_problems() == [replace(problem, collection="Mine") for problem in problems]


def test_duplicates_are_skipped_unless_wanted():
    rows = [Problem("1", "A car."), Problem("2", " a  CAR. "), Rejected(3, "why")]
    first, again = (import_problems(Bank(), rows, name) for name in ("One", "Two"))
    assert (first.added, first.duplicates, first.rejected) == (1, 1, rows[2:])
    assert (again.added, again.duplicates) == (0, 2)
    assert import_problems(Bank(), rows, "Two", keep_duplicates=True).added == 2


def test_an_import_that_fails_adds_nothing():
    with pytest.raises(TypeError):
        Bank().add([Problem("1", "fine"), Problem("2", "not", extra={"x": object()})], "Mine")
    assert Bank().own_problems() == []


def test_newer_and_damaged_banks_are_refused_untouched(tmp_path):
    newer, damaged = tmp_path / "newer.sqlite", tmp_path / "damaged.sqlite"
    with closing(sqlite3.connect(newer)) as connection:
        connection.execute("PRAGMA user_version = 2")
    damaged.write_bytes(b"not a database" * 100)
    for path, words in ((newer, "newer Stepladder"), (damaged, "is damaged")):
        before = path.read_bytes()
        with pytest.raises(StepladderError, match=words):
            Bank(path).add([Problem("1", "text")], "Mine")
        assert path.read_bytes() == before
