"""A question about a table, as data."""

from dataclasses import dataclass
from datetime import date
from decimal import Decimal
from typing import Literal

from inglenook.tools.tables.table import Column, Table

Operation = Literal["total", "average", "median", "highest", "lowest", "count", "distinct"]
Period = Literal["day", "month", "year"]


@dataclass(frozen=True)
class Among:
    """Each filter's `said` tells it in full, and `brief` as a person would. `apart` shows each value by itself."""

    column: Column
    said: str
    cells: frozenset[str]
    negated: bool = False
    brief: str = ""
    apart: bool = False


@dataclass(frozen=True)
class Compared:
    column: Column
    said: str
    sign: Literal["<", "<=", "=", ">=", ">"]
    number: Decimal
    brief: str = ""


@dataclass(frozen=True)
class During:
    """Each span is its first day and its last."""

    column: Column
    said: str
    spans: tuple[tuple[date, date], ...]
    brief: str = ""


Filter = Among | Compared | During


@dataclass(frozen=True)
class TableQuery:
    """The columns of a `measure` are multiplied. `rank` keeps the first `limit` groups from that end."""

    table: Table
    operation: Operation
    measure: tuple[Column, ...] = ()
    filters: tuple[Filter, ...] = ()
    group: Column | None = None
    period: Period | None = None
    rank: Literal["highest", "lowest"] | None = None
    limit: int = 1
