"""Finds the tables in a document, and joins those that go on over several pages or sheets."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import chain, groupby

from inglenook.citations import page_word
from inglenook.documents import Document
from inglenook.documents.records import CSV, TSV
from inglenook.documents.tables import grid
from inglenook.memory.text.prose import shorten
from inglenook.tools.tables.cells import amount_in
from inglenook.tools.tables.layout import Row, as_printed, header_at, tables_of
from inglenook.tools.tables.table import Column, Table
from inglenook.tools.tool import BadInput
from inglenook.work import Work

_BAR = re.compile(r"(?<!\\)\|")
_RULER = re.compile(r"[-:| ]*--[-:| ]*")
_SHEET = re.compile(r"Sheet “(.*)”( \(hidden\))?")
_MOST_TABLES = 200
_FROM_A_PICTURE = "Its figures were read from a picture, so check them."


@dataclass
class _Run:
    """The lines of a document that have cells. One that is not `whole` seems to go on in other columns."""

    page: int | None
    rows: list[Row]
    whole: bool = True


def tables_in(document: Document, work: Work) -> list[Table]:
    found = _tables_in(document, work)
    is_picture = document.mime.startswith("image/")
    if is_picture or document.mime == "application/pdf":
        found = [*map(as_printed, found)]
    return [replace(each, notes=[*each.notes, _FROM_A_PICTURE]) for each in found] if is_picture else found


def _tables_in(document: Document, work: Work) -> list[Table]:
    if document.mime in (CSV, TSV):
        rows, delimiter = grid(document.text)
        work.check()
        rows = _rejoined(rows) if delimiter == "," else rows
        return tables_of(
            document.name, "", [[" ".join(cell.split()) for cell in row] for row in rows], delimiter == ";"
        )
    found: list[Table] = []
    if not document.is_table:
        for run in _runs(document)[:_MOST_TABLES]:
            work.check()
            title = f"{page_word(document.mime)} {run.page}" if run.page and len(document.pages) > 1 else ""
            found += tables_of(document.name, title, run.rows) if run.whole and header_at(run.rows) is not None else ()
        return found
    names: list[str] = []
    for page in document.pages:
        work.check()
        heading, *lines = page.text.split("\n")
        if (sheet := _SHEET.fullmatch(heading)) and not sheet[2]:
            tables = tables_of(document.name, f"sheet “{sheet[1]}”", [*map(_cells, lines)])
            found, names = found + tables, names + [sheet[1]] * len(tables)
    alike: dict[tuple[str, ...], list[tuple[str, Table]]] = {}
    for name, table in zip(names, found, strict=True):
        alike.setdefault(tuple(column.words for column in table.columns), []).append((name, table))
    return [_stacked(sheets) for sheets in alike.values()]


def _rejoined(rows: list[Row]) -> list[Row]:
    """A file typed by hand has 1,200 or 12,50 without quotes, which leaves its row wider than the header."""
    width = len(rows[0]) if rows and len(rows[0]) > 1 and not re.search(r"\d", "".join(rows[0])) else 0

    def rejoined(row: Row) -> Row:
        size = len(row) - width + 1
        runs = {at: ",".join(row[at : at + size]) for at in range(width) if re.match(r"\d\d", row[at + 1])}
        fits = [at for at, cell in runs.items() if amount_in(cell)]
        if len(fits) > 1:
            raise BadInput(f"The row “{shorten(','.join(row), 80)}” has a comma too many. Put its numbers in quotes.")
        return [*row[: fits[0]], runs[fits[0]], *row[fits[0] + size :]] if fits else row

    return [rejoined(row) if 0 < width < len(row) and row[-1].strip()[:1].isalnum() else row for row in rows]


def _stacked(sheets: Sequence[tuple[str, Table]]) -> Table:
    """Sheets with the same columns, such as one for each month, are one table with a column for the sheet."""
    first = sheets[0][1]
    if len(sheets) == 1:
        return first
    parts = Column("Sheet", [name for name, table in sheets for _ in table.rows])
    columns = [
        replace(column, cells=[*chain.from_iterable(table.columns[at].cells for _, table in sheets)])
        for at, column in enumerate(first.columns)
    ]
    left_out = [row for _, table in sheets for row in table.left_out]
    notes = [*dict.fromkeys(note for _, table in sheets for note in table.notes)]
    return Table(first.file, f"{len(parts.distinct)} sheets", [*columns, parts], left_out, parts, notes)


def _runs(document: Document) -> list[_Run]:
    """The first rows of a page go on with the last table of the page before, unless they have another header."""
    runs: list[_Run] = []
    last_page = None
    for page in document.pages:
        for at, rows in enumerate(_blocks(page.text)):
            before = runs[-1] if runs and not at and page.number and last_page == page.number - 1 else None
            start = header_at(rows)
            if before and (start is None or rows[start] in before.rows[:3]):
                before.whole &= max(map(len, rows)) == max(map(len, before.rows))
                before.rows += rows[start or 0 :]
            else:
                runs.append(_Run(page.number, rows))
            last_page = page.number
    return runs


def _blocks(text: str) -> Iterator[list[Row]]:
    for has_cells, lines in groupby(text.split("\n"), lambda line: bool(_BAR.search(line))):
        block = [line.strip() for line in lines] if has_cells else []
        # Markdown has a ruler under the header, and may have a bar at each end.
        if any(map(_RULER.fullmatch, block)):
            block = [
                line.removeprefix("|").removesuffix("|").replace("**", "")
                for line in block
                if not _RULER.fullmatch(line)
            ]
        if block:
            yield [*map(_cells, block)]


def _cells(line: str) -> Row:
    if "\\|" not in line:
        return [cell.strip() for cell in line.split("|")]
    return [cell.strip().replace("\\|", "|") for cell in _BAR.split(line)]
