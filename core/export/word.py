"""A class set as a Word document, with equations that Word can edit."""

import io
import struct
from typing import Any
from xml.sax.saxutils import escape

from docx import Document
from docx.opc.constants import RELATIONSHIP_TYPE
from docx.opc.packuri import PackURI
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls
from docx.oxml.shape import CT_Inline
from docx.parts.image import ImagePart
from docx.shared import Cm, Inches, Pt

from core.export.equations import WordMaths
from core.export.layout import Contents, Layout, PrintedPart, PrintedQuestion, Sheet, layout_of
from core.export.pdf import PLOT_PIXELS_PER_INCH, plot_pictures
from core.physics.steps import Step
from core.worksheets.class_set import ClassSet

_PAPER_CM = {"A4": (21.0, 29.7), "Letter": (21.59, 27.94)}
_MARGIN_CM = 2.0
_TWIPS_PER_CM = 567
_INDENT = '<w:ind w:left="425"/>'
_KEPT_TOGETHER = "<w:keepNext/><w:keepLines/>"


def class_set_docx(made: ClassSet, contents: Contents) -> bytes:
    """Paragraphs are written as XML: adding thousands one by one takes python-docx minutes."""
    layout = layout_of(made, contents, WordMaths(made.course))
    document = Document()
    document.core_properties.title, document.core_properties.author = layout.title[:255], ""
    document.core_properties.comments = ""
    normal = document.styles["Normal"]
    normal.font.name, normal.font.size = "Calibri", Pt(11)
    normal.paragraph_format.space_after, normal.paragraph_format.line_spacing = Pt(4), 1.0
    section = document.sections[0]
    section.page_width, section.page_height = map(Cm, _PAPER_CM[layout.paper])
    for side in ("left", "right", "top", "bottom"):
        setattr(section, f"{side}_margin", Cm(_MARGIN_CM))

    plots = [q.plot for sheet in layout.versions + layout.keys for q in sheet.questions if q.plot]
    drawings = {
        id(plot): _drawing(document.part, number, picture)
        for number, (plot, picture) in enumerate(zip(plots, plot_pictures(plots), strict=True), 1)
    }
    pages = [_sheet(layout.title, sheet, drawings) for sheet in layout.versions]
    pages += [_answers(layout)] if layout.answers else []
    pages += [_sheet(layout.title, sheet, drawings) for sheet in layout.keys]
    pages[0] = pages[0].replace("<w:pageBreakBefore/>", "", 1)
    for page in pages:
        for paragraph in parse_xml(f"<w:body {nsdecls('w', 'm')}>{page}</w:body>"):
            section._sectPr.addprevious(paragraph)
    file = io.BytesIO()
    document.save(file)
    return file.getvalue()


def _drawing(part: Any, number: int, picture: bytes) -> str:
    image = ImagePart(PackURI(f"/word/media/graph{number}.png"), "image/png", picture)
    relationship = part.rels.add_relationship(RELATIONSHIP_TYPE.IMAGE, image, f"rIdGraph{number}")
    width, height = (Inches(n / PLOT_PIXELS_PER_INCH) for n in struct.unpack(">II", picture[16:24]))
    inline = CT_Inline.new_pic_inline(number, relationship.rId, "graph.png", width, height)
    inline.docPr.set("descr", "Velocity–time graph")
    return f"<w:r><w:drawing>{inline.xml}</w:drawing></w:r>"


def _sheet(title: str, sheet: Sheet, drawings: dict[int, str]) -> str:
    if sheet.is_key:
        top = _heading(f"{title}: worked solutions, version {sheet.code}")
    else:
        blanks = f"Name: {'_' * 34}   Class: {'_' * 10}   Date: {'_' * 10}"
        top = _heading(title) + _paragraph(_run("Version ") + _run(sheet.code, bold=True))
        top += _paragraph(_run(blanks), '<w:spacing w:before="160" w:after="240"/>')
    return top + "".join(_question(question, drawings) for question in sheet.questions)


def _answers(layout: Layout) -> str:
    rows = (
        _run(f"{code}    ", bold=True)
        + "".join(
            _run(f"{name}.\u00a0", bold=True) + _run(f"{answer}    ") for name, answer in answers
        )
        for code, answers in layout.answers
    )
    return _heading(f"{layout.title}: answers") + "".join(
        _paragraph(r, "<w:keepLines/>") for r in rows
    )


def _question(question: PrintedQuestion, drawings: dict[int, str]) -> str:
    """Every paragraph but the last is kept with the next, so no question is split."""
    hanging = '<w:spacing w:before="200"/><w:ind w:left="425" w:hanging="425"/>'
    number = _run(f"{question.number}.", bold=True) + "<w:r><w:tab/></w:r>"
    paragraphs = [(number + _run(question.stem), hanging)]
    paragraphs += [(drawings[id(question.plot)], _INDENT)] if question.plot else []
    paragraphs += [paragraph for part in question.parts for paragraph in _part(part)]
    *most, (last, last_format) = paragraphs
    kept = "".join(_paragraph(content, _KEPT_TOGETHER + form) for content, form in most)
    return kept + _paragraph(last, f"<w:keepLines/>{last_format}")


def _part(part: PrintedPart) -> list[tuple[str, str]]:
    contents = [_run(f"{part.label} {part.prompt}")] if part.prompt else []
    contents += [_run(f"Answer: {part.answer}", bold=True)] if part.answer else []
    contents += [_run((" " * 12).join(part.choices))] if part.choices else []
    contents += [content for step in part.steps for content in _step(step)]
    paragraphs = [(content, _INDENT) for content in contents]
    if part.space_cm or part.has_answer_line:
        space = (
            f'<w:spacing w:before="{round(part.space_cm * _TWIPS_PER_CM)}"/><w:jc w:val="right"/>'
        )
        paragraphs.append((_run(f"Answer: {'_' * 22}" * part.has_answer_line), space))
    return paragraphs


def _step(step: Step) -> list[str]:
    lines = [
        f"<m:oMath>{line.maths}</m:oMath>" + _run(f" ({line.note})" if line.note else "\u200b")
        for line in step.lines
    ]
    heading = _run(f"{step.title}. ", bold=True) + _run(step.text)
    return [heading, _run(" " * 8).join(lines)] if lines else [heading]


def _heading(text: str) -> str:
    return _paragraph(_run(text), '<w:pStyle w:val="Heading1"/><w:pageBreakBefore/>')


def _paragraph(content: str, form: str = "") -> str:
    return f"<w:p><w:pPr>{form}</w:pPr>{content}</w:p>"


def _run(text: str, bold: bool = False) -> str:
    lines = (f'<w:t xml:space="preserve">{escape(line)}</w:t>' for line in text.split("\n"))
    return f"<w:r>{'<w:rPr><w:b/></w:rPr>' * bold}{'<w:br/>'.join(lines)}</w:r>"
