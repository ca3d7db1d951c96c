"""The few facts that stand right before the message, in the user's own voice, since they are part of their turn.

They have no heading: a model copies even "Bear in mind", and heeds them no better for it.
"""

from collections.abc import Sequence

from inglenook.memory.prompt.layers.facts import FactsLayer
from inglenook.memory.reading.rewording.lines import as_said
from inglenook.memory.text.dates import reads_now
from inglenook.memory.text.prose import Count
from inglenook.vault.records import Fact


def reminder(facts: Sequence[Fact], budget: int, count: Count, now: float) -> FactsLayer:
    """As many as fit, taken in the given order and written oldest first, so that the newer of two comes last."""
    lines: dict[Fact, str] = {}
    for fact in facts:
        line = as_said(reads_now(fact, now))
        if fact not in lines and (cost := count(line) + 1) <= budget:
            lines[fact] = line
            budget -= cost
    shown = tuple(sorted(lines, key=lambda fact: (fact.as_of, fact.id)))
    return FactsLayer(" ".join(lines[fact] for fact in shown), shown)
