import io
import json
import zipfile

import docx
import openpyxl
import pytest
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls
from hypothesis import given
from hypothesis import strategies as st

from core.bank.importer import parse_problems
from core.bank.records import ColumnNeededError, Rejected
from core.errors import StepladderError

FIRST, SECOND = "A bus does 12 m/s for 5 s. How far does it go?", "Find the time to fall 20 m."
MOODLE = f"""<?xml version="1.0"?><quiz>
<question type="category"><category><text>$course$/top/Motion</text></category></question>
<question type="numerical"><name><text>Bus</text></name>
<questiontext format="html"><text><![CDATA[<p>At 2 m/s<sup>2</sup>, t &lt; 5.</p>]]></text></questiontext>
<answer fraction="0"><text>9</text></answer><answer fraction="100"><text>36</text></answer>
<units><unit><multiplier>1</multiplier><unit_name>km/h</unit_name></unit></units></question>
<question type="calculated"><questiontext><text>{FIRST}</text></questiontext></question></quiz>"""


def saved(document):
    file = io.BytesIO()
    document.save(file)
    return file.getvalue()


def workbook():
    book = openpyxl.Workbook()
    book.active.append(["These are my notes"])
    sheet = book.create_sheet()
    for row in (
        ["Year 10"],
        [],
        ["No.", "QUESTION", "Answer"],
        [1, FIRST, 60],
        [],
        [2, SECOND, "2 s"],
    ):
        sheet.append(row)
    return saved(book)


def word_document():
    document = docx.Document()
    document.add_heading("Homework")
    paragraph = document.add_paragraph("A jet covers 3.0×10", "List Number")
    paragraph.add_run("2").font.superscript = True
    paragraph.add_run(" m. Use ")
    run = "<m:r><m:t>{}</m:t></m:r>".format
    maths = f"<m:f><m:num>{run(1)}</m:num><m:den>{run(2)}</m:den></m:f><m:sSup><m:e>{run('t')}</m:e><m:sup>{run(2)}</m:sup></m:sSup>"
    paragraph._p.append(parse_xml(f"<m:oMath {nsdecls('m')}>{maths}</m:oMath>"))
    document.add_paragraph("Find the speed from these values.", "List Number")
    for cell, text in zip(
        document.add_table(2, 2)._cells, ["t (s)", "4", "x (m)", "20"], strict=True
    ):
        cell.text = text
    return saved(document)


@pytest.mark.parametrize(
    "text",
    [
        f"{FIRST}\n{SECOND}",
        f"Homework\n\n{FIRST}\n\n\n{SECOND}\n",
        f"Motion sheet\n1. {FIRST.replace('s. ', 's.' + chr(10))}\n\n2) {SECOND}",
        f"Q1 {FIRST}\r\nQuestion 2:\r\n{SECOND}",
    ],
)
def test_pasted_problems_are_told_apart(text):
    assert [" ".join(p.text.split()) for p in parse_problems(text.encode(), "pasted.txt")] == [
        FIRST,
        SECOND,
    ]


@pytest.mark.parametrize(
    "text",
    [
        f"{FIRST}\nAnswer: 60 m\n{SECOND}\nAns = 2 s",
        f"1. {FIRST}\n2. {SECOND}\n\nAnswers\n1. 60 m\n2. 2 s",
    ],
)
def test_pasted_answers_go_with_their_problems(text):
    assert [(p.text, p.answer) for p in parse_problems(text.encode(), "a.txt")] == [
        (FIRST, 60),
        (SECOND, 2),
    ]


def test_parts_stay_with_their_stem():
    text = "A ball is thrown up at 9 m/s.\n\n(a) How high does it go?\n(b) When is it back?"
    assert len(parse_problems(text.encode(), "a.txt")) == 1


def test_excel():
    assert [(p.text, p.answer) for p in parse_problems(workbook(), "a.xlsx")] == [
        (FIRST, 60),
        (SECOND, 2),
    ]


def test_word_keeps_superscripts_equations_numbering_and_tables():
    assert [(p.id, p.text) for p in parse_problems(word_document(), "a.docx")] == [
        ("1", "A jet covers 3.0×10² m. Use ½t²"),
        ("2", "Find the speed from these values.\nt (s) | 4\nx (m) | 20"),
    ]


def test_a_word_table_of_problems():
    document = docx.Document()
    document.add_paragraph("My bank")
    for cell, text in zip(
        document.add_table(2, 2)._cells, ["Question", "Answer", FIRST, "60"], strict=True
    ):
        cell.text = text
    assert [(p.text, p.answer) for p in parse_problems(saved(document), "a.docx")] == [(FIRST, 60)]


def test_moodle():
    bus, rejected = parse_problems(MOODLE.encode(), "a.xml")
    assert (bus.id, bus.text, bus.answer, bus.extra) == (
        "Bus",
        "At 2 m/s², t < 5.",
        pytest.approx(10),
        {"category": "Motion"},
    )
    assert "calculated" in rejected.cause


@pytest.mark.parametrize(
    "data",
    [
        json.dumps(
            [
                {
                    "iIndex": 5,
                    "lEquations": ["X=(9.0-2.0)"],
                    "lSolutions": [7.0],
                    "sQuestion": "Ola eats 2 of 9 figs. How many remain?",
                }
            ]
        ),
        json.dumps(
            [
                {
                    "ID": 5,
                    "Body": "Ola eats 2 of 9 figs",
                    "Question": "How many remain?",
                    "Equation": "( 9.0 - 2.0 )",
                    "Answer": 7,
                }
            ]
        ),
        '<Machine-Reading-Corpus-File><ProblemSet><Problem ID="5"><Body>Ola eats 2 of 9 figs.</Body><Question>How many remain?</Question><Answer>7 (figs)</Answer><Formula>9-2=7</Formula></Problem></ProblemSet></Machine-Reading-Corpus-File>',
    ],
)
def test_mawps_svamp_and_asdiv(data):
    (problem,) = parse_problems(data.encode(), "file")
    assert (problem.id, problem.text) == ("5", "Ola eats 2 of 9 figs. How many remain?")
    assert (problem.answer, problem.structure) == (7, "n2-n1")


def test_kwp():
    fields = {
        "problem_id": 3,
        "missing": "x",
        "equation": "v=v0+a*t",
        "asked": "t",
        "known": ["v", "v0", "a"],
        "derivation": "t=(22-4)/3",
        "solution": "6.00 s",
        "question": "what is the time ?",
    }
    (problem,) = parse_problems(
        json.dumps([{k: [v] for k, v in fields.items()}]).encode(), "kwp.json"
    )
    assert (problem.id, problem.text, problem.answer, problem.unit) == (
        "3",
        "what is the time ?",
        6,
        "s",
    )
    assert problem.extra["known"] == ["v", "v0", "a"]


@pytest.mark.parametrize(
    ("data", "headers"),
    [
        (f"Aufgabe;Lösung\n{FIRST};60", ["Aufgabe", "Lösung"]),
        (f"{FIRST}\t60", ["column 1", "column 2"]),
        (f"Problem,Key,Prompt\n{FIRST},60,Show all your working", ["Problem", "Key", "Prompt"]),
    ],
)
def test_an_ambiguous_file_asks_for_its_columns(data, headers):
    with pytest.raises(ColumnNeededError) as asked:
        parse_problems(data.encode(), "a.csv")
    assert asked.value.headers == headers
    assert [(p.text, p.answer) for p in parse_problems(data.encode(), "a.csv", *headers[:2])] == [
        (FIRST, 60)
    ]


def test_a_column_of_question_numbers_is_not_the_text():
    assert parse_problems(f"Question,Problem\n1,{FIRST}".encode(), "a.csv")[0].text == FIRST


def with_member_damaged(data, member, position, junk):
    source, file = zipfile.ZipFile(io.BytesIO(data)), io.BytesIO()
    with zipfile.ZipFile(file, "w") as archive:
        for name in source.namelist():
            content = source.read(name)
            at = position % len(content)
            archive.writestr(
                name, content[:at] + junk + content[at + len(junk) :] if member in name else content
            )
    return file.getvalue()


SAMPLES = {
    "a.xlsx": workbook(),
    "a.docx": word_document(),
    "a.xml": MOODLE.encode(),
    "a.txt": f"1. {FIRST}\nAnswers\n1. 6".encode(),
}


@given(
    st.sampled_from(list(SAMPLES)),
    st.integers(0, 10**6),
    st.binary(max_size=4),
    st.sampled_from(["", "document.xml", "sheet2"]),
)
def test_a_damaged_file_gives_rows_or_a_message(name, position, junk, member):
    data = SAMPLES[name]
    at = position % len(data)
    is_inner = member and data.startswith(b"PK")
    data = (
        with_member_damaged(data, member, position, junk)
        if is_inner
        else data[:at] + junk + data[at + 2 :]
    )
    try:
        rows = parse_problems(data, name)
    except StepladderError:
        return
    assert all(row.cause if isinstance(row, Rejected) else row.text for row in rows)


@pytest.mark.parametrize(
    "text",
    [
        f"Section A\n1. {FIRST}\nSection B\n1. {SECOND}\nMark scheme\nSection A\n1. 60 m [2 marks]\nSection B\n1. 2 s",
        f"1. {FIRST}\nAnswer: ______ m\nExtension\n2. {SECOND}\nAnswers: 1) 60 m 2) 2 s",
        f"1. {FIRST} (Ans: 60 m)\n2. {SECOND} [2 s]",
    ],
)
def test_headings_blanks_and_answers_stay_out_of_the_question(text):
    assert [(p.text, p.answer) for p in parse_problems(text.encode(), "a.txt")] == [
        (FIRST, 60),
        (SECOND, 2),
    ]


def test_a_table_with_sections_options_and_a_unit_in_its_header():
    data = f"Questions,Answer (min),A,B,C\nSection B,,,,\n{SECOND},2,1,2,3"
    (problem,) = parse_problems(data.encode(), "a.csv")
    assert (problem.text, problem.answer) == (f"{SECOND}\nA. 1\nB. 2\nC. 3", 120)
