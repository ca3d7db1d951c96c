"""Finds the questions about days that a message asks."""

import re
from collections.abc import Callable
from datetime import date
from functools import partial

from inglenook.memory.text.patterns import Pattern, any_word
from inglenook.tools.clauses import WHAT_IS, Clause
from inglenook.tools.dates.arithmetic import Between, Shift, Span
from inglenook.tools.dates.days import DAY, MONTH, NUMERIC, WEEKDAYS, Side, day_of, has_two_readings, is_dated
from inglenook.tools.numbers import in_digits
from inglenook.tools.tool import AskedMessage

_WORTH_A_LOOK = Pattern(r"day|date|week|month|year|sleeps|nights|how (?:long|old)|when|\bage\b")
UNIT = r"(?P<unit>(?:working|business|work|week) ?days?|days?|nights|sleeps|weeks?|months?|years?)"
_HOW_LONG = (
    rf"(?:and )?(?:(?:{WHAT_IS} |calculate |count |work out )?(?:the )?(?:(?:ho?w (?:many|mny|much)"
    r"|number of|no\.? of) )?"
    rf"(?:more )?{UNIT}|how long|how much time|(?:a )?countdown)"
    r"(?: (?:is|are|has|have|do|it|there|i|we|got|left|been|passed|gone by|remain|remaining|to go))*"
)
_WHICH_DAY = (
    rf"(?:and )?(?:(?:on )?(?:what|which|wat) (?:day of the week|weekday|day|date)|{WHAT_IS} the (?:date"
    r"|day)|when|date)"
    r"(?: (?:is|was|will|would|does|did|it|be))*"
)
_A, _B = rf"(?:on )?(?P<a>{DAY})", rf"(?P<b>{DAY})"
_COUNT = rf"(?P<count>\d{{1,9}}|an?) {UNIT}"
_SHIFT_LEAD = rf"(?:(?:{_WHICH_DAY}|{WHAT_IS}|when'?s|calculate) )?"
_UNTIL = Pattern(rf"{_HOW_LONG} (?:unt?ill?|'?till?|to|before|away is) {_A}")
_SINCE = Pattern(rf"{_HOW_LONG} (?:since|ago (?:was|is)) {_A}")
_BETWEEN = Pattern(rf"{_HOW_LONG} (?:between|from) {_A} (?:and|to|until|till?|&|-|–) {_B}")
_AGE = Pattern(rf"how old (?:am i|(?:is|are) [a-z ]{{1,24}}?)(?: now| today)?(?:,? if [a-z' ]{{1,20}}?)? born {_A}")
_SHIFTS = (
    Pattern(rf"{_SHIFT_LEAD}{_COUNT} (?:from|after|(?P<back>before|prior to)) {_A}"),
    Pattern(rf"{_SHIFT_LEAD}{_A} ?(?:\+|plus|(?P<back>-|minus)) ?{_COUNT}"),
    Pattern(rf"(?:add|(?P<back>subtract)) {_COUNT} (?:to|from) {_A}"),
    Pattern(rf"(?!when){_WHICH_DAY} (?:in {_COUNT}(?:'? time)?)"),
    Pattern(rf"(?:{_WHICH_DAY}|{WHAT_IS}) {_COUNT} (?P<back>ago)"),
)
_NAME_OF = Pattern(
    rf"(?!(?:and )?(?:when|date)){_WHICH_DAY} {_A}(?: (?:be|fall|land))?(?: on)?(?P<year> \w+ year| in \d+)?"
)
_ANOTHER_TIME = any_word(rf"{MONTH}|\d{{4}}|{NUMERIC}|today is|next year|last year")


def date_questions_in(asked: AskedMessage) -> list[Between | Shift]:
    return asked.read_each(partial(_questions, asked.today)) if _WORTH_A_LOOK.found_in(asked.text) else []


def _questions(today: date, clause: Clause) -> list[Between | Shift]:
    """Two, if a date such as 3/4/2027 may have either its day or its month first."""
    text, rest = plain(clause.core), plain(clause.rest.lower())
    # Another sentence may have set another day to count from.
    if _ANOTHER_TIME.found_in(rest) and not _BETWEEN.covers(text):
        return []
    numeric = [each for each in re.findall(rf"(?<![\d/.-]){NUMERIC}", text) if not has_two_readings(each)]
    month_first = any(int(re.split(r"\D", each)[1]) > 12 for each in numeric)
    day_first = any(int(re.split(r"\D", each)[0]) > 12 for each in numeric)
    orders = [day_first] if day_first != month_first else [True, False] if has_two_readings(text) else [True]
    return [found for order in orders if (found := _question(text, today, partial(_day, today, order)))]


def _question(text: str, today: date, day: Callable[[str, Side, date], date]) -> Between | Shift | None:
    if found := _UNTIL.compiled.fullmatch(text):
        return Between(today, day(found["a"], "next", today), _unit(found["unit"]), today)
    if found := _SINCE.compiled.fullmatch(text):
        return Between(day(found["a"], "last", today), today, _unit(found["unit"]), today)
    if (found := _AGE.compiled.fullmatch(text)) and is_dated(found["a"]):
        return Between(day(found["a"], "last", today), today, "year", today)
    if found := _BETWEEN.compiled.fullmatch(text):
        if is_dated(found["b"]) and not is_dated(found["a"]):
            last = day(found["b"], "next", today)
            return Between(day(found["a"], "last", last), last, _unit(found["unit"]), today)
        first = day(found["a"], "next", today if found["a"].endswith(WEEKDAYS) else _a_while_before(today))
        return Between(first, day(found["b"], "next", first), _unit(found["unit"]), today)
    if found := next(filter(None, (each.compiled.fullmatch(text) for each in _SHIFTS)), None):
        parts = found.groupdict()
        count = (int(parts["count"]) if parts["count"].isdigit() else 1) * (-1 if parts.get("back") else 1)
        start = parts.get("a", "today")
        near = today if parts.get("back") or start.endswith("day") else _a_while_before(today)
        return Shift(day(start, "next", near), count, _unit(parts["unit"]) or "day", today)
    if (found := _NAME_OF.compiled.fullmatch(text)) and not found["a"].endswith(WEEKDAYS):
        side: Side = "last" if re.search(r"\b(?:was|did)\b", text) else "next"
        named = found["a"] + ("" if is_dated(found["a"]) else found["year"] or "")
        return Shift(day(named, side, today), 0, "day", today) if re.fullmatch(DAY, named) else None
    return None


def _day(today: date, day_first: bool, text: str, side: Side, near: date) -> date:
    return day_of(text, today, side, day_first, near)


def _a_while_before(today: date) -> date:
    """With no year and no word of past or future, a day is the one nearest to today."""
    return date.fromordinal(today.toordinal() - 182)


def plain(text: str) -> str:
    text = re.sub(r"\btoday'?s date\b", "today", text)
    text = re.sub(r"\bleft (?:in|of) (?:the|this) year$|left this year$", "until the end of the year", text)
    text = re.sub(r"(?<=\d),(?=\d{4})", ", ", text)
    return re.sub(r"\b(first|second)\b", lambda found: {"first": "1st", "second": "2nd"}[found[0]], in_digits(text))


def _unit(word: str | None) -> Span | None:
    if not word:
        return None
    units: tuple[Span, ...] = ("week", "month", "year")
    if re.fullmatch(r".+days?", word):
        return "working day"
    return next((unit for unit in units if word.startswith(unit)), "day")
