"""The embedding model's one task, a batch of texts at a time."""

from collections.abc import Generator, Iterator, Sequence
from functools import cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from inglenook.engine.interface import EngineError
from inglenook.engine.native import LlamaContext, Model
from inglenook.work import Progress

_LONGEST_TEXT = 512
_MOST_CHARACTERS = 20 * _LONGEST_TEXT
_TEXTS_PER_BATCH = 32
# Attention spans a whole batch, so a larger one costs more per token, and keeps a query waiting for longer.
_BATCH_TOKENS = 192


class EmbeddingRunner:
    def __init__(self, path: Path) -> None:
        self._model = Model(path, "The embedding model")
        self._limit = min(self._model.trained_context, _LONGEST_TEXT)
        self._context_for = cache(self._new_context)

    def embed(self, texts: Sequence[str], adapter: Path | None = None) -> Generator[object, None, NDArray[np.float32]]:
        context = self._context_for(adapter)
        rows = np.zeros((len(texts), self._model.width), np.float32)
        done = 0
        for batch in self._batches(texts):
            context.decode(
                (token, position, sequence, True)
                for sequence, tokens in enumerate(batch)
                for position, token in enumerate(tokens)
            )
            rows[done : done + len(batch)] = [context.embedding(sequence) for sequence in range(len(batch))]
            done += len(batch)
            yield Progress("Indexing", done, len(texts))
        lengths = np.linalg.norm(rows, axis=1, keepdims=True)
        if not (np.isfinite(lengths) & (lengths > 0)).all():
            raise EngineError("The embedding model gave no usable output. Remove it and download it again.")
        rows /= lengths
        return rows

    def _new_context(self, adapter: Path | None) -> LlamaContext:
        """An adapter has a context of its own, since tasks take turns and changing it would lay the graph out anew."""
        context = LlamaContext(self._model, _LONGEST_TEXT, _TEXTS_PER_BATCH, _LONGEST_TEXT, embeddings=True)
        if adapter:
            context.use_adapter(self._model.load_adapter(adapter))
        return context

    def _batches(self, texts: Sequence[str]) -> Iterator[list[list[int]]]:
        batch: list[list[int]] = []
        for tokens in map(self._tokenize, texts):
            if batch and (len(batch) == _TEXTS_PER_BATCH or sum(map(len, batch)) + len(tokens) > _BATCH_TOKENS):
                yield batch
                batch = []
            batch.append(tokens)
        if batch:
            yield batch

    def _tokenize(self, text: str) -> list[int]:
        """An overlong text loses its end, but keeps the closing separator."""
        tokens = self._model.tokenize(text[:_MOST_CHARACTERS], wrapped=True)
        return tokens[:-1][: self._limit - 1] + tokens[-1:]
