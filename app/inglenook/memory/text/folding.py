"""Text without its differences of case, accents and apostrophes.

Each character keeps its place, so a span found in the result is a span of the original. Transliterators such as
anyascii change the length, and spell out scripts that the search index leaves alone.
"""

import unicodedata
from collections.abc import Callable

_APOSTROPHES = str.maketrans("’‘´", "'''")
_SPACES = "\u00a0\u202f\t\r"


def straightened(text: str) -> str:
    """With plain apostrophes."""
    return text.translate(_APOSTROPHES)


def folded(text: str) -> str:
    """With plain apostrophes and spaces, and without Latin accents."""
    return text.translate(_FOLDED)


def lowered(text: str) -> str:
    """Folded and in lower case, as the search index has it."""
    return text.translate(_LOWERED)


def _plain(character: str) -> str:
    bare = unicodedata.normalize("NFD", straightened(character))[0]
    return " " if character in _SPACES else bare if bare.isascii() else character


class _Table(dict[int, str]):
    def __init__(self, convert: Callable[[str], str]) -> None:
        self._convert = convert

    def __missing__(self, code: int) -> str:
        self[code] = self._convert(chr(code))
        return self[code]


_FOLDED = _Table(_plain)
_LOWERED = _Table(lambda character: _plain(character.lower()[0]))
