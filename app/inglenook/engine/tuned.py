"""Runs a small encoder-decoder under one adapter or another, on the processor."""

from collections.abc import Sequence
from functools import cache
from pathlib import Path

import llama_cpp
import numpy as np
from numpy.typing import NDArray

from inglenook.engine.interface import EngineError, Question
from inglenook.engine.native import LlamaContext, Model

_LONGEST_QUESTION = 384


class TunedRunner:
    def __init__(self, path: Path, adapters: Path) -> None:
        self._model = model = Model(path, "The reader")
        if not model.has_encoder:
            raise EngineError("The reader's file holds another model. Download the reader again.")
        self._context = LlamaContext(model, _LONGEST_QUESTION, 1, _LONGEST_QUESTION)
        self._adapter = cache(lambda name: model.load_adapter(adapters / f"{name}.gguf"))
        self._start = llama_cpp.llama_model_decoder_start_token(model.handle)
        self._end = llama_cpp.llama_vocab_eos(model.vocab)
        self._encoded = Question("", "")
        self._answered: list[int] = []

    def weigh(self, question: Question, words: Sequence[str]) -> list[float]:
        chances = self._next(self._begin(question))
        return [float(chances[self._model.tokenize(word)[0]]) for word in words]

    def write(self, question: Question, max_tokens: int) -> list[tuple[str, float]]:
        answer, pieces = self._begin(question), list[tuple[str, float]]()
        while len(pieces) < max_tokens and answer[-1] != self._end:
            chances = self._next(answer)
            answer.append(token := int(chances.argmax()))
            piece = "" if token == self._end else self._model.piece(token).decode(errors="replace")
            pieces.append((piece, float(chances[token])))
        return pieces

    def _begin(self, question: Question) -> list[int]:
        """Encode the question, unless it was the last one too. An overlong one loses its middle."""
        if (question.adapter, question.text) != (self._encoded.adapter, self._encoded.text):
            self._encoded, self._answered = Question("", ""), []
            self._context.remove(0)
            self._context.use_adapter(self._adapter(question.adapter))
            tokens, half = self._model.tokenize(question.text, wrapped=True), _LONGEST_QUESTION // 2
            self._context.encode(tokens if len(tokens) <= _LONGEST_QUESTION else tokens[:half] + tokens[-half:])
            self._encoded = question
        return [self._start, *(self._model.tokenize(question.opening) if question.opening else ())]

    def _next(self, answer: list[int]) -> NDArray[np.float32]:
        """The probability of each token that could follow this much of the answer."""
        known = len(self._answered) if answer[: len(self._answered)] == self._answered != answer else 0
        self._context.remove(0, known)
        self._context.decode((answer[at], at, 0, at == len(answer) - 1) for at in range(known, len(answer)))
        self._answered = list(answer)
        logits = self._context.logits()
        weights: NDArray[np.float32] = np.exp(logits - logits.max())
        weights /= weights.sum()
        return weights
