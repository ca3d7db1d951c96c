"""Checks that the names, numbers and other words which a model wrote are in what it read."""

import re
from collections.abc import Iterable
from difflib import get_close_matches

from anyascii import anyascii

from inglenook.memory.text.languages import ENGLISH
from inglenook.memory.text.stems import stems

_WORD = re.compile(r"\d+(?:[.,]\d+)*|[^\W\d_]+")
_UNITS = "zero one two three four five six seven eight nine"
_TEENS = "ten eleven twelve thirteen fourteen fifteen sixteen seventeen eighteen nineteen"
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
_NUMBERS = dict(zip(f"{_UNITS} {_TEENS} {_TENS}".split(), map(str, [*range(20), *range(20, 100, 10)]), strict=True))
_ALIKE, _SHORTEST_MISSPELT = 0.8, 4
_CALENDAR = f"{ENGLISH.dates.months} {ENGLISH.dates.weekdays}".lower().split()


def grounded(written: str, source: str, same_language: bool = True) -> str | None:
    """The text with each name spelled as in the source, or None if one of its names or numbers is not there.

    A name is any word with a capital but the first. The reader cannot write every letter, so "Zoë" is mended here.
    """
    known = {_plain(word): word for word in _WORD.findall(source)}
    missing = False

    def checked(found: re.Match[str]) -> str:
        nonlocal missing
        word, plain = found[0], _plain(found[0])
        if plain[:1].isdigit():
            # "One" is as often a pronoun, and a number in words cannot be compared across languages.
            missing |= plain not in known and (word[0].isdigit() or (same_language and plain != "1"))
        elif found.start() and not word.islower() and not _is_spelt_out(plain, known):
            near = [plain] if plain in known else get_close_matches(plain, _like(plain, known), 1, _ALIKE)
            missing |= not near
            theirs = known[near[0]] if near else word
            is_inflection = _plain(theirs) != plain and plain.rstrip("s") == _plain(theirs).rstrip("s")
            if theirs.lower() != word.lower() and not is_inflection and (same_language or plain in known):
                return theirs.capitalize() if theirs.islower() else theirs
        return word

    mended = _WORD.sub(checked, written)
    return None if missing else mended


def unfounded_words(written: str, source: str) -> list[str]:
    """The stems of the telling words that the source has in no form or spelling."""
    known = stems(source)
    return [
        word
        for word in stems(written)
        if not any(word[:_SHORTEST_MISSPELT] == each[:_SHORTEST_MISSPELT] for each in known)
        and not get_close_matches(word, known, 1, _ALIKE)
    ]


def _is_spelt_out(name: str, words: Iterable[str]) -> bool:
    """Whether it is a month or a weekday that one of the words is short for, as "sept" and "weds" are."""
    short = (word.removesuffix("s") for word in words)
    return name.removesuffix("s") in _CALENDAR and any(len(word) > 2 and name.startswith(word) for word in short)


def _like(name: str, words: Iterable[str]) -> list[str]:
    """A slip seldom hits the first letter, and in a short word it makes another word."""
    return [word for word in words if word[:1] == name[:1] and min(len(word), len(name)) >= _SHORTEST_MISSPELT]


def _plain(word: str) -> str:
    plain = anyascii(word).lower().replace(",", "")
    return _NUMBERS.get(plain, plain)
