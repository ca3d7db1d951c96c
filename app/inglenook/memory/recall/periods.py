"""The stretch of the past that a question names: "last week", "in March", "on 3 May 2024".

It has the words and the calendar of `text.dates`, but reads every phrase as past and gives "a month ago" a margin.
"""

import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from datetime import date, datetime, timedelta

from inglenook.memory.text.dates import SEASONS, midnight, month_start, position, season_start
from inglenook.memory.text.languages import ENGLISH, LANGUAGES

_DAY_SECONDS = 86_400
# People tell of things some days after they happen, and seldom before.
_DAYS_OF_GRACE_BEFORE, _DAYS_OF_GRACE_AFTER = 2, 10

_MONTHS = " ".join(
    "|".join([*names, names[0][:3]])
    for names in zip(*(language.dates.months.split() for language in LANGUAGES.values()), strict=True)
).replace("|Sep ", "|Sept? ")
_WEEKDAYS = ENGLISH.dates.weekdays
_COUNTS = ENGLISH.dates.numbers.replace("a.couple.of", "couple").replace("three", "three|few")
_THIRDS = {"early": 1, "mid": 11, "late": 21}
_UNIT_DAYS = {"day": 1, "week": 7, "month": 30, "year": 365}


def _any(words: str) -> str:
    return words.replace(" ", "|")


_ISO = re.compile(r"\b(?P<year>20\d\d)-(?P<month>\d\d)-(?P<day>\d\d)\b")
# Mars is more often the planet than a French March.
_NAMED = re.compile(
    rf"\b(?P<lead>(?:in|on|of|last|this|since|during|around|early|late|mid|from|im|en)[ -])?"
    rf"(?:(?P<day>\d\d?)(?:st|nd|rd|th|\.)? (?:of |de )?)?(?!mars)(?P<month>{_any(_MONTHS)})\b\.?"
    r"(?: (?P<after>\d\d?)(?:st|nd|rd|th)?\b)?(?:,? ?(?:of |de )?(?P<year>(?:19|20)\d\d))?",
    re.I,
)
_SEASON = re.compile(
    rf"\b(?:(?:last|this) (?P<past>{_any(SEASONS)})|(?P<named>{_any(SEASONS)})(?: of)? (?P<year>20\d\d))\b", re.I
)
_YEAR = re.compile(r"\b(?:in|during|of|from) (20\d\d)\b", re.I)
_AGO = re.compile(rf"\b(?P<count>\d{{1,3}}|{_any(_COUNTS)})(?: of)? (?P<unit>day|week|month|year)s? ago\b", re.I)
_LAST = re.compile(r"\b(?P<which>last|this|past) (?P<unit>week|weekend|month|year)\b", re.I)
_WEEKDAY = re.compile(rf"\b(?:last|on) ({_any(_WEEKDAYS)})\b", re.I)
_YESTERDAY = re.compile(r"\b(?:(?P<one>yesterday|last night|gestern|ayer)|earlier today|this morning)\b", re.I)


@dataclass(frozen=True)
class Period:
    """From `start` up to `end` in Unix seconds. `phrase` is how the question put it."""

    start: float
    end: float
    phrase: str

    @property
    def with_grace(self) -> tuple[float, float]:
        return self.start - _DAYS_OF_GRACE_BEFORE * _DAY_SECONDS, self.end + _DAYS_OF_GRACE_AFTER * _DAY_SECONDS

    def nearness(self, when: float) -> float:
        """1 inside the period, falling to 0 at the ends of its grace."""
        earliest, latest = self.with_grace
        return max(0.0, min(1.0, (when - earliest) / (self.start - earliest), (latest - when) / (latest - self.end)))


def period_in(text: str, now: float) -> Period | None:
    for found, first, after in _read(text, datetime.fromtimestamp(now).date(), (*_NAMING, *_RELATIVE)):
        with suppress(ValueError, OverflowError, OSError):  # A day before this system's clock begins.
            return Period(midnight(first), midnight(after), found[0])
    return None


def named_days(text: str, today: date) -> Iterator[tuple[re.Match[str], date, date]]:
    """Each day, month, season or year that the text names, with its first day and the day after its last."""
    return _read(text, today, _NAMING)


_Days = tuple[date, date] | None
_Reader = tuple[re.Pattern[str], Callable[[re.Match[str], date], _Days]]


def _read(text: str, today: date, readers: Iterable[_Reader]) -> Iterator[tuple[re.Match[str], date, date]]:
    for pattern, read in readers:
        for found in pattern.finditer(text):
            try:
                days = read(found, today)
            except (ValueError, OverflowError):
                continue  # No such day.
            if days:
                yield found, *days


def _days(first: date, count: int = 1) -> _Days:
    return first, first + timedelta(count)


def _months(year: int, month: int, count: int = 1) -> _Days:
    return month_start(year, month), month_start(year, month + count)


def _iso(found: re.Match[str], today: date) -> _Days:
    return _days(date.fromisoformat(found[0]))


def _named(found: re.Match[str], today: date) -> _Days:
    day = found["day"] or found["after"]
    if not (day or found["year"] or found["lead"]):
        return None  # A bare "may" or "April" is as likely a verb or a name.
    month = 1 + (position(_MONTHS, found["month"]) or 0)
    year = int(found["year"] or today.year - ((month, int(day or 1)) > (today.month, today.day)))
    if part := _THIRDS.get((found["lead"] or "")[:-1].lower()):
        day, days = day or part, 1 if day else 10
        return _days(date(year, month, int(day)), days)
    return _days(date(year, month, int(day))) if day else _months(year, month)


def _season(found: re.Match[str], today: date) -> _Days:
    month = season_start(found["past"] or found["named"])
    return _months(int(found["year"] or today.year - (month > today.month)), month, 3)


def _year(found: re.Match[str], today: date) -> _Days:
    return _months(int(found[1]), 1, 12)


def _ago(found: re.Match[str], today: date) -> _Days:
    count = int(found["count"]) if found["count"].isdigit() else 1 + (position(_COUNTS, found["count"]) or 0)
    unit = _UNIT_DAYS[found["unit"].lower()]
    return _days(today - timedelta(count * unit + unit // 2), unit)


def _last(found: re.Match[str], today: date) -> _Days:
    which, unit = found["which"].lower(), found["unit"].lower().removesuffix("end")
    if which == "past":
        return _days(today - timedelta(_UNIT_DAYS[unit]), _UNIT_DAYS[unit] + 1)
    back = which == "last"
    if unit == "week":
        return _days(today - timedelta(today.weekday() + 7 * back), 7)
    return _months(today.year, today.month - back) if unit == "month" else _months(today.year - back, 1, 12)


def _weekday(found: re.Match[str], today: date) -> _Days:
    return _days(today - timedelta((today.weekday() - (position(_WEEKDAYS, found[1]) or 0)) % 7 or 7))


def _yesterday(found: re.Match[str], today: date) -> _Days:
    return _days(today - timedelta(bool(found["one"])))


_NAMING = ((_ISO, _iso), (_NAMED, _named), (_SEASON, _season), (_YEAR, _year))
_RELATIVE = ((_AGO, _ago), (_LAST, _last), (_WEEKDAY, _weekday), (_YESTERDAY, _yesterday))
