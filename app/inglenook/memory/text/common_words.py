"""The common words of English. Any other word is a name, a rare word or a slip."""

import re
from functools import cache

from inglenook.paths import resource

_WORD = re.compile(r"\b[^\W\d_]{3,}\b")


@cache
def english_words() -> dict[str, int]:
    """Each with its place, the commonest first."""
    words = resource("words", "english.txt").read_text(encoding="utf-8").split()
    return dict(zip(words, range(len(words)), strict=True))


def rare_words_as_names(text: str) -> str:
    def named(found: re.Match[str]) -> str:
        word = found[0]
        return word.capitalize() if word.islower() and word not in english_words() else word

    return _WORD.sub(named, text)
