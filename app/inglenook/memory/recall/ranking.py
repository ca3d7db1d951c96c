"""Scores passages. A point more means that a passage is about e times as likely to hold the answer."""

import math
import re
from collections.abc import Iterable
from statistics import median

from inglenook.memory.recall.candidates import Candidates
from inglenook.memory.recall.passages import Passage, cut_and_match
from inglenook.memory.recall.question import Question
from inglenook.memory.recall.terms import Term
from inglenook.vault.sources import Kind, Source

W = dict(
    sim=8,
    own=0.1,
    prev=0.4,
    win=0.6,
    chat=0.6,
    asked=3,
    two=3,
    next=1.5,
    chatsim=6,
    who=1,
    date=3,
    asks=-0.4,
    length=0.25,
    me=0.4,
    time=0.5,
    when=1.5,
    name=0.4,
    which=1,
    novec=0.08,
    pure=-1,
    new=0.3,
    early=0.5,
    kind=1.5,
)
_SOURCES_READ, _PASSAGES_A_SOURCE = 50, 4

_TELLS_TIME = re.compile(
    r"\b(?:yesterday|today|tomorrow|ago|recently|since|20\d\d|(?:last|next|this) (?:week\w*|night|month|year|\w+day))\b",
    re.I,
)
_NAMES = re.compile(r"(?<=[a-z] )[A-Z]\w|[\"“*]\w")
_FIRST_PERSON = re.compile(r"\b(?:i|my|me|we|our)\b", re.I)
_ONLY_ASKS = re.compile(r"[^.!。]*[?？]\s*")
_ASKS_TIME = re.compile(r"^when\b|\bhow long\b|\b(?:what|which) (?:year|month|date|day)\b", re.I)
_ASKS_NAME = re.compile(r"\b(?:which|where|who|names?|called)\b", re.I)
_ASKS_LATEST = re.compile(r"\b(?:now|current(?:ly)?|latest|these days|still|most recent(?:ly)?|in the end)\b", re.I)


def rank(question: Question, candidates: Candidates) -> list[Passage]:
    """The best passages, best first."""
    return _Ranking(question, candidates).best()


class _Ranking:
    def __init__(self, question: Question, candidates: Candidates) -> None:
        self._question, self._candidates = question, candidates
        sources = candidates.sources
        self._replies = {source.parent_id: source for source in sources.values() if source.parent_id}
        found = {term for held in candidates.held.values() for term in held}
        self._scale = math.sqrt(max(1.0, sum(candidates.rarity[term] for term in found)))
        best = {key: max(each.values()) for key, each in candidates.similarities.items()}
        self._usual = min(median(best.values()), 0.15) if best else 0.0
        self._likeness = {key: self._likeness_of(best.get(key), candidates.held[key]) for key in sources}
        self._chat_likeness: dict[int | None, float] = {}
        for key, source in sources.items():
            self._chat_likeness[source.chat_id] = max(self._chat_likeness.get(source.chat_id, 0), self._likeness[key])
        times = sorted({source.written for source in sources.values()})
        self._newness = {when: place / len(times) for place, when in enumerate(times)}

    def best(self) -> list[Passage]:
        candidates = self._candidates
        settings = {key: self._setting(source) for key, source in candidates.sources.items()}
        rough = {
            key: settings[key] + self._match(source, candidates.held[key], self._likeness[key])
            for key, source in candidates.sources.items()
        }
        best: list[Passage] = []
        for key in sorted(rough, key=rough.__getitem__, reverse=True)[:_SOURCES_READ]:
            source = candidates.sources[key]
            passages = cut_and_match(source, list(candidates.held[key]), candidates.similarities.get(key, {}))
            for passage in passages:
                likeness = self._likeness_of(passage.similarity, passage.held)
                passage.score = settings[key] + self._match(source, passage.held, likeness) - passage.start * 1e-9
            for passage in sorted(passages, key=_worst_last)[:_PASSAGES_A_SOURCE]:
                passage.score += self._wording(passage.text)
                best.append(passage)
        return sorted(best, key=_worst_last)

    def _words(self, terms: Iterable[Term]) -> float:
        return sum(self._candidates.rarity[term] for term in terms) / self._scale

    def _likeness_of(self, similarity: float | None, held: set[Term]) -> float:
        """How much nearer than usual a text is. Keywords stand in while it has no vector."""
        return W["novec"] * self._words(held) if similarity is None else similarity - self._usual

    def _neighbours(self, source: Source) -> tuple[list[Source], list[Source]]:
        """Up to two messages before it and two after, nearest first."""
        before, after = [source], [source]
        while len(before) < 3 and (parent := self._candidates.sources.get(before[-1].parent_id or 0)):
            before.append(parent)
        while len(after) < 3 and (reply := self._replies.get(after[-1].key)):
            after.append(reply)
        return before[1:], after[1:]

    def _match(self, source: Source, held: set[Term], likeness: float) -> float:
        """An answer seldom repeats its question's words, so words in the turns around it count too."""
        before, after = self._neighbours(source)
        terms = self._candidates.held
        with_question = held.union(*(terms[each.key] for each in before[:1]))
        nearby = held.union(*(terms[each.key] for each in before + after))
        return (
            W["sim"] * likeness
            + W["own"] * self._words(held)
            + W["prev"] * self._words(with_question)
            + W["win"] * self._words(nearby)
        )

    def _setting(self, source: Source) -> float:
        """What counts for every passage of a source: its chat, its neighbours, its speaker and its date."""
        question, candidates = self._question, self._candidates
        before, after = self._neighbours(source)
        in_chat = candidates.held_in_chat.get(source.chat_id or 0, set()) | candidates.held[source.key]
        score = W["chat"] * self._words(in_chat)
        score += W["chatsim"] * (self._chat_likeness[source.chat_id] if source.chat_id else self._likeness[source.key])
        if before and "?" in before[0].text[-300:]:
            score += W["asked"] * max(0, self._likeness[before[0].key])
        score += W["two"] * sum(max(0, self._likeness[each.key]) for each in before[1:])
        score += W["next"] * sum(max(0, self._likeness[each.key]) for each in after[:1])
        score += W["who"] * question.speaker * (-1 if source.role == "assistant" else 1)
        score += W["kind"] * (source.kind == Kind.FACT)
        score += W["early"] * (len(before) < 2 and source.parent_id is None)
        score += W["new"] * self._newness[source.written] * (5 if _ASKS_LATEST.search(question.text) else 1)
        return score + (W["date"] * question.period.nearness(source.written) if question.period else 0)

    def _wording(self, text: str) -> float:
        """Statements with names and dates in them answer more questions than remarks do."""
        asked = self._question.text
        return (
            W["length"] * math.log(min(len(text), 300))
            + W["asks"] * ("?" in text)
            + W["pure"] * bool(_ONLY_ASKS.fullmatch(text))
            + W["me"] * bool(_FIRST_PERSON.search(text))
            + bool(_TELLS_TIME.search(text)) * (W["time"] + W["when"] * bool(_ASKS_TIME.search(asked)))
            + bool(_NAMES.search(text)) * (W["name"] + W["which"] * bool(_ASKS_NAME.search(asked)))
        )


def _worst_last(passage: Passage) -> float:
    return -passage.score
