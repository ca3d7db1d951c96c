"""Picks, from all that imports suggest, the few that are worth a first look."""

import math
import re
import time
from dataclasses import dataclass, field

from inglenook.assistant.models.router import ModelRouter
from inglenook.errors import Cancelled, InglenookError
from inglenook.memory.facts.comparison import Comparer, Comparison
from inglenook.memory.facts.nearest import NearestFacts
from inglenook.memory.facts.saving import would_replace
from inglenook.memory.reading.reader import SURE
from inglenook.memory.reading.rewording.lines import as_line
from inglenook.memory.text.dates import absolute_dates
from inglenook.vault.learning import LearningStore
from inglenook.vault.records import Fact, NewFact
from inglenook.vault.vault import Vault
from inglenook.work import Work

SHOWN = 20
_MOST_COMPARED = 3 * SHOWN
# How much a wrong or missing fact of each kind would change replies. One that has no category yet counts 1.
_WORTH = {"identity": 3, "health": 2.5, "people": 2.5, "home": 2.5, "work": 2.5, "pets": 2, "preferences": 1.5}
_CHOSEN_BY_THEM, _WHEN_NEW, _HALF_LIFE_DAYS = 1, 2, 365
# Signs and digits stay, in their order: "owes $50" is not "owes €50".
_WORD = re.compile(r"\w+|[^\w\s.,;:!'’\"“”()]")
_ARTICLES = ("a", "an", "the")


@dataclass(frozen=True)
class Shortlist:
    """`facts` are best first. `more` and `outdated` count those that still wait, and `merged` those that are gone."""

    facts: list[Fact]
    more: int
    merged: int
    outdated: int
    projects: dict[int | None, str] = field(default_factory=dict)
    """Their names, by id."""

    @property
    def summary(self) -> str:
        lines = (
            (self.merged, "Repeats merged: {:,}."),
            (self.outdated, "Left out as out of date: {:,}."),
            (self.more, "Less important, and kept for later: {:,}."),
        )
        return " ".join(line.format(number) for number, line in lines if number)


class Shortlister:
    """Runs once. Repeats are merged for good. What is out of date waits, until its successor is accepted."""

    def __init__(
        self, vault: Vault, router: ModelRouter, nearest: NearestFacts, waiting: list[Fact], work: Work
    ) -> None:
        self._vault, self._router, self._nearest = vault, router, nearest
        self._work = work
        self._waiting = {fact.id: fact for fact in waiting}
        self._active = self._vault.facts.listed("active")
        self._outdated: set[int] = set()
        self._merged = 0
        self._now = time.time()

    def pick(self, with_reader: bool) -> Shortlist:
        self._merge_same_words()
        for fact in self._waiting.values():
            self._work.check()
            self._outdated.update(old.id for old in would_replace(self._vault, fact))
            if (due := fact.due or absolute_dates(fact.text, fact.as_of)[1]) and due < self._now:
                self._outdated.add(fact.id)
        worth = {fact.id: self._worth(fact) for fact in self._waiting.values()}
        if with_reader:
            self._compare_the_best(worth)
        best = self._best(worth)
        outdated = len(self._waiting) - len(best)
        names: dict[int | None, str] = {project.id: project.name for project in self._vault.projects.listed()}
        return Shortlist(best[:SHOWN], len(best[SHOWN:]), self._merged, outdated, names)

    def _best(self, worth: dict[int, float]) -> list[Fact]:
        current = (fact for fact in self._waiting.values() if fact.id not in self._outdated)
        return sorted(current, key=lambda fact: -worth[fact.id])

    def _worth(self, fact: Fact) -> float:
        """By its kind, how often and how lately it was said, and whether the other assistant chose to keep it."""
        times = max(1, fact.weight, len({source.chat_id for source in self._vault.facts.sources(fact.id)}))
        lately = _WHEN_NEW * math.pow(0.5, max(0, self._now - fact.as_of) // 86400 / _HALF_LIFE_DAYS)
        return _WORTH.get(fact.category, 1) + math.log2(times) + lately + _CHOSEN_BY_THEM * (fact.origin == "imported")

    def _merge_same_words(self) -> None:
        first: dict[tuple[int | None, tuple[str, ...]], Fact] = {}
        for fact in [*self._active, *self._waiting.values()]:
            self._work.check()
            words = tuple(word for word in _WORD.findall(as_line(fact.text).casefold()) if word not in _ARTICLES)
            if (kept := first.setdefault((fact.project_id, words), fact)) is not fact and fact.id in self._waiting:
                self._merge(fact, kept.id)

    def _compare_the_best(self, worth: dict[int, float]) -> None:
        """What the reader learned from a chat it has compared already. What came as written, it has not."""
        compared: set[int] = set()
        while len(compared) < _MOST_COMPARED:
            shown = self._best(worth)[:SHOWN]
            due = [fact for fact in shown if fact.origin == "imported" and fact.id not in compared]
            if not due:
                return
            self._work.report("Looking for repeats and changes", len(shown) - len(due), len(shown))
            fact = due[0]
            compared.add(fact.id)
            others = [
                other
                for other in [*self._active, *self._waiting.values()]
                if other.id != fact.id and other.project_id == fact.project_id
            ]
            try:
                comparer = Comparer(self._router.reader(), self._nearest, others, self._work.quietly())
                found = comparer.statement(NewFact(fact.text, fact.origin, category=fact.category), fact.as_of)
            except Cancelled:
                raise
            except InglenookError:
                return  # The learning queue meets the same fault, and reports it.
            self._work.check()
            self._act_on(fact, found)
            # What takes its place matters as much as it did.
            for heir in worth.keys() & {found.repeats, *found.ended_by}:
                worth[heir] = max(worth[heir], worth[fact.id])

    def _act_on(self, fact: Fact, found: Comparison) -> None:
        if found.repeats:
            self._merge(fact, found.repeats)
            return
        store = LearningStore(self._vault.db)
        ended = [old for old, chance in found.ends.items() if chance >= SURE]
        with self._vault.db.transaction():
            if self._vault.facts.find(fact.id):
                store.defer_replacements(fact.id, ended)
                for newer in self._vault.facts.several(found.ended_by):
                    store.defer_replacements(newer.id, [fact.id])
        self._outdated.update(ended, [fact.id] if found.ended_by else [])

    def _merge(self, repeat: Fact, kept_id: int) -> None:
        """The one that is kept takes its sources, so that forgetting reaches every message that said it."""
        facts, store = self._vault.facts, LearningStore(self._vault.db)
        with self._vault.db.transaction():
            now, kept = facts.find(repeat.id), facts.find(kept_id)
            if not (now and kept and (now.status, now.text) == ("proposed", repeat.text)):
                return
            for source in facts.sources(repeat.id):
                if source.chat_id:
                    facts.add_source(kept.id, source)
            if kept.status == "proposed":
                store.defer_replacements(kept.id, set(store.deferred_replacements(repeat.id)) - {kept.id})
                as_of, sensitive = max(kept.as_of, now.as_of), kept.sensitive or now.sensitive
                facts.update(kept.id, weight=kept.weight + now.weight, as_of=as_of, sensitive=sensitive)
            facts.delete([repeat.id])
            if kept.id in self._waiting:
                self._waiting[kept.id] = facts.get(kept.id)
        del self._waiting[repeat.id]
        self._merged += 1
