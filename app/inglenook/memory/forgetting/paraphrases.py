"""Passages that are near in meaning to what was forgotten, so that the user can catch a paraphrase."""

from collections import Counter
from collections.abc import Iterator, Sequence

from inglenook.memory.forgetting.mentions import Mention, mention_in, still_readable
from inglenook.memory.forgetting.terms import Rank, terms_in
from inglenook.memory.reading.rewording import unattributed
from inglenook.memory.recall import Recall
from inglenook.memory.recall.passages import cut
from inglenook.memory.text.prose import sentence_spans
from inglenook.vault.forgetting import ForgettingStore
from inglenook.vault.search import KeywordIndex
from inglenook.vault.sources import IndexedSource, Kind
from inglenook.vault.vault import Vault
from inglenook.work import Work

_MOST_OFFERED, _MOST_STATEMENTS, _MOST_READ = 12, 8, 60
_LEAST_SIMILARITY = 0.25
# What a shared word counts for beside a similarity, and what being the rest of a message that held a mention does.
_SHARED_WORD, _BESIDE_A_MENTION = 0.15, 0.25


def near_in_meaning(
    vault: Vault, recall: Recall, statements: Sequence[str], hidden: Sequence[Mention], work: Work
) -> list[Mention]:
    """Nearest first. Shared words alone stand in while there are no vectors."""
    scores: dict[int, float] = {each.message_id: _BESIDE_A_MENTION for each in hidden if each.message_id}
    starts: dict[int, int] = {}
    for done, statement in enumerate(statements := statements[:_MOST_STATEMENTS]):
        work.check()
        work.report("Looking for similar passages", done, len(statements))
        found = {key: _SHARED_WORD * count for key, count in Counter(_sharing_words(vault, statement)).items()}
        for key, passages in recall.nearest(unattributed(statement), _MOST_READ).items():
            start, similarity = max(passages.items(), key=lambda each: each[1])
            if similarity >= _LEAST_SIMILARITY:
                starts[key], found[key] = start, found.get(key, 0) + similarity
        scores |= {key: score for key, score in found.items() if score > scores.get(key, 0)}
    best = sorted((key for key in scores if key < Kind.TITLE.key(0)), key=lambda key: -scores[key])[:_MOST_READ]
    texts = [each for each in ForgettingStore(vault.db).texts(best) if each.counts]
    offered: dict[str, Mention] = {}
    for stored, text in sorted(still_readable(vault, texts), key=lambda each: -scores[each[0].key]):
        if passage := next(cut(IndexedSource(0, 0, None, 0, text), starts.get(stored.key, 0)), None):
            offered.setdefault(passage.text, mention_in(stored, _whole_sentences(text, passage.start, passage.stop)))
    return list(offered.values())[:_MOST_OFFERED]


def _sharing_words(vault: Vault, statement: str) -> Iterator[int]:
    for part in {part for term in terms_in(statement) for part in term.parts if Rank.TIE < part.rank < Rank.NAME}:
        yield from KeywordIndex(vault.db).holding(part.probes, _MOST_READ)


def _whole_sentences(text: str, start: int, stop: int) -> str:
    spans = [(first, last) for first, last in sentence_spans(text) if first < stop and last > start]
    return text[spans[0][0] : spans[-1][1]].strip() if spans else text[start:stop]
