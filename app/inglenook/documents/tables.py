"""Finding the header and the rows of a table's text. Cells stay as they were typed."""

import csv
import re
from collections import Counter
from itertools import islice
from typing import NamedTuple

from inglenook.documents.records import CSV, TSV

_DELIMITERS = "\t;,|"
_SAMPLE_ROWS = 50
_EXCEL_HINT = re.compile(r'\A"?sep=."?\n')
_ONLY_A_VALUE = re.compile(r"[\W\d]*\d[\W\d]*")


class ParsedTable(NamedTuple):
    """`header` is empty when the first row is data. `preamble` is whatever stands above the table."""

    preamble: str
    header: str
    rows: list[str]


class _Shape(NamedTuple):
    agreement: float
    columns: int
    delimiter: str


def recognise(text: str, suffix: str) -> tuple[str, str] | None:
    """A table's type and its text without empty rows, or None if this is no table."""
    text = _EXCEL_HINT.sub("", text)
    shape = _shape(text)
    if suffix not in (".csv", ".tsv", ".tab") and not (
        suffix in ("", ".txt", ".dat", ".xls") and _evident(text, shape)
    ):
        return None
    rows = _rows(text, shape.delimiter)
    return TSV if shape.delimiter == "\t" else CSV, "\n".join(rows)


def parse(text: str, delimiters: str = _DELIMITERS) -> ParsedTable:
    _, columns, delimiter = _shape(text, delimiters)
    rows = _rows(text, delimiter)
    filled = [[cell for cell in _cells(row, delimiter) if cell.strip()] for row in rows[:_SAMPLE_ROWS]]
    # A spreadsheet pads a title to the table's width, so the header is the first row that is mostly filled.
    usual = sorted(map(len, filled))[len(filled) // 2] if filled else 0
    start = next((index for index, cells in enumerate(filled) if 2 * len(cells) > min(usual, columns)), None)
    if start is None or all(_ONLY_A_VALUE.fullmatch(cell) for cell in filled[start]):
        return ParsedTable("", "", rows)
    # A row with gaps names groups of columns, if a fuller row of words stands between it and the values.
    has_values = [any(map(_ONLY_A_VALUE.fullmatch, cells)) for cells in filled[start + 1 : start + 3]]
    if has_values == [False, True] and len(filled[start]) < len(filled[start + 1]):
        start += 1
    return ParsedTable("\n".join(rows[:start]), rows[start], rows[start + 1 :])


def grid(text: str) -> tuple[list[list[str]], str]:
    """The cells of every row, and what parts them."""
    delimiter = _shape(text).delimiter
    return [_cells(row, delimiter) if '"' in row else row.split(delimiter) for row in _rows(text, delimiter)], delimiter


def _evident(text: str, shape: _Shape) -> bool:
    """Whether text with no telling name is a table. Prose has a space after its commas, and code starts with tabs."""
    lines = text[:10_000].splitlines()
    prose = sum(line.startswith("\t") or f"{shape.delimiter} " in line for line in lines)
    return len(lines) >= 3 and shape.columns >= 2 and shape.agreement >= 0.9 and prose < len(lines) / 2


def _shape(text: str, delimiters: str = _DELIMITERS) -> _Shape:
    """The delimiter that gives most rows the same number of cells."""
    shapes = []
    for delimiter in delimiters:
        widths = [len(_cells(row, delimiter)) for row in _rows(text[:100_000], delimiter, _SAMPLE_ROWS)]
        for columns, count in Counter(width for width in widths if width > 1).most_common(1):
            shapes.append(_Shape(count / len(widths), columns, delimiter))
    return max(shapes, key=lambda shape: shape[:2], default=_Shape(0, 1, "," if "," in delimiters else delimiters[0]))


def _rows(text: str, delimiter: str, limit: int | None = None) -> list[str]:
    """Rows as written, a quoted line break staying inside its row. A quote that never closes spoils no other row."""
    split = re.escape(delimiter)
    cell = rf'(?: *"(?:[^"]|""){{0,20000}}+" *(?={split}|\n|\Z)|[^{split}\n]*+)'
    rows = (match[0] for match in re.finditer(rf"{cell}(?:{split}{cell})*+", text))
    return list(islice((row for row in rows if row.strip(f'{delimiter}" \t')), limit))


def _cells(row: str, delimiter: str) -> list[str]:
    try:
        return next(csv.reader([row], delimiter=delimiter, skipinitialspace=True))
    except csv.Error:  # A cell past the module's size limit.
        return row.split(delimiter)
