"""Finds the indexed words that hold a typed word, or differ from it by one typo.

The list of words is kept in memory only. It just proposes words to look up, so one that has since left the index finds
nothing.

No library fits: `regex` and fuzzysearch count two swapped letters as two typos, and RapidFuzz counts them as one only
between whole words, not within a part of one.
"""

import re
import threading

from inglenook.memory.recall.terms import words_of
from inglenook.vault.search import UNSPACED
from inglenook.vault.vocabulary import VocabularyStore

_SHORTEST_PART = 3
# With a typo, the letters that it takes to stand for a whole word, for a word's beginning, and for any part of one.
_WHOLE, _BEGINNING, _ANYWHERE = 4, 5, 7
_LONGEST_WORD = 64
# Text in these scripts is found by trigram, and each of its sentences would be a word.
_UNSPACED = re.compile(f"[{UNSPACED}]")


class Spellings:
    """May be used from any thread."""

    def __init__(self, store: VocabularyStore) -> None:
        self._store = store
        self._lock = threading.Lock()
        self._words: dict[str, None] = {}
        self._mark: int | None = None

    def containing(self, part: str) -> list[str]:
        """The words that hold it anywhere but at their start."""
        if len(part) < _SHORTEST_PART or _UNSPACED.match(part):
            return []
        return [word for word in self._current() if part in word and not word.startswith(part)]

    def resembling(self, typed: str) -> dict[str, str]:
        """Each word with the part of it that was meant. Numbers are never corrected."""
        if not _WHOLE <= len(typed) <= _LONGEST_WORD or _UNSPACED.match(typed) or re.search(r"\d", typed):
            return {}
        pattern = re.compile("|".join(_with_one_typo(typed)))
        find = pattern.search if len(typed) >= _ANYWHERE else pattern.match
        find = find if len(typed) >= _BEGINNING else pattern.fullmatch
        # One typo cannot touch both sides of the middle letter.
        head, tail = typed[: len(typed) // 2], typed[len(typed) // 2 + 1 :]
        return {word: found[0] for word in self._current() if (head in word or tail in word) and (found := find(word))}

    def _current(self) -> list[str]:
        with self._lock:
            mark = self._store.mark()
            if mark != self._mark:
                texts = None if self._mark is None else self._store.texts_since(self._mark)
                if texts is None:
                    self._words = _usable(self._store.words())
                else:
                    self._words |= _usable(words_of(" ".join({piece for text in texts for piece in text.split()})))
                self._mark = mark
            return list(self._words)


def _usable(words: list[str]) -> dict[str, None]:
    return {word: None for word in words if len(word) <= _LONGEST_WORD and not _UNSPACED.search(word)}


def _with_one_typo(word: str) -> list[str]:
    """Patterns for two letters swapped, and for one that is missing, wrong or extra. A word holds no special sign."""
    places = range(len(word))
    return [
        *(word[:at] + word[at + 1] + word[at] + word[at + 2 :] for at in places[:-1]),
        *(f"{word[:at]}.{word[at:]}" for at in places),
        *(f"{word[:at]}.?{word[at + 1 :]}" for at in places),
    ]
