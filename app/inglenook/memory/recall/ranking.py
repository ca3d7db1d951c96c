"""Scores passages. A point more means that a passage is about e times as likely to hold the answer."""

import math
import re
from collections.abc import Iterable
from statistics import median

from inglenook.memory.recall.candidates import Candidates
from inglenook.memory.recall.passages import Passage, cut_and_match
from inglenook.memory.recall.personal_details import detail_asked
from inglenook.memory.recall.question import RecallQuestion, only_looks_back
from inglenook.memory.recall.terms import SearchTerm
from inglenook.vault.sources import IndexedSource, Kind

# Points for each unit of likeness by vector, and of rare words matched.
_OWN_LIKENESS, _CHAT_LIKENESS, _EARLIER_LIKENESS, _REPLY_LIKENESS = 10.0, 7.0, 3.0, 2.0
_OWN_WORDS, _WORDS_IN_REACH = 0.2, 0.45
_LIKENESS_OF_WORDS = 0.08
# Points outright.
_IN_PERIOD, _RIGHT_SPEAKER, _SAVED_FACT, _RIGHT_KIND_OF_ANSWER, _HINT = 3.0, 1.25, 1.5, 1.25, 0.5
_NEWEST, _NEWEST_WHEN_ASKED_FOR, _SECOND_HAND = 0.2, 1.5, -4.0

_USUAL_SIMILARITY = 0.15
_SOURCES_READ, _PASSAGES_A_SOURCE = 50, 4

_TELLS_TIME = re.compile(
    r"\b(?:yesterday|today|tomorrow|ago|recently|since|20\d\d|(?:last|next|this) "
    r"(?:week\w*|night|month|year|\w+day))\b",
    re.I,
)
_NAMES = re.compile(r"(?<=[a-z] )[A-Z]\w|[\"“*]\w")
_FIRST_PERSON = re.compile(r"\b(?:i|my|me|we|our)\b", re.I)
_ONLY_ASKS = re.compile(r"[^.!。]*[?？]\s*")
_ASKS_NAME = re.compile(r"\b(?:which|where|who|names?|called)\b", re.I)
_ASKS_LATEST = re.compile(r"\b(?:now|current(?:ly)?|latest|these days|still|most recent(?:ly)?|in the end)\b", re.I)


def rank(question: RecallQuestion, candidates: Candidates) -> list[Passage]:
    """The best passages, best first."""
    return _Ranking(question, candidates).best()


class _Ranking:
    def __init__(self, question: RecallQuestion, candidates: Candidates) -> None:
        self._question, self._candidates = question, candidates
        sources = candidates.sources
        self._replies = {source.parent_id: source for source in sources.values() if source.parent_id}
        found = {term for held in candidates.held.values() for term in held}
        self._scale = math.sqrt(max(1.0, math.fsum(candidates.rarity[term] for term in found)))
        best = {key: max(each.values()) for key, each in candidates.similarities.items()}
        self._usual = min(median(best.values()), _USUAL_SIMILARITY) if best else 0.0
        self._likeness = {key: self._likeness_of(best.get(key), candidates.held[key]) for key in sources}
        self._chat_likeness: dict[int | None, float] = {}
        for key, source in sources.items():
            self._chat_likeness[source.chat_id] = max(self._chat_likeness.get(source.chat_id, 0), self._likeness[key])
        self._around = {key: self._neighbours(source) for key, source in sources.items()}
        self._wants_time = question.asks_time
        self._wants_name = bool(_ASKS_NAME.search(question.text))
        newest = _NEWEST_WHEN_ASKED_FOR if _ASKS_LATEST.search(question.text) else _NEWEST
        times = sorted({source.written for source in sources.values()})
        self._newness = {when: newest * place / len(times) for place, when in enumerate(times)}

    def best(self) -> list[Passage]:
        candidates = self._candidates
        settings = {key: self._setting(source) for key, source in candidates.sources.items()}
        rough = {
            key: settings[key] + self._match(source, candidates.held[key], self._likeness[key])
            for key, source in candidates.sources.items()
        }
        best: list[Passage] = []
        for key in sorted(rough, key=lambda key: (-rough[key], -key))[:_SOURCES_READ]:
            source = candidates.sources[key]
            passages = cut_and_match(source, list(candidates.held[key]), candidates.similarities.get(key, {}))
            for passage in passages:
                likeness = self._likeness_of(passage.similarity, passage.held)
                passage.score = settings[key] + self._match(source, passage.held, likeness)
            for passage in sorted(passages, key=_worst_last)[:_PASSAGES_A_SOURCE]:
                passage.score += self._wording(passage.text)
                best.append(passage)
        return sorted(best, key=_worst_last)

    def _words(self, terms: Iterable[SearchTerm]) -> float:
        return math.fsum(self._candidates.rarity[term] for term in terms) / self._scale

    def _likeness_of(self, similarity: float | None, held: set[SearchTerm]) -> float:
        """How much nearer than usual a text is. Keywords stand in while it has no vector."""
        return _LIKENESS_OF_WORDS * self._words(held) if similarity is None else similarity - self._usual

    def _neighbours(self, source: IndexedSource) -> tuple[list[IndexedSource], list[IndexedSource]]:
        """Up to two messages before it and two after, nearest first."""
        before, after = [source], [source]
        while len(before) < 3 and (parent := self._candidates.sources.get(before[-1].parent_id or 0)):
            before.append(parent)
        while len(after) < 3 and (reply := self._replies.get(after[-1].key)):
            after.append(reply)
        return before[1:], after[1:]

    def _match(self, source: IndexedSource, held: set[SearchTerm], likeness: float) -> float:
        """An answer seldom repeats its question's words, so words in the turns around it count too."""
        before, after = self._around[source.key]
        terms = self._candidates.held
        with_question = held.union(*(terms[each.key] for each in before[:1]))
        nearby = held.union(*(terms[each.key] for each in before + after))
        in_reach = self._words(with_question) + self._words(nearby)
        return _OWN_LIKENESS * likeness + _OWN_WORDS * self._words(held) + _WORDS_IN_REACH * in_reach

    def _setting(self, source: IndexedSource) -> float:
        """What counts for every passage of a source: its chat, its neighbours, its speaker and its date."""
        question, candidates = self._question, self._candidates
        before, after = self._around[source.key]
        in_chat = candidates.held_in_chat.get(source.chat_id or 0, set()) | candidates.held[source.key]
        # The turn before counts if it asked something; the one before that is the same speaker on the same subject.
        leading = before if before and "?" in before[0].text[-300:] else before[1:]
        return (
            _WORDS_IN_REACH * self._words(in_chat)
            + _CHAT_LIKENESS * (self._chat_likeness[source.chat_id] if source.chat_id else self._likeness[source.key])
            + _EARLIER_LIKENESS * sum(max(0, self._likeness[each.key]) for each in leading)
            + _REPLY_LIKENESS * sum(max(0, self._likeness[each.key]) for each in after[:1])
            + _RIGHT_SPEAKER * question.speaker * (-1 if source.role == "assistant" else 1)
            + _IN_PERIOD * (question.period.nearness(source.written) if question.period else 0)
            + _SAVED_FACT * (source.kind == Kind.FACT)
            + _HINT * (source.kind == Kind.MESSAGE and len(before) < 2)
            + _SECOND_HAND * any(self._asked_the_same(each) for each in (source, *before[:1]))
            + self._newness[source.written]
        )

    def _asked_the_same(self, source: IndexedSource) -> bool:
        """An earlier try at this question matches best of all, and its reply may well be "I don't know"."""
        text = source.text
        return source.role == "user" and bool(
            text == self._question.text or only_looks_back(text) or detail_asked(text)
        )

    def _wording(self, text: str) -> float:
        """Statements with names and dates in them answer more questions than remarks do."""
        tells_time, names = bool(_TELLS_TIME.search(text)), bool(_NAMES.search(text))
        hints = tells_time + names + bool(_FIRST_PERSON.search(text)) - ("?" in text) - bool(_ONLY_ASKS.fullmatch(text))
        answers = (tells_time and self._wants_time) + (names and self._wants_name)
        return _HINT * hints + _RIGHT_KIND_OF_ANSWER * answers


def _worst_last(passage: Passage) -> float:
    return -passage.score
