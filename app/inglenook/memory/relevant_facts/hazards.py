"""The words that touch a saved allergy, medicine or condition."""

import re
import tomllib
from functools import cache

from inglenook.memory.guards.sensitive import sensitive_topic
from inglenook.memory.text.folding import lowered
from inglenook.memory.text.stems import stem, stems
from inglenook.paths import resource

_ALLERGEN = re.compile(r"(?:allergic|allergy|intolerant) to ([^.;(]+)|(\w+) (?:allergy|intolerance)")
_END_OF_A_LIST = re.compile(r" (?:and (?:\w+[^s]s|has|is) (?:an?|the|their|to)|but|so|since|which|because)\b.*")
_DEGREES = frozenset(stems("severe serious mild bad food threatening"))


def touches(fact_text: str, text: str) -> bool:
    """Whether the text names the thing itself, or something that holds it or must not go with it."""
    fact, words = _words(fact_text), _words(text)
    related = {word for named, also in _families() if any(each in fact for each in named) for word in named | also}
    return any(word in words for word in related | _named_in(fact_text))


def _named_in(fact_text: str) -> set[str]:
    plain = lowered(fact_text)
    listed = (_END_OF_A_LIST.sub("", found[1] or found[2]) for found in _ALLERGEN.finditer(plain))
    allergens = {word for word in re.findall(r"\w{3,}", " ".join(listed)) if set(stems(word)) - _DEGREES}
    return set(map(_words, allergens | set(filter(sensitive_topic, re.findall(r"\w+", plain)))))


def _words(text: str) -> str:
    """Stems with a space on each side, so that a phrase is found as a part of the string."""
    return " ".join(["", *map(stem, re.findall(r"\w+", lowered(text))), ""])


@cache
def _families() -> list[tuple[set[str], set[str]]]:
    listed = tomllib.loads(resource("words", "hazards.toml").read_text(encoding="utf-8")).values()
    return [(set(map(_words, each["fact"].split())), set(map(_words, each["also"].split()))) for each in listed]
