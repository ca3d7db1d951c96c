"""Has the digester name a chat, and then sum up its messages one at a time. Given many at once, it mixes them up."""

import re
from collections.abc import Sequence
from dataclasses import replace

from inglenook.engine.interface import Question, TunedModel
from inglenook.memory.guards.grounding import unfounded_words
from inglenook.memory.reading import protocol
from inglenook.memory.reading.fields import fields_of
from inglenook.memory.reading.protocol import DIGESTER, DIVIDER
from inglenook.memory.reading.reader import ForeignLanguage, Outline
from inglenook.memory.text.languages import ENGLISH
from inglenook.memory.text.prose import shorten
from inglenook.memory.text.stems import stems
from inglenook.work import Work

_READ_IN_ALL, _MOST_TOKENS = 720, 70
# The least fluency of what is kept.
_FLUENT_TITLE, _FLUENT_TOPICS, _FLUENT_SUMMARY, _FLUENT_REQUEST, _FLUENT_REMARK = 0.4, 0.5, 0.7, 0.85, 0.9
_SURE_TITLE, _SURE_SUMMARY, _TELLING = 0.7, 0.85, 0.75
_MOST_LATER, _FEWEST_WORDS = 2, 4
# The words in which a summary reports a message. All its other words must be the user's.
_REPORTING = frozenset(
    stems(
        f"{ENGLISH.words.unsearched} whether themselves ask want need help idea way advice tips explain explanation"
        " mean difference between text summary feedback suggest suggestion recommend recommendation make use get give"
        " go write fix solve deal code error problem assistant role play instead plan"
    )
)
_CLAUSE = re.compile(r",? and (?=(?:then|asked|said|whether|how|what|why|which|that|for|to|about)\b)|, (?=[a-z])")


Field = tuple[str, float]


def outline_with(model: TunedModel, messages: Sequence[str], work: Work) -> Outline:
    first = next((at for at, text in enumerate(messages) if len(_own_words(text)) > 1), 0)
    fields = _named(model, messages, work)
    if len(messages) > 1 and not (fields and _is_title(*fields[0])):
        fields = _named(model, [messages[first]], work)
    if len(fields) != 3:
        return Outline()
    (title, title_fluency), of_all, (topics, topics_fluency) = fields
    summary, later = "", tuple[str, ...]()
    # The turns of a game, read alone, would pass for the user's life.
    if len(messages) > 1 and protocol.GAME not in topics:
        question = Question(DIGESTER, protocol.ask_digest([messages[first]]), f"{title} {DIVIDER}")
        summary = _faithful(_first(model, question, work), messages[first], _FLUENT_SUMMARY, title)
        later = _later(model, messages[first + 1 :], work) if summary else ()
    return Outline(
        title if _is_title(title, title_fluency) else "",
        summary or _faithful(of_all, " ".join(messages), _FLUENT_SUMMARY, title),
        tuple(each for each in topics.split(", ") if topics_fluency >= _FLUENT_TOPICS and each != protocol.NOTHING),
        later,
    )


def _named(model: TunedModel, messages: Sequence[str], work: Work) -> list[Field]:
    """A title, a summary and topics. A doubtful title is begun again, with the likeliest of the user's own words."""
    shown = [shorten(text, _READ_IN_ALL // len(messages)) for text in messages]
    question, said = Question(DIGESTER, protocol.ask_digest(shown)), " ".join(shown)
    fields = _written(model, question, work)
    title, fluency = fields[0] if fields else ("", 0)
    if title == protocol.FOREIGN:
        raise ForeignLanguage
    is_title = title not in (protocol.MORE, protocol.NO_MORE) and _is_title(title, fluency)
    if is_title and (fluency >= _SURE_TITLE or not unfounded_words(title.partition(" ")[0], said)):
        return fields
    words = [word[0].upper() + word[1:] for word in _own_words(said)]
    if not words:
        return fields if is_title else []
    _, start = max(zip(model.weigh(question, words, work), words, strict=True))
    return fields_of(model.write(replace(question, opening=start), _MOST_TOKENS, work), DIVIDER, start)


def _is_title(title: str, fluency: float) -> bool:
    words = [word for each in title.split() for word in stems(each)]
    return fluency >= _FLUENT_TITLE and len(set(words)) == len(words)


def _later(model: TunedModel, messages: Sequence[str], work: Work) -> tuple[str, ...]:
    """Requests are chosen before remarks, which mean less without the reply that they answer."""
    requests, remarks = dict[str, int](), dict[str, int]()
    for at, text in enumerate(messages):
        question = Question(DIGESTER, protocol.ask_digest([protocol.LATER, text]))
        if model.weigh(question, [protocol.MORE], work)[0] < _TELLING:
            continue
        written = _first(model, replace(question, opening=f"{protocol.MORE} {DIVIDER}"), work)
        if written[0].startswith(protocol.ASKED):
            requests[_faithful(written, text, _FLUENT_REQUEST)] = at
        elif len(_own_words(written[0])) > 1:
            remarks[_faithful(written, text, _FLUENT_REMARK)] = at
    places = requests | remarks
    return tuple(sorted([report for report in places if report][:_MOST_LATER], key=places.__getitem__))


def _written(model: TunedModel, question: Question, work: Work) -> list[Field]:
    return fields_of(model.write(question, _MOST_TOKENS, work), DIVIDER)


def _first(model: TunedModel, question: Question, work: Work) -> Field:
    return next(iter(_written(model, question, work)), ("", 0))


def _own_words(text: str) -> list[str]:
    """Those that could name a subject. A greeting or a bare call for help has one at most."""
    words = dict.fromkeys(re.findall(r"[A-Za-z]{3,}", protocol.plain(text)))
    return [word for word in words if not _REPORTING.issuperset(stems(word))]


def _faithful(written: Field, source: str, least_fluency: float, title: str = "") -> str:
    """As many of a summary's clauses as keep to the source's words and do not repeat themselves.

    Only one that the digester was sure of may borrow from the title, or go on past its first claim.
    """
    summary, fluency = written
    ends = [len(summary), *reversed([gap.start() for gap in _CLAUSE.finditer(summary)])]
    if fluency >= _SURE_SUMMARY:
        source = f"{title} {source}"
    else:
        ends.reverse()
    for claim in (summary[:end] for end in ends if fluency >= least_fluency):
        words = claim.lower().split()
        runs = list(zip(words, words[1:], words[2:], strict=False))
        is_sound = len(set(runs)) == len(runs) and (claim == summary or len(words) >= _FEWEST_WORDS)
        if is_sound and _REPORTING.issuperset(unfounded_words(" ".join(words[1:]), source)):
            return claim
    return ""
