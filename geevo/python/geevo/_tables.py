"""Tables and arrays, to and from the library. numpy and pandas are imported when first needed."""

from __future__ import annotations

import csv
import functools
import io
import os
from array import array
from collections.abc import Mapping
from typing import Any

from ._structs import geevo_sheet
from ._text import encode, is_many, spell


@functools.cache
def _numpy() -> Any:
    try:
        import numpy
    except ImportError:
        return None
    return numpy


def zeros(count: int) -> array[float]:
    return array("d", [0]) * count


def address(numbers: array[float]) -> int:
    return numbers.buffer_info()[0]


def as_rows(numbers: array[float], rows: int) -> Any:
    """A numpy array of so many rows, or without numpy a list of lists."""
    width = len(numbers) // rows if rows else 0
    if _numpy():
        return _numpy().asarray(numbers).reshape(rows, width)
    return [numbers[row * width:(row + 1) * width].tolist() for row in range(rows)]


def _number(cell: str) -> float:
    return int(cell) if cell.lstrip("-").isdigit() else float(cell)


def read_rows(text: str, texts: tuple[str, ...]) -> list[dict[str, Any]]:
    """The library's CSV: numbers, but for the columns `texts`, and None for an empty cell."""
    return [{heading: None if not cell else cell if heading in texts else _number(cell)
             for heading, cell in row.items()} for row in csv.DictReader(io.StringIO(text))]


def _rows_of(table: Any, option: str) -> list[Any]:
    if hasattr(table, "columns"):
        return [table.columns, *table.itertuples(index=False)]
    if hasattr(table, "items"):
        if option == "values":
            return [("name", "value"), *table.items()]
        return [table.keys(), *zip(*table.values())]
    rows = list(table)
    return [rows[0].keys(), *([row[name] for name in rows[0]] for row in rows)]


def _sheet_of(table: Any, option: str) -> geevo_sheet:
    if isinstance(table, (str, bytes, os.PathLike)):
        return geevo_sheet(encode(spell(table)))
    text = io.StringIO()
    csv.writer(text).writerows([spell(cell) for cell in row] for row in _rows_of(table, option))
    data = encode(text.getvalue())
    return geevo_sheet(encode(f"<{option}>"), data, len(data))


def sheets_of(given: Any, option: str) -> list[geevo_sheet]:
    """For `values` or `points`: a path, a frame, a dict or a list of rows; or a list of sheets."""
    if given is None:
        return []
    if not is_many(given) or hasattr(given, "items"):
        return [_sheet_of(given, option)]
    tables = list(given)
    if option == "points" and tables and isinstance(tables[0], Mapping):
        return [_sheet_of(tables, option)]
    return [_sheet_of(table, option) for table in tables]
