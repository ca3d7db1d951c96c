"""Keeps apart what must not be added together: income and spending, currencies, sheets and years."""

from dataclasses import replace
from decimal import Decimal

from inglenook.tools.tables.measures import EARNING, SPENDING, holds_income, is_outgoing
from inglenook.tools.tables.query import Among, Compared, During, TableQuery


def one_sided(query: TableQuery, word: str) -> TableQuery | None:
    """The query for the side that `word` means, or None if the table's two sides cannot be told apart."""
    if not (SPENDING.opens(word) or EARNING.opens(word)):
        return query
    column = query.measure[-1]
    values = [each.value for each in column.amounts if each]
    if 2 * sum(value < 0 for value in values) < len(values):
        is_picked = any(each.column is not query.table.parts for each in _picks(query))
        return query if is_picked or is_outgoing(column) or not holds_income(query.table) else None
    if any(each.column is column for each in query.filters):
        return None
    if EARNING.opens(word):
        return replace(query, filters=(*query.filters, Compared(column, f"{column.name} is over 0", ">", Decimal(0))))
    paid = replace(column, name=f"{column.name} paid out")
    paid.amounts = [each and each._replace(value=-each.value) for each in column.amounts]
    below = Compared(column, f"{column.name} is under 0", "<", Decimal(0))
    return replace(query, measure=(*query.measure[:-1], paid), filters=(*query.filters, below))


def parted(query: TableQuery) -> TableQuery | None:
    """The query with a group for each currency, sheet, or value or month that it names."""
    fixed = {each.column for each in _picks(query) if len(each.cells) == 1}
    for column in query.table.columns if query.operation not in ("count", "distinct") else ():
        if column.words in ("currency", "ccy") and len(column.distinct) > 1 and column not in fixed:
            return replace(query, group=column) if query.group in (None, column) and not query.rank else None
    if query.group or query.operation not in ("total", "count"):
        return query
    for each in query.filters:
        if isinstance(each, Among) and each.apart:
            return replace(query, group=each.column)
        if isinstance(each, During) and len(each.spans) > 1:
            is_month = all((last - first).days < 31 for first, last in each.spans)
            return replace(query, group=each.column, period="month" if is_month else "year")
    return query if query.table.parts in fixed else replace(query, group=query.table.parts)


def _picks(query: TableQuery) -> list[Among]:
    return [each for each in query.filters if isinstance(each, Among) and not each.negated]
