"""Finds the message in which the user told of an event."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from datetime import date
from itertools import islice, product

from inglenook.memory.recall.passages import Passage
from inglenook.memory.recall.personal_details import detail_asked
from inglenook.memory.recall.query import Scores
from inglenook.memory.recall.question import Aim, RecallQuestion
from inglenook.memory.recall.terms import terms_of
from inglenook.memory.recall.time_wording import day_of
from inglenook.memory.recall.timeline.dating import Dated, dated
from inglenook.memory.recall.timeline.questions import TimelineQuestion, read_asked
from inglenook.memory.recall.unmatched_names import missing, unmentioned
from inglenook.memory.text.folding import lowered
from inglenook.memory.text.patterns import Pattern, any_word
from inglenook.memory.text.prose import in_first_person

_MOST_READ = 4
_RANKER_WEIGHT, _MARGIN = 0.5, 3.0
# A passage tells of the event if it has this share of its words, or if the ranker scores it so. The score may be
# lower when only the verb differs.
_ENOUGH_WORDS, _ENOUGH_SCORE, _ENOUGH_WITH_ITS_THINGS, _UNJUDGED = 0.6, -2.0, -5.0, -11.0
_STARTED, _FINISHED = any_word("started|began|set off"), any_word("finished|completed|got back|came back|returned")
_MOST_RECENT = any_word("(?:I|we) last|my last|latest|most recent(?:ly)?")
_SECOND_HAND = Pattern(r"\b(?:about|watch\w*|read\w*|listen\w* to|stud(?:ied|ying)|learn\w*|saw|visit\w*) (?:the )?$")
_ONE_OF_THEIRS = Pattern(r"\b(?:(?:my|our)(?: \w+){0,2},?|attended(?: the)?) $")

Finder = Callable[[RecallQuestion], Iterable[Passage]]


@dataclass(frozen=True)
class Event:
    """`passage` is None if no message tells of it, and `dated` if the message does not say when."""

    name: str
    passage: Passage | None = None
    dated: Dated | None = None
    told: date | None = None
    score: float = 0.0


def events_of(asked: TimelineQuestion, find: Finder, scores: Scores) -> list[Event]:
    if asked.kind != "took":
        choices = [_likeliest(name, _tellings(name, asked.verb, find, scores)) for name in asked.events]
        # "Taking up pottery" and "buying a pottery wheel" may both match one sentence best.
        return list(max(product(*choices), key=lambda events: (_days_in(events), sum(each.score for each in events))))
    found = [each for each in _tellings(asked.events[0], "", find, scores) if each.dated]
    ends = [
        [each for each in found if each.dated and end.found_in(each.dated.sentence)] for end in (_STARTED, _FINISHED)
    ]
    return [each[0] for each in ends] if all(len(each) == 1 for each in ends) else []


def tells_of_the_user(event: Event) -> bool:
    """A question with no "I" in it may be about the world, which the user may also have spoken of."""
    if not event.passage:
        return False
    told = event.dated.sentence if event.dated else event.passage.text
    places = [found for term in terms_of(event.name) if (found := term.pattern.search(told.lower()))]
    before = told[: min((found.start() for found in places), default=0)]
    # The user read about a war, or watched a film, or went to a town, which all have dates of their own.
    is_name = bool(places) and not any(told[found.start() :][:1].islower() for found in places)
    is_worldly = _SECOND_HAND.found_in(before) or (is_name and not _ONE_OF_THEIRS.found_in(before))
    return in_first_person(told) and not is_worldly


def _tellings(name: str, verb: str, find: Finder, scores: Scores) -> list[Event]:
    words, own = f"{verb} {name}".strip(), terms_of(name)
    question = RecallQuestion(words, Aim.BACKWARD, tuple(terms_of(words)), None, 1.0, True)
    told = (each for each in find(question) if each.source.role == "user" and not _only_asks(each.source.text))
    passages = list(islice(told, _MOST_READ)) if own else []
    judged = scores(words, [each.safe_text for each in passages])
    events = []
    for at, passage in enumerate(passages):
        text, day = passage.safe_text, day_of(passage.source.written)
        share = sum(bool(term.pattern.search(lowered(text))) for term in own) / len(own)
        score = judged[at] if judged else _UNJUDGED
        is_near = share >= _ENOUGH_WORDS or score >= (
            _ENOUGH_SCORE if missing(name, [text]) else _ENOUGH_WITH_ITS_THINGS
        )
        if day and is_near and not unmentioned(name, [text], scores):
            points = passage.score + _RANKER_WEIGHT * score
            events.append(Event(name, passage, dated(text, question.terms, day), day, points))
    return [event for event in events if event.score >= max(each.score for each in events) - _MARGIN]


def _likeliest(name: str, tellings: list[Event]) -> list[Event]:
    days = [(each.dated.day, each) for each in tellings if each.dated]
    if days and _MOST_RECENT.found_in(name):
        return [max(days, key=lambda each: each[0])[1]]
    return tellings or [Event(name)]


def _days_in(events: Iterable[Event]) -> int:
    return len({each.dated for each in events if each.dated})


def _only_asks(text: str) -> bool:
    """This very question, or an earlier try at one, names the events and tells nothing of them."""
    return read_asked(text) is not None or detail_asked(text) is not None
