"""The time between two days, the day that lies some time from another, and a day's name."""

from dataclasses import dataclass
from datetime import date
from typing import Literal

import numpy as np

from inglenook.plurals import counted
from inglenook.tools.dates.days import spelt
from inglenook.tools.tool import BadInput, Working

Span = Literal["day", "week", "month", "year", "working day"]
_WORKING_DAYS = "Working days are Monday to Friday. Public holidays are not taken out."


@dataclass(frozen=True)
class Between:
    """With no `unit`, the length of the time chooses one."""

    first: date
    last: date
    unit: Span | None
    today: date


@dataclass(frozen=True)
class Shift:
    """With a `count` of 0 it only names the day."""

    start: date
    count: int
    unit: Span
    today: date


def count_days(asked: Between | Shift) -> Working:
    return _between(asked) if isinstance(asked, Between) else _shifted(asked)


def _between(asked: Between) -> Working:
    from dateutil.relativedelta import relativedelta

    first, last = sorted((asked.first, asked.last))
    if first == last == asked.today:
        return Working(f"That is today, {spelt(first)}.")
    days, apart = (last - first).days, relativedelta(last, first)
    steps = "The first day is not counted, and the last is."
    match asked.unit or ("day" if days < 100 else "year"):
        case "working day":
            span = counted(int(np.busday_count(np.datetime64(first) + 1, np.datetime64(last) + 1)), "working day")
            steps += f" {_WORKING_DAYS}"
        case "week":
            span = _joined(week=days // 7, day=days % 7)
        case "month":
            span = _joined(month=12 * apart.years + apart.months, day=apart.days)
        case "year":
            span = _joined(year=apart.years, month=apart.months, day=apart.days)
        case _:
            span = counted(days, "day")
    if asked.unit != "working day" and span != counted(days, "day"):
        span += f" ({counted(days, 'day')})"
    if asked.today not in (first, last):
        return Working(f"From {spelt(first)} to {spelt(last)} is {span}.", steps)
    told = f"It is {span} until {spelt(last)}." if first == asked.today else f"It is {span} since {spelt(first)}."
    return Working(
        told, f"Counted from today, {spelt(asked.today)}.{f' {_WORKING_DAYS}' * (asked.unit == 'working day')}"
    )


def _shifted(asked: Shift) -> Working:
    from dateutil.relativedelta import relativedelta

    start, count, unit = asked.start, asked.count, asked.unit
    if not count:
        verb = "was" if start < asked.today else "is"
        near = {-1: "Yesterday", 0: "Today", 1: "Tomorrow"}.get((start - asked.today).days)
        return Working(
            f"{near} {verb} {spelt(start)}." if near else f"{spelt(start).partition(' ')[2]} {verb} a {start:%A}."
        )
    try:
        if unit == "working day":
            day = date.fromisoformat(str(np.busday_offset(start, count, "backward" if count > 0 else "forward")))
        else:
            days, months = {"day": (1, 0), "week": (7, 0), "month": (0, 1), "year": (0, 12)}[unit]
            day = start + relativedelta(days=count * days, months=count * months)
    except (ValueError, OverflowError):
        raise BadInput("That day lies outside the years 1 to 9999.") from None
    origin = f"today, {spelt(start)}," if start == asked.today else spelt(start)
    told = f"{counted(abs(count), unit)} {'after' if count > 0 else 'before'} {origin} is {spelt(day)}."
    return Working(told, _WORKING_DAYS if unit == "working day" else "")


def _joined(**counts: int) -> str:
    *others, last = [counted(count, noun) for noun, count in counts.items() if count] or ["0 days"]
    return f"{', '.join(others)} and {last}" if others else last
