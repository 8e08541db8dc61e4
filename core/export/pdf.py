"""PDF, page previews and pictures of graphs, set by Typst from the templates in assets/print."""

import json
import re
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from core.export.equations import TypstMaths
from core.export.layout import Contents, layout_of
from core.paths import ASSETS
from core.worksheets.class_set import ClassSet
from core.worksheets.plots import Plot

PLOT_PIXELS_PER_INCH = 150
_PREVIEW_PIXELS_PER_INCH = 90
# A line should not break between a number and its unit, or inside the unit.
_BEFORE_A_UNIT = re.compile(r"(?<=\d) (?=(?:[kc]?m|s|h|min|ft|mi|mph)\b)")
_UNIT_SLASH = re.compile(r"(?:(?<=m)|(?<=ft))/(?=[sh](?![a-z]))")


def class_set_pdf(made: ClassSet, contents: Contents) -> bytes:
    (pdf,) = _compiled("class-set", layout_of(made, contents, TypstMaths(made.course)))
    return pdf


def preview_pages(made: ClassSet, version: int, contents: Contents) -> list[bytes]:
    """One version, as a PNG a page."""
    alone = replace(made, versions=made.versions[version : version + 1])
    layout = replace(layout_of(alone, contents, TypstMaths(made.course)), answers=[])
    return _compiled("class-set", layout, format="png", ppi=_PREVIEW_PIXELS_PER_INCH)


def plot_pictures(plots: Sequence[Plot]) -> list[bytes]:
    return _compiled("plots", plots, format="png", ppi=PLOT_PIXELS_PER_INCH) if plots else []


def _compiled(template: str, data: object, **options: Any) -> list[bytes]:
    import typst

    text = json.dumps(data, default=vars, ensure_ascii=False)
    inputs = {"data": _UNIT_SLASH.sub("\u2060/\u2060", _BEFORE_A_UNIT.sub("\u00a0", text))}
    output: Any = typst.compile(
        str(ASSETS / "print" / f"{template}.typ"), sys_inputs=inputs, **options
    )
    return [output] if isinstance(output, bytes) else list(output)
