"""Rows as CSV and Excel, in which no text is ever taken for a formula."""

import csv
import io
from collections.abc import Mapping, Sequence

from core.export.layout import printable

Rows = Sequence[Mapping[str, object]]
_FORMULA_STARTS = ("=", "+", "-", "@")


def csv_bytes(rows: Rows) -> bytes:
    """CSV has no types, so an apostrophe guards such a text. The BOM makes Excel read UTF-8."""
    text = io.StringIO()
    csv.writer(text).writerows(
        [
            f"'{c}" if isinstance(c, str) and c.lstrip().startswith(_FORMULA_STARTS) else c
            for c in row
        ]
        for row in _grid(rows)
    )
    return text.getvalue().encode("utf-8-sig")


def excel_bytes(sheets: Mapping[str, Rows]) -> bytes:
    from openpyxl import Workbook
    from openpyxl.styles import Font

    workbook = Workbook()
    workbook.remove(workbook.worksheets[0])
    for title, rows in sheets.items():
        sheet = workbook.create_sheet(title)
        for row in _grid(rows):
            sheet.append(row)
        for column in sheet.iter_cols():
            column[0].font = Font(bold=True)
            widest = max(len(str(cell.value or "")) for cell in column)
            sheet.column_dimensions[column[0].column_letter].width = min(60, widest + 2)
            for cell in (cell for cell in column if isinstance(cell.value, str)):
                cell.data_type = "s"
        sheet.freeze_panes = "A2"
    file = io.BytesIO()
    workbook.save(file)
    return file.getvalue()


def _grid(rows: Rows) -> list[list[object]]:
    def cell(value: object) -> object:
        return value if value is None or isinstance(value, int | float) else printable(str(value))

    headers = list(dict.fromkeys(header for row in rows for header in row))
    return [list(map(cell, headers)), *([cell(row.get(h)) for h in headers] for row in rows)]
