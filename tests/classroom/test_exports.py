"""Each file is read back by a parser that shares no code with its writer."""

import csv
import html
import io
import re
import zipfile
from dataclasses import replace

import docx
import openpyxl
import pytest
from lxml import etree
from motions import problem
from pypdf import PdfReader
from sheets import HOSTILE, generated, mixed_sheet, set_of, typed

from core.export.formats import Format, export
from core.export.layout import Contents
from core.export.spreadsheets import csv_bytes, excel_bytes
from core.generation.classroom import Topic
from core.physics.course import Course
from core.worksheets.class_set import class_set
from core.worksheets.sheet import Style

SPEED = problem("line", "avg", {"dx": 50, "t": 4}, "steady")
SIGNED = [problem("line", "a", {"v0": 25, "t": 2}, "to-rest"), typed("How far?", "0 m")]


@pytest.fixture(scope="module")
def made():
    return class_set(mixed_sheet(), Course())


def squeezed(text):
    return re.sub(r"[\s\u2060]", "", text)


def without_tags(markup):
    return html.unescape(re.sub("<[^>]*>", "", markup))


def pdf_pages(made, contents):
    return [
        squeezed(page.extract_text())
        for page in PdfReader(io.BytesIO(export(made, Format.PDF, contents))).pages
    ]


def qti_files(made):
    archive = zipfile.ZipFile(io.BytesIO(export(made, Format.QTI)))
    manifest = etree.fromstring(archive.read("imsmanifest.xml"))
    path = manifest.find("{*}resources/{*}resource[@type='imsqti_xmlv1p2']/{*}file").get("href")
    return archive, manifest, etree.fromstring(archive.read(path))


def gift_questions(made):
    """(name, text, answers) for each question, split at the marks that are not escaped."""
    blocks = export(made, Format.GIFT).decode().strip().split("\n\n")
    text = r"(?:\\.|[^\\~=#{}:\n])*"
    found = [
        re.fullmatch(rf"::({text})::\[html\]({text})\{{((?:\\.|[^\\{{}}\n])*)\}}", b)
        for b in blocks
        if b[0] != "$"
    ]
    return [(m[1], without_tags(re.sub(r"\\(.)", r"\1", m[2])), m[3]) for m in found]


def test_thirty_versions_come_in_one_pdf_with_no_problem_split_and_matching_keys():
    made = set_of(*generated(9), versions=30)
    pages = pdf_pages(made, Contents.VERSIONS)
    for version in made.versions:
        own = [page for page in pages if version.code in page]
        assert "Name:" in own[0]
        for question in version.questions:
            (page,) = [page for page in own if squeezed(question.stem) in page]
            assert "Answer:" in page.partition(squeezed(question.stem))[2]
    few = set_of(*generated(3), versions=2)
    key = "".join(pdf_pages(few, Contents.KEY))
    for version in few.versions:
        assert (
            squeezed(version.code + "".join(f"{p.name}.{p.answer}" for p in version.parts)) in key
        )


@pytest.mark.parametrize("topic", list(Topic))
def test_every_kind_of_working_is_typeset(topic):
    made = set_of(*generated(25, topic))
    assert "".join(pdf_pages(made, Contents.KEY)).count("Answer:") == 25
    body = docx.Document(io.BytesIO(export(made, Format.DOCX, Contents.KEY))).element.body
    assert len(body.findall(".//{*}oMath")) >= 75


def test_the_paper_size_is_the_one_chosen(made):
    letter = replace(made, sheet=replace(made.sheet, paper="Letter"))
    widths = [
        PdfReader(io.BytesIO(export(m, Format.PDF, Contents.VERSIONS))).pages[0].mediabox.width
        for m in (made, letter)
    ]
    assert widths == pytest.approx([595.3, 612], abs=0.1)


def test_word_has_native_roots_and_keeps_each_question_together():
    made = set_of(problem("down", "t", {"height": 20}, "from-rest"))
    document = docx.Document(io.BytesIO(export(made, Format.DOCX, Contents.KEY)))
    root = document.element.body.find(".//{*}oMath//{*}rad")
    assert [etree.QName(child).localname for child in root] == ["radPr", "deg", "e"]
    assert root.find("{*}radPr/{*}degHide") is not None
    assert len(document.inline_shapes) == 1
    assert [bool(p.paragraph_format.keep_with_next) for p in document.paragraphs[-3:]] == [
        True,
        True,
        False,
    ]


def test_awkward_text_survives_every_export(made):
    assert squeezed(HOSTILE) in "".join(pdf_pages(made, Contents.VERSIONS))
    assert any(
        HOSTILE in p.text for p in docx.Document(io.BytesIO(export(made, Format.DOCX))).paragraphs
    )
    moodle = etree.fromstring(export(made, Format.MOODLE))
    assert HOSTILE in without_tags(moodle[-1].findtext("questiontext/text"))
    assert HOSTILE in gift_questions(made)[-1][1]
    assert HOSTILE in without_tags(
        qti_files(made)[2].findall(".//{*}presentation//{*}mattext")[-1].text
    )
    *_, row = csv.DictReader(io.StringIO(export(made, Format.CSV).decode("utf-8-sig")))
    assert row["text"] == f"'{HOSTILE}"


def test_moodle_has_a_pool_for_each_question_and_follows_its_rules(made):
    quiz = etree.fromstring(export(made, Format.MOODLE))
    pools = [text.text.rpartition("/")[2] for text in quiz.iterfind("question/category/text")]
    assert pools == [f"Q{part.name}" for part in made.versions[0].parts]
    assert quiz.findtext("question/category/text") == "$course$/top/Week <3> & #4/Q1"
    questions = [question for question in quiz if question.get("type") != "category"]
    assert len(questions) == 3 * (len(pools) - 1) + 1
    for question in questions:
        assert question.findtext("name/text")
        assert [answer.get("fraction") for answer in question.iterfind("answer")].count("100") == 1
        assert {answer.get("fraction") for answer in question.iterfind("answer")} == {"100", "0"}
    assert r"\(" in questions[0].findtext("generalfeedback/text")
    assert quiz.findtext("question[@type='multichoice']/shuffleanswers") == "true"
    assert "@@PLUGINFILE@@/graph.png" in quiz.find(
        ".//file[@name='graph.png']"
    ).getparent().findtext("text")


def test_moodle_numbers_and_units():
    _, speed, _, braking, *_ = etree.fromstring(export(set_of(SPEED, *SIGNED), Format.MOODLE))
    first, *errors, last = speed.findall("answer")
    assert (first.findtext("text"), last.findtext("text")) == ("12.5", "*")
    assert 0.25 <= float(first.findtext("tolerance")) <= 0.625
    assert "200" in [error.findtext("text") for error in errors]
    units = {
        unit.findtext("unit_name"): float(unit.findtext("multiplier"))
        for unit in speed.find("units")
    }
    assert (next(iter(units.items())), units["km/h"]) == (("m/s", 1), pytest.approx(3.6))
    assert (speed.findtext("unitgradingtype"), speed.findtext("showunits")) == ("1", "0")
    assert {"m/s^2", "m/s²"} <= {name.text for name in braking.iter("unit_name")}
    assert float(braking.findtext("answer/tolerance")) > 0


def test_gift_numbers_and_choices(made):
    ((_, text, answers),) = gift_questions(set_of(SPEED))
    assert "in m/s" in text
    assert re.match(r"#=12\.5:0\.\d+#Right\. =%0%[\d.]+:[\d.]+#You may have", answers)
    assert not re.search(r"(?<!\\)~", answers)
    choices = next(answers for name, _, answers in gift_questions(made) if name.startswith("Q2 "))
    assert sorted(re.findall(r"(?<!\\)[=~]", choices)) == ["=", "~", "~", "~"]


def test_qti_picks_one_of_each_pool_and_lists_its_files(made):
    archive, manifest, quiz = qti_files(made)
    assert {file.get("href") for file in manifest.iter("{*}file")} == set(archive.namelist()) - {
        "imsmanifest.xml"
    }
    assert etree.QName(quiz).namespace == "http://www.imsglobal.org/xsd/ims_qtiasiv1p2"
    groups = quiz.findall("{*}assessment/{*}section[@ident='root_section']/{*}section")
    assert [len(group.findall("{*}item")) for group in groups] == [3] * (len(groups) - 1) + [1]
    assert {group.findtext(".//{*}selection_number") for group in groups} == {"1"}
    for item in quiz.iter("{*}item"):
        (scoring,) = [c for c in item.iter("{*}respcondition") if c.findtext("{*}setvar") == "100"]
        links = {link.get("linkrefid") for link in item.iter("{*}displayfeedback")}
        assert links == {feedback.get("ident") for feedback in item.iter("{*}itemfeedback")}
        if item.findtext(".//{*}fieldentry") == "numerical_question":
            # Canvas would take a second numeric condition as right too.
            assert len(item.findall(".//{*}vargte")) == len(item.findall(".//{*}varequal")) == 1
            assert item.find(".//{*}render_fib").get("fibtype") == "Decimal"
        else:
            assert scoring.findtext(".//{*}varequal") in [
                label.get("ident") for label in item.iter("{*}response_label")
            ]


def test_qti_bounds_are_in_order_and_a_tiny_key_changes_unit():
    _, _, quiz = qti_files(set_of(*SIGNED, typed("How long?", "0.00005 s")))
    bounds = [
        [float(item.findtext(f".//{{*}}{t}")) for t in ("vargte", "varequal", "varlte")]
        for item in quiz.iter("{*}item")
    ]
    assert [middle for _, middle, _ in bounds] == pytest.approx([-12.5, 0, 5])
    assert all(own == sorted(own) for own in bounds)
    assert "units of 10⁻⁵ s" in quiz.findall(".//{*}presentation//{*}mattext")[-1].text


def test_a_worked_example_is_printed_but_not_asked():
    made = set_of(SPEED, style=Style.WORKED)
    assert "12.5" in pdf_pages(made, Contents.VERSIONS)[0]
    assert "12.5" not in pdf_pages(set_of(SPEED, style=Style.FADED), Contents.VERSIONS)[0]
    assert made.versions[0].parts == []


def test_no_text_becomes_a_formula():
    texts = ["=1+1", "+1", "-1 m", "@SUM(A1)"]
    rows = [{"text": text, "number": -1.5} for text in texts]
    _, *cells = csv.reader(io.StringIO(csv_bytes(rows).decode("utf-8-sig")))
    assert cells == [[f"'{text}", "-1.5"] for text in texts]
    sheet = openpyxl.load_workbook(io.BytesIO(excel_bytes({"Marks": rows})))["Marks"]
    assert [(cell.value, cell.data_type) for cell in sheet["A"][1:]] == [
        (text, "s") for text in texts
    ]
