"""Files as people save them, read into records. The content decides the format, not the name."""

import re
from collections.abc import Iterator
from itertools import islice

from core.bank.formats import json_text, prose, tables, word, xml_banks
from core.bank.formats.opening import decoded, is_zip, unzipped
from core.bank.records import MAX_FILE_MEGABYTES, MAX_ROWS, Record, Rejected
from core.errors import StepladderError


def read_records(data: bytes, name: str, text_column: str | None = None) -> list[Record | Rejected]:
    if len(data) > MAX_FILE_MEGABYTES * 2**20:
        raise StepladderError(
            f"{name} is over {MAX_FILE_MEGABYTES} MB. Split it into smaller files."
        )
    records = list(islice(_records(data, name, text_column), MAX_ROWS + 1))
    if len(records) > MAX_ROWS:
        raise StepladderError(f"{name} has over {MAX_ROWS:,} rows. Split it into smaller files.")
    return records


def _records(data: bytes, name: str, text_column: str | None) -> Iterator[Record | Rejected]:
    if is_zip(data) and "word/document.xml" in unzipped(data, name).namelist():
        return word.records(unzipped(data, name), name)
    if is_zip(data):
        return tables.workbook_records(data, name, text_column)
    text = decoded(data, name)
    start, suffix = text.lstrip()[:200], name.lower().rpartition(".")[2]
    if not start:
        raise StepladderError(f"{name} is empty. Choose a file with problems in it.")
    if re.match(r"<\?xml|<!--|<!DOCTYPE|<quiz|<Machine|<Problem", start) or suffix == "xml":
        return xml_banks.records(text, name)
    if re.match(r'\{\s*["}]|\[\s*[{\]"]', start) or suffix in ("jsonl", "json"):
        return json_text.records(text, name, text_column)
    if suffix in ("txt", "md") and not text_column and not tables.has_header(text):
        return prose.records(enumerate(text.split("\n"), start=1))
    return tables.text_records(text, name, text_column)
