from datetime import datetime

import pytest

from inglenook.memory.text.dates import absolute_dates, reads_now
from inglenook.vault.records import NewFact

WEDNESDAY = datetime(2025, 11, 12, 15).timestamp()


@pytest.mark.parametrize(
    ("text", "resolved", "due"),
    [
        ("is flying to Rome tomorrow.", "is flying to Rome on 13 November 2025.", (2025, 11, 14)),
        ("has an exam next Friday.", "has an exam on 14 November 2025.", (2025, 11, 15)),
        ("is moving in two months.", "is moving in January 2026.", (2026, 2, 1)),
        ("is getting married in June.", "is getting married in June 2026.", (2026, 7, 1)),
        ("retired in June.", "retired in June 2025.", None),
        ("moved last week.", "moved in the week of 3 November 2025.", None),
        ("got a dog on Monday.", "got a dog on 10 November 2025.", None),
        ("quit 3 years ago.", "quit in 2022.", None),
        ("has run since last year.", "has run since 2024.", None),
        ("swims on Mondays.", "swims on Mondays.", None),
        ("was born in May.", "was born in May.", None),
        ("is leaving on 31 February.", "is leaving on 31 February.", None),
    ],
)
def test_relative_dates_become_dates(text, resolved, due):
    assert absolute_dates(f"The user {text}", WEDNESDAY) == (f"The user {resolved}", due and datetime(*due).timestamp())


@pytest.mark.parametrize(
    ("said", "text", "resolved", "due"),
    [
        ("2026-12-29", "moved last spring", "moved in spring 2026", None),
        ("2026-03-10", "moved last spring", "moved in spring 2025", None),
        ("2026-12-29", "has run since last spring", "has run since spring 2026", None),
        ("2026-12-29", "has been ill since the summer", "has been ill since summer 2026", None),
        ("2026-12-29", "skied last winter", "skied in winter 2025/26", None),
        ("2027-01-10", "is skiing this winter", "is skiing in winter 2026/27", "2027-03-01"),
        ("2026-03-10", "is sailing this summer", "is sailing in summer 2026", "2026-09-01"),
        ("2026-12-29", "sailed this summer", "sailed in summer 2026", None),
        ("2026-12-29", "starts college next fall", "starts college in fall 2027", "2027-12-01"),
        ("2026-10-10", "retires next autumn", "retires in autumn 2027", "2027-12-01"),
        ("2026-12-29", "is moving in the spring", "is moving in spring 2027", "2027-06-01"),
        ("2026-12-29", "was born last March", "was born in March 2026", None),
        ("2026-03-10", "quit last March", "quit in March 2025", None),
        ("2026-12-29", "has a van since May", "has a van since May 2026", None),
        ("2026-12-29", "quit in May and left in June", "quit in May 2026 and left in June 2026", None),
        ("2026-12-29", "quit a year and a half ago", "quit in June 2025", None),
        ("2026-12-29", "quit two and a half years ago", "quit in June 2024", None),
        ("2026-12-29", "quit a few years ago", "quit a few years before December 2026", None),
        ("2026-12-29", "quit over a year ago", "quit over a year before December 2026", None),
        ("2026-12-29", "quit 2-3 weeks ago", "quit 2-3 weeks before 29 December 2026", None),
        ("2026-12-29", "is moving in a few months", "is moving a few months after December 2026", None),
        ("2026-12-01", "got a dog last Christmas", "got a dog at Christmas 2025", None),
        ("2026-12-01", "is flying home this Christmas", "is flying home at Christmas 2026", "2026-12-27"),
        ("2026-12-29", "moved at the weekend", "moved on the weekend of 26 December 2026", None),
        ("2026-12-29", "is moving this weekend", "is moving on the weekend of 2 January 2027", "2027-01-04"),
    ],
)
def test_seasons_and_the_like(said, text, resolved, due):
    said_at, due_at = (day and datetime.fromisoformat(day).timestamp() for day in (said, due))
    assert absolute_dates(f"The user {text}.", said_at) == (f"The user {resolved}.", due_at)
    assert absolute_dates(f"The user {resolved}.", said_at)[0] == f"The user {resolved}."


@pytest.mark.parametrize(
    "text",
    [
        "swims in summer",
        "teaches yoga on Tuesday nights",
        "rows on Monday, Wednesday and Friday mornings",
        "volunteers on Monday and Thursday",
        "is tired in the winter",
        "works at the weekend",
        "is bored at the weekend",
        "visits family at Christmas",
        "broke a wrist in their last fall",
        "thinks this may help",
        "retired in June 2019",
    ],
)
def test_habits_and_look_alikes_keep_their_words(text):
    assert absolute_dates(f"The user {text}.", WEDNESDAY) == (f"The user {text}.", None)


@pytest.mark.parametrize(
    ("text", "date"),
    [
        ("Der Nutzer zieht nächsten Monat nach Bonn.", "im Dezember 2025"),
        ("L'utilisateur part à Lyon dans trois jours.", "le 15 novembre 2025"),
        ("El usuario se casa el año que viene.", "en 2026"),
    ],
)
def test_dates_keep_the_language(text, date):
    assert date in absolute_dates(text, WEDNESDAY)[0]


def test_a_plan_reads_as_past_once_it_is_over(vault):
    text, due = absolute_dates("The user is flying to Rome tomorrow.", WEDNESDAY)
    fact = vault.facts.add(NewFact(text, "learned", due=due))
    assert reads_now(fact, due - 1) == text
    assert reads_now(fact, due) == "The user was flying to Rome on 13 November 2025 (now in the past)."
