"""Tells a grid's records from its titles, headers, totals and notes."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from decimal import Decimal
from functools import cache
from itertools import accumulate, zip_longest
from statistics import median_high

from inglenook.memory.text.patterns import Pattern
from inglenook.tools.tables.cells import amount_in, comma_votes, is_blank, is_day, unstruck
from inglenook.tools.tables.table import Column, Table
from inglenook.tools.tool import BadInput

Row = list[str]

MOST_CELLS = 5_000_000
_SAMPLE = 50
_TOTAL_WORD = (
    r"(?:(?:grand|sub)[- ]?)?total[es]?|sum|summe|zwischensumme"
    r"|gesamt(?:summe|betrag)?|totaal|suma|somme|razem|итого|合計"
)
_TOTAL = Pattern(rf"\W*(?:{_TOTAL_WORD})\W*")
_TOTAL_OF = Pattern(rf"(?:{_TOTAL_WORD})\b.{{0,40}}|.{{0,40}}\b(?:{_TOTAL_WORD})\W*")
_SUMMARY = Pattern(
    r"(?:average|avg|mean|median|min(?:imum)?|max(?:imum)?|count|balance(?: due)?|amount (?:due|paid)|net)\W*"
)
_EVERYTHING = Pattern(r"(?:(?:over|in )?all(?: ?together)?|altogether|everything|combined)\W*")
_CARRIED = Pattern(r"(?:opening|closing) balance|(?:balance )?(?:brought|carried) forward")
_WORTH_A_LOOK = re.compile(r"tota|sum|somme|gesamt|razem|итого|合計|balance|forward")
_MEASURE = Pattern(r"(?:amount|cost|price|total|value|qty|quantity)\b.{0,12}")


def header_at(rows: Sequence[Row]) -> int | None:
    """The first row of names that is as wide as the records. A title is narrower."""
    usual = median_high(map(_filled, rows[:_SAMPLE])) if rows else 0
    records = 0
    for at, row in enumerate(rows[:_SAMPLE]):
        if (
            _filled(row) + (not row[0]) >= usual
            and _is_names(row)
            and (_filled(row) > 1 or len(row) <= 2 or usual == 1)
        ):
            return at if not records or (records <= 3 and any(map(_MEASURE.covers, row))) else None
        records += _filled(row) >= usual
    return None


def tables_of(file: str, title: str, rows: list[Row], decimal_comma: bool = False) -> list[Table]:
    """More than one if another header follows further down."""
    if len(rows) * max(map(len, rows), default=0) > MOST_CELLS:
        raise BadInput(f"“{file}” has more than {MOST_CELLS:,} cells. Attach only the rows or columns that you need.")
    votes = comma_votes(cell for row in rows[:200] for cell in row)
    start = header_at(rows)
    header = (
        rows[start] if start is not None else [f"Column {at}" for at in range(1, max(map(len, rows), default=0) + 1)]
    )
    blocks: list[tuple[Row, list[Row]]] = [(header, [])]
    for row in rows[0 if start is None else start + 1 :]:
        if _is_another_header(row, *blocks[-1]):
            blocks.append((row, []))
        elif row != blocks[-1][0] and any(row):
            blocks[-1][1].append(row)
    tables = [_table(file, title, *block, votes > 0 if votes else decimal_comma) for block in blocks if block[1]]
    return [table for table in tables if table.rows]


def as_printed(table: Table) -> Table:
    """On a page, a cell that wraps goes on in a row of its own, which is no record."""
    numbers = table.of_kind("number")
    bare = [at for at in table.rows if numbers and not any(each.cells[at] for each in numbers)]
    left_out = [*table.left_out, *([each.cells[at] for each in table.columns] for at in bare)]
    loose = [" ".join(row) for row in left_out if not any(map(amount_in, row))]
    return replace(table, columns=_without_rows(table.columns, set(bare)), left_out=left_out, loose=loose)


def _without_rows(columns: Sequence[Column], rows: set[int]) -> list[Column]:
    return [replace(each, cells=[cell for at, cell in enumerate(each.cells) if at not in rows]) for each in columns]


def _is_another_header(row: Row, header: Row, above: list[Row]) -> bool:
    if not above or re.search(r"\d", "".join(row)) or _filled(row) < 2 or row == header:
        return False
    over_numbers = [cell for cell, other in zip(row, above[0], strict=False) if not is_blank(cell) and amount_in(other)]
    after_total = any(_TOTAL_OF.covers(cell) for each in above[-2:] for cell in each)
    return bool(over_numbers) and (after_total or any(map(_MEASURE.covers, row)))


def _table(file: str, title: str, header: Row, rows: list[Row], decimal_comma: bool) -> Table:
    named = [at for at, name in enumerate(header) if name]
    # What stands to the right under no heading is a note in the margin.
    columns = [
        Column(name or f"Column {at + 1}", cells, decimal_comma)
        for at, (name, cells) in enumerate(zip_longest(header, zip_longest(*rows, fillvalue=""), fillvalue=""))
        if cells and (name or (at < named[-1] and any(cells)))
    ]
    skipped = _no_records(columns) if columns else set(range(len(rows)))
    skipped |= {at for at, row in enumerate(rows) if _is_struck(row)}
    if skipped:
        columns = _without_rows(columns, skipped)
    columns = columns or [Column("", ())]
    notes = []
    if _is_merged(columns[0]):
        labels: Iterator[str] = accumulate(columns[0].cells, lambda above, cell: cell or above)
        columns[0] = replace(columns[0], cells=list(labels))
        notes.append(f"An empty {columns[0].name} is taken from the row above.")
    return Table(file, title, columns, [rows[at] for at in sorted(skipped)], notes=notes)


def _no_records(columns: list[Column]) -> set[int]:
    # A sheet's own totals count what is struck out.
    columns = [_without_lines(each) for each in columns]
    rows = list(zip(*(column.cells for column in columns), strict=True))
    usual = median_high(len(_texts(row, columns)) for row in rows[:_SAMPLE])
    running = cache(
        lambda column: [Decimal(0), *accumulate(each.value if each else Decimal(0) for each in column.amounts)]
    )
    skipped: set[int] = set()
    section, ended = 0, False

    def adds_up(at: int, least: int = 2) -> bool:
        sums = ((each, amount.value) for each in columns if each.kind == "number" and (amount := each.amounts[at]))
        return at - section >= least and any(
            value and running(each)[at] - running(each)[section] == value for each, value in sums
        )

    for at, row in enumerate(rows):
        is_last = at >= len(rows) - 1
        if not (ended or at >= len(rows) - 4 or _filled(row) < 2 or _WORTH_A_LOOK.search("\t".join(row).lower())):
            continue
        texts = _texts(row, columns)
        alone, has_number = len(texts) == 1, len(texts) < _filled(row)
        if any(map(_TOTAL.covers, texts)):
            is_total = alone or len(texts) < usual or (ended and is_last) or adds_up(at)
        elif any(map(_TOTAL_OF.covers, texts)):
            is_total = (alone and (usual > 1 or is_last or ended)) or adds_up(at, 1 if alone else 2)
        elif not texts:
            is_total = has_number and usual > 0 and (ended or adds_up(at))
        else:
            is_total = any(map(_CARRIED.covers, texts)) or (
                alone and _SUMMARY.covers(texts[0]) and (usual > 1 or ended)
            )
            # Under any other name, a total comes last and has less to say than the records.
            is_total |= is_last and alone and (usual > 1 or _EVERYTHING.covers(texts[0])) and adds_up(at)
        if is_total:
            section = at + 1
        if is_total or not any(row) or (alone and not has_number and _is_note(texts[0], columns, ended)):
            skipped.add(at)
        ended = is_total or (ended and at in skipped)
    return skipped


def _is_struck(row: Row) -> bool:
    return "[struck out: " in "".join(row) and all(unstruck(cell) != cell for cell in row if cell)


def _without_lines(column: Column) -> Column:
    is_marked = "[struck out: " in "".join(column.cells)
    return replace(column, cells=[*map(unstruck, column.cells)]) if is_marked else column


def _is_note(text: str, columns: list[Column], after_total: bool) -> bool:
    """A word alone on its row may also be a record that has only its name so far."""
    is_misplaced = columns[0].kind != "text" and not is_day(text)
    return len(columns) > 1 and (after_total or is_misplaced or len(text.split()) > 3 or text.endswith(":"))


def _is_merged(column: Column) -> bool:
    """Whether each label is given once, above the empty cells that it also stands for."""
    filled = _filled(column.cells)
    is_sparse = 1 < filled == len(column.distinct) and 3 * filled <= 2 * len(column.cells)
    return is_sparse and bool(column.cells[0]) and column.kind != "number"


def _is_names(row: Row) -> bool:
    """Years and days head columns too, several at a time."""
    numbers, days = [cell for cell in row if amount_in(unstruck(cell))], sum(map(is_day, row))
    are_years = len(numbers) > 1 and all(re.fullmatch(r"(?:19|20)\d\d", cell) for cell in numbers)
    return (not numbers or are_years) and days not in (1, 2)


def _texts(row: Sequence[str], columns: list[Column]) -> list[str]:
    return [cell for cell, column in zip(row, columns, strict=True) if cell and not column.is_number(cell)]


def _filled(row: Sequence[str]) -> int:
    return len(row) - row.count("")
