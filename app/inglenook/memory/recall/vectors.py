"""Embeds waiting texts, and finds the passages nearest to a question.

Only one bit a dimension is kept in memory. The nearest by those bits are then read from the vault at a byte a
dimension, so a passage that has been deleted can never come back from the cache.
"""

import threading
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import islice

import numpy as np
from numpy.typing import NDArray

from inglenook.engine.interface import Embedder
from inglenook.memory.recall.passages import Passage, cut
from inglenook.memory.recall.readable_sources import ReadableSources
from inglenook.vault.vault import Vault
from inglenook.vault.vectors import StoredPassage, VectorStore, Waiting
from inglenook.work import Work

Keys = NDArray[np.int64]
# By key, then by where the passage starts.
Similarities = dict[int, dict[int, float]]

_BATCH = 32
_BLOCK = 50_000
# All of a model's vectors share a direction, which would waste most bits. These find it without the user's text.
_ASSORTED = (
    "Thanks, that really helps! I'll try it tomorrow and let you know how it goes.",
    "We spent the weekend with my sister and the kids, and everyone had a lovely time.",
    "I've been feeling tired lately, and work has been stressful.",
    "That sounds wonderful! What did you like most about it?",
    "Heat the oil, add the onions and cook them gently until soft.",
    "The function returns an error when the list is empty.",
    "Here are a few options to consider, depending on your budget.",
    "The train leaves at nine and the hotel is near the old town.",
    "Could you rewrite this email so that it sounds more polite?",
    "The treaty ended the war and redrew the borders.",
    "Cells turn sugar into energy in several steps.",
    "I started a new hobby last month and I'm getting better at it.",
    "Interest rates affect both savings and loans.",
    "Our team won the match in the last minute.",
    "The novel is about a young musician who leaves home.",
    "Regular exercise and enough sleep are good for your health.",
)
_ASSORTED_QUESTIONS = (
    "What is this about?",
    "What do you think?",
    "Where did I put it?",
    "Why is the sky blue?",
    "Who wrote that book?",
    "When do we leave?",
    "How much does my plan cost?",
    "What did you suggest?",
)
# Measuring a question partly from other questions keeps a passage from matching just because it asks something too.
_ASKING = 0.1


@dataclass(frozen=True)
class _Block:
    ids: Keys
    keys: Keys
    bits: NDArray[np.uint64]


class Vectors:
    def __init__(self, vault: Vault) -> None:
        self._vault = vault
        self._store = VectorStore(vault.db)
        self._lock = threading.Lock()
        self._blocks: list[_Block] = []
        self._loaded_for: str | None = None
        self._last_asked: dict[tuple[str, str], NDArray[np.float32]] = {}

    def embed_some(self, embedder: Embedder, work: Work) -> bool:
        """Give one batch of passages their vectors. False if none was waiting."""
        centre, _ = self._centres(embedder, work)
        batch = self._next_batch()
        texts = [passage.safe_text for _, passages in batch for passage in passages]
        vectors = iter(embedder.embed_passages(texts, work) - centre if texts else ())
        with self._vault.db.transaction():
            if self._store.centre(embedder.name) is None:
                return True
            for waiting, passages in batch:
                unfinished = passages and passages[-1].stop < len(passages[-1].source.text)
                stored = [_stored(passage, next(vectors)) for passage in passages]
                self._store.add(waiting, stored, passages[-1].stop if unfinished else None)
        return bool(batch)

    def probe(self, embedder: Embedder, text: str) -> "Probe | None":
        """None until this model has begun to fill the index."""
        stored = self._store.centre(embedder.name)
        if stored is None:
            return None
        passages, questions = _unpacked(stored)
        # A draft is looked up while it is typed, and again when it is sent.
        if (asked := self._last_asked.get((embedder.name, text))) is None:
            self._last_asked = {(embedder.name, text): (asked := embedder.embed_queries([text])[0])}
        vector = asked - _ASKING * questions - (1 - _ASKING) * passages
        return Probe(self._store, self._current_blocks(embedder.name), vector)

    def _centres(self, embedder: Embedder, work: Work) -> NDArray[np.float32]:
        """The middle of all passages, and of all questions."""
        while (stored := self._store.centre(embedder.name)) is None:
            samples = embedder.embed_passages(_ASSORTED, work), embedder.embed_queries(_ASSORTED_QUESTIONS)
            centres = np.array([sample.mean(axis=0) for sample in samples], "<f4")
            self._store.begin_space(embedder.name, centres.tobytes())
        return _unpacked(stored)

    def _next_batch(self) -> list[tuple[Waiting, list[Passage]]]:
        """A text that may not be recalled comes with no passages, and so leaves the queue."""
        batch, room = [], _BATCH
        for waiting in self._store.waiting(_BATCH):
            sources = ReadableSources(self._vault).memorable([waiting.key])
            passages = [passage for source in sources for passage in islice(cut(source, waiting.done), room)]
            batch.append((waiting, passages))
            if not (room := room - len(passages)):
                break
        return batch

    def _current_blocks(self, name: str) -> list[_Block]:
        with self._lock:
            if name != self._loaded_for:
                self._blocks, self._loaded_for = [], name
            while block := self._next_block():
                if self._blocks and len(self._blocks[-1].ids) < _BLOCK:
                    parts = zip(vars(self._blocks.pop()).values(), vars(block).values(), strict=True)
                    block = _Block(*(np.concatenate(pair, axis=-1) for pair in parts))
                self._blocks.append(block)
            return list(self._blocks)

    def _next_block(self) -> _Block | None:
        read = self._store.signatures_after(int(self._blocks[-1].ids[-1]) if self._blocks else 0, _BLOCK)
        if not read.ids:
            return None
        bits = np.frombuffer(read.bits, np.uint64).reshape(len(read.ids), -1)
        return _Block(np.array(read.ids, np.int64), np.array(read.keys, np.int64), np.ascontiguousarray(bits.T))


class Probe:
    """One question's vector. A similarity is a cosine seen from the centre, so it is near 0 for unrelated text."""

    def __init__(self, store: VectorStore, blocks: list[_Block], vector: NDArray[np.float32]) -> None:
        self._store = store
        self._vector = vector / max(1e-9, float(np.linalg.norm(vector)))
        wanted = np.frombuffer(_signature(vector), np.uint64)[:, None]
        nothing = [np.zeros(0, np.int64)]
        self._ids = np.concatenate([block.ids for block in blocks] or nothing)
        self._keys = np.concatenate([block.keys for block in blocks] or nothing)
        self._distances = np.concatenate(
            [np.bitwise_count(block.bits ^ wanted).sum(axis=0, dtype=np.int32) for block in blocks] or nothing
        )

    def nearest(self, count: int, among: Keys | None = None, excluding: Keys | None = None) -> Similarities:
        chosen = np.ones(len(self._keys), bool) if among is None else np.isin(self._keys, among)
        if excluding is not None:
            chosen &= ~np.isin(self._keys, excluding)
        places = np.flatnonzero(chosen)
        if len(places) > count:
            places = places[np.argpartition(self._distances[places], count)[:count]]
        return self._similarities(self._store.passages(self._ids[places].tolist()))

    def similarities(self, keys: Iterable[int]) -> Similarities:
        return self._similarities(self._store.first_passages(keys))

    def _similarities(self, passages: list[StoredPassage]) -> Similarities:
        found: Similarities = defaultdict(dict)
        # Another process may have changed the model, and with it the vectors' length, since this probe was made.
        passages = [passage for passage in passages if len(passage.vector) == len(self._vector)]
        levels = np.frombuffer(b"".join(passage.vector for passage in passages), np.int8)
        vectors = levels.reshape(-1, len(self._vector)).astype(np.float32)
        values = np.einsum("pd,d->p", vectors, self._vector) / np.maximum(1, np.linalg.norm(vectors, axis=1))
        for passage, value in zip(passages, values.tolist(), strict=True):
            found[passage.key][passage.start] = value
        return dict(found)


def _unpacked(centres: bytes) -> NDArray[np.float32]:
    return np.frombuffer(centres, "<f4").reshape(2, -1)


def _signature(vector: NDArray[np.float32]) -> bytes:
    bits = np.packbits(vector > 0).tobytes()
    return bits + bytes(-len(bits) % 8)


def _stored(passage: Passage, vector: NDArray[np.float32]) -> tuple[StoredPassage, bytes]:
    packed = np.round(vector * 127 / max(1e-9, np.abs(vector).max())).astype(np.int8).tobytes()
    return StoredPassage(passage.source.key, passage.start, passage.stop, packed), _signature(vector)
