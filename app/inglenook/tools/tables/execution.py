"""Answers a query from every row of its table."""

import math
import operator
import statistics
from collections.abc import Iterable, Sequence
from decimal import Context, Decimal, localcontext
from typing import TypeVar

from inglenook.memory.text.prose import shorten
from inglenook.plurals import counted
from inglenook.tools.numbers import equals, written
from inglenook.tools.tables.cells import Amount, is_blank, units_of
from inglenook.tools.tables.query import Among, Compared, Filter, TableQuery
from inglenook.tools.tables.table import Column
from inglenook.tools.tool import BadInput, Working

Key = TypeVar("Key")

MOST_LINES = 30
_LONGEST_CELL = 60
_MOST_TERMS = 12
_SIGNS = {"<": operator.lt, "<=": operator.le, "=": operator.eq, ">=": operator.ge, ">": operator.gt}
_PERIODS = {"day": "%Y-%m-%d", "month": "%B %Y", "year": "%Y"}
_EMPTY = "(empty)"


def run_query(query: TableQuery) -> Working:
    rows: Sequence[int] = query.table.rows
    for each in query.filters:
        rows = _kept(each, rows)
    briefs = sorted((each for each in query.filters if each.brief), key=lambda each: not isinstance(each, Among))
    where = "".join(f" {each.brief}" for each in briefs) + _where([each for each in query.filters if not each.brief])
    if not rows:
        return Working(f"There are no rows{where}.", _extent(query, 0))
    with localcontext(Context(prec=50)):
        answer = _Answer(query, rows, where)
        return Working("\n".join(answer.lines()), "\n".join([_extent(query, len(rows)), *answer.steps()]))


def _where(filters: Sequence[Filter]) -> str:
    return f" where {' and '.join(each.said for each in filters)}" if filters else ""


def _kept(wanted: Filter, rows: Sequence[int]) -> list[int]:
    column = wanted.column
    if isinstance(wanted, Among):
        return [at for at in rows if (column.cells[at] in wanted.cells) != wanted.negated]
    if isinstance(wanted, Compared):
        _one_unit(column, rows)
        return [at for at in rows if (cell := column.amounts[at]) and _SIGNS[wanted.sign](cell.value, wanted.number)]
    days = column.days or ()
    return [at for at in rows if (day := days[at]) and any(first <= day <= last for first, last in wanted.spans)]


def _one_unit(column: Column, rows: Iterable[int]) -> str:
    units = units_of(_amounts(column, rows))
    if len(units) > 1:
        named = " and ".join(each or "bare numbers" for each in units[:4])
        raise BadInput(f"The column {_cell(column.name)} mixes {named}, which cannot be reckoned together.")
    return "".join(units)


def _amounts(column: Column, rows: Iterable[int]) -> Iterable[Amount]:
    return filter(None, map(column.amounts.__getitem__, rows))


def _extent(query: TableQuery, kept: int) -> str:
    share = f"{kept:,} of the" if query.filters else "all"
    table, rows = query.table, counted(len(query.table.rows), "row")
    told = [
        f"From {share} {rows} of {table.place}{_where(query.filters)}.",
        *table.notes,
    ]
    if table.left_out:
        examples = "; ".join(_cell(" ".join(filter(None, row))) for row in table.left_out[-3:])
        told.append(f"Left out as totals, notes or struck out: {counted(len(table.left_out), 'row')} ({examples}).")
    for column in dict.fromkeys(each.column for each in query.filters if not isinstance(each, Among)):
        if unread := (column.amounts if column.kind == "number" else column.days or []).count(None):
            told.append(f"No {column.name} could be read in {counted(unread, 'row')}.")
    return " ".join(told)


class _Answer:
    def __init__(self, query: TableQuery, rows: Sequence[int], where: str) -> None:
        self._query, self._rows, self._where = query, rows, where
        self._name = " × ".join(_cell(column.name) for column in query.measure)
        self._values: dict[int, Decimal] = {}
        for at in rows if query.operation not in ("count", "distinct") else ():
            amounts = [amount for column in query.measure if (amount := column.amounts[at])]
            if len(amounts) == len(query.measure):
                self._values[at] = Decimal(math.prod(each.value for each in amounts))
        self._places = 2 * any(each.as_tuple().exponent == -2 for each in self._values.values())

    def lines(self) -> list[str]:
        query = self._query
        if query.operation not in ("count", "distinct") and not self._values:
            raise BadInput(f"The column {self._name} has no numbers{self._where}.")
        subject = {"count": "number of rows", "distinct": f"number of different {self._name} values"}.get(
            query.operation, f"{query.operation} {self._name}"
        )
        if query.group:
            return self._by_group(subject, query.period or _cell(query.group.name))
        if query.operation in ("highest", "lowest"):
            self._unit(self._rows)
            best = _best(self._values, query.operation, query.limit)
            lines = [f"{self._shown(self._values[at], [at])}{self._described(at)}" for at in best]
            return _listed(f"The {subject}{self._where}", lines)
        return [f"The {subject}{self._where} is {self._shown(self._figure(self._rows), self._rows)}{self._by_sign()}."]

    def steps(self) -> list[str]:
        query, values, told = self._query, list(self._values.values()), []
        if query.operation in ("total", "average") and not query.group and len(values) > 1:
            added = " + ".join(map(written, values)).replace("+ -", "- ")
            told += [f"{added} {equals(sum(values, Decimal(0)))}"] if len(values) <= _MOST_TERMS else []
            if query.operation == "average":
                told.append(f"{written(sum(values, Decimal(0)))} ÷ {len(values):,} {equals(statistics.mean(values))}")
        if values and (unread := [at for at in self._rows if at not in self._values]):
            cells = dict.fromkeys(each.cells[at] for at in unread for each in query.measure if not each.amounts[at])
            odd = [f"“{_cell(cell)}”" for cell in cells if not is_blank(cell)][:3]
            told.append(
                f"{self._name} has no number in {counted(len(unread), 'row')}{': ' if odd else ''}{', '.join(odd)}."
            )
        return told

    def _by_group(self, subject: str, by: str) -> list[str]:
        query, groups = self._query, self._groups()
        if query.operation not in ("count", "distinct"):
            groups = {name: rows for name, rows in groups.items() if any(at in self._values for at in rows)}
        figures = {name: self._figure(rows) for name, rows in groups.items()}
        if query.rank:
            self._unit(self._rows)
            names = _best(figures, query.rank, query.limit)
            heading = f"The {by} with the {query.rank} {subject}{self._where}"
        else:
            names = (
                list(figures) if query.period or len(figures) <= MOST_LINES else _best(figures, "highest", len(figures))
            )
            heading = f"The {subject} by {by}{self._where}"
        lines = _listed(heading, [f"{_cell(name)}: {self._shown(figures[name], groups[name])}" for name in names])
        adds_up = query.operation == "count" or (
            query.operation == "total" and all(len(units_of(_amounts(each, self._rows))) < 2 for each in query.measure)
        )
        if adds_up and not query.rank and len(names) > 1 and "currency" not in by.lower():
            lines.append(f"All together: {self._shown(self._figure(self._rows), self._rows)}")
        return lines

    def _groups(self) -> dict[str, list[int]]:
        """Periods in their order, and other groups as they first appear."""
        column, period = self._query.group, self._query.period
        groups: dict[str, list[int]] = {}
        if column and period and (days := column.days):
            names = {day: day.strftime(_PERIODS[period]) if day else _EMPTY for day in set(days)}
            for at in sorted(self._rows, key=lambda at: day.toordinal() if (day := days[at]) else math.inf):
                groups.setdefault(names[days[at]], []).append(at)
        elif column:
            spellings = {cell.casefold(): cell for cell in reversed(column.distinct)}
            for at in self._rows:
                groups.setdefault(spellings.get(column.cells[at].casefold(), _EMPTY), []).append(at)
        return groups

    def _figure(self, rows: Sequence[int]) -> Decimal:
        values = [self._values[at] for at in rows if at in self._values]
        match self._query.operation:
            case "count":
                return Decimal(len(rows))
            case "distinct":
                return Decimal(len({self._query.measure[0].cells[at].casefold() for at in rows} - {""}))
            case "total":
                return sum(values, Decimal(0))
            case "average":
                return sum(values, Decimal(0)) / len(values)
            case "median":
                return statistics.median(values)
        return max(values) if self._query.operation == "highest" else min(values)

    def _shown(self, figure: Decimal, rows: Sequence[int]) -> str:
        text = equals(figure, self._unit(rows), self._places)
        return text.removeprefix("= ").replace("≈", "about")

    def _unit(self, rows: Sequence[int]) -> str:
        """That of the last column, which is the price where there are two."""
        rows = [at for at in rows if at in self._values]
        units = [_one_unit(column, rows) for column in self._query.measure]
        return units[-1] if units else ""

    def _by_sign(self) -> str:
        """A bank statement's total is seldom what is wanted without its two sides."""
        below = sum((value for value in self._values.values() if value < 0), Decimal(0))
        above = sum(self._values.values(), Decimal(0)) - below
        if self._query.operation != "total" or not (below and above):
            return ""
        return f" (positive {self._shown(above, self._rows)}, negative {self._shown(below, self._rows)})"

    def _described(self, at: int) -> str:
        cells = [each.cells[at] for each in self._query.table.columns if each.kind != "number" and each.cells[at]]
        return f" ({', '.join(map(_cell, cells[:4]))})" if cells else ""


def _best(figures: dict[Key, Decimal], end: str, limit: int) -> list[Key]:
    """The first `limit` from that end, and any that tie with the last of them."""
    ranked = sorted(figures, key=figures.__getitem__, reverse=end == "highest")
    last = figures[ranked[min(limit, len(ranked)) - 1]]
    return ranked[:limit] + [each for each in ranked[limit:] if figures[each] == last]


def _listed(heading: str, lines: list[str]) -> list[str]:
    if len(lines) == 1:
        return [f"{heading} is {lines[0]}."]
    more = [f"and {len(lines) - MOST_LINES:,} more"] if len(lines) > MOST_LINES else []
    return [f"{heading}:", *lines[:MOST_LINES], *more]


def _cell(text: str) -> str:
    return shorten(text, _LONGEST_CELL)
