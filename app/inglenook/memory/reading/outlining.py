"""Has the digester name a chat, and then sum up its messages one at a time. Given many at once, it mixes them up."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import islice

from inglenook.engine.interface import Question, TunedModel
from inglenook.memory.guards.grounding import unfounded_words
from inglenook.memory.reading import protocol
from inglenook.memory.reading.fields import fields_of
from inglenook.memory.reading.protocol import DIGESTER, DIVIDER
from inglenook.memory.reading.reader import ForeignLanguage, Outline
from inglenook.memory.text.languages import ENGLISH
from inglenook.memory.text.prose import shorten
from inglenook.work import Work

_READ_IN_ALL, _MOST_TOKENS = 720, 70
# The least fluency of what is kept.
_FLUENT_TITLE, _FLUENT_TOPICS, _FLUENT_OPENING, _FLUENT_LATER = 0.4, 0.5, 0.7, 0.8
_TELLING, _MOST_LATER = 0.5, 2
_FEWEST_WORDS = 4
# The words in which a summary reports a message. All its other words must be the user's.
_REPORTING = ENGLISH.words.unsearched + (
    " whether themselves ask want need help idea way advice tips explain explanation mean meaning difference between"
    " text summary feedback suggest suggestion recommend recommendation make use get give go write fix solve deal"
    " code error problem assistant role play instead plan"
)
_CLAUSE = re.compile(r",? and (?=(?:then|asked|said|whether|how|what|why|which|that|for|to|about)\b)|, (?=[a-z])")


def outline_with(model: TunedModel, messages: Sequence[str], work: Work) -> Outline:
    share = _READ_IN_ALL // max(len(messages), 2)
    whole = messages if len(messages) == 1 else [shorten(text, share) for text in messages]
    fields = _written(model, Question(DIGESTER, protocol.ask_digest(whole)), work)
    if [text for text, _ in fields] == [protocol.FOREIGN]:
        raise ForeignLanguage
    if len(fields) != 3:
        return Outline()
    (title, title_fluency), summary, (topics, topics_fluency) = fields
    first = next((at for at, text in enumerate(messages) if _has_subject(text)), 0)
    opening, later = messages[first], messages[first + 1 :]
    if len(messages) > 1:
        question = Question(DIGESTER, protocol.ask_digest([opening]), f"{title} {DIVIDER}")
        summary = next(iter(_written(model, question, work)), ("", 0))
    return Outline(
        title if title_fluency >= _FLUENT_TITLE and title not in (protocol.MORE, protocol.NO_MORE) else "",
        _faithful(*summary, opening, _FLUENT_OPENING),
        tuple(each for each in topics.split(", ") if topics_fluency >= _FLUENT_TOPICS and each != protocol.NOTHING),
        _later(model, later, work) if "role-play" not in topics else (),
    )


def _later(model: TunedModel, messages: Sequence[str], work: Work) -> tuple[str, ...]:
    def reports() -> Iterator[str]:
        for text in messages:
            question = Question(DIGESTER, protocol.ask_digest([protocol.LATER, text]))
            if model.weigh(question, [protocol.MORE], work)[0] >= _TELLING:
                for written in _written(model, replace(question, opening=f"{protocol.MORE} {DIVIDER}"), work)[:1]:
                    yield _faithful(*written, text, _FLUENT_LATER)

    return tuple(islice(filter(None, reports()), _MOST_LATER))


def _written(model: TunedModel, question: Question, work: Work) -> list[tuple[str, float]]:
    return fields_of(model.write(question, _MOST_TOKENS, work), DIVIDER)


def _has_subject(message: str) -> bool:
    """A greeting or a bare call for help has none."""
    return bool(unfounded_words(message, _REPORTING))


def _faithful(summary: str, fluency: float, message: str, least: float) -> str:
    """As many of its clauses as keep to the message's words and do not repeat themselves."""
    ends = [len(summary), *reversed([gap.start() for gap in _CLAUSE.finditer(summary)])]
    for claim in (summary[:end] for end in ends if fluency >= least):
        words = claim.lower().split()
        runs = list(zip(words, words[1:], words[2:], strict=False))
        is_whole = claim == summary or len(words) >= _FEWEST_WORDS
        if (
            is_whole
            and len(set(runs)) == len(runs)
            and not unfounded_words(" ".join(words[1:]), f"{message} {_REPORTING}")
        ):
            return claim
    return ""
