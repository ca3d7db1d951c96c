"""Notices that a question names something which the texts found for it do not: a hamster, where they have a cat."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from inglenook.memory.reading.requests import topics
from inglenook.memory.reading.rewording.verbs import COMMON, is_adverb, is_unchanging
from inglenook.memory.recall.query import Scores
from inglenook.memory.recall.terms import terms_of
from inglenook.memory.text.folding import lowered, straightened
from inglenook.memory.text.languages import ENGLISH
from inglenook.memory.text.patterns import Pattern, any_word

# Scores by the ranker, and differences between them.
_PLAIN_ANSWER, _ON_THE_SUBJECT, _NO_ANSWER, _UNRELATED = 5.0, -6.0, -8.0, -10.3
_WORD_IMPLIED, _PHRASE_IMPLIED = -10.2, -7.5
_MARGIN, _GAIN = 5.0, 2.0
_MOST_THINGS = 3

_WORD = re.compile(r"(?:Dr|Mrs?|Ms|St)\.|\w[\w'-]*\w|\w|[,:;]")
# "What breed" names the kind of answer, which the answer seldom repeats.
_KIND_OF_ANSWER = Pattern(
    r"\b(?:wh(?:at|ich)|how)\b.*?(?=\b(?:i|we|my|our|do|does|did|is|are|was|were|ha[sd]|have|am)\b)"
)
_DETERMINERS = frozenset({"my", "our", "the", "a", "an"})
_ENDS_A_PHRASE = frozenset({"name", "type", "number", "day"})
_BEFORE_A_VERB = frozenset({"i", "we", "i've", "i'd", "i'm", "been", "to"})
_BEING = any_word(f"{ENGLISH.words.people}|{ENGLISH.words.pets}")
_SAYS_LITTLE = any_word(
    f"{ENGLISH.dates.months} {ENGLISH.dates.weekdays} {ENGLISH.dates.units} {ENGLISH.dates.numbers}".replace(" ", "|")
    + r"|\d.*|hours?|minutes?|times?|weekend|spring|summer|autumn|fall|winter|morning|evening|night"
    r"|ago|since|far|past|last|next|first|second|new|old"
    r"|recent|current|previous|former|latest|usual|daily|weekly|typical|local|favou?rite|total|number|amount|name"
    r"|called|cost|price|every|between|many|few|couple|different|whole|thing|stuff|back|home|visit|event"
)
_YOURS = {"i": "you", "we": "you", "me": "you", "my": "your", "our": "your", "mine": "yours", "myself": "yourself"}
_SPEAKER = re.compile(rf"\b(?:I (?P<verb>was|am)|{'|'.join(_YOURS)})\b", re.I)


@dataclass(frozen=True)
class Thing:
    word: str
    phrase: str
    is_name: bool


def unmentioned(question: str, texts: Sequence[str], scores: Scores) -> str:
    """The first such thing, in words addressed to the user, or nothing.

    A missing word alone proves little: a purse may have been called a handbag. So the ranker is asked whether the best
    text speaks of the word all the same, and whether it would answer much better if the word were left out.
    """
    if not (found := scores(question, texts)):
        plain = (each for each in missing(question, texts) if each.is_name or _BEING.covers(each.word) or not texts)
        return next((addressed(each.phrase) for each in plain), "")
    best, text = max(zip(found, texts, strict=True))
    floor = min(max(best - _MARGIN, _UNRELATED), _ON_THE_SUBJECT) if best > _UNRELATED else min(found)
    related = [each for each, score in zip(texts, found, strict=True) if score >= floor]
    for thing in missing(question, related)[:_MOST_THINGS]:

        def score(asked: str) -> float:
            return (scores(asked, [text]) or [0.0])[0]

        if best >= _PLAIN_ANSWER or score(thing.word) >= _WORD_IMPLIED:
            continue
        without = re.sub(rf"\b{re.escape(thing.word)}(?:'s)?\b ?", "", question)
        if thing.is_name or (
            score(thing.phrase) < _PHRASE_IMPLIED and (best < _NO_ANSWER or score(without) >= best + _GAIN)
        ):
            return addressed(thing.phrase)
    return ""


def missing(question: str, texts: Sequence[str]) -> list[Thing]:
    return [thing for thing in _things_in(question) if not any(_holds(text, thing.word) for text in texts)]


def nouns_in(question: str) -> list[str]:
    words = _WORD.findall(straightened(question))
    return [word for at, word in enumerate(words) if not (_is_verb(words, at) or _SAYS_LITTLE.covers(word))]


def addressed(words: str) -> str:
    """The user's words, said back to them."""

    def turned(found: re.Match[str]) -> str:
        return (
            {"was": "you were", "am": "you are"}[found["verb"].lower()] if found["verb"] else _YOURS[found[0].lower()]
        )

    return _SPEAKER.sub(turned, words)


def _things_in(question: str) -> Iterator[Thing]:
    """The words that name things, less verbs and those that any question might use."""
    text = straightened(question)
    kind = _KIND_OF_ANSWER.compiled.search(text)
    found = list(_WORD.finditer(text))
    words = [each[0] for each in found]
    has_sense = [bool(terms_of(word)) and not _is_verb(words, at) for at, word in enumerate(words)]
    for at, word in enumerate(words):
        is_name, is_kind = not word.islower(), kind is not None and kind.start() <= found[at].start() < kind.end()
        if has_sense[at] and not (_SAYS_LITTLE.covers(word) or word.endswith(".")) and (is_name or not is_kind):
            first, last = _phrase(words, has_sense, at)
            yield Thing(word.removesuffix("'s"), text[found[first].start() : found[last].end()], is_name)


def _phrase(words: Sequence[str], has_sense: Sequence[bool], at: int) -> tuple[int, int]:
    """Where "my uncle's birthday party" begins and ends, given any of its words."""
    first = last = at
    while first and has_sense[first - 1] and words[first - 1] not in ("many", "much"):
        first -= 1
    while last + 1 < len(words) and has_sense[last + 1] and not _SAYS_LITTLE.covers(words[last + 1]):
        last += 1
    last += last + 1 < len(words) and words[last + 1] in _ENDS_A_PHRASE
    return first - (first > 0 and words[first - 1].lower() in _DETERMINERS), last


def _is_verb(words: Sequence[str], at: int) -> bool:
    word = words[at]
    before = next((each.lower() for each in reversed(words[:at]) if not is_adverb(each.lower())), "")
    if not word.islower() or before in _DETERMINERS:
        return False
    if before in _BEFORE_A_VERB or not at:
        return True
    # "What did my dad give me?"
    if _BEING.covers(before) and {"do", "does", "did"} & set(words[:at]):
        return True
    return is_adverb(word) or word in COMMON or is_unchanging(word) or word.endswith("ing")


def _holds(text: str, word: str) -> bool:
    """Also misspelt, or in other words that are known to mean it, as "beagle" does "dog"."""
    return any(term.pattern.search(lowered(text)) for term in terms_of(word)) or any(
        term.is_in(text) for term in topics.terms_of(word)
    )
