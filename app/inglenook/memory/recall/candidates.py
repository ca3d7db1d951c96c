"""Gathers the texts worth ranking: the best by keywords, the nearest by vector, and their neighbours."""

import math
from bisect import bisect_left
from collections.abc import Iterable
from dataclasses import dataclass, replace

import numpy as np

from inglenook.memory.recall.query import Query
from inglenook.memory.recall.question import RecallQuestion
from inglenook.memory.recall.terms import SearchTerm
from inglenook.memory.recall.vectors import Keys, Probe, Similarities
from inglenook.memory.text.dates import reads_now
from inglenook.vault.search import KeywordIndex
from inglenook.vault.sources import IndexedSource, Kind, SourceStore

_SEEDS = 30
_NEAREST = 200
_REACH = 2
# A word in more texts than this says little, and reading its whole list would take long.
_MOST_HOLDERS = 20_000
# A small vault cannot show which words are rare, so it counts as this large.
_LEAST_TEXTS = 200


@dataclass(frozen=True)
class Candidates:
    """`rarity` weighs each term; `held` has each source's terms, and `held_in_chat` those of its whole chat."""

    sources: dict[int, IndexedSource]
    rarity: dict[SearchTerm, float]
    held: dict[int, set[SearchTerm]]
    held_in_chat: dict[int, set[SearchTerm]]
    similarities: Similarities


def rarity_of(holders: int, texts: int) -> float:
    return math.log((max(texts, holders) + 1) / (holders + 0.5))


class Gatherer:
    """Serves one lookup."""

    def __init__(
        self, index: KeywordIndex, store: SourceStore, query: Query, question: RecallQuestion, probe: Probe | None
    ) -> None:
        self._store, self._query, self._question, self._probe = store, query, question, probe
        self._holders = {term: np.sort(_keys(index.holding(term.forms, _MOST_HOLDERS))) for term in question.terms}
        texts = max(_LEAST_TEXTS, store.rough_count())
        self._rarity = {term: rarity_of(len(keys), texts) for term, keys in self._holders.items()}
        chat_id = query.chat_id
        self._in_prompt = set() if chat_id is None else set(store.keys_in_window(chat_id, query.window_start_id))
        self._out_of_scope = _keys(store.keys_out_of_scope())
        self._facts = {Kind.FACT.key(fact.id): fact for fact in query.overflow_facts}
        self._similarities: Similarities = {}

    def gather(self, everywhere: bool) -> Candidates:
        """Overflow facts and this chat's older turns always, and other chats if `everywhere`."""
        sources = {source.key: source for among in self._pools(everywhere) for source in self._seeds(among)}
        chats = self._store.messages_of({source.chat_id for source in sources.values() if source.chat_id})
        nearby = {key for source in sources.values() for key in _around(source, chats)} - sources.keys()
        sources |= {source.key: source for source in self._usable(nearby)}
        if self._probe:
            for key, found in self._probe.similarities(sources).items():
                self._similarities.setdefault(key, {}).update(found)
        held_anywhere = self._held([*sources, *(key for keys in chats.values() for key in keys)])
        return Candidates(
            sources,
            self._rarity,
            {key: held_anywhere.get(key, set()) for key in sources},
            {chat: {term for key in keys for term in held_anywhere.get(key, ())} for chat, keys in chats.items()},
            {key: found for key, found in self._similarities.items() if key in sources},
        )

    def _pools(self, everywhere: bool) -> list[Keys | None]:
        """Each pool gets seeds of its own, so that a large vault cannot crowd it out. None is the whole vault."""
        pools: list[Keys | None] = [_keys(self._facts)] if self._facts else []
        if self._query.chat_id is not None and self._query.window_start_id is not None:
            pools += map(_keys, self._store.messages_of([self._query.chat_id]).values())
        if everywhere and self._question.period:
            pools.append(_keys(self._store.keys_between(*self._question.period.with_grace)))
        if everywhere and (own := self._store.keys_in_project()):
            pools.append(_keys(own))
        return [*pools, None] if everywhere else pools

    def _seeds(self, among: Keys | None) -> list[IndexedSource]:
        by_words = self._best_by_words(among)
        if among is not None and not self._probe and not by_words:
            by_words = np.sort(among)[::-1].tolist()
        return [*self._first_usable(by_words), *self._first_usable(self._best_by_vector(among))]

    def _best_by_words(self, among: Keys | None) -> list[int]:
        if not self._holders:
            return []
        keys, places = np.unique(np.concatenate(list(self._holders.values())), return_inverse=True)
        weights = np.repeat(list(self._rarity.values()), [len(holders) for holders in self._holders.values()])
        scores = np.bincount(places, weights)
        if among is not None or self._out_of_scope.size:
            inside = ~np.isin(keys, self._out_of_scope) if among is None else np.isin(keys, among)
            keys, scores = keys[inside], scores[inside]
        best: list[int] = keys[np.argsort(scores, kind="stable")[::-1][: 20 * _SEEDS]].tolist()
        return best

    def _best_by_vector(self, among: Keys | None) -> list[int]:
        if not self._probe:
            return []
        found = self._probe.nearest(_NEAREST, among, excluding=np.append(_keys(self._in_prompt), self._out_of_scope))
        for key, similarities in found.items():
            self._similarities.setdefault(key, {}).update(similarities)
        return sorted(found, key=lambda key: -max(found[key].values()))

    def _first_usable(self, keys: list[int]) -> list[IndexedSource]:
        usable: list[IndexedSource] = []
        for at in range(0, min(len(keys), 20 * _SEEDS), _SEEDS):
            usable += self._usable(keys[at : at + _SEEDS])
            if len(usable) >= _SEEDS * 2 // 3:
                break
        return usable

    def _usable(self, keys: Iterable[int]) -> list[IndexedSource]:
        usable = []
        for source in self._store.memorable(set(keys) - self._in_prompt):
            if source.key in self._facts:
                usable.append(replace(source, text=reads_now(self._facts[source.key], self._query.now)))
            elif source.kind != Kind.FACT and not (source.kind == Kind.PAGE and source.chat_id == self._query.chat_id):
                usable.append(source)
        return usable

    def _held(self, keys: list[int]) -> dict[int, set[SearchTerm]]:
        wanted = np.unique(_keys(keys))
        held: dict[int, set[SearchTerm]] = {}
        for term, holders in self._holders.items():
            for key in np.intersect1d(wanted, holders, assume_unique=True).tolist():
                held.setdefault(key, set()).add(term)
        return held


def _keys(keys: Iterable[int]) -> Keys:
    return np.fromiter(keys, np.int64)


def _around(source: IndexedSource, chats: dict[int, list[int]]) -> list[int]:
    if source.kind != Kind.MESSAGE or source.chat_id not in chats:
        return []
    ids = chats[source.chat_id]
    at = bisect_left(ids, source.key)
    return [source.parent_id or source.key, *ids[max(0, at - _REACH) : at + _REACH + 1]]
