"""The ranker's one task: a score for each pair of a question and a passage."""

import math
from collections.abc import Sequence
from pathlib import Path

from inglenook.engine.interface import EngineError
from inglenook.engine.native import LlamaContext, Model

_LONGEST_QUESTION, _LONGEST_PAIR = 64, 256
_MOST_CHARACTERS = 20 * _LONGEST_PAIR


class RankingRunner:
    def __init__(self, path: Path) -> None:
        self._model = Model(path, "The ranker")
        self._context = LlamaContext(self._model, _LONGEST_PAIR, 1, _LONGEST_PAIR, embeddings=True)

    def scores(self, pairs: Sequence[tuple[str, str]]) -> list[float]:
        """One pair at a time: attention spans a whole batch, so a larger one costs more for each token."""
        scores = []
        for question, passage in pairs:
            self._context.decode((token, at, 0, True) for at, token in enumerate(self._tokenize(question, passage)))
            scores.append(self._context.score(0))
        if not all(map(math.isfinite, scores)):
            raise EngineError("The ranker gave no usable output. Remove it and download it again.")
        return scores

    def _tokenize(self, question: str, passage: str) -> list[int]:
        """A long question loses its start, and a long passage its end. A passage has the vocabulary's second half."""
        opening, *asked, separator = self._model.tokenize(question[-_MOST_CHARACTERS:], wrapped=True)
        first = [opening, *asked[-_LONGEST_QUESTION:], separator]
        second = [*self._model.tokenize(passage[:_MOST_CHARACTERS])[: _LONGEST_PAIR - len(first) - 1], separator]
        return first + [token + self._model.vocabulary_size // 2 for token in second]
