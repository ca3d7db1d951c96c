"""Picking the next token from the model's scores."""

import ctypes
from contextlib import suppress

import llama_cpp
import numpy as np
from numpy.typing import NDArray

from inglenook.engine.interface import EngineError
from inglenook.engine.native import Model

_MOST_CANDIDATES = 200
_CANDIDATE = np.dtype([("id", np.int32), ("logit", np.float32), ("p", np.float32)])


class Sampler:
    """For one reply. At temperature 0 it takes the likeliest token that the grammar allows."""

    def __init__(self, model: Model, temperature: float, grammar: str | None) -> None:
        self._temperature = temperature
        self._top_k = int(_advised(model, "top_k", 40, 0, _MOST_CANDIDATES)) or _MOST_CANDIDATES
        self._top_p = _advised(model, "top_p", 1.0, 0.01, 1)
        self._min_p = _advised(model, "min_p", 0.05, 0, 1)
        # Only the reply's own tokens are penalised, so that quoting a fact from the prompt costs nothing.
        self._penalty = _advised(model, "penalty_repeat", 1.05, 1, 2)
        self._penalty_span = int(_advised(model, "penalty_last_n", 64, 0, 4096))
        self._picked: list[int] = []
        self._random = np.random.default_rng()
        count = ctypes.c_int32()
        suppressed = llama_cpp.llama_vocab_get_suppress_tokens(model.vocab, ctypes.pointer(count))
        self._suppressed = [suppressed[index] for index in range(count.value)] if suppressed else []
        self._grammar = None
        if grammar:
            self._grammar = llama_cpp.llama_sampler_init_grammar(model.vocab, grammar.encode(errors="replace"), b"root")
            if not self._grammar:
                raise EngineError("The model was given a grammar that is not valid. Please report this as a bug.")

    def close(self) -> None:
        if self._grammar:
            llama_cpp.llama_sampler_free(self._grammar)

    def pick(self, logits: NDArray[np.float32]) -> int:
        logits[self._suppressed] = -np.inf
        if self._temperature > 0:
            recent = list(set(self._picked[::-1][: self._penalty_span]))
            logits[recent] = np.minimum(logits[recent] / self._penalty, logits[recent] * self._penalty)
        # Checking a whole vocabulary against a grammar can take longer than the model does, so try the best few first.
        allowed = self._allowed(np.argpartition(logits, -self._top_k)[-self._top_k :])
        if not allowed.size:
            allowed = self._allowed(np.arange(len(logits)))
        if not allowed.size or not np.isfinite(logits[allowed].max()):
            raise EngineError("The model gave no usable output. Its file may be damaged: download it again.")
        token = int(allowed[self._draw(logits[allowed])])
        if self._grammar:
            llama_cpp.llama_sampler_accept(self._grammar, token)
        self._picked.append(token)
        return token

    def _draw(self, scores: NDArray[np.float32]) -> int:
        if self._temperature <= 0:
            return int(scores.argmax())
        gaps = scores.astype(np.float64) - scores.max()
        odds, order = np.exp(gaps), np.argsort(-gaps)
        weights = np.where(odds >= self._min_p, np.exp(gaps / self._temperature), 0)
        likelier = np.cumsum(odds[order]) - odds[order]
        weights[order[likelier >= self._top_p * odds.sum()]] = 0
        return int(self._random.choice(len(weights), p=weights / weights.sum()))

    def _allowed(self, tokens: NDArray[np.intp]) -> NDArray[np.intp]:
        if not self._grammar:
            return tokens
        candidates = np.zeros(len(tokens), _CANDIDATE)
        candidates["id"] = tokens
        data = candidates.ctypes.data_as(ctypes.POINTER(llama_cpp.llama_token_data))
        array = llama_cpp.llama_token_data_array(data, len(tokens), -1, False)
        llama_cpp.llama_sampler_apply(self._grammar, ctypes.pointer(array))
        return tokens[np.flatnonzero(np.isfinite(candidates["logit"]))]


def _advised(model: Model, name: str, usual: float, least: float, most: float) -> float:
    """The setting that the model's file advises, if it gives a sensible one."""
    text = ctypes.create_string_buffer(32)
    llama_cpp.llama_model_meta_val_str(model.handle, f"general.sampling.{name}".encode(), text, len(text))
    with suppress(ValueError):
        if least <= (value := float(text.value)) <= most:
            return value
    return usual
