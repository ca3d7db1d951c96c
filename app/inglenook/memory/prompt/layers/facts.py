"""Saved facts: all of them while they fit, and past that the pinned and weightiest."""

from collections.abc import Sequence
from dataclasses import dataclass

from inglenook.memory.prompt.wording import say
from inglenook.memory.text.dates import reads_now
from inglenook.memory.text.prose import Count
from inglenook.vault.records import Fact

_SHORTEST_LINE = 4


@dataclass(frozen=True)
class FactsLayer:
    text: str = ""
    shown: tuple[Fact, ...] = ()


def facts_layer(facts: Sequence[Fact], budget: int, count: Count, now: float) -> FactsLayer:
    heading, closing = say("facts", "heading"), say("facts", "closing")
    # In a very small context, the facts matter more.
    ending = [closing] if count(closing) <= budget // 4 else []
    room = budget - count("\n".join([heading, *ending]))
    lines: dict[Fact, str] = {}
    for fact in sorted(facts, key=lambda fact: (fact.pinned, fact.weight, fact.as_of, fact.id), reverse=True):
        if room < _SHORTEST_LINE:
            break
        line = say("facts", "line", text=reads_now(fact, now))
        if (cost := count(line) + 1) <= room:
            lines[fact] = line
            room -= cost
    if not lines:
        return FactsLayer()
    # Oldest first, so that a new fact leaves the cached prefix before it intact.
    shown = tuple(sorted(lines, key=lambda fact: fact.id))
    return FactsLayer("\n".join([heading, *(lines[fact] for fact in shown), *ending]), shown)
