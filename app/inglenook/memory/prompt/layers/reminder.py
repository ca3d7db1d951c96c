"""The few facts that stand right before the message, in the user's own voice, since they are part of their turn."""

from collections.abc import Sequence

from inglenook.memory.prompt.layers.facts import FactsLayer
from inglenook.memory.prompt.wording import say
from inglenook.memory.reading.rewording.lines import as_said
from inglenook.memory.text.dates import reads_now
from inglenook.memory.text.prose import Count
from inglenook.vault.records import Fact


def reminder(facts: Sequence[Fact], budget: int, count: Count, now: float) -> FactsLayer:
    """As many as fit, taken in the given order and written oldest first, so that the newer of two comes last."""
    lines: dict[Fact, str] = {}
    room = budget - count(say("facts", "reminder", text=""))
    for fact in facts:
        line = as_said(reads_now(fact, now))
        if fact not in lines and (cost := count(line) + 1) <= room:
            lines[fact] = line
            room -= cost
    shown = tuple(sorted(lines, key=lambda fact: (fact.as_of, fact.id)))
    return (
        FactsLayer(say("facts", "reminder", text=" ".join(map(lines.__getitem__, shown))), shown)
        if shown
        else FactsLayer()
    )
