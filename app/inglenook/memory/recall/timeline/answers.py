"""Counts the days between events or puts them in order, and words the answer with its working."""

from collections.abc import Sequence
from datetime import date
from itertools import pairwise

from inglenook.memory.recall.query import Answer
from inglenook.memory.recall.time_wording import UNIT_DAYS, counted, natural_unit, written
from inglenook.memory.recall.timeline.dating import Dated
from inglenook.memory.recall.timeline.events import Event
from inglenook.memory.recall.timeline.questions import TimelineQuestion
from inglenook.memory.recall.unmatched_names import addressed


def answer_to(asked: TimelineQuestion, events: Sequence[Event], today: date) -> Answer | None:
    """None unless every event has a day of its own that is exact enough for the question."""
    known = sorted(((each.dated, each) for each in events if each.dated), key=lambda pair: pair[0].day)
    if not events or len({each for each, _ in known}) < len(events):
        return None
    days = [each for each, _ in known]
    if asked.kind in ("first", "last", "order"):
        text = _in_order(asked, known, today)
    else:
        text = _span(asked, days[0], days[1] if days[1:] else Dated(today, 0, ""), today)
    steps = "\n".join(_step(each, event, today) for each, event in known)
    return Answer(text, steps, whole=asked.is_alone) if text else None


def _span(asked: TimelineQuestion, first: Dated, last: Dated, today: date) -> str:
    days, slack = (last.day - first.day).days, first.slack + last.slack
    unit = asked.unit or natural_unit(days)
    # Two things that both happened "last month" may lie a day apart, or thirty.
    if days < 0 or (slack and (days < max(first.slack, last.slack) or days == 0)):
        return ""
    count = round(days / UNIT_DAYS[unit])
    if days and not count:
        unit = natural_unit(days)
        count = round(days / UNIT_DAYS[unit])
    figure = counted(count, unit)
    if slack or count * UNIT_DAYS[unit] != days:
        figure = f"about {figure}" + f" ({counted(days, 'day')})" * (not slack and unit != "day")
    if asked.kind == "ago":
        return f"That was {figure} ago, {_on(first, today)}." if days else "That was today."
    return f"It was {figure}, from {_day(first, today)} to {_day(last, today)}."


def _in_order(asked: TimelineQuestion, known: list[tuple[Dated, Event]], today: date) -> str:
    if any((b.day - a.day).days <= min(a.slack + b.slack, max(a.slack, b.slack)) for (a, _), (b, _) in pairwise(known)):
        return ""
    if asked.kind == "order":
        return "First: " + ". Then: ".join(f"{addressed(event.name)}, {_on(day, today)}" for day, event in known) + "."
    day, event = known[0 if asked.kind == "first" else -1]
    name = addressed(event.name)
    verb = "" if name.startswith("you ") else " came"
    return f"{name[0].upper()}{name[1:]}{verb} {asked.kind}, {_on(day, today)}."


def _day(dated: Dated, today: date) -> str:
    if dated.slack > UNIT_DAYS["week"]:
        _, month, year = written(dated.day, date.min).split()
        return f"around {year}" if dated.slack > 3 * UNIT_DAYS["month"] else f"around {month} {year}"
    return "around " * bool(dated.slack) + written(dated.day, today)


def _on(dated: Dated, today: date) -> str:
    return "on " * (not dated.slack) + _day(dated, today)


def _step(dated: Dated, event: Event, today: date) -> str:
    told = written(event.told or today, today)
    return f"“{event.name}”: on {told} you wrote “{dated.words}”, which is {_day(dated, today)}."
