"""The time and the date, here or in another city, and the time between two times of day."""

import re
from dataclasses import dataclass
from datetime import datetime, timedelta
from functools import cache, partial
from zoneinfo import ZoneInfo, available_timezones

from inglenook.memory.text.patterns import Pattern, any_word
from inglenook.memory.text.role_play import is_make_believe
from inglenook.plurals import counted
from inglenook.tools.clauses import WHAT_IS, Clause
from inglenook.tools.dates.days import DAY, spelt
from inglenook.tools.numbers import NUMBER, in_digits
from inglenook.tools.tool import AskedMessage, Working

_WORTH_A_LOOK = Pattern(r"time|date|day|year|month|hours|minutes|how long")
_OF_A_DAY = any_word("day|date|month|year")
_A_DATE = Pattern(rf"\b(?:{DAY})\b(?<!today)")
_THE_PRESENT = any_word("today'?s?|now|current(?:ly)?|really|actually")
_PRESENT = r"(?: (?:right )?now| today| here| currently| at the moment)*"
_WHAT_TIME = (
    r"(?:and )?(?:(?:what|wat|which) {0} (?:is it|it is|is this|are we (?:in|on)|(?:is )?today(?: is)?)"
    rf"|(?:(?:{WHAT_IS}|(?:do )?you have|(?:have you )?got) )?(?:the |today'?s |(?=current))"
    r"(?:(?:current|local|exact) )?{0})" + _PRESENT
)
_TIME = Pattern(
    _WHAT_TIME.format("(?:(?:date|day) and time|time(?: and (?:date|day))?)")
    + rf"(?: in (?P<place>[a-z ]+?))?{_PRESENT}"
)
_DATE = Pattern(
    _WHAT_TIME.format("(?:date|day(?: of the (?:week|month))?|day and date|month|year)") + rf"|{WHAT_IS} today"
)
_AT = r"(?:\d\d?(?:[:.]\d\d)? ?[ap]\.?m\.?|\d\d?:\d\d|noon|midday|midnight)"
_HOW_LONG = r"(?:and )?(?:how long|how much time|(?:how many )?(?:hours|minutes))(?: (?:is|are|it|there|left|that))*"
_SPAN = Pattern(
    rf"{_HOW_LONG} (?:(?:from|between) (?P<first>{_AT}) ?(?:to|and|until|till|-) ?|(?:until|till?|to) )(?P<last>{_AT})"
)
_LATER = Pattern(
    rf"what time (?:will it be|is it|is|was it) (?:in )?(?P<count>(?!\d{{5}}){NUMBER}|an) (?P<unit>hour|min)\w*"
    r"(?: from now|'? time| (?P<back>ago))?"
)


@dataclass(frozen=True)
class Moment:
    """`told` is a sentence with places for its `time` and its `day`."""

    at: datetime
    told: str


@dataclass(frozen=True)
class Stretch:
    first: datetime
    last: datetime


def time_questions_in(asked: AskedMessage) -> list[Moment | Stretch]:
    if not _WORTH_A_LOOK.found_in(asked.text):
        return []
    found = asked.read_each(partial(_questions, asked.now))
    return [each for each in found if isinstance(each, Stretch)] if found and _may_mean_another_time(asked) else found


def _may_mean_another_time(asked: AskedMessage) -> bool:
    """ "What day is it?" may be about a date in the message before, or about the time of a story."""
    has_a_subject = _OF_A_DAY.found_in(asked.text) and _A_DATE.found_in("".join(asked.earlier[-1:]))
    return not _THE_PRESENT.found_in(asked.text) and (has_a_subject or any(map(is_make_believe, asked.earlier)))


def tell_time(asked: Moment | Stretch) -> Working:
    if isinstance(asked, Moment):
        return Working(asked.told.format(time=_time(asked.at), day=spelt(asked.at)), "By this computer's clock.")
    hours, minutes = divmod((asked.last - asked.first).seconds // 60, 60)
    span = " and ".join(
        [counted(hours, "hour")] * bool(hours) + [counted(minutes, "minute")] * bool(minutes or not hours)
    )
    return Working(f"From {_time(asked.first)} to {_time(asked.last)} is {span}.")


def _questions(now: datetime, clause: Clause) -> list[Moment | Stretch]:
    text, now = clause.core, now.replace(second=0, microsecond=0)
    if _DATE.covers(text) and not re.search(r"\d", clause.rest):
        return [Moment(now, "Today is {day}.")]
    if (found := _TIME.compiled.fullmatch(text)) and not re.search(r"\d", clause.rest):
        if not found["place"]:
            return [Moment(now, "It is {time} on {day}.")]
        if zone := _zones().get(found["place"]):
            return [Moment(now.astimezone(ZoneInfo(zone)), f"In {found['place'].title()} it is {{time}} on {{day}}.")]
    if found := _LATER.compiled.fullmatch(in_digits(text)):
        minutes = float(found["count"].replace("an", "1")) * (60 if found["unit"] == "hour" else 1)
        # By way of the timestamp, since the clocks may change in between.
        at = datetime.fromtimestamp(now.timestamp() + 60 * (-minutes if found["back"] else minutes))
        return [Moment(at, f"It {'was' if found['back'] else 'will be'} {{time}} on {{day}}.")]
    if found := _SPAN.compiled.fullmatch(text):
        first = _next(found["first"], now.replace(hour=0, minute=0), True) if found["first"] else now
        last = _next(found["last"], first, False) if first else None
        return [Stretch(first, last)] if first and last else []
    return []


def _next(text: str, start: datetime, is_first: bool) -> datetime | None:
    """The first such time from `start` on. A shift from 9:00 to 5:30 ends in the afternoon."""
    text = {"noon": "12pm", "midday": "12pm", "midnight": "12am"}.get(text, text)
    hour, minute = [*map(int, re.findall(r"\d+", text)), 0][:2]
    if hour > (12 if "m" in text else 24) or minute > 59:
        return None
    is_plain = not (is_first or "m" in text or text.startswith("0") or hour > 12)
    hours = [hour % 12, hour % 12 + 12] if is_plain else [hour % 12 + 12 * ("p" in text) if "m" in text else hour % 24]
    times = (start.replace(hour=each, minute=minute) for each in hours)
    return min(each if each >= start else each + timedelta(1) for each in times)


def _time(at: datetime) -> str:
    return f"{at.hour % 12 or 12}:{at.minute:02} {'am' if at.hour < 12 else 'pm'}"


@cache
def _zones() -> dict[str, str]:
    """By the name of the city. The old aliases, such as US/Michigan, name places that have several."""
    regions = ("Africa", "America", "Asia", "Atlantic", "Australia", "Europe", "Indian", "Pacific")
    zones = (each for each in sorted(available_timezones()) if each.startswith(regions))
    return {each.rpartition("/")[2].replace("_", " ").lower(): each for each in zones} | {"utc": "UTC", "gmt": "UTC"}
