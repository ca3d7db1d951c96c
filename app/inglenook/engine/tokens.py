"""Turning a prompt into tokens, so that a turn's text is only ever text."""

import re
from functools import lru_cache

import llama_cpp

from inglenook.engine.native import Model
from inglenook.engine.template import RenderedPrompt

_CONTROL = llama_cpp.LLAMA_TOKEN_ATTR_CONTROL | llama_cpp.LLAMA_TOKEN_ATTR_UNKNOWN
_TAG = re.compile(r"<.+>|\[.+\]")
_SPACE = " \t\n\r\v\f"


class PromptTokenizer:
    def __init__(self, model: Model, template_source: str) -> None:
        self._model = model
        self._ids: dict[str, int] = {}
        self._controls_in = lru_cache(maxsize=256)(self._find_controls)
        # llama.cpp matches "user-defined" tokens even in plain text, and some files give turn markers that type.
        self._controls_in(template_source)
        matched_anyway = [tag for tag, token in self._ids.items() if not self._has(token, _CONTROL)]
        self._inside_tags = re.compile(
            "|".join(f"(?<={re.escape(tag[0])})(?={re.escape(tag[1:])})" for tag in matched_anyway) or "(?!)"
        )

    def tokenize(self, prompt: RenderedPrompt) -> list[int]:
        tokens: list[int] = []
        for text, control in prompt.runs(self._controls_in):
            if tokens and self._has(tokens[-1], llama_cpp.LLAMA_TOKEN_ATTR_RSTRIP):
                text = text.lstrip(_SPACE)
            if control and self._has(self._ids[control], llama_cpp.LLAMA_TOKEN_ATTR_LSTRIP):
                text = text.rstrip(_SPACE)
            for part in self._inside_tags.split(text):
                tokens += self._model.tokenize(part)
            if control:
                tokens.append(self._ids[control])
        first = llama_cpp.llama_vocab_bos(self._model.vocab)
        if llama_cpp.llama_vocab_get_add_bos(self._model.vocab) and tokens[:1] != [first]:
            tokens.insert(0, first)
        return tokens

    def is_control(self, token: int) -> bool:
        return self._has(token, _CONTROL)

    def _has(self, token: int, attributes: int) -> bool:
        return bool(llama_cpp.llama_vocab_get_attr(self._model.vocab, token) & attributes)

    def _find_controls(self, markup: str) -> list[str]:
        found = []
        for token in self._model.tokenize(markup, controls=True):
            text = llama_cpp.llama_vocab_get_text(self._model.vocab, token).decode(errors="replace")
            is_tag = self._has(token, llama_cpp.LLAMA_TOKEN_ATTR_USER_DEFINED) and _TAG.fullmatch(text)
            if (self.is_control(token) or is_tag) and text in markup:
                self._ids[text] = token
                found.append(text)
        return found
