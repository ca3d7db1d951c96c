"""Spreadsheets, through calamine. Each sheet is a page: its name, and then its rows."""

import io
from collections.abc import Callable, Iterable
from datetime import datetime, timedelta
from functools import lru_cache
from itertools import islice, zip_longest
from typing import Any

import python_calamine as calamine

from inglenook.documents.normalising import row, struck
from inglenook.documents.number_formats import plain
from inglenook.documents.records import Document, Page, check_text, damaged, locked, naming
from inglenook.work import Work

Sheet = calamine.CalamineSheet
Rows = Iterable[list[Any]]
Struck = dict[str, set[tuple[int, int]]]
"""The cells that are struck out as a whole: by sheet, and row and column from 0."""
OWN_FONT = "\ufdd5"
"""Stands on both sides of a part of a cell that has a font of its own, and so is not struck with the cell."""
NO_VALUES = (
    "Formulas in “{}” that have an error or no saved value are shown as empty cells. "
    "Open it in a spreadsheet program, check them and save it."
)
_ROWS_AT_ONCE = 500


def read_workbook(name: str, mime: str, data: bytes, work: Work, rows_of: Callable[[Sheet], Rows]) -> Document:
    try:
        book = calamine.CalamineWorkbook.from_filelike(io.BytesIO(data))
    except calamine.PasswordError:
        raise locked(name) from None
    pages, broken, length = [], [], 0
    for number, sheet in enumerate(book.sheets_metadata, 1):
        work.report(f"Reading {name}", number - 1, len(book.sheets_metadata))
        if sheet.typ != calamine.SheetTypeEnum.WorkSheet:
            continue
        try:
            text = _text(rows_of(book.get_sheet_by_index(number - 1)))
        except calamine.CalamineError:
            broken.append(number)
            continue
        check_text(name, length := length + len(text), is_table=True)
        if text:
            hidden = "" if sheet.visible == calamine.SheetVisibleEnum.Visible else " (hidden)"
            pages.append(Page(number, f"Sheet “{sheet.name}”{hidden}\n{text}"))
    if broken and not pages:
        raise damaged(name)
    warnings = naming(f"Damaged parts on {{}} of “{name}” could not be read.", "sheet", broken)
    return Document(name, mime, tuple(pages), warnings)


def with_struck(places: Struck, sheet: Sheet) -> Rows:
    if not places.get(sheet.name):
        return sheet.iter_rows()
    rows: list[list[Any]] = sheet.to_python()
    top, left = sheet.start or (0, 0)
    for y, x in places[sheet.name]:
        if 0 <= y - top < len(rows) and 0 <= x - left < len(cells := rows[y - top]):
            parts = spelt(cells[x - left]).split(OWN_FONT)
            cells[x - left] = "".join(part if at % 2 else struck(part) for at, part in enumerate(parts))
    return rows


def _text(rows: Rows) -> str:
    rows, lines = iter(rows), list[str]()
    while some := list(islice(rows, _ROWS_AT_ONCE)):
        lines += map(" | ".join, zip(*map(_column, zip_longest(*some, fillvalue="")), strict=True))
    return "\n".join([line.strip() for line in lines if line.strip("| ")]).replace("  ", " ")


def _column(values: tuple[Any, ...]) -> Iterable[str]:
    """Most columns are all numbers or all tidy text, and need no look at each cell."""
    kinds = set(map(type, values))
    if kinds == {float}:
        figures = ("%d " if all(map(float.is_integer, values)) else "%.15g ") * len(values) % values
        return map(_cell, values) if "e+" in figures else figures.split()
    text = f" {' '.join(filter(None, values))} " if kinds == {str} else "|"
    return values if text.isprintable() and "|" not in text and "  " not in text else map(_cell, values)


@lru_cache(4096, typed=True)
def _cell(value: object) -> str:
    return row([spelt(value).replace(OWN_FONT, "")])


def spelt(value: object) -> str:
    match value:
        case float():
            return plain(value)
        case bool():
            return str(value).upper()
        case datetime():
            return (value + timedelta(milliseconds=500)).isoformat(" ", "seconds").removesuffix(" 00:00:00")
        case timedelta():
            minutes, seconds = divmod(round(abs(value.total_seconds())), 60)
            return f"{'-' * (value.days < 0)}{minutes // 60}:{minutes % 60:02}:{seconds:02}"
    return str(value)
