"""The day on which something happened, from the words that told of it and the day on which they were written."""

import re
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from datetime import date, timedelta

from inglenook.memory.recall.periods import named_days
from inglenook.memory.recall.terms import SearchTerm
from inglenook.memory.recall.time_wording import UNIT_DAYS
from inglenook.memory.text.dates import position
from inglenook.memory.text.folding import lowered, straightened
from inglenook.memory.text.languages import ENGLISH
from inglenook.memory.text.patterns import Pattern, any_word
from inglenook.memory.text.prose import sentences

_SATURDAY = 5
_NUMBERS = ENGLISH.dates.numbers.replace("a.couple.of", "couple").replace("three", "three|few|several")
_UNIT = "(?P<unit>day|week|month|year)"
_COUNT = (
    rf"(?P<count>\d{{1,3}}|{_NUMBERS.replace(' ', '|')})(?: of)?(?P<half> and a half)? {_UNIT}s?(?P<more> and a half)?"
)
_WEEKDAY = f"(?P<weekday>{ENGLISH.dates.weekdays.replace(' ', '|')})"

_DAYS = (
    (any_word("(?:the )?day before yesterday"), -2),
    (any_word("yesterday|last night"), -1),
    (any_word("today|tonight|this (?:morning|afternoon|evening)"), 0),
    (any_word("(?:the )?day after tomorrow"), 2),
    (any_word("tomorrow"), 1),
)
_AGO = any_word(rf"{_COUNT} (?:ago|back)")
# "I have been sailing for six weeks" began six weeks ago.
_FOR = any_word(rf"for (?:(?:about|around|almost|nearly|over|just|the past|the last|a) )*{_COUNT}")
_STILL_GOING = any_word("(?:I|we)(?:'ve| have)")
_NEAR = any_word(rf"(?<!the )(?<!my )(?<!our )(?P<which>last|this past|this|next) (?:{_UNIT}|weekend)")
_ON_WEEKDAY = any_word(rf"(?P<which>last|this past|this|next|on) {_WEEKDAY}")
_NUMERIC = Pattern(r"(?<=\bon )(\d\d?)/(\d\d?)(?:/(\d{4}))?\b(?!/)")
_AHEAD = any_word(r"upcoming|will|\w+'ll|going to|planning|plan to|coming up|(?:I'm|I am|we're) \w+ing")
_PAST = any_word(r"\w{2,}ed|was|got|had|came|went|bought|met|saw|took|made|did|ran|sold|won|began|left|sent|found|been")
_IT = any_word("it|them|there|her|him")
_JUST = Pattern(rf"\bjust {_PAST.source}")
# A time that cannot be placed, and must not be passed over for a vaguer one.
_UNREAD = Pattern(
    r"\d/\d|\bon the \d|(?-i:\b(?:Day|Eve|Christmas|Easter)\b)|\b(?:ago|in advance|when I was|back (?:in|on))\b"
)
_LATELY = any_word("recently|the other day")
_CLAUSE_END = Pattern(r"[,;] (?:and|but|so|then|while|after|before)\b| [-–—] |\b(?:and|but) (?:then|I|we)\b")


@dataclass(frozen=True)
class Dated:
    """`day` may be out by `slack` days. `words` are those that date it, and `sentence` tells of it."""

    day: date
    slack: int
    words: str
    sentence: str = ""


def dated(text: str, terms: Collection[SearchTerm], told: date) -> Dated | None:
    """None if the text does not say when the thing that `terms` name took place."""
    parts = sentences(straightened(text))
    held = [sum(bool(term.pattern.search(lowered(part))) for term in terms) for part in parts]
    most = max(held, default=0)
    # The sentence that names it best may only ask about it, and leave the telling to another, or to an "it".
    telling = [at for at, count in enumerate(held) if count == most > 0]
    telling += [
        at
        for at, count in enumerate(held)
        if count < most
        and _PAST.found_in(parts[at])
        and (2 * count >= most or (at - 1 in telling and _IT.found_in(parts[at])))
    ]
    for sentence in (parts[at] for at in telling):
        if times := _times(sentence, told):
            nearest = min(times, key=lambda time: _distance(sentence, time[0], terms))[1]
            return Dated(nearest.day, nearest.slack, nearest.words, sentence)
        if _UNREAD.found_in(sentence):
            return None
    for sentence in (parts[at] for at in telling):
        if found := _JUST.compiled.search(sentence) or _LATELY.compiled.search(sentence):
            return Dated(told, 1 if _JUST.found_in(sentence) else 7, found[0], sentence)
    return None


def _distance(sentence: str, span: tuple[int, int], terms: Collection[SearchTerm]) -> tuple[int, float]:
    """A time belongs to the clause that it stands in, and then to the words nearest to it."""
    ends = [0, *(found.start() for found in _CLAUSE_END.compiled.finditer(sentence)), len(sentence)]
    start, stop = max(end for end in ends if end <= span[0]), min(end for end in ends if end >= span[1])
    places = [[found.start() for found in term.pattern.finditer(lowered(sentence))] for term in terms]
    in_clause = sum(any(start <= at < stop for at in each) for each in places)
    return -in_clause, sum(min(abs(at - span[0]) for at in each) for each in places if each)


def _times(sentence: str, told: date) -> list[tuple[tuple[int, int], Dated]]:
    """Where two readings overlap, the earlier of `_readings` holds."""
    times: list[tuple[tuple[int, int], Dated]] = []
    for found, day, slack in _readings(sentence, told):
        # In "on Friday, 3 May", the weekday only repeats the date.
        if not any(found.start() < stop + 3 and start < found.end() + 3 for (start, stop), _ in times):
            times.append((found.span(), Dated(day, slack, found[0].rstrip("."))))
    return times


def _readings(sentence: str, told: date) -> Iterator[tuple[re.Match[str], date, int]]:
    for found, first, after in named_days(sentence, told):
        if _is_ahead(found) and after <= told and not re.search(r"\d{4}", found[0]):
            first, after = (each + timedelta(_days_to_next_year(first)) for each in (first, after))
        last = after - timedelta(1) if first > told else min(after - timedelta(1), told)
        yield found, first + (last - first) // 2, (last - first).days // 2
    for found in _NUMERIC.compiled.finditer(sentence):
        if day := _numeric(found, told):
            yield found, day, 0
    for pattern, shift in _DAYS:
        yield from ((found, told + timedelta(shift), 0) for found in pattern.compiled.finditer(sentence))
    for pattern in (_AGO, _FOR) if _STILL_GOING.found_in(sentence) else (_AGO,):
        yield from ((found, *_counted_back(found, told)) for found in pattern.compiled.finditer(sentence))
    for found in _ON_WEEKDAY.compiled.finditer(sentence):
        yield found, _weekday(found, position(ENGLISH.dates.weekdays, found["weekday"]) or 0, told), 0
    for found in _NEAR.compiled.finditer(sentence):
        if found["unit"]:
            days, way = UNIT_DAYS[found["unit"].lower()], {"this": 0, "next": 1}.get(found["which"].lower(), -1)
            yield found, told + timedelta(round(way * days)), int(days // 2)
        else:
            yield found, _weekday(found, _SATURDAY, told), 1


def _is_ahead(found: re.Match[str]) -> bool:
    return _AHEAD.found_in(
        re.split(r"[,;]|\b(?:which|that|since|from|I(?= \w+ed))\b", found.string[: found.start()])[-1]
    )


def _days_to_next_year(day: date) -> int:
    return (date(day.year + 1, day.month, 1) - day.replace(day=1)).days


def _numeric(found: re.Match[str], told: date) -> date | None:
    """Only where one of the two numbers cannot be a month."""
    month, day = sorted((int(found[1]), int(found[2])))
    if month != day <= 12:
        return None
    try:
        return date(int(found[3] or told.year - ((month, day) > (told.month, told.day))), month, day)
    except ValueError:
        return None


def _counted_back(found: re.Match[str], told: date) -> tuple[date, int]:
    count = int(found["count"]) if found["count"].isdigit() else 1 + (position(_NUMBERS, found["count"]) or 0)
    unit, is_vague = UNIT_DAYS[found["unit"].lower()], found["count"].lower() in ("couple", "few", "several")
    days = round((count + bool(found["half"] or found["more"]) / 2) * unit)
    return told - timedelta(days), int(unit if is_vague else unit // 2)


def _weekday(found: re.Match[str], weekday: int, told: date) -> date:
    which = found["which"].lower()
    if which == "next" or (which in ("this", "on") and _is_ahead(found)):
        return told + timedelta((weekday - told.weekday()) % 7 or 7 * (which == "next"))
    return told - timedelta((told.weekday() - weekday) % 7 or 7 * (which in ("last", "this past")))
