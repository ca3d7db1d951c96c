"""Search as you type. Every word must be in one title, message or page; chats that are near in meaning come last."""

import re
import unicodedata
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Literal, NamedTuple

from inglenook.memory.recall.spellings import Spellings
from inglenook.memory.recall.terms import pattern_of, words_of
from inglenook.memory.text.folding import lowered
from inglenook.vault.search import ChatMatch, KeywordIndex, Word
from inglenook.vault.sources import Kind, SourceStore
from inglenook.vault.vault import Vault

if TYPE_CHECKING:
    from inglenook.memory.recall.vectors import Probe

Match = Literal["exact", "part", "typo", "meaning"]

_MOST_WORDS, _LONGEST_QUERY = 12, 500
_MOST_SPELLINGS = 500
_SNIPPET_LENGTH, _LEAD = 120, 30
_SHORTEST_MEANING = 3
# In bytes. A greeting or a word of thanks is somewhat near to every short query.
_SHORTEST_NEAR_TEXT = 20
_NEAREST_PASSAGES, _MOST_NEAR_CHATS = 300, 5
# The similarity that a passage must reach, and how far it may be behind the best.
_NEAR, _MARGIN = 0.3, 0.1


@dataclass(frozen=True)
class SearchHit:
    """`highlights` are ranges of `snippet`. When only the title matched, there is no message and no snippet."""

    chat_id: int
    message_id: int | None
    title: str
    snippet: str
    highlights: tuple[tuple[int, int], ...]
    when: float
    match: Match = "exact"


class _Found(NamedTuple):
    """The texts that hold one typed word, and a pattern that finds it in them."""

    keys: set[int]
    pattern: str


class ChatSearch:
    """One search, with one hit a chat."""

    def __init__(self, vault: Vault, spellings: Spellings, text: str, limit: int) -> None:
        self._vault, self._spellings, self._limit = vault, spellings, limit
        self._index = KeywordIndex(vault.db)
        self._text = text[:_LONGEST_QUERY]
        self._words = sorted(dict.fromkeys(words_of(self._text)), key=len, reverse=True)[:_MOST_WORDS]
        self._hits: dict[int, SearchHit] = {}
        self._known: dict[tuple[Match, str], _Found] = {}

    def steps(self, probe: Callable[[str], "Probe | None"] | None) -> Iterator[list[SearchHit]]:
        """All the hits so far, after each way of matching. The quickest and surest way comes first."""
        yield self._by_words("exact")
        if self._has_room():
            yield self._by_words("part")
        if not self._hits:
            yield self._by_words("typo")
        if probe and self._has_room() and sum(map(str.isalpha, self._text)) >= _SHORTEST_MEANING:
            yield self._add(self._by_meaning(probe(self._text)))

    def _has_room(self) -> bool:
        return len(self._hits) != self._limit

    def _add(self, hits: Iterable[SearchHit]) -> list[SearchHit]:
        for hit in hits:
            if self._has_room():
                self._hits.setdefault(hit.chat_id, hit)
        return list(self._hits.values())

    def _by_words(self, match: Match) -> list[SearchHit]:
        keys: set[int] = set()
        patterns: list[str] = []
        for word in self._words:
            found = self._find(match, word)
            keys = keys & found.keys if patterns else found.keys
            patterns.append(found.pattern)
            if not keys:
                break
        matches = self._index.chats_holding(keys, self._limit) if keys else []
        return self._add(_hit(each, patterns, match) for each in matches if each.chat_id not in self._hits)

    def _find(self, match: Match, word: str) -> _Found:
        """Each way of matching finds all that the one before it does."""
        if (match, word) not in self._known:
            if match == "exact":
                begun = Word(word, prefix=True)
                found = _Found(set(self._index.holding([begun])), pattern_of(begun))
            elif match == "part":
                found = self._widened(self._find("exact", word), dict.fromkeys(self._spellings.containing(word), word))
            else:
                found = self._widened(self._find("part", word), self._spellings.resembling(word))
            self._known[match, word] = found
        return self._known[match, word]

    def _widened(self, found: _Found, spellings: dict[str, str]) -> _Found:
        """Also the texts that hold any of those words, each given with the part of it to mark."""
        words = sorted(spellings, key=len)[:_MOST_SPELLINGS]
        parts = sorted({spellings[word] for word in words}, key=len, reverse=True)
        keys = found.keys.union(self._index.holding_exactly(words))
        return _Found(keys, "|".join([*map(re.escape, parts), found.pattern]))

    def _by_meaning(self, probe: "Probe | None") -> list[SearchHit]:
        """Only what may be recalled has vectors."""
        nearest = probe.nearest(_NEAREST_PASSAGES) if probe else {}
        best = {key: max((value, start) for start, value in passages.items()) for key, passages in nearest.items()}
        keys = [key for key in best if key < Kind.DIGEST.key(0) and best[key][0] >= _NEAR]
        memorable = SourceStore(self._vault.db).memorable(keys)
        sources = [each for each in memorable if len(each.text.encode()) >= _SHORTEST_NEAR_TEXT]
        sources.sort(key=lambda each: best[each.key], reverse=True)
        hits: dict[int, SearchHit] = {}
        for source in sources:
            similarity, start = best[source.key]
            if len(hits) == _MOST_NEAR_CHATS or similarity < best[sources[0].key][0] - _MARGIN:
                break
            if source.chat_id not in hits | self._hits:
                for chat in self._index.chats_holding([source.key], 1):
                    snippet = _line(chat.text, start)
                    hit = SearchHit(chat.chat_id, chat.message_id, chat.title, snippet, (), chat.written, "meaning")
                    hits[chat.chat_id] = hit
        return list(hits.values())


def _hit(chat: ChatMatch, patterns: Sequence[str], match: Match) -> SearchHit:
    snippet = _snippet(unicodedata.normalize("NFC", chat.text), patterns[0])
    marks = tuple(found.span() for found in re.finditer("|".join(patterns), lowered(snippet)))
    return SearchHit(chat.chat_id, chat.message_id, chat.title, snippet, marks, chat.written, match)


def _snippet(text: str, pattern: str) -> str:
    """One line that begins a little before the word."""
    found = re.search(pattern, lowered(text))
    at = found.start() if found else 0
    start = max(0, at - _LEAD)
    if start and (space := text.find(" ", start, at)) >= 0:
        start = space + 1
    return _line(text, start)


def _line(text: str, start: int) -> str:
    stop = start + _SNIPPET_LENGTH
    line = " ".join(text[start:stop].replace("\0", " ").split())
    return "…" * (start > 0) + line + "…" * (stop < len(text))
