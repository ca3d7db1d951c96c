"""What a forget request names, as tests that a fact can pass."""

import re
import tomllib
from collections.abc import Sequence
from dataclasses import dataclass
from difflib import SequenceMatcher
from functools import cache, lru_cache

from inglenook.memory.reading.rewording import unattributed
from inglenook.memory.text.folding import folded, lowered
from inglenook.memory.text.languages import in_any
from inglenook.memory.text.patterns import Pattern, any_word
from inglenook.memory.text.stems import stems
from inglenook.paths import resource

_PETS = in_any(lambda language: language.words.pets)
_BEING = f"(?:{in_any(lambda language: language.words.people)}|{_PETS})"
# An "x" stands where a topic was taken out.
_FRAME = any_word(f"x|{in_any(lambda language: language.words.frame)}")
_VERB = re.compile(r"\b(?:i|we|i'?m|i'?ve)(?: (?:am|have|was|do|don'?t|not|no longer|just|still))* (?!an? )(\w+)", re.I)
_NAMING = re.compile(rf"(?:{in_any(lambda language: language.words.naming)}|married to) ([A-ZÀ-Ý]\w+)")
_APPOSITION = re.compile(rf"\b{_BEING}(?: is|,)? ([A-ZÀ-Ý]\w+)")
_OWN_NAME = re.compile(in_any(lambda language: language.words.own_name))
_USER = re.compile(rf"\b{in_any(lambda language: language.words.user)}\b")
_OTHER = re.compile(rf"{in_any(lambda language: language.words.owner)} (?:[\w-]+ ){{0,2}}?({_BEING})\b")
_ALIKE = 0.84


@dataclass(frozen=True)
class Topic:
    key: str
    names: Pattern
    signs: Pattern
    being: bool


@dataclass(frozen=True)
class RequestTerm:
    """One thing that a request names: a topic of life, or else a word."""

    word: str
    topic: Topic | None = None
    proper: bool = False
    verb: bool = False

    @property
    def is_being(self) -> bool:
        return self.topic is not None and self.topic.being

    def is_in(self, fact_text: str) -> bool:
        text, words = _searchable(fact_text)
        if self.topic and self.topic.key == "name" and name_in(fact_text):
            return True
        if self.topic:
            return self.topic.signs.found_in(text) or (self.topic.being and self.word in words)
        return self.word in words or any(_alike(self.word, word) for word in words)


def terms_of(subject: str, ignoring: Pattern | None = None) -> list[RequestTerm]:
    text = folded(subject)
    proper = {stem for name in re.findall(r"\b[A-Z][a-z]+|\d+", text) for stem in stems(name)}
    terms = []
    for topic in _topics():
        if named := topic.names.compiled.search(text):
            terms.append(RequestTerm("".join(stems(named.group())), topic))
            text = f"{text[: named.start()]}x{text[named.end() :]}"
    verbs = set(stems(" ".join(_VERB.findall(folded(subject)))))
    text = ignoring.compiled.sub(" ", text) if ignoring else text
    words = stems(_FRAME.compiled.sub(" ", text))
    return terms + [RequestTerm(stem, proper=stem in proper, verb=stem in verbs) for stem in words]


def about_the_named(terms: Sequence[RequestTerm], fact_texts: Sequence[str]) -> list[str]:
    """Drops facts about someone whom the terms do not name: "my job" is never the sister's, nor "my name" the dog's."""
    if [term.topic and term.topic.key for term in terms] == ["name"]:
        return [text for text in fact_texts if _OWN_NAME.match(without_user(text))]
    if all(term.proper for term in terms):
        return list(fact_texts)

    def is_named(text: str) -> bool:
        return any(term.is_in(f"a {_whom(text)}") or (term.proper and term.is_in(text)) for term in terms)

    meant = [text for text in fact_texts if not _whom(text) or is_named(text)]
    if any(term.topic for term in terms):
        return meant + _by_name(terms, meant, fact_texts)
    return [text for text in meant if all(term.is_in(text) for term in terms)] or list(fact_texts)


def name_in(fact_text: str) -> str:
    """The name that a fact gives to a person or a pet, if any."""
    text = folded(fact_text)
    named = _NAMING.search(text) or _APPOSITION.search(text)
    return fact_text[named.start(1) : named.end(1)] if named else ""


def without_user(fact_text: str) -> str:
    """What a fact says, in lower case and without the words for the user."""
    return " ".join(_USER.sub("", lowered(unattributed(fact_text))).split())


def _by_name(terms: Sequence[RequestTerm], meant: Sequence[str], fact_texts: Sequence[str]) -> list[str]:
    """Facts such as "Nadia is a pilot", when the terms name the sister and another fact calls her Nadia."""
    beings = [term for term in terms if term.is_being]
    names = {name_in(text).lower() for text in meant if any(term.is_in(text) for term in beings)} - {""}
    return [text for text in fact_texts if _whom(text) in names and text not in meant]


def _whom(fact_text: str) -> str:
    """The relative, pet or named person that a fact is about. Empty for the user."""
    if other := _OTHER.match(lowered(unattributed(fact_text))):
        return other[1]
    named = re.match(r"(?!User|The|Nutzer)([A-Z][a-z]+)(?:'s)? (?:is|has|[a-z]+s) (?!the user)", fact_text)
    return named[1].lower() if named and not named[1].endswith("s") else ""


@lru_cache(maxsize=8192)
def _searchable(fact_text: str) -> tuple[str, frozenset[str]]:
    text = folded(unattributed(fact_text))
    return text, frozenset(stems(text))


@lru_cache(maxsize=65536)
def _alike(one: str, other: str) -> bool:
    """A longer form of the same word, or a slip of the finger."""
    short, long = sorted((one, other), key=len)
    if len(short) < 5 or short[0] != long[0] or not short.isalpha():
        return False
    return (long.startswith(short) and len(long) - len(short) < 4) or SequenceMatcher(None, one, other).ratio() > _ALIKE


@cache
def _topics() -> list[Topic]:
    table = tomllib.loads(resource("prompts", "commands-topics.toml").read_text(encoding="utf-8"))
    lists = {"pets": _PETS, "occupations": table.pop("occupations")}
    topics = []
    for name, entry in table.items():
        lists[name] = re.sub(r"\{([a-z_]+)\}", lambda found: lists[found[1]], entry["signs"])
        signs = Pattern(rf"\b(?:{lists[name]})s?\b")
        topics.append(Topic(name, any_word(f"(?:{entry['names']})s?"), signs, entry.get("being", False)))
    # Beings go first, or "where my sister lives" would take the sister with it.
    return sorted(topics, key=lambda topic: not topic.being)
