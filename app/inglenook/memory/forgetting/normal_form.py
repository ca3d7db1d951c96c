"""The normal form of a sentence: keys that stay the same whatever its case, accents, digit grouping and endings.

Vaults hold hashes of these keys, so a change in how one is spelt would bring back what was forgotten.

    allerg    a word's stem              #85000   a number, or the last nine digits of a long one
    ~tom      a word used as a name      @a@b.c   an e-mail address
    ^tom      a word with a capital      =...     a whole sentence
"""

import re
import unicodedata
from collections.abc import Iterator
from functools import lru_cache

from anyascii import anyascii

from inglenook.memory.text.folding import lowered
from inglenook.memory.text.languages import in_any, stop_words
from inglenook.memory.text.patterns import Pattern
from inglenook.vault.search import UNSPACED, is_unspaced

WORD = re.compile(rf"[{UNSPACED}]+|[^\W_{UNSPACED}]+")
ADDRESS = re.compile(r"\b[\w.+-]{1,64}@[\w-]+(?:\.[\w-]+)+")
AMOUNT = re.compile(
    r"(?<!\d)(\d{1,3}(?:[,.'’]\d{3}){1,5}(?!\d)|\d{1,30})(?:[.,](\d\d?)(?!\d))?"
    r"(?:(?: ?(k|grand|thousand)|(m| million))\b)?",
    re.IGNORECASE,
)
# Digits in groups, as a telephone number is written.
GROUPS = re.compile(r"(?<!\d)\d+(?:[ ()./\u00a0\u202f-]{1,2}\d+)+")
SHORTEST_GROUPED = 5
SMALL_WORDS = stop_words(lambda words: f"{words.untraced} {words.unsearched}")

_MOST_GROUPS, _LAST_DIGITS, _LONGEST_STEM = 7, 9, 7
# Not the stemmer of `text.stems`, which may be improved.
_ENDING = re.compile(r"(?<=\w{3})(?:ings?|ied|ies|ed|es|(?<!s)s|e|(?<![aeou])y|(?<=\w{5})ic)$")
_DOUBLED = re.compile(r"(?<=\w\w)([bdgmnprt])\1$|(?<=\w{5})(l)l$")
_SHORT = re.compile("(?:qu|[^aeiou])*[aeiou][^aeiouwxy]")
_LATIN = re.compile("[a-z\u00c0-\u024f\u1e00-\u1eff]+")
_NOT_BEFORE_A_NAME = Pattern(in_any(lambda language: language.words.before_no_name))
_NOT_AFTER_A_NAME = Pattern(in_any(lambda language: language.words.after_no_name))
_BEFORE_A_NAME = Pattern(in_any(lambda language: "|".join(filter(None, [language.words.people, language.words.to]))))


def composed(text: str) -> str:
    return unicodedata.normalize("NFC", text)


def words_in(text: str) -> list[str]:
    """Scripts without spaces are taken in overlapping pairs."""
    if text.isascii():
        return WORD.findall(text)
    return [piece for word in WORD.findall(composed(text)) for piece in pieces(word)]


def pieces(word: str) -> list[str]:
    return [word[at : at + 2] for at in range(len(word) - 1)] if len(word) > 2 and is_unspaced(word) else [word]


def plain(word: str) -> str:
    word = lowered(word)
    return anyascii(word) if not word.isascii() and _LATIN.fullmatch(word) else word


def word_key(word: str) -> str:
    word = plain(word)
    if not word.isalpha() or not (ending := _ENDING.search(word)):
        return word[:_LONGEST_STEM] if word.isalpha() else word
    stem = word[: ending.start()]
    # A silent e keeps "plane" and "planed" apart from "plan" and "planned".
    if ending[0].startswith(("e", "ing")):
        stem = f"{stem}e" if _SHORT.fullmatch(stem) else _DOUBLED.sub(r"\1\2", stem)
    return stem[:_LONGEST_STEM]


def name_key(word: str, capital: bool = False) -> str:
    word = plain(word)
    return ("^" if capital else "~") + (word.removesuffix("s") if len(word) > 3 else word)


def number_key(digits: str) -> str:
    return "#" + (digits[-_LAST_DIGITS:].lstrip("0") or digits[:_LAST_DIGITS])


def address_key(address: str) -> str:
    return "@" + lowered(address)


def sentence_key(sentence: str) -> str:
    return "=" + " ".join(map(plain, words_in(sentence)))


def digits_of(amount: re.Match[str]) -> str:
    whole, zeros = re.sub(r"\D", "", amount[1]), 3 if amount[3] else 6 if amount[4] else 0
    return whole + (amount[2] or "").ljust(zeros, "0") if zeros else whole


def number_keys(text: str) -> Iterator[str]:
    for amount in AMOUNT.finditer(text):
        yield number_key(digits_of(amount))
    for run in GROUPS.findall(text):
        groups = re.findall(r"\d+", run)
        for first in range(len(groups)):
            for last in range(first + 2, min(first + _MOST_GROUPS, len(groups)) + 1):
                if len(digits := "".join(groups[first:last])) >= SHORTEST_GROUPED:
                    yield number_key(digits)


def possible_keys(run: str) -> Iterator[str]:
    """All that a run of characters without spaces could give in some sentence, apart from numbers."""
    for word in words_in(run):
        yield from _keys_of_word(word)
    if "@" in run:
        yield from map(address_key, ADDRESS.findall(run))


def keys_of(sentence: str) -> set[str]:
    words = words_in(sentence)
    keys = {sentence_key(sentence), *number_keys(sentence), *map(address_key, ADDRESS.findall(sentence))}
    for before, word, after in zip(["", *words], words, [*words[1:], ""], strict=False):
        stem, name, capitalised = _keys_of_word(word)
        keys.add(stem)
        if _is_used_as_a_name(before, word, after):
            keys.update([name, capitalised] if word[0].isupper() else [name])
    return keys


@lru_cache(maxsize=4096)
def _keys_of_word(word: str) -> tuple[str, str, str]:
    return word_key(word), name_key(word), name_key(word, capital=True)


def _is_used_as_a_name(before: str, word: str, after: str) -> bool:
    """People type names in lower case too, so only what stands beside it tells Bill from "the bill"."""
    capital, small = word[0].isupper(), word.lower() in SMALL_WORDS
    if after == "s" or (capital and (before or not small)):
        return True
    if small:
        return _BEFORE_A_NAME.covers(before) if before else not _NOT_AFTER_A_NAME.covers(after)
    return not _NOT_BEFORE_A_NAME.covers(before)
