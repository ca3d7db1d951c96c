"""Cuts a text into passages, which are what is embedded, ranked and quoted."""

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property

from inglenook.memory.guards.secrets import MASK, mask_secrets
from inglenook.memory.recall.terms import SearchTerm
from inglenook.memory.text.folding import lowered
from inglenook.vault.sources import IndexedSource

# In bytes of UTF-8, which follow tokens more closely than characters do.
_PASSAGE_BYTES = 500
_BREAKS = ("\n\n", "\n", ". ", "。", "! ", "? ", "！", "？", "; ", ", ", "，", " ")
_SECRET_REACH, _PRIVATE_KEY_REACH = 260, 8_000


@dataclass
class Passage:
    """A stretch of a source. `held` are the question's terms in it, and `similarity` is None without a vector.

    `bearing` is the ranker's score, once it has read the passage.
    """

    source: IndexedSource
    start: int
    stop: int
    held: set[SearchTerm] = field(default_factory=set)
    similarity: float | None = None
    score: float = 0.0
    bearing: float | None = None

    @cached_property
    def text(self) -> str:
        return self.source.text[self.start : self.stop]

    @cached_property
    def safe_text(self) -> str:
        """The text with secrets hidden. If a secret runs across its edge, all of it is hidden."""
        whole, masked = self.source.text, mask_secrets(self.text)
        if self.text == whole:
            return masked
        key = whole.rfind("-----BEGIN", max(0, self.start - _PRIVATE_KEY_REACH), self.start)
        before = whole[key if key >= 0 else max(0, self.start - _SECRET_REACH) : self.start]
        after = whole[self.stop : self.stop + _SECRET_REACH]
        if mask_secrets(before + self.text).endswith(masked) and mask_secrets(self.text + after).startswith(masked):
            return masked
        return MASK


def cut(source: IndexedSource, start: int = 0) -> Iterator[Passage]:
    """Break at a paragraph if there is one near, else at a line, a sentence or a word."""
    text = source.text
    while start < len(text):
        ahead = text[start : start + _PASSAGE_BYTES]
        size = _PASSAGE_BYTES * len(ahead) // len(ahead.encode(errors="replace"))
        stop = len(text) if len(text) - start <= size * 1.2 else _break_in(text, start + size * 2 // 5, start + size)
        yield Passage(source, start, stop)
        start = stop


def _break_in(text: str, earliest: int, latest: int) -> int:
    for mark in _BREAKS:
        if (at := text.rfind(mark, earliest, latest)) >= 0:
            return at + len(mark)
    return latest


def cut_and_match(source: IndexedSource, terms: Sequence[SearchTerm], similarities: dict[int, float]) -> list[Passage]:
    """Every passage, with the terms that it holds and the similarity known for where it starts."""
    passages = list(cut(source))
    starts = [passage.start for passage in passages]
    folded = lowered(source.text)
    for term in terms:
        for found in term.pattern.finditer(folded):
            passages[bisect_right(starts, found.start()) - 1].held.add(term)
    for passage in passages:
        passage.similarity = similarities.get(passage.start)
    return passages
