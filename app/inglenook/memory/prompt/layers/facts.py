"""Saved facts: all of them while they fit, and past that the pinned and weightiest."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from inglenook.memory.prompt.wording import say
from inglenook.memory.text.dates import reads_now
from inglenook.memory.text.prose import Count
from inglenook.vault.records import Fact

_SHORTEST_LINE = 4


@dataclass(frozen=True)
class FactsLayer:
    """`shown` are the facts of `text`, whose ids are `order`, and then those of `late`."""

    text: str = ""
    shown: tuple[Fact, ...] = ()
    late: str = ""
    order: tuple[int, ...] = ()


def facts_layer(
    facts: Sequence[Fact], budget: int, count: Count, now: float, order: Sequence[int] = (), late_budget: int = 0
) -> FactsLayer:
    """Facts keep the `order` that the model has cached, and others follow, oldest first.

    A new fact would still move all the summaries, and in a full layer it would push out an early line. So while the new
    ones fit the `late_budget`, the layer stays as it is, and they are written apart, to stand after the summaries.
    """
    heading, closing = say("facts", "heading"), say("facts", "closing")
    # In a very small context, the facts matter more.
    ending = [closing] if count(closing) <= budget // 4 else []
    room = budget - count("\n".join([heading, *ending]))

    def line(fact: Fact) -> str:
        return say("facts", "line", text=reads_now(fact, now))

    def fitting(candidates: Iterable[Fact]) -> list[Fact]:
        found, left = [], room
        for fact in dict.fromkeys(candidates):
            if left < _SHORTEST_LINE:
                break
            if (cost := count(line(fact)) + 1) <= left:
                found.append(fact)
                left -= cost
        return found

    def written(chosen: list[Fact], late: Sequence[Fact] = ()) -> FactsLayer:
        chosen = sorted(chosen, key=lambda fact: (places.get(fact.id, len(order)), fact.id))
        text = "\n".join([heading, *map(line, chosen), *ending]) if chosen else ""
        more = "\n".join([say("facts", "late"), *map(line, late)]) if late else ""
        return FactsLayer(text, (*chosen, *late), more, tuple(fact.id for fact in chosen))

    places = {fact_id: place for place, fact_id in enumerate(order)}
    best = fitting(sorted(facts, key=lambda fact: (fact.pinned, fact.weight, fact.as_of, fact.id), reverse=True))
    if late_budget and (cached := [fact for fact in facts if fact.id in places]):
        # Where one has gone, what follows is read again in any case, so its room is filled.
        held = fitting(cached if len(cached) == len(order) else [*cached, *best])
        layer = written(held, sorted(set(best) - set(held), key=lambda fact: fact.id))
        if count(layer.late) <= late_budget:
            return layer
    return written(best)
