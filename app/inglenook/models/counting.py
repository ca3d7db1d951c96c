"""Counting tokens outside the engine, with tiktoken and the model's own vocabulary. Nothing is downloaded."""

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import TYPE_CHECKING

from inglenook.models.gguf_header import read_header
from inglenook.models.info import ModelInfo

if TYPE_CHECKING:
    from tiktoken import Encoding

_NORMAL, _CONTROL, _USER_DEFINED = 1, 3, 4

# How a vocabulary cuts text into words before merging, by the name of its pre-tokenizer.
_GPT2 = r"'s|'t|'re|'ve|'m|'ll|'d| ?\p{L}+| ?\p{N}+| ?[^\s\p{L}\p{N}]+|\s+(?!\S)|\s+"
_SINGLE_DIGITS = r"'s|'t|'re|'ve|'m|'ll|'d| ?\p{L}+|\p{N}| ?[^\s\p{L}\p{N}]+|\s+(?![^\s\p{N}])|\s+"
_MODERN = (
    r"(?i:'s|'t|'re|'ve|'m|'ll|'d)|[^\r\n\p{L}\p{N}]?\p{L}+|\p{N}%s| ?[^\s\p{L}\p{N}]+[\r\n]*|\s*[\r\n]+|\s+(?!\S)|\s+"
)
_PATTERNS = {
    **dict.fromkeys(("smollm", "starcoder", "refact", "command-r"), _SINGLE_DIGITS),
    **dict.fromkeys(("gpt-2", "mpt", "olmo"), _GPT2),
    **dict.fromkeys(("llama-bpe", "llama3", "smaug-bpe", "dbrx", "glm4", "gpt-4o", "lfm2"), _MODERN % "{1,3}"),
}
_SENTENCEPIECE = r" ?\S+|\s+(?!\S)|\s+"

# tiktoken's matcher overflows on very long runs, so long text is counted in parts, cut between words where possible.
_PART = re.compile(r".{1,8000}\Z|.{1,8000}(?<=\S)(?= [^\W\d_])|.{8000}", re.DOTALL)


class TokenCounter:
    """Exact for the common byte-level BPE vocabularies, and an estimate for SentencePiece. Cheap to construct."""

    def __init__(self, info: ModelInfo) -> None:
        self._info = info

    def count(self, text: str) -> int:
        """Counts `text` as text, whatever control tokens it spells."""
        encoding, _ = _vocabulary(self._info)
        return sum(len(encoding.encode_ordinary(part)) for part in _PART.findall(text))

    def controls_in(self, markup: str) -> list[str]:
        """The control tokens that a template's own text spells, in order."""
        _, controls = _vocabulary(self._info)
        return controls.findall(markup)


@lru_cache(maxsize=1)
def _vocabulary(info: ModelInfo) -> tuple["Encoding", re.Pattern[str]]:
    from tiktoken import Encoding

    header = read_header(info.path)
    tokens = [str(token) for token in header.array("tokenizer.ggml.tokens")]
    kinds = header.array("tokenizer.ggml.token_type") or [_NORMAL] * len(tokens)
    ordinary = [token for token, kind in zip(tokens, kinds, strict=False) if kind in (_NORMAL, _USER_DEFINED)]
    if header.text("tokenizer.ggml.model") == "gpt2":
        pieces, pattern = _byte_level(ordinary), _PATTERNS.get(header.text("tokenizer.ggml.pre"), _MODERN % "")
    else:
        pieces, pattern = _sentencepiece(ordinary), _SENTENCEPIECE
    # A vocabulary lists its tokens in the order of its merges. tiktoken also needs every single byte.
    ordered = dict.fromkeys([*(bytes([byte]) for byte in range(256)), *pieces])
    ranks = {piece: rank for rank, piece in enumerate(ordered) if piece}
    encoding = Encoding(info.fingerprint, pat_str=pattern, mergeable_ranks=ranks, special_tokens={})
    return encoding, _any_of(token for token, kind in zip(tokens, kinds, strict=False) if kind == _CONTROL and token)


def _any_of(words: Iterable[str]) -> re.Pattern[str]:
    return re.compile("|".join(map(re.escape, sorted(words, key=len, reverse=True))) or "(?!)")


def _byte_level(tokens: Iterable[str]) -> Iterator[bytes]:
    """Such a vocabulary spells each unprintable byte as a letter from U+0100 on."""
    hidden = [*range(33), *range(127, 161), 173]
    to_latin1 = {0x100 + index: byte for index, byte in enumerate(hidden)}
    return (token.translate(to_latin1).encode("latin-1", "replace") for token in tokens)


def _sentencepiece(tokens: list[str]) -> Iterator[bytes]:
    """SentencePiece merges characters and tiktoken merges bytes, so first add the merges that build each character."""
    for token in tokens:
        if len(token) == 1:
            character = token.encode()
            yield from (character[:end] for end in range(2, len(character) + 1))
    yield from (token.replace("▁", " ").encode() for token in tokens)
