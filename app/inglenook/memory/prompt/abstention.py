"""Decides that nothing answers a question about the user's own life, and begins the reply with that.

Told to admit what it does not know, a small model still makes up an age, or gives the cat's name for the hamster's.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from inglenook.memory.prompt.wording import say
from inglenook.memory.reading.requests.topics import RequestTerm, about_the_named, name_in, terms_of
from inglenook.memory.recall import Answer, Recalled, Scores
from inglenook.memory.recall.personal_details import Detail, detail_asked
from inglenook.memory.recall.unmatched_names import missing, unmentioned
from inglenook.memory.text.folding import folded
from inglenook.memory.text.patterns import Pattern, any_word
from inglenook.memory.text.prose import sentences
from inglenook.memory.text.role_play import is_make_believe
from inglenook.memory.text.stems import stems

_BEST_PASSAGES, _MOST_LINES, _LONGEST_LINE = 3, 5, 300
# The ranker's scores for a text, from one that only has a word in common to one on much the same subject.
_SHARES_A_WORD, _MAY_ANSWER, _ALIKE, _MUCH_ALIKE = -10.3, -8.5, -7.0, -3.0
_NO_SCORE = -99.0
_NO_TERM = any_word(
    r"does|did|usually|normally|really|most|many|much|go|sort|make|brand|model|breed|now|use|take|dislike|follow"
    r"|long ago"
)
# "Works at Oakwood Academy" says what the workplace is called.
_KNOWN_BY_NAME = ("employer", "team", "studies")
_FAVOURITE = re.compile(r"\bfav(?:e|ou?rite)?\b")
_FEELING = re.compile(r"\b(?:like|love|enjoy|hate|dislike|prefer)\b")
_SORT = Pattern(r"(?:\w+ )?(?:what|which) (?P<sort>\w+(?: \w+)?) (?=(?:do|did|am|was|is|are|have|I)\b)")
# An earlier try at the question, and the reply to it, name the thing and tell nothing of it.
_TELLS_NOTHING = Pattern(
    r"^I don't know\.$|(?:n't|not) (?:(?:know|recall) your?|told me|mentioned)\b|\b(?:user|you) ask(?:ed|s)\b"
)
_LABEL = Pattern(r"^.*: \"?")


@dataclass(frozen=True)
class Known:
    """What the model is given. `context` is all but the facts and what was recalled, and has the open chat last."""

    facts: Sequence[str]
    context: str
    in_conversation: bool
    recalled: Recalled


def admission(question: str, known: Known, scores: Scores) -> Answer | bool:
    """The words that admit it. Otherwise, whether there is reason to doubt that the answer is known."""
    if known.in_conversation and is_make_believe(known.context):
        return False
    # Only a little of a file is quoted, and a ticket says "Departs 07:40" without a word of a flight.
    if any(each.kind == "attachment" for each in known.recalled.references):
        return bool(known.recalled.untold or detail_asked(question))
    for event in known.recalled.untold:
        if thing := unmentioned(event, [*_passages(known), *_nearest(event, [*known.facts, *_lines(known)])], scores):
            return Answer(say("unknown", "event", thing=thing))
    if not (detail := detail_asked(question)):
        return bool(known.recalled.untold)
    readings = _readings(folded(detail.words))
    if not readings[0] or any(_is_among(terms, known.facts) for terms in readings if terms):
        return False
    return _admission(detail, readings[0], known, scores)


def _admission(detail: Detail, terms: list[RequestTerm], known: Known, scores: Scores) -> Answer | bool:
    question, passages, lines = f"{detail.words}?", _passages(known), _lines(known)
    facts = _nearest(question, about_the_named(terms, known.facts))
    said = [*passages[:_BEST_PASSAGES], *_nearest(question, [*passages[_BEST_PASSAGES:], *lines])]
    best_said, best_fact = (max(scores(question, each) or [_NO_SCORE]) for each in (said, facts))
    is_judged = scores(question, []) is not None
    thing = unmentioned(question, [*said, *facts], scores)
    thing = thing if missing(f"of {thing}", known.facts) else ""

    # Mid-conversation, "what is my score?" may be about anything that was said.
    is_about_life = detail.is_sure and (detail.is_of_life or not (known.in_conversation and detail.is_brief))
    if not (is_about_life or (detail.is_sure and thing and best_said >= _MUCH_ALIKE)):
        return best_said < _MUCH_ALIKE and not known.in_conversation
    if thing and passages and best_said >= _ALIKE:
        return Answer(say("unknown", "alike", thing=thing))
    if thing:
        # The model may know how to find out a BMI or an IP address, and never what the hamster is called.
        is_whole = detail.is_brief and detail.is_of_life and best_said < _MAY_ANSWER
        return Answer(say("unknown", "thing", thing=thing), whole=is_whole)

    # All that it names is known, as the dog is in "How old is my dog?". What is asked about it may not be.
    if best_fact >= _MUCH_ALIKE or best_said >= (_SHARES_A_WORD if passages else _MAY_ANSWER):
        return False
    is_spoken_of = any(all(term.is_in(text) for term in _telling(terms)) for text in [*passages, *lines])
    is_unread = (known.in_conversation and len(lines) > _MOST_LINES) if is_judged else known.in_conversation or passages
    # The ranker may see what no word shows: that a fact about Ursula Le Guin names a favourite author.
    unlike = [fact for fact in facts if not any(term.is_in(fact) for term in terms)]
    is_hinted_at = max(scores(question, unlike) or [_NO_SCORE]) >= _MAY_ANSWER
    if is_spoken_of or is_unread or is_hinted_at or not detail.is_brief:
        return is_judged or not is_spoken_of
    return Answer(say("unknown"), whole=detail.is_of_life and not passages)


def _passages(known: Known) -> list[str]:
    return [text for passage in known.recalled.passages if (text := " ".join(_statements(passage)))]


def _lines(known: Known) -> list[str]:
    return [each[:_LONGEST_LINE] for each in _statements(known.context) if not each.endswith(":")]


def _statements(text: str) -> list[str]:
    return [
        each
        for each in sentences(text)
        if not (_TELLS_NOTHING.found_in(each) or detail_asked(_LABEL.compiled.sub("", each)))
    ]


def _nearest(question: str, texts: Sequence[str]) -> list[str]:
    """Those that are worth the ranker's time: by the question's words and topics, then the newest."""
    terms = terms_of(question, ignoring=_NO_TERM)
    held = {text: [term for term in terms if term.is_in(text)] for text in reversed(texts)}
    holders = {term: sum(term in each for each in held.values()) for term in terms}
    return sorted(held, key=lambda text: -sum(1 / holders[term] for term in held[text]))[:_MOST_LINES]


def _readings(question: str) -> list[list[RequestTerm]]:
    """Sets of terms, any of which would answer. "Which subject do I teach?" is met by "subject" or by "teach"."""
    terms = terms_of(question, ignoring=_NO_TERM)
    readings = [[term for term in terms if not term.verb] or terms]
    if any(term.topic and term.topic.key in _KNOWN_BY_NAME for term in terms):
        readings.append([term for term in terms if not (term.topic and term.topic.key == "name")])
    if (loved := _FAVOURITE.sub("love", question)) != question:
        readings.append(terms_of(loved, ignoring=_NO_TERM))
    if sort := _SORT.compiled.match(question):
        others = terms_of(question[sort.end() :], ignoring=_NO_TERM)
        named = any(term.topic and term.topic.key not in ("food", "languages") for term in terms_of(sort["sort"]))
        if not named and not any(term.is_being for term in others):
            readings.append(others or [RequestTerm(stem) for stem in stems(" ".join(_FEELING.findall(question)))])
    return readings


def _is_among(terms: Sequence[RequestTerm], facts: Sequence[str]) -> bool:
    meant = about_the_named(terms, facts)
    # "Ida lives in Bergen" is about the sister, if another fact calls her Ida.
    names = tuple({name_in(text) for text in meant if any(term.is_being and term.is_in(text) for term in terms)} - {""})
    return any(all(term.is_in(text) or (term.is_being and text.startswith(names)) for term in terms) for text in meant)


def _telling(terms: Sequence[RequestTerm]) -> list[RequestTerm]:
    """Raw talk words things too freely to ask for more than its subject."""
    beings = [term for term in terms if term.is_being]
    return beings or [term for term in terms if term.topic] or [terms[-1]]
