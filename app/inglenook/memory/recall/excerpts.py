"""Shortens a passage to the sentences that say the most."""

import re
from collections.abc import Collection

from inglenook.memory.recall.terms import Term, content_words, fold

_SENTENCE = re.compile(r"\S.*?(?:(?<!\b\d)[.!?](?= |$)|[。！？]|$)\s*", re.M)
_SPECIFIC = re.compile(r"(?<=[a-z] )[A-Z]\w|\d|[\"“]\w")
_SELF = re.compile(r"\b(?:i|my|we|our)\b", re.I)
_PLEASANTRY = re.compile(
    r"(?:hey|hi|hello|thanks?|wow|sure|certainly|of course|great|congrat|glad|sorry|let me know)", re.I
)
_GAP = "... "


def tidy(text: str) -> str:
    """Without blank lines, and indented after the first, so that no line of it can pass for a heading or a speaker."""
    return "\n ".join(line.rstrip() for line in text.strip().replace("\0", " ").splitlines() if line.strip())


def excerpt(text: str, terms: Collection[Term]) -> str:
    """At least half of the text, so that what is kept is not torn from its meaning."""
    sentences = _SENTENCE.findall(text)
    kept: set[int] = set()
    for place in sorted(range(len(sentences)), key=lambda place: -_worth(sentences[place], terms)):
        if 2 * sum(len(sentences[each].strip()) for each in kept) > len(text):
            break
        kept.add(place)
    return "".join(_GAP * (place > min(kept) and place - 1 not in kept) + sentences[place] for place in sorted(kept))


def fragment(text: str, terms: Collection[Term], length: int) -> str:
    """A last resort for a tight budget: that many characters around the first term."""
    at = min((found.start() for term in terms if (found := term.pattern.search(fold(text)))), default=0)
    start = max(0, min(at - length // 3, len(text) - length))
    return _GAP * (start > 0) + text[start : start + length]


def _worth(sentence: str, terms: Collection[Term]) -> float:
    folded = fold(sentence)
    return (
        2 * sum(bool(term.pattern.search(folded)) for term in terms)
        + min(len(content_words(sentence)), 8) / 4
        + bool(_SPECIFIC.search(sentence))
        + bool(_SELF.search(sentence))
        - 3 * sentence.rstrip().endswith("?")
        - bool(_PLEASANTRY.match(sentence))
    )
