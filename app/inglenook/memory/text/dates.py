"""Turns "next Friday" into a date, and lets a plan whose date has passed read as past.

dateparser does not fit: it is slow to import, and in running text it takes stray words and numbers for dates.
"""

import re
from dataclasses import dataclass
from datetime import date, datetime, timedelta
from functools import cache

from inglenook.memory.text.language_detection import language_of
from inglenook.memory.text.languages import ENGLISH, LANGUAGES
from inglenook.memory.text.languages.parts import Dates
from inglenook.vault.records import Fact

_DAY, _WEEK, _MONTH, _YEAR = range(4)
_SATURDAY = 5
_MOST_DATES = 8
_PAST = {"is": "was", "are": "were", "will": "was going to"}

# The north's, from March. They only settle the year: a date keeps the season's name.
SEASONS = "spring summer autumn|fall winter"

_AHEAD = re.compile(r"\b(?:will|going to|due|plans?|starts?|(?:is|are|am|['’]m) \w+ing|exams?|interview)\b", re.I)
_BEHIND = re.compile(r"\b(?:was|were|had|got|went|began|left|bought|ran|did|quit|\w{2,}[^e\W]ed)\b", re.I)
_RECURS = re.compile(r"\b(?:every|each|always|usually|often|used to|birthday|anniversary|born)\b", re.I)
_STATE = re.compile(r"\b(?:is|are|gets?|feels?) (?:\w+ )?\w+ed\b", re.I)
_PREPOSITION = re.compile(r"\b(?:since|until|till|from|by|for|of|before|after|during) $", re.I)
_WHICH = (
    r"(?<!\bthe )(?<!\bmy )(?<!\btheir )(?<!\bhis )(?<!\bher )(?<!['’]s )(?P<last>last|this past)"
    r"|(?P<next>next|this coming)|(?P<this>this(?! (?-i:may)))"
)
_YEARLY = re.compile(
    rf"\b(?:(?:{_WHICH}|in|on|at) |(?<=\bsince ))(?P<the>the )?"
    rf"(?:(?:(?P<day>\d\d?)(?:st|nd|rd|th)? (?:of )?)?(?P<month>{ENGLISH.dates.months.replace(' ', '|')})"
    rf"(?: (?P<after>\d\d?)(?:st|nd|rd|th)?)?|(?P<season>{SEASONS.replace(' ', '|')})|christmas|xmas)"
    r"(?:(?:,| of)? (?P<year>(?:19|20)\d\d)(?:/\d\d)?)?\b(?!['’]s| (?:eve|day|break|holidays?|term|semester|party)\b)",
    re.I,
)
_WEEKEND = re.compile(rf"\b(?:{_WHICH}|(?:at|on|over) the|(?<=since )the) weekend\b(?!['’]s| of| after| before)", re.I)
_AGO = re.compile(r"\b(?:(?P<short>days?|weeks?)|months?|years?|decades?|while|time|long|ages) (?P<ago>ago)\b", re.I)
_SOON = re.compile(r"\bin (?P<span>(?:a few|several) (?:(?P<short>days|weeks)|months|years))\b(?:['’]? time)?", re.I)


@dataclass(frozen=True)
class _Stretch:
    """Days from `first` up to `after`, and how to write them."""

    written: str
    first: date
    after: date


def absolute_dates(text: str, said_at: float) -> tuple[str, float | None]:
    """The text with its relative dates resolved, and when the plan in it, if any, is over."""
    today = datetime.fromtimestamp(said_at).date()
    code = language_of(text)
    ahead = bool(_AHEAD.search(text)) or not _BEHIND.search(text)
    ends: list[date] = []

    def dated(found: re.Match[str], stretch: _Stretch | None) -> str:
        if stretch is None:
            return found[0]
        if stretch.first > today or (stretch.after > today and ahead and not _is_since(found)):
            ends.append(stretch.after)
        governed = _PREPOSITION.search(found.string[: found.start()])
        return re.sub("^(?:in|on|at) ", "", stretch.written) if governed else stretch.written

    text = _YEARLY.sub(lambda found: dated(found, _yearly(found, today, ahead)), text, _MOST_DATES)
    text = _WEEKEND.sub(lambda found: dated(found, _weekend(found, today, ahead)), text, _MOST_DATES)
    for pattern, shift in _patterns(code):
        for _ in range(_MOST_DATES):
            if not (found := pattern.search(text)):
                break
            stretch = _around(*_shifted(found[0], shift, LANGUAGES[code].dates, today, ahead), LANGUAGES[code].dates)
            text = text[: found.start()] + dated(found, stretch) + text[found.end() :]
    return _anchored(text, today), midnight(max(ends)) if ends else None


def reads_now(fact: Fact, now: float) -> str:
    """The fact's text, in the past once its date has gone by."""
    if fact.due is None or now < fact.due:
        return fact.text
    language = LANGUAGES[language_of(fact.text)]
    text = fact.text.rstrip(".")
    if language is ENGLISH:
        text = re.sub(r"\b(?:is|are|will)\b", lambda verb: _PAST[verb[0]], text, count=1)
    return f"{text} ({language.dates.passed})."


def position(words: str, text: str) -> int | None:
    """Which of a list of words, separated by spaces, is the first that the text holds."""
    return next((i for i, word in enumerate(words.split()) if re.search(rf"\b(?:{word})\b", text, re.I)), None)


def month_start(year: int, month: int) -> date:
    """`month` may lie outside 1 to 12."""
    return date(year + (month - 1) // 12, (month - 1) % 12 + 1, 1)


def season_start(name: str) -> int:
    return 3 + 3 * (position(SEASONS, name) or 0)


def midnight(day: date) -> float:
    return datetime(day.year, day.month, day.day).timestamp()


@cache
def _patterns(code: str) -> list[tuple[re.Pattern[str], int]]:
    dates = LANGUAGES[code].dates
    lists = {"unit": dates.units, "weekday": dates.weekdays, "count": rf"\d\d? {dates.numbers}"}
    choices = {key: f"(?:{words.replace(' ', '|')})" for key, words in lists.items()}
    return [
        (re.compile(rf"\b(?:{pattern.format(**choices)})\b(?!['’]s)", re.I), shift)
        for pattern, shift in (dates.days | dates.shifts).items()
    ]


def _shifted(phrase: str, shift: int, dates: Dates, today: date, ahead: bool) -> tuple[date, int]:
    """The day that a phrase points at, and how exactly."""
    if any(re.fullmatch(pattern, phrase, re.I) for pattern in dates.days):
        return today + timedelta(shift), _DAY
    if (weekday := position(dates.weekdays, phrase)) is not None:
        if shift < 0 or (shift == 0 and not ahead):
            return today - timedelta((today.weekday() - weekday) % 7 or -7 * shift), _DAY
        return today + timedelta((weekday - today.weekday()) % 7 or 7 * shift), _DAY
    phrase, halves = re.subn(" and a half", "", phrase.lower())
    unit = position(dates.units, phrase) or _DAY
    digits = re.search(r"\d+", phrase)
    spelled = "a couple" in phrase or position(dates.numbers, phrase)
    count = shift * ((int(digits[0]) if digits else 1 + (spelled or 0)) + halves / 2)
    if unit in (_DAY, _WEEK):
        return today + timedelta(int(count * (7 if unit == _WEEK else 1))), unit
    months = int(count * (12 if unit == _YEAR else 1))
    return month_start(today.year, today.month + months), _MONTH if halves else unit


def _around(day: date, unit: int, dates: Dates = ENGLISH.dates) -> _Stretch:
    """That day, or its week, month or year."""
    monday = day - timedelta(day.weekday())
    first, after = (
        (day, day + timedelta(1)),
        (monday, monday + timedelta(7)),
        (day.replace(day=1), month_start(day.year, day.month + 1)),
        (date(day.year, 1, 1), date(day.year + 1, 1, 1)),
    )[unit]
    month = dates.months.split()[first.month - 1]
    return _Stretch(dates.forms[unit].format(day=first.day, month=month, year=first.year), first, after)


def _is_since(found: re.Match[str]) -> bool:
    return found.string[: found.start()].lower().endswith("since ")


def _is_once(found: re.Match[str], *tenses: re.Pattern[str]) -> bool:
    """Whether "in March" means one March: a word beside it says so, or one of these tenses does."""
    if found["last"] or found["next"] or found["this"] or _is_since(found):
        return True
    return not _RECURS.search(found.string) and any(tense.search(found.string) for tense in tenses)


def _yearly(found: re.Match[str], today: date, ahead: bool) -> _Stretch | None:
    """Gives a month, a season or Christmas its year."""
    # "Was ill in June" tells of one June. "Was ill in winter" and "will ski in winter" may tell of any.
    tenses = [_AHEAD, _BEHIND] if found["month"] else [_AHEAD] if found["the"] or not found["season"] else []
    try:
        if found["year"]:
            stated = _in_year(found, int(found["year"]))
            is_plan = stated.after > today and _AHEAD.search(found.string) and not _RECURS.search(found.string)
            return stated if is_plan else None
        if not _is_once(found, *tenses):
            return None
        nearby = [_in_year(found, today.year + years) for years in range(-2, 2)]
    except ValueError:
        return None
    if found["last"]:
        return [each for each in nearby if each.after <= today][-1]
    if found["next"]:
        return next(each for each in nearby if each.first > today)
    if ahead and not _is_since(found):
        return next(each for each in nearby if each.after > today)
    return [each for each in nearby if each.first <= today][-1]


def _in_year(found: re.Match[str], year: int) -> _Stretch:
    if found["month"]:
        day = found["day"] or found["after"]
        month = 1 + (position(ENGLISH.dates.months, found["month"]) or 0)
        return _around(date(year, month, int(day or 1)), _DAY if day else _MONTH)
    if not found["season"]:
        return _Stretch(f"at Christmas {year}", date(year, 12, 24), date(year, 12, 27))
    month = season_start(found["season"])
    years = f"{year}/{(year + 1) % 100:02}" if month == 12 else year
    return _Stretch(f"in {found['season'].lower()} {years}", month_start(year, month), month_start(year, month + 3))


def _weekend(found: re.Match[str], today: date, ahead: bool) -> _Stretch | None:
    if not _is_once(found, *([_AHEAD] if _STATE.search(found.string) else [_AHEAD, _BEHIND])):
        return None
    gone = found["last"] or (today.weekday() < _SATURDAY and (_is_since(found) or not ahead))
    saturday = today + timedelta(_SATURDAY - today.weekday() + (7 if found["next"] else -7 if gone else 0))
    written = _around(saturday, _DAY).written.replace("on ", "on the weekend of ")
    return _Stretch(written, saturday, saturday + timedelta(2))


def _anchored(text: str, today: date) -> str:
    """What is too vague for a date stays so, but counts from when it was said: "a few years before May 2026"."""

    def then(found: re.Match[str]) -> str:
        return _around(today, _DAY if found["short"] else _MONTH).written.split(" ", 1)[1]

    text = _AGO.sub(lambda found: f"{found.string[found.start() : found.start('ago')]}before {then(found)}", text)
    return _SOON.sub(lambda found: f"{found['span']} after {then(found)}", text)
