"""The times on Takeout's web page, which are written in the account's language and zone.

dateparser takes a millisecond for each, which is longer than the rest of a turn's import, and it guesses the order
of day and month. Google writes a date in digits with the year or the day first, and never the month.
"""

import json
import re
import time
from collections import Counter
from contextlib import suppress
from datetime import UTC, date, datetime
from functools import cache
from itertools import pairwise
from typing import TypedDict

from inglenook.paths import resource
from inglenook.transfer.json_values import as_time

_CLOCK = re.compile(r"(\d(?<![\d.:]\d)\d?)([:.])(\d\d)\2(\d\d)(?!\d)")
_YEAR = re.compile(r"\d{4}")
_NUMBER = re.compile(r"\d+")
_BETWEEN_WORDS = re.compile(r"[\s\d,/:()\-،\u200e\u200f]+")
_OFFSET = re.compile(r"(?:GMT|UTC)\u200e? ?([+−-])(\d\d?)(?:[:.]?(\d\d))?")
_LONGEST = 70
_BUDDHIST_ERA = 543
# Hours ahead of UTC. A name that this computer's own zone has is read as that zone, since some stand for several.
_ZONES = {
    name: hours
    for hours, names in {
        -10: "HST",
        -9: "AKST",
        -8: "PST AKDT HNP",
        -7: "MST PDT HNR HAP",
        -6: "CST MDT HNC HAR",
        -5: "EST CDT COT PET ECT HNE HAC",
        -4: "AST EDT CLT VET BOT HNA HAE",
        -3.5: "NST",
        -3: "ADT BRT ART CLST UYT HAA",
        -2.5: "NDT",
        0: "UTC GMT WET WEZ",
        1: "CET MEZ BST WEST WESZ WAT SEČ",
        2: "CEST MESZ EET OEZ SAST CAT SELČ",
        3: "EEST OESZ MSK TRT EAT IDT",
        4: "GST",
        5: "PKT",
        5.5: "IST",
        7: "WIB ICT",
        8: "SGT HKT MYT PHT AWST WITA",
        9: "JST KST WIT",
        9.5: "ACST",
        10: "AEST",
        10.5: "ACDT",
        11: "AEDT",
        12: "NZST",
        13: "NZDT",
    }.items()
    for name in names.split()
}


def clock_in(line: str) -> re.Match[str] | None:
    """The time of day, if the line is a date and time."""
    return _CLOCK.search(line) if len(line) <= _LONGEST and _YEAR.search(line) else None


class StampReader:
    """One for each page, whose dates so far tell its language where a month's name is another month's elsewhere."""

    def __init__(self) -> None:
        self._days: dict[tuple[str, str], tuple[float, int | None] | None] = {}
        self._languages: Counter[str] = Counter()

    def read(self, clock: re.Match[str]) -> float | None:
        stamp = clock.string
        if stamp[clock.start() - 1 : clock.start()] == "T":
            return as_time(stamp)
        around = stamp[: clock.start()], stamp[clock.end() :]
        if around not in self._days:
            self._days[around] = self._day(" ".join(around))
        if not (day := self._days[around]):
            return None
        midnight, half = day
        hour = int(clock[1])
        if half is not None and hour <= 12:
            hour = hour % 12 + half
        return as_time(midnight + hour * 3600 + int(clock[3]) * 60 + int(clock[4]))

    def _day(self, text: str) -> tuple[float, int | None] | None:
        """When the day began, and on a clock of twelve hours, the hour at which that half of it began."""
        offset = _OFFSET.search(text)
        text = _OFFSET.sub(" ", text)
        words = [word for word in _BETWEEN_WORDS.split(text) if word]
        folded = [word.casefold().replace(".", "") for word in words]
        # Spanish writes "p. m." as two words.
        folded += [first + second for first, second in pairwise(folded)]
        with suppress(ValueError, OverflowError, OSError):
            day = self._date([int(number) for number in _NUMBER.findall(text)], folded)
            ahead = _ahead(offset, words)
            start = datetime(day.year, day.month, day.day, tzinfo=None if ahead is None else UTC).timestamp()
            return start - (ahead or 0), next(
                (_names()["halves"][word] for word in folded if word in _names()["halves"]), None
            )
        return None

    def _date(self, numbers: list[int], words: list[str]) -> date:
        if len(numbers) == 3:
            year, month, day = numbers if numbers[0] > 31 else reversed(numbers)
        else:
            day, year = sorted(numbers)
            months = {
                language: names[word]
                for language, names in _names()["months"].items()
                for word in words
                if word in names
            }
            self._languages.update(months.keys())
            month = months[max(months, key=self._languages.__getitem__)]
        return date(year - _BUDDHIST_ERA if year > 2500 else year, month, day)


def _ahead(offset: re.Match[str] | None, words: list[str]) -> float | None:
    """Seconds ahead of UTC, or None for a zone that is not known, which is taken to be this computer's."""
    if offset:
        return (int(offset[2]) * 3600 + int(offset[3] or 0) * 60) * (1 if offset[1] == "+" else -1)
    here = dict(zip(reversed(time.tzname), (-time.altzone, -time.timezone), strict=True))
    return next((here.get(word, _ZONES.get(word, 0) * 3600) for word in words if word in here or word in _ZONES), None)


class _Names(TypedDict):
    months: dict[str, dict[str, int]]
    halves: dict[str, int]


@cache
def _names() -> _Names:
    """Written by `installers/dates.py`."""
    names: _Names = json.loads(resource("words", "dates.json").read_bytes())
    return names
