"""Word documents, with their superscripts, equations, list numbers and tables."""

import zipfile
from collections import Counter
from collections.abc import Iterator
from xml.etree.ElementTree import Element

from core.bank.formats import prose, tables
from core.bank.formats.opening import ZIP_FAULTS, damaged, xml_tree
from core.bank.records import Record, Rejected
from core.physics.figures import lowered, raised

_W = "{http://schemas.openxmlformats.org/wordprocessingml/2006/main}"
_PLAIN = {"tab": " ", "br": "\n", "noBreakHyphen": "-", "drawing": "[figure]", "object": "[figure]"}
_SKIPPED = ("del", "Fallback", "moveFrom")


def records(archive: zipfile.ZipFile, name: str) -> Iterator[Record | Rejected]:
    """A "line" here is a paragraph or a table row, counted from the top."""
    body, numbering = _part(archive, "document", name), _Numbering(archive, name)
    lines: list[tuple[int, str]] = []
    count = 0
    for block in _blocks(body):
        if block.tag == f"{_W}p":
            count += 1
            label, text = numbering.label(block), _text(block).strip()
            lines += [(count, line) for line in (f"{label} {text}" if text else "").split("\n")]
            continue
        rows = [
            (
                count + number,
                [
                    " ".join(map(_text, cell.iter(f"{_W}p"))).strip()
                    for cell in row.findall(f"{_W}tc")
                ],
            )
            for number, row in enumerate(block.findall(f"{_W}tr"), start=1)
        ]
        count += len(rows)
        if tables.is_headed([*rows[:2]]):
            yield from tables.row_records(rows, name, None)
        else:
            lines += [(number, _row_as_line(cells)) for number, cells in rows]
    found = list(prose.records(lines))
    # A title beside a table of problems is not one more problem.
    is_title = (
        len(found) == 1 and count > len(lines) and len(" ".join(t for _, t in lines).split()) < 12
    )
    yield from () if is_title else found


def _row_as_line(cells: list[str]) -> str:
    """A table that only lays out numbered problems reads as a list; a table of data stays one."""
    if len(cells) > 1 and cells[0].rstrip(".)").isdigit() and len(cells[1].split()) > 4:
        return f"{cells[0].rstrip('.)')}. {' '.join(cells[1:])}"
    return " | ".join(cells)


def _part(archive: zipfile.ZipFile, part: str, name: str) -> Element:
    try:
        return xml_tree(archive.read(f"word/{part}.xml").decode("utf-8-sig"), name)
    except KeyError:
        return Element("missing")
    except ZIP_FAULTS as error:
        raise damaged(name) from error


def _blocks(element: Element) -> Iterator[Element]:
    for child in element:
        yield from [child] if child.tag in (f"{_W}p", f"{_W}tbl") else _blocks(child)


def _value(element: Element | None, *path: str) -> str:
    found = None if element is None else element.find("/".join("{*}" + step for step in path))
    return (
        next((v for k, v in found.items() if k.endswith("}val")), "") if found is not None else ""
    )


def _text(element: Element) -> str:
    tag = element.tag.rpartition("}")[2]
    if tag in _SKIPPED or tag.endswith("Pr"):
        return ""
    if tag == "t" or tag in _PLAIN:
        return _PLAIN.get(tag, element.text or "")
    pieces = [(child.tag.rpartition("}")[2], _text(child)) for child in element]
    whole, part = "".join(text for _, text in pieces), dict(pieces).get
    match tag:
        case "r":
            shift = {"superscript": raised, "subscript": lowered}.get(
                _value(element, "rPr", "vertAlign")
            )
            return shift(whole) if shift else whole
        case "sSup" | "sSub" | "sSubSup":
            return part("e", "") + lowered(part("sub", "")) + raised(part("sup", ""))
        case "f":
            fraction = f"{_grouped(part('num', ''))}/{_grouped(part('den', ''))}"
            return {"1/2": "½", "1/4": "¼", "3/4": "¾"}.get(fraction, fraction)
        case "rad":
            return f"{raised(part('deg', ''))}√{_grouped(part('e', ''))}"
        case "d":
            left, right = (_value(element, "dPr", end) for end in ("begChr", "endChr"))
            return f"{left or '('}{whole}{right or ')'}"
    return whole


def _grouped(text: str) -> str:
    return text if text.replace(".", "").isalnum() else f"({text})"


class _Numbering:
    """Word stores a list's numbers apart from its text. Top-level items are problems."""

    def __init__(self, archive: zipfile.ZipFile, name: str) -> None:
        numbering, styles = _part(archive, "numbering", name), _part(archive, "styles", name)
        self.styles = {style.get(f"{_W}styleId", ""): style for style in styles}
        abstract = {a.get(f"{_W}abstractNumId"): a for a in numbering.findall(f"{_W}abstractNum")}
        self.formats = {
            (number.get(f"{_W}numId"), level.get(f"{_W}ilvl")): _value(level, "numFmt")
            for number in numbering.findall(f"{_W}num")
            for level in abstract.get(_value(number, "abstractNumId"), ())
        }
        self.counts: Counter[str] = Counter()

    def label(self, paragraph: Element) -> str:
        style = self.styles.get(_value(paragraph, "pPr", "pStyle"))
        list_id, level = (
            _value(paragraph, "pPr", "numPr", key) or _value(style, "pPr", "numPr", key)
            for key in ("numId", "ilvl")
        )
        if list_id in ("", "0"):
            return ""
        form = self.formats.get((list_id, level or "0"), "decimal")
        if form == "bullet":
            return ""
        if form == "decimal" and level in ("", "0"):
            self.counts = Counter(problems=self.counts["problems"] + 1)
            return f"{self.counts['problems']}."
        self.counts["parts"] += 1
        return f"({chr(ord('a') + (self.counts['parts'] - 1) % 26)})"
