"""Telling languages apart by their small words.

The choice is only among the few languages that have wordings here, which is not worth a general detector's models.
"""

import re

from inglenook.memory.text.folding import straightened
from inglenook.memory.text.languages import ENGLISH, LANGUAGES

_VOCABULARY = {code: frozenset(language.small_words.split()) for code, language in LANGUAGES.items()}
_ATTRIBUTIONS = {code: language.attribution.partition("{}")[0] for code, language in LANGUAGES.items()}
_SAMPLE = 2000


def language_of(text: str) -> str:
    """A key of `LANGUAGES`. English wins a tie, and stands in for every other language."""
    for code, opening in _ATTRIBUTIONS.items():
        if text.startswith(opening):
            return code
    sample = straightened(text[:_SAMPLE]).lower()
    words = re.findall(r"\b(?:[jmnldsc]|qu)'(?=\w)|\w+(?:'\w+)?", sample)

    def score(code: str) -> float:
        accent = any(letter in sample for letter in LANGUAGES[code].letters)
        return sum(word in _VOCABULARY[code] for word in words) + 0.75 * accent

    best = max(_VOCABULARY, key=score)
    return best if score(best) >= 1 else ENGLISH.code
