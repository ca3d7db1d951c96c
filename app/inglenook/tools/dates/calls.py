"""A question about days that a model picks out of a message. The model copies the days, and code reads them."""

import re
from functools import partial

from inglenook.memory.text.patterns import Pattern, any_word
from inglenook.tools.dates.arithmetic import Between, Shift
from inglenook.tools.dates.days import DAY, MONTH, WEEKDAYS
from inglenook.tools.dates.questions import UNIT, date_questions_in, plain
from inglenook.tools.follow_ups import leant_on
from inglenook.tools.numbers import numbers_in
from inglenook.tools.tool import WORDS, Arguments, AskedMessage, BadCall, Function, Offer

_BETWEEN = Function(
    "time_between",
    "It counts the days between two dates, copied from the message, or today.",
    {"start": WORDS, "end": WORDS},
    (
        ("we moved in on 2 may 2019. how long have we been here?", ["2 may 2019", "today"]),
        ("my exam is on march 8th, how many weeks do i have", ["today", "march 8th"]),
        ("i fly on 3 july, how long is the flight?", []),
    ),
)
_SHIFT = Function(
    "add_time",
    "It finds the date some time after another, or before it with a minus.",
    {"start": WORDS, "time": WORDS},
    (
        ("i must cancel 2 weeks ahead of 9 june, by when?", ["9 june", "-2 weeks"]),
        ("i planted them today and they take 70 days. when are they ready", ["today", "70 days"]),
        ("we have 4 days in rome from 3 july, when should we see the forum?", []),
    ),
)
_HOW_LONG = Pattern(rf"\bhow (?:many (?:more )?{UNIT}|(?P<age>old)|long|far (?:off|away))\b")
_WHEN = Pattern(r"\b(?:when|(?:what|which)(?:'?s| is)?(?: the)?(?: \w+)? (?:date|day)|deadline)")
_ASKS = Pattern(r"\?|\b(?:what|which|when(?:'?s| is| will| do| does| would| can))\b")
_DAY = Pattern(rf"\b(?:{DAY})\b")
_LENGTH = Pattern(rf"\b(?P<count>\d+|an?)[ -]{UNIT}\b")
_AHEAD = any_word(r"unt?ill?|till?|to go|left|away|wait")
_BEHIND = any_word(r"since|ago|been|was")
_PAST = any_word(r"\w{2,}ed|did|had|were|born|last")
_TODAY = ("today", "now")


def offer_calendar(asked: AskedMessage) -> Offer[Between | Shift] | None:
    how_long = _HOW_LONG.compiled.search(asked.text)
    if not (how_long or (_WHEN.found_in(asked.text) and _ASKS.found_in(asked.text))):
        return None
    said = text = plain(asked.text.lower())
    if not _dates(text) and not asked.last_result:
        said = f"{plain(leant_on(asked).lower())}\n{text}".strip()
    if not how_long:
        is_open = _LENGTH.found_in(said) and _DAY.found_in(said)
        return Offer(_SHIFT, said, partial(_shift, asked, said)) if is_open else None
    unit = "years" if how_long["age"] else (how_long["unit"] or "").lower()
    return Offer(_BETWEEN, said, partial(_between, asked, said, unit)) if _dates(said) else None


def _dates(text: str) -> list[str]:
    """Those that are worth counting to, which "today" and "on Friday" are not."""
    return [
        each for each in _DAY.compiled.findall(text) if not each.endswith((*WEEKDAYS, *_TODAY, "tomorrow", "yesterday"))
    ]


def _between(asked: AskedMessage, said: str, unit: str, arguments: Arguments) -> list[Between | Shift]:
    start, end = _days(said, arguments["start"], arguments["end"])
    spans = [f"from {start} to {end}"]
    if (start in _TODAY) != (end in _TODAY):
        day, is_ahead = end if start in _TODAY else start, _AHEAD.found_in(said)
        # A small model often has the two the wrong way round, and mostly counts back when it should not.
        if is_ahead != _BEHIND.found_in(said):
            sides = ["until" if is_ahead else "since"]
        else:
            sides = ["until"] if start in _TODAY else ["since"] if _PAST.found_in(said) else ["until", "since"]
        spans = [f"{side} {day}" for side in sides]
    return [each for span in spans for each in _questions(asked, f"how {f'many {unit}' if unit else 'long'} {span}")]


def _shift(asked: AskedMessage, said: str, arguments: Arguments) -> list[Between | Shift]:
    [start], length = _days(said, arguments["start"]), _LENGTH.compiled.search(plain(arguments["time"].lower()))
    lengths = {_size(each): each for each in _LENGTH.compiled.finditer(said)}
    if not length or len(lengths) > 1 or not (own := lengths.get(_size(length))):
        raise BadCall("That is not the message's length of time.")
    side = "before" if arguments["time"].startswith("-") else "after"
    return _questions(asked, f"{own['count']} {own['unit']} {side} {start}")


def _size(length: re.Match[str]) -> tuple[str, str]:
    return length["count"] if length["count"].isdigit() else "1", length["unit"].removesuffix("s")[-3:]


def _days(said: str, *given: str) -> list[str]:
    """The message's own wording of each, since a model may add a year or turn a date round."""
    own = {_marks(each): each for each in [*_TODAY, *_DAY.compiled.findall(said)]}
    days = [own.get(_marks(plain(each.lower())), "") for each in given]
    if not all(days):
        raise BadCall(f"Copy the date from the message: {given[days.index('')]} is not there.")
    if unused := [each for each in _dates(said) if each not in days]:
        raise BadCall(f"That leaves out {unused[0]}.")
    return days


def _marks(day: str) -> frozenset[object]:
    return frozenset([*numbers_in(day), *(each[:3] for each in re.findall(MONTH, day))] or [day])


def _questions(asked: AskedMessage, question: str) -> list[Between | Shift]:
    if not (found := date_questions_in(AskedMessage(question, asked.now))):
        raise BadCall("Those dates cannot be read.")
    return found
