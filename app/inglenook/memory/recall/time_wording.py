"""Days and stretches of time in words, so that no model has to work them out."""

from datetime import date, datetime

from inglenook.memory.text.languages import ENGLISH

UNIT_DAYS = {"day": 1.0, "week": 7.0, "month": 30.44, "year": 365.25}
SPELT = ["one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve"]


def day_of(when: float) -> date | None:
    """None for an imported time that this system's clock cannot show."""
    try:
        return datetime.fromtimestamp(when).date()
    except (ValueError, OverflowError, OSError):
        return None


def written(day: date, today: date) -> str:
    return f"{day.day} {ENGLISH.dates.months.split()[day.month - 1]}" + f" {day.year}" * (day.year != today.year)


def natural_unit(days: int) -> str:
    return "day" if days < 14 else "week" if days < 60 else "month" if days < 700 else "year"


def counted(count: int, unit: str) -> str:
    return f"{count} {unit}{'s' * (count != 1)}"


def ago(day: date, today: date) -> str:
    days = (today - day).days
    if days < 2:
        return "yesterday" if days == 1 else "earlier today"
    unit = natural_unit(days)
    count = round(days / UNIT_DAYS[unit])
    return f"{SPELT[count - 1] if count <= len(SPELT) else count} {unit}s ago"
