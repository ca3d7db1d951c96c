"""Asks the reader what a new statement does to the saved facts. This is the slow half of saving; it stores nothing."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from inglenook.memory.facts.nearest import NearestFacts
from inglenook.memory.guards.grounding import grounded
from inglenook.memory.reading.reader import POSSIBLE, SURE, Reader, Reading, Said
from inglenook.memory.text.stems import stems
from inglenook.vault.facts import folded
from inglenook.vault.records import Fact, NewFact
from inglenook.work import Work

_NEAR_A_NOTE, _NEAR_A_MESSAGE = 3, 4
_WORTH_A_SECOND_LOOK = 0.1


@dataclass
class Comparison:
    """By fact id. `ends` says how likely each older fact is to be over. `ended_by` are newer ones that end this."""

    repeats: int | None = None
    ends: dict[int, float] = field(default_factory=dict)
    ended_by: list[int] = field(default_factory=list)


class Comparer:
    def __init__(self, reader: Reader, nearest: NearestFacts, facts: Sequence[Fact], work: Work) -> None:
        self._reader, self._nearest, self._facts, self._work = reader, nearest, facts, work

    def statement(self, new: NewFact, said_at: float) -> Comparison:
        found = Comparison(next((fact.id for fact in self._facts if folded(fact.text) == folded(new.text)), None))
        if found.repeats:
            return found
        for fact in self._nearest.to(new.text, new.category, self._facts, _NEAR_A_NOTE, self._work):
            relation = self._reader.relate(Said(new.text), fact.text, self._work)
            if relation.repeats >= SURE and _adds_nothing(new.text, fact.text):
                found.repeats = found.repeats or fact.id
            elif fact.as_of < said_at:
                found.ends[fact.id] = relation.ends
            elif fact.as_of > said_at and relation.ends >= POSSIBLE and self._ends(fact.text, new.text) >= SURE:
                found.ended_by.append(fact.id)
        return found

    def message(self, reading: Reading, new: Sequence[NewFact], said_at: float) -> tuple[list[Comparison], list[int]]:
        """A comparison for each new fact, and the ids of facts that the message may end with nothing in their place.

        Whether a fact ends is judged from the message itself, which often says more than its notes.
        """
        comparisons = [self.statement(each, said_at) for each in new]
        by_notes = [dict(each.ends) for each in comparisons]
        for each in comparisons:
            each.ends.clear()
        repeated = {each.repeats for each in comparisons}
        older = [fact for fact in self._facts if fact.as_of < said_at and fact.id not in repeated]
        suspects = [fact for fact in older if any(ends.get(fact.id, 0) >= _WORTH_A_SECOND_LOOK for ends in by_notes)]
        chances: dict[Fact, float] = {}
        category = new[0].category if new else ""
        for part in reading.personal:
            for fact in {*suspects, *self._nearest.to(part.text, category, older, _NEAR_A_MESSAGE, self._work)}:
                chances[fact] = max(chances.get(fact, 0), self._reader.relate(part, fact.text, self._work).ends)
        without_successor = []
        for fact, chance in chances.items():
            if chance < _WORTH_A_SECOND_LOOK:
                continue
            seconds = [
                ends[fact.id] if fact.id in ends else self._ends(each.text, fact.text)
                for each, ends in zip(new, by_notes, strict=True)
            ]
            second = max(seconds, default=0)
            if second >= _WORTH_A_SECOND_LOOK:
                comparisons[seconds.index(second)].ends[fact.id] = (2 * chance + second) / 3
            elif chance >= POSSIBLE:
                without_successor.append(fact.id)
        return comparisons, without_successor

    def surely_ends(self, reading: Reading, fact_id: int, said_at: float) -> bool:
        return any(
            self._reader.relate(part, fact.text, self._work).ends >= SURE
            for fact in self._facts
            if fact.id == fact_id and fact.as_of < said_at
            for part in reading.personal
        )

    def _ends(self, newer: str, older: str) -> float:
        return self._reader.relate(Said(newer), older, self._work).ends


def _adds_nothing(text: str, saved: str) -> bool:
    """A name or number that the saved fact lacks is news, however alike the two sound."""
    return grounded(text, saved) is not None and len(stems(text)) <= len(stems(saved)) + 1
