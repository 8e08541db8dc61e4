"""CSV, TSV and Excel: rows of cells under a header that may not be the first line."""

import csv
import io
import warnings
from collections.abc import Iterable, Iterator
from itertools import chain, islice
from statistics import median

from core.bank.formats.opening import damaged, decoded, is_zip, unzipped
from core.bank.formats.prose import SECTION
from core.bank.records import (
    MAX_ROWS,
    TEXT_HEADERS,
    ColumnNeededError,
    Record,
    Rejected,
    header_key,
)
from core.errors import StepladderError

# A line number with its cells, or with the reason why it has none.
Row = tuple[int, list[str] | str]
_DELIMITERS = ",;\t|"
_HEADER_WITHIN_ROWS = 20
_MOST_COLUMNS = 500
_WORDS_IN_A_PROBLEM = 5


def table_rows(data: bytes, name: str) -> list[Row]:
    """The cells of any table, whatever they hold. Of a workbook, the first sheet in use."""
    if is_zip(data):
        return next((rows for rows in _sheets(data, name) if rows), [])
    text = decoded(data, name)
    return list(islice(_rows(text, _delimiter(text)), MAX_ROWS))


def has_header(text: str) -> bool:
    return any(_is_header(cells) and len(cells) > 1 for cells in _early(text, _delimiter(text)))


def text_records(text: str, name: str, text_column: str | None) -> Iterator[Record | Rejected]:
    delimiter = _delimiter(text)
    return row_records(_rows(text, delimiter), name, text_column, delimiter)


def workbook_records(
    data: bytes, name: str, text_column: str | None
) -> Iterator[Record | Rejected]:
    """Every sheet that has a column of problems; the others are notes."""
    sheets = [rows for rows in _sheets(data, name) if rows]
    if not sheets:
        raise StepladderError(f"{name} is empty. Choose a file with problems in it.")
    headed = [rows for rows in sheets if is_headed(rows, text_column)]
    return chain.from_iterable(
        row_records(rows, name, text_column) for rows in headed or sheets[:1]
    )


def is_headed(rows: list[Row], text_column: str | None = None) -> bool:
    early = (cells for _, cells in rows[:_HEADER_WITHIN_ROWS] if isinstance(cells, list))
    return any(_is_header(cells) or text_column in cells for cells in early)


def row_records(
    rows: Iterable[Row], name: str, text_column: str | None, delimiter: str = ","
) -> Iterator[Record | Rejected]:
    rows = iter(rows)
    early = list(islice(rows, 2 * _HEADER_WITHIN_ROWS))
    header_line, headers = _header(early, name)
    if not text_column:
        body = [cells for line, cells in early if line > header_line and isinstance(cells, list)]
        headers = _with_text_settled(headers, body, name)
    for line, cells in chain(early, rows):
        if isinstance(cells, str):
            yield Rejected(line, cells)
        elif (
            line <= header_line or not any(cells) or _named(cells) == headers or _is_section(cells)
        ):
            continue
        elif len(headers) == 1:
            yield Record(line, {headers[0]: f"{delimiter} ".join(filter(None, cells))})
        elif any(cells[len(headers) :]):
            cause = (
                f"has more cells than the header; put quotes round text that holds '{delimiter}'"
            )
            yield Rejected(line, cause)
        else:
            yield Record(line, {h: cell for h, cell in zip(headers, cells, strict=False) if cell})


def _is_section(cells: list[str]) -> bool:
    return sum(map(bool, cells)) == 1 and bool(SECTION.fullmatch("".join(cells)))


def _is_header(cells: list[str]) -> bool:
    return bool(set(map(header_key, cells)) & set(TEXT_HEADERS))


def _early(text: str, delimiter: str) -> list[list[str]]:
    rows = islice(_rows(text[:200_000], delimiter), _HEADER_WITHIN_ROWS)
    return [cells for _, cells in rows if isinstance(cells, list) and any(cells)]


def _delimiter(text: str) -> str:
    """The one that gives the widest header; failing that, the one that splits most rows."""

    def merit(delimiter: str) -> tuple[int, float, bool]:
        rows = _early(text, delimiter) or [[]]
        header = max((sum(map(bool, cells)) for cells in rows if _is_header(cells)), default=0)
        splits = sum(len(cells) > 1 for cells in rows) >= 0.6 * len(rows)
        # Commas turn up inside sentences and numbers, and the others seldom do.
        return header, splits, splits and delimiter != ","

    return max(_DELIMITERS, key=merit)


def _header(early: list[Row], name: str) -> tuple[int, list[str]]:
    """The widest early row with a text column, or else the widest. Above it is a title."""
    rows = [(line, cells) for line, cells in early[:_HEADER_WITHIN_ROWS] if isinstance(cells, list)]
    if not any(any(cells) for _, cells in rows):
        raise StepladderError(f"{name} has no rows that can be read. Save it again as CSV.")
    line, cells = max(rows, key=lambda row: (_is_header(row[1]), sum(map(bool, row[1])), -row[0]))
    if not _is_header(cells) and any(len(c.split()) > _WORDS_IN_A_PROBLEM for c in cells):
        return 0, _named([""] * max(len(cells) for _, cells in rows))
    return line, _named(cells)


def _with_text_settled(headers: list[str], body: list[list[str]], name: str) -> list[str]:
    """Of two columns such as "Question" and "Problem", one often holds only a number."""
    named = [header for header in headers if header_key(header) in TEXT_HEADERS]
    if not named:
        raise ColumnNeededError(f"{name} has no column headed as the problems.", headers)
    if len(named) == 1 or "text" in map(header_key, named):
        return headers

    def is_wordy(header: str) -> bool:
        column = [
            cells[headers.index(header)] for cells in body if len(cells) > headers.index(header)
        ]
        return median([len(cell.split()) for cell in column if cell] or [0]) >= 3

    wordy = list(filter(is_wordy, named))
    if len(wordy) != 1:
        raise ColumnNeededError(
            f"In {name}, '{named[0]}' or '{named[1]}' could be the problems.", headers
        )
    return ["text" if header == wordy[0] else header for header in headers]


def _sheets(data: bytes, name: str) -> list[list[Row]]:
    from openpyxl import load_workbook

    unzipped(data, name)
    sheets: list[list[Row]] = []
    try:
        with warnings.catch_warnings(action="ignore"):
            for sheet in load_workbook(io.BytesIO(data), read_only=True, data_only=True).worksheets:
                sheet.reset_dimensions()
                rows = enumerate(sheet.iter_rows(values_only=True), start=1)
                filled = (
                    (line, _cells(row)) for line, row in rows if any(v is not None for v in row)
                )
                sheets.append(list(islice(filled, MAX_ROWS + _HEADER_WITHIN_ROWS + 1)))
    # openpyxl passes on whatever its zip and XML readers raise.
    except Exception as error:
        raise damaged(name) from error
    return sheets


def _cells(values: tuple[object, ...]) -> list[str]:
    return ["" if value is None else str(value).strip() for value in values[:_MOST_COLUMNS]]


def _named(cells: list[str]) -> list[str]:
    """Every column gets a name of its own, so that none is lost."""
    headers: dict[str, None] = {}
    for number, cell in enumerate(cells, start=1):
        headers[f"{cell or 'column'} {number}" if not cell or cell in headers else cell] = None
    return list(headers)


def _rows(text: str, delimiter: str) -> Iterator[Row]:
    """Each row with the line it starts on; a row that cannot be read comes as its fault."""
    lines = io.StringIO(text).readlines()
    start = 0
    while start < len(lines):
        source = (lines[index] for index in range(start, len(lines)))
        reader = csv.reader(source, delimiter=delimiter, skipinitialspace=True, strict=True)
        cells: list[str] | None
        try:
            cells, used = next(reader), reader.line_num
        except csv.Error:
            # Strictness stops one stray quote from swallowing the rows after it.
            cells, used = _lenient(lines[start], delimiter), 1
        fault = "has a quote mark that is never closed, or a cell that is far too long"
        yield start + 1, fault if cells is None else [cell.strip() for cell in cells]
        start += used


def _lenient(line: str, delimiter: str) -> list[str] | None:
    if line.count('"') % 2 or len(line) > csv.field_size_limit():
        return None
    return next(csv.reader([line], delimiter=delimiter, skipinitialspace=True))
