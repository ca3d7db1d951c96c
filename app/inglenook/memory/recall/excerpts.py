"""Shortens a passage to the sentences that say the most."""

import re
from collections.abc import Collection
from itertools import pairwise

from inglenook.memory.recall.terms import SearchTerm, content_words
from inglenook.memory.text.folding import lowered
from inglenook.memory.text.prose import sentence_spans

_SPECIFIC = re.compile(r"(?<=[a-z] )[A-Z]\w|\d|[\"“]\w")
_SELF = re.compile(r"\b(?:i|my|we|our)\b", re.I)
_PLEASANTRY = re.compile(
    r"(?:hey|hi|hello|thanks?|wow|sure|certainly|of course|great|that's|that sounds|congrat|glad|sorry|let me know)",
    re.I,
)
_GAP = "... "


def tidy(text: str) -> str:
    """Without blank lines, and indented after the first, so that no line of it can pass for a heading or a speaker."""
    return "\n ".join(line.rstrip() for line in text.strip().replace("\0", " ").splitlines() if line.strip())


def excerpt(text: str, terms: Collection[SearchTerm], generous: bool = False) -> str:
    """At least half of the text, so that what is kept is not torn from its meaning.

    A `generous` one loses only greetings and questions that are beside the point.
    """
    spans = sentence_spans(text, cautious=True)
    starts = [end - len(sentence) for start, end in spans if (sentence := text[start:end].lstrip())]
    sentences = [text[start:end] for start, end in pairwise([*starts, len(text)])]
    kept: set[int] = set()
    for place in sorted(range(len(sentences)), key=lambda place: -_worth(sentences[place], terms)):
        is_short = 2 * sum(len(sentences[each].strip()) for each in kept) <= len(text)
        if is_short or (generous and not _is_aside(sentences[place], terms)):
            kept.add(place)
    return "".join(_GAP * (place > min(kept) and place - 1 not in kept) + sentences[place] for place in sorted(kept))


def fragment(text: str, terms: Collection[SearchTerm], length: int) -> str:
    """A last resort for a tight budget: that many characters around the first term."""
    at = min((found.start() for term in terms if (found := term.pattern.search(lowered(text)))), default=0)
    start = max(0, min(at - length // 3, len(text) - length))
    return _GAP * (start > 0) + text[start : start + length]


def _is_aside(sentence: str, terms: Collection[SearchTerm]) -> bool:
    if _SPECIFIC.search(sentence) or any(term.pattern.search(lowered(sentence)) for term in terms):
        return False
    return sentence.rstrip().endswith("?") or bool(_PLEASANTRY.match(sentence) and not _SELF.search(sentence))


def _worth(sentence: str, terms: Collection[SearchTerm]) -> float:
    folded = lowered(sentence)
    return (
        2 * sum(bool(term.pattern.search(folded)) for term in terms)
        + min(len(content_words(sentence)), 8) / 4
        + bool(_SPECIFIC.search(sentence))
        + bool(_SELF.search(sentence))
        - 3 * sentence.rstrip().endswith("?")
        - bool(_PLEASANTRY.match(sentence))
    )
