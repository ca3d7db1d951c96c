"""What a forget request names, as tests that a fact can pass."""

import re
import tomllib
from dataclasses import dataclass
from difflib import SequenceMatcher
from functools import cache, lru_cache

from inglenook.memory.commands.patterns import Pattern, any_word, folded
from inglenook.memory.fact_keys import OCCUPATIONS
from inglenook.memory.fact_words import PETS, stems
from inglenook.paths import resource

# Words of a request that say nothing of which fact is meant.
_FRAME = any_word(
    r"x|about|abt|regarding|concerning|related|everything|anything|all|whatever|what|which|where|when|who|how|you|your|know|"
    r"knew|remember|saved|stored|noted|told|tell|said|say|saying|mentioned|mentions?|references?|shared|gave|asked|ever|"
    r"earlier|before|yesterday|facts?|memory|memories|notes?|entry|details?|info|information|things?|stuff|bit|part|one|"
    r"data|records?|was|were|had|have|has|got|own|im|ive|dont|being|any|some|kind|type|current|please|user|there|"
    r"preferences?|prefers?|likes?|loves?|enjoys?|hates?|plans?|"
    r"alles|uber|ueber|du|dir|dass|ich|mich|mir|mein\w{0,2}|wei(?:ß|ss)t|gesagt|erzahlt|habe|hast|bin|wo|wie|von|zu|mit|im|erinnerung|eintrag|sache|"
    r"tout|ce|que|qu'|tu|sais|sur|je|j'|m'|t'|ai|dit|suis|mon|ma|mes|moi|ou|fait|souvenir|d'|des|au|"
    r"todo|lo|sabes|sobre|acerca|mis?|te|dije|conte|soy|tengo|estoy|donde|como|cual|del|dato|recuerdo|informacion"
)
_ALIKE = 0.84


@dataclass(frozen=True)
class Topic:
    names: Pattern
    signs: Pattern
    being: bool


@dataclass(frozen=True)
class Term:
    """One thing that a request names: a topic of life, or else a word."""

    word: str
    topic: Topic | None = None
    proper: bool = False

    def is_in(self, fact_text: str) -> bool:
        text, words = _searchable(fact_text)
        if self.topic:
            return self.topic.signs.found_in(text) or (self.topic.being and self.word in words)
        return self.word in words or any(_alike(self.word, word) for word in words)


def terms_of(subject: str) -> list[Term]:
    text = folded(subject)
    proper = {stem for name in re.findall(r"\b[A-Z]\w+|\d+", text) for stem in stems(name)}
    terms = []
    for topic in _topics():
        if named := topic.names.compiled.search(text):
            terms.append(Term("".join(stems(named.group())), topic))
            text = f"{text[: named.start()]}x{text[named.end() :]}"
    return terms + [Term(stem, proper=stem in proper) for stem in stems(_FRAME.compiled.sub(" ", text))]


@lru_cache(maxsize=8192)
def _searchable(fact_text: str) -> tuple[str, frozenset[str]]:
    text = folded(fact_text).lower()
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
    lists = {"pets": folded(PETS), "occupations": OCCUPATIONS}
    topics = []
    for name, entry in table.items():
        lists[name] = re.sub(r"\{([a-z_]+)\}", lambda found: lists[found[1]], entry["signs"])
        signs = Pattern(rf"\b(?:{lists[name]})s?\b")
        topics.append(Topic(any_word(f"(?:{entry['names']})s?"), signs, entry.get("being", False)))
    # Beings go first, or "where my sister lives" would take the sister with it.
    return sorted(topics, key=lambda topic: not topic.being)
