"""A table, and what its columns hold. Each column is read only when a question needs it."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from functools import cached_property
from typing import Literal

from inglenook.memory.text.patterns import any_word
from inglenook.tools.tables.cells import (
    Amount,
    amount_in,
    comma_votes,
    days_in,
    is_blank,
    is_day,
    shares_a_unit,
    unstruck,
)

_SAMPLE = 300
_MOST_COLUMNS_NAMED = 20
_LABELS = any_word(r"id|no|nr|num|ref|reference|code|zip|postcode|phone|tel|year|(?:\w+ )number|sku|isbn|account|#")


@dataclass(eq=False)
class Column:
    """`decimal_comma` is the habit of the table, for when the column's own cells show none."""

    name: str
    cells: Sequence[str]
    decimal_comma: bool = False

    @cached_property
    def distinct(self) -> list[str]:
        return [cell for cell in dict.fromkeys(self.cells) if cell]

    @cached_property
    def words(self) -> str:
        """The name as words: "unit_price" and "UnitPrice" are both "unit price"."""
        return re.sub(r"(?<=[a-z])(?=[A-Z])|[_-]", " ", self.name).lower()

    @cached_property
    def sample(self) -> list[str]:
        filled = [cell for cell in self.cells if cell]
        return [unstruck(cell) for cell in filled[:: len(filled) // _SAMPLE + 1] if not is_blank(cell)]

    @cached_property
    def has_own_unit(self) -> bool:
        return shares_a_unit(self.sample)

    @cached_property
    def kind(self) -> Literal["number", "day", "text"]:
        """A number that only names something, such as a year or an invoice's, is text."""
        if 2 * sum(map(is_day, self.sample)) > len(self.sample):
            return "day"
        is_label = _LABELS.found_in(self.words) and not re.search(r"\b(?:of|per|amount|total|balance)\b", self.words)
        return "number" if 2 * sum(map(self.is_number, self.sample)) > len(self.sample) and not is_label else "text"

    def is_number(self, cell: str) -> bool:
        return amount_in(cell, any_unit=self.has_own_unit) is not None

    @cached_property
    def amounts(self) -> list[Amount | None]:
        votes = comma_votes(self.distinct, self.has_own_unit)
        comma = votes > 0 if votes else self.decimal_comma
        found = {cell: amount_in(cell, comma, self.has_own_unit) for cell in self.distinct}
        return list(map(found.get, self.cells))

    @cached_property
    def days(self) -> list[date | None] | None:
        """None if 03/04/2025 may be in March or in April."""
        found = days_in(self.distinct)
        return None if found is None else list(map(found.get, self.cells))


@dataclass(frozen=True, eq=False)
class Table:
    """`left_out` are the file's own totals and notes. `parts` says which sheet each row is from, if several are.

    `loose` are a printed table's lines that have no figure. Each may belong to the row above, or to those below.
    """

    file: str
    title: str
    columns: Sequence[Column]
    left_out: Sequence[Sequence[str]] = ()
    parts: Column | None = None
    notes: Sequence[str] = ()
    loose: Sequence[str] = ()

    @property
    def rows(self) -> range:
        return range(len(self.columns[0].cells))

    @property
    def place(self) -> str:
        return f"“{self.file}”, {self.title}" if self.title else f"“{self.file}”"

    def lacks(self, name: str) -> str:
        names = ", ".join(column.name[:40] for column in self.columns[:_MOST_COLUMNS_NAMED])
        return f"There is no column called “{name}” in {self.place}. Its columns are {names}."

    def of_kind(self, kind: str) -> list[Column]:
        return [column for column in self.columns if column.kind == kind]
