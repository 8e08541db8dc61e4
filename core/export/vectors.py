"""Vectors and map coordinates, for notebooks and for TensorBoard's Projector."""

import io
import zipfile
from collections.abc import Sequence

import numpy as np

from core.embedding.encoders import Vectors
from core.export.spreadsheets import csv_bytes
from core.problem import Problem

_LABELS = ("id", "text", "schema", "structure", "collection")


def problem_rows(problems: Sequence[Problem]) -> list[dict[str, object]]:
    return [
        {name: getattr(problem, name) for name in (*_LABELS, "answer", "unit", "origin")}
        | {"predicted": " ".join(problem.predicted)}
        for problem in problems
    ]


def vectors_zip(problems: Sequence[Problem], vectors: Vectors, layout: Vectors) -> bytes:
    """Four files, whose rows are all in the order of `problems`."""
    array, table = io.BytesIO(), io.BytesIO()
    np.save(array, vectors)
    np.savetxt(table, vectors, "%.6g", "\t")
    rows = problem_rows(problems)
    # The Projector knows no quoting, so tabs and line breaks become spaces.
    columns = (*_LABELS, "predicted")
    metadata = [
        columns,
        *([" ".join(str(row[name] or "").split()) for name in columns] for row in rows),
    ]
    placed = [{"x": x, "y": y} | row for (x, y), row in zip(layout.tolist(), rows, strict=True)]
    package = io.BytesIO()
    with zipfile.ZipFile(package, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        archive.writestr("vectors.npy", array.getvalue())
        archive.writestr("coordinates.csv", csv_bytes(placed))
        archive.writestr("vectors.tsv", table.getvalue())
        archive.writestr("metadata.tsv", "".join("\t".join(row) + "\n" for row in metadata))
    return package.getvalue()
