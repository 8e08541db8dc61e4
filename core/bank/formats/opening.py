"""Bytes into text, archives and XML trees, refusing whatever could exhaust the machine."""

import codecs
import io
import re
import zipfile
import zlib
from xml.etree.ElementTree import Element, ParseError

from defusedxml import DefusedXmlException, ElementTree

from core.bank.records import MAX_NESTING, MAX_UNZIPPED_MEGABYTES
from core.errors import StepladderError

# What zipfile raises on an archive that is damaged, encrypted or oddly compressed.
ZIP_FAULTS = (zipfile.BadZipFile, zlib.error, EOFError, OSError, RuntimeError, ValueError)
_MOST_XML_TAGS = 3_000_000


def decoded(data: bytes, name: str) -> str:
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        encodings = ["utf-32", "utf-16"] if data[2:4] == b"\0\0" else ["utf-16"]
    elif b"\0" in data[:2] and b"\0" in data[2:4]:
        encodings = ["utf-16-le" if data[0] else "utf-16-be"]
    else:
        encodings = ["utf-8-sig", "cp1252", "mac-roman"]
    for encoding in encodings:
        try:
            text = data.decode(encoding)
        except UnicodeDecodeError:
            continue
        if not re.search(r"\A%PDF|[\x01-\x08]", text):
            text = re.sub(r"\r+\n?", "\n", re.sub("[\0\ufeff]", "", text)).rstrip("\x1a")
            # A chat assistant fences a file. Those lines are blanked, to keep the numbering.
            return re.sub(r"(?m)^```\w*$", "", text)
    raise StepladderError(
        f"{name} is not a text file. Save it as .xlsx, .docx or CSV, or paste its text."
    )


def is_zip(data: bytes) -> bool:
    return data.startswith(b"PK\x03\x04")


def unzipped(data: bytes, name: str) -> zipfile.ZipFile:
    """The stated sizes can be trusted, since zipfile never reads past them."""
    try:
        archive = zipfile.ZipFile(io.BytesIO(data))
    except ZIP_FAULTS as error:
        raise damaged(name) from error
    if sum(member.file_size for member in archive.infolist()) > MAX_UNZIPPED_MEGABYTES * 2**20:
        raise StepladderError(
            f"{name} is over {MAX_UNZIPPED_MEGABYTES} MB unzipped. Split it into smaller files."
        )
    return archive


def damaged(name: str) -> StepladderError:
    return StepladderError(
        f"{name} is damaged, or is not a Word or Excel file. Save it again as .docx or .xlsx."
    )


def xml_tree(text: str, name: str) -> Element:
    if text.count("<") > _MOST_XML_TAGS:
        raise StepladderError(f"{name} has over {_MOST_XML_TAGS:,} tags. Split it up.")
    try:
        root: Element = ElementTree.fromstring(re.sub(r"\A\s*(?:<\?xml.*?\?>)?", "", text))
    except DefusedXmlException as error:
        raise StepladderError(
            f"{name} defines XML entities, which are unsafe to expand. Remove its DOCTYPE."
        ) from error
    except ParseError as error:
        raise StepladderError(f"{name} is not valid XML ({error}). Export it again.") from error
    level = [root]
    for _ in range(MAX_NESTING):
        level = [child for element in level for child in element]
    if level:
        raise StepladderError(f"{name} is nested over {MAX_NESTING} deep. Export it again.")
    return root
