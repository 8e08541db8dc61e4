"""Every format of a class set, by name."""

from dataclasses import dataclass
from enum import StrEnum

from core.bank.store import Bank
from core.export import gift, moodle, pdf, qti, quiz, spreadsheets
from core.export.layout import Contents
from core.physics.course import Course
from core.progress import Progress, unreported
from core.worksheets.class_set import ClassSet, class_set, save_key
from core.worksheets.sheet import Worksheet


class Format(StrEnum):
    PDF = "pdf"
    DOCX = "docx"
    MOODLE = "moodle"
    GIFT = "gift"
    QTI = "qti"
    CSV = "csv"


@dataclass(frozen=True)
class Kind:
    label: str
    suffix: str


KINDS = {
    Format.PDF: Kind("PDF", ".pdf"),
    Format.DOCX: Kind("Word", ".docx"),
    Format.MOODLE: Kind("Moodle XML", ".xml"),
    Format.GIFT: Kind("GIFT", ".gift.txt"),
    Format.QTI: Kind("Canvas QTI", ".zip"),
    Format.CSV: Kind("CSV", ".csv"),
}


def export(made: ClassSet, form: Format, contents: Contents = Contents.BOTH) -> bytes:
    """`contents` is for print. A quiz always carries its answers."""
    match form:
        case Format.PDF:
            return pdf.class_set_pdf(made, contents)
        case Format.DOCX:
            from core.export import word

            return word.class_set_docx(made, contents)
        case Format.MOODLE:
            return moodle.quiz_xml(made)
        case Format.GIFT:
            return gift.quiz_text(made)
        case Format.QTI:
            return qti.quiz_package(made)
        case Format.CSV:
            return spreadsheets.csv_bytes(quiz.quiz_rows(made))


def publish(
    sheet: Worksheet,
    course: Course,
    form: Format,
    contents: Contents,
    on_progress: Progress = unreported,
) -> tuple[ClassSet, bytes]:
    """Make a class set and its file, and keep its key for marking."""
    made = class_set(sheet, course, on_progress=lambda done, total: on_progress(done, 2 * total))
    save_key(Bank(), made)
    # Writing the file takes about as long again.
    on_progress(1, 2)
    return made, export(made, form, contents)
