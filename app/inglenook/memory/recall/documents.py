"""Picks the passages of this chat's own documents that bear on a message."""

import re
from collections import Counter
from collections.abc import Collection, Sequence
from itertools import groupby, zip_longest

import numpy as np

from inglenook.memory.recall.candidates import rarity_of
from inglenook.memory.recall.passages import Passage, cut_and_match
from inglenook.memory.recall.question import RecallQuestion
from inglenook.memory.recall.vectors import Probe
from inglenook.memory.text.folding import lowered
from inglenook.vault.sources import IndexedSource

_NEAREST = 200
_MOST = 24
_SIMILARITY_WEIGHT = 2.0
_ENOUGH_TERMS, _ENOUGH_SIMILARITY = 0.2, 0.25
# A passage is quoted if it scores this share of the best one's score.
_SHARE_OF_BEST = 0.4
_PAGE = re.compile(
    r"\b(?:pages?|p\.|seite|página|slides?|folie|diapositiva|sheets?) ?(\d{1,4})(?: ?(?:-|–|to|and) ?(\d{1,4}))?", re.I
)
_MEANS_THE_FILE = re.compile(
    r"\b(?:file|document|doc|pdf|attach\w+|report|paper|article|spreadsheet|csv|table|the text|contract|author)s?\b"
    r"|\b(?:does it say|is (?:it|this) about)\b",
    re.I,
)


def pick(
    question: RecallQuestion, pages: Sequence[IndexedSource], fresh: Collection[int], probe: Probe | None
) -> list[Passage]:
    """Best first. A `fresh` attachment, which came with this very message, gives at least its opening."""
    similarities = probe.nearest(_NEAREST, np.array([page.key for page in pages])) if probe else {}
    passages = [each for page in pages for each in cut_and_match(page, question.terms, similarities.get(page.key, {}))]
    matching = _matching(question, passages)
    named = {page.id for page in pages if lowered(page.name) in lowered(question.text)}
    wanted = {*fresh, *named}
    if not wanted and not matching and _MEANS_THE_FILE.search(question.text):
        wanted = {page.id for page in pages}
    # Each wanted file's best passage comes early, so that no other file can use up the budget.
    leading = [
        next((each for each in [*matching, *passages] if each.source.id == file), None) for file in sorted(wanted)
    ]
    openings = _openings([each for each in passages if each.source.id in wanted])
    chosen = [*_on_named_pages(question, passages), *filter(None, leading), *matching[:_MOST], *openings]
    return list({id(passage): passage for passage in chosen}.values())


def _matching(question: RecallQuestion, passages: list[Passage]) -> list[Passage]:
    holders = Counter(term for passage in passages for term in passage.held)
    rarity = {term: rarity_of(count, len(passages)) for term, count in holders.items()}
    total = sum(rarity.values()) or 1.0
    known = [passage.similarity for passage in passages if passage.similarity is not None]
    least = min(known, default=0.0)
    for passage in passages:
        likeness = least if passage.similarity is None else passage.similarity
        passage.score = sum(rarity[term] for term in passage.held) / total + _SIMILARITY_WEIGHT * (likeness - least)
    enough = max(1, _ENOUGH_TERMS * min(8, len(question.terms)))
    found = [each for each in passages if len(each.held) >= enough or (each.similarity or 0) >= _ENOUGH_SIMILARITY]
    found.sort(key=lambda passage: -passage.score)
    return [passage for passage in found if passage.score >= _SHARE_OF_BEST * found[0].score]


def _on_named_pages(question: RecallQuestion, passages: list[Passage]) -> list[Passage]:
    ranges = [range(int(first), int(last or first) + 1) for first, last in _PAGE.findall(question.text)]
    named = [each for each in passages if any((each.source.page or 0) in numbers for numbers in ranges)]
    return sorted(named, key=lambda passage: -passage.score)[:_MOST]


def _openings(passages: list[Passage]) -> list[Passage]:
    """The first passages of each file, in turns."""
    files = [list(of_file)[:_MOST] for _, of_file in groupby(passages, lambda passage: passage.source.id)]
    return [passage for turn in zip_longest(*files) for passage in turn if passage]
