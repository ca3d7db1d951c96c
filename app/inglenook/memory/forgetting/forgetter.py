"""Forgetting facts, chats and everything. Afterwards the caller scrubs the vault and clears the model's caches."""

import secrets
import time
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field

from inglenook.memory.facts.saving import as_written, save
from inglenook.memory.forgetting.derived_texts import Scrubbed, scrub, unscrub
from inglenook.memory.forgetting.filter import Filter
from inglenook.memory.forgetting.planning import Plan, Planner
from inglenook.memory.forgetting.terms import terms_in
from inglenook.memory.guards.sensitive import sensitive_topic
from inglenook.memory.prompt.layers.summaries import opening_title
from inglenook.vault.doubts import DoubtRow
from inglenook.vault.facts import folded
from inglenook.vault.forgetting import ForgettingStore
from inglenook.vault.learning import LearningStore
from inglenook.vault.records import Fact, FactSource, NewFact
from inglenook.vault.vault import Vault


@dataclass(eq=False)
class Forgotten:
    """All that Undo needs. It lives only in memory: the vault has already lost it.

    `id` names its terms on the list. It is random, because a restore winds every counter back.
    """

    id: int = field(default_factory=lambda: secrets.randbits(52))
    facts: list[tuple[Fact, list[FactSource]]] = field(default_factory=list)
    kept: list[Fact] = field(default_factory=list)
    revived: list[Fact] = field(default_factory=list)
    doubts: list[DoubtRow] = field(default_factory=list)
    scrubbed: list[tuple[Vault, Scrubbed]] = field(default_factory=list)


class Forgetter:
    """`unsaved` holds the chats that live only in memory, whose windows must lose a forgotten fact too."""

    def __init__(self, vault: Vault, unsaved: Vault) -> None:
        self._vault, self._homes = vault, (vault, unsaved)
        self._store = ForgettingStore(vault.db)
        self.plan = Planner(vault, unsaved)

    def carry_out(self, plan: Plan, done: Forgotten | None = None) -> Forgotten:
        """Given what is `done` already, it becomes part of that, and is undone with it."""
        done = done or Forgotten()
        with self._vault.db.transaction():
            sources = {fact: self._vault.facts.sources(fact.id) for fact in plan.kept}
            self._delete(self._vault.facts.several(fact.id for fact in plan.facts), done)
            for fact, texts in plan.kept.items():
                done.kept += self.keep_parts(fact, texts, sources[fact])
            for home in self._homes:
                store = ForgettingStore(home.db)
                with home.db.transaction():
                    hashed = [(term.reach, [store.hashed(part.key) for part in term.parts]) for term in plan.terms]
                    store.add_terms(done.id, hashed)
                    done.scrubbed.append((home, scrub(home, plan.whole, plan.found.get(home, ()))))
        return done

    def keep_parts(self, fact: Fact, texts: Sequence[str], sources: Sequence[FactSource]) -> list[Fact]:
        """Save what else a forgotten fact said. Returns those that were not known already."""
        kept, places = [], [FactSource(each.chat_id, each.message_id) for each in sources] or [FactSource()]
        for text in texts:
            new = NewFact(
                text,
                fact.origin,
                fact.status,
                pinned=fact.pinned,
                as_of=fact.as_of,
                import_id=fact.import_id,
                project_id=fact.project_id,
            )
            saved = save(self._vault, as_written(new), places[0])
            if saved.outcome == "added":
                for place in places[1:]:
                    self._vault.facts.add_source(saved.fact.id, place)
                self._store.note_kept_part(saved.fact, fact.created)
                kept.append(self._vault.facts.get(saved.fact.id))
        return kept

    def take_back(
        self, facts: Sequence[Fact], spare_chat: int | None = None, mark: bool = True, said: Collection[int] = ()
    ) -> Forgotten:
        """Delete facts as if never learned: what they replaced comes back, and `said` and their echoes are withheld."""
        plan = Plan(whole={*said, *(each for home in self._homes for each in _echoes(home, facts, spare_chat))})
        done = Forgotten()
        with self._vault.db.transaction():
            for fact in sorted(facts, key=lambda fact: fact.id, reverse=True):
                if current := self._vault.facts.find(fact.id):
                    done.revived += self._vault.facts.revive_predecessors(current)
                    self._delete([current], done, mark)
            return self.carry_out(plan, done)

    def correct(self, fact: Fact, text: str) -> None:
        """Reword a fact. What the user took out of it is forgotten."""
        plan, sensitive = self.plan.rewording(fact, text), fact.sensitive or bool(sensitive_topic(text))
        with self._vault.db.transaction():
            self._vault.facts.update(fact.id, text=text, key="", sensitive=sensitive, as_of=time.time())
            self._vault.doubts.delete(fact.id)
            learning = LearningStore(self._vault.db)
            learning.mark_reread([fact.id])
            learning.spare(fact.id)
            self.carry_out(plan)

    def restore(self, forgotten: Forgotten) -> None:
        with self._vault.db.transaction():
            self._vault.facts.delete(fact.id for fact in forgotten.kept)
            taught_anew = {(fact.project_id, folded(fact.text)): fact.id for fact in self._vault.facts.listed("active")}
            for fact, sources in forgotten.facts:
                twin = taught_anew.get((fact.project_id, folded(fact.text))) if fact.status == "active" else None
                self._vault.facts.restore(fact, [*sources, *(self._vault.facts.sources(twin) if twin else ())])
                self._vault.facts.delete([twin] if twin else [])
            for fact in (*(fact for fact, _ in forgotten.facts), *forgotten.revived):
                if fact.superseded_by and self._vault.facts.find(fact.superseded_by):
                    self._vault.facts.supersede(fact.id, fact.superseded_by)
            self._vault.doubts.restore(forgotten.doubts)
            for home, scrubbed in reversed(forgotten.scrubbed):
                with home.db.transaction():
                    ForgettingStore(home.db).remove_terms(forgotten.id)
                    unscrub(home, scrubbed)

    def hide_chat(self, chat_id: int) -> Forgotten:
        """The part of deleting a chat that can be undone; `ChatStore.purge` is the rest."""
        with self._vault.db.transaction():
            done = self.take_back(self._vault.facts.only_from(chat_id), chat_id)
            self._vault.chats.update(chat_id, deleted=time.time())
        return done

    def learned_only_from(self, chat_id: int) -> list[Fact]:
        return [fact for fact in self._vault.facts.only_from(chat_id) if fact.origin != "asked"]

    def set_remembered(self, chat_id: int, remembered: bool) -> None:
        """A chat that is not remembered keeps its window, and loses what was learned from it unasked."""
        with self._vault.db.transaction():
            self._vault.chats.update(chat_id, do_not_remember=not remembered)
            if remembered:
                self._store.read_again(chat_id)
                self._vault.counters.raise_revision()
                return
            self.take_back(self.learned_only_from(chat_id), chat_id, mark=False)
            self._vault.digests.delete(chat_id)
            self._vault.digests.delete_threads_of(chat_id)

    def wipe(self) -> None:
        facts = self._vault.facts.listed()
        for home in self._homes:
            store = ForgettingStore(home.db)
            with home.db.transaction():
                scrub(home, [*store.fact_source_messages(), *_echoes(home, facts, None)])
                for fact in home.facts.listed():
                    home.facts.mark_forgotten(fact.text)
                store.wipe()
                for chat in store.every_chat():
                    if chat.transcript_gone:
                        home.chats.purge(chat.id)
                    elif chat.titled_by == "model":
                        said = (each.text for each in home.messages.branch(chat.id) if each.role == "user")
                        home.chats.update(chat.id, title=opening_title(next(said, "")), titled_by="opening")
                home.settings.update(traits_line=None)

    def _delete(self, facts: Sequence[Fact], done: Forgotten, mark: bool = True) -> None:
        for fact in facts:
            done.facts.append((fact, self._vault.facts.sources(fact.id)))
            if mark:
                self._vault.facts.mark_forgotten(fact.text)
        done.doubts += self._vault.doubts.involving(fact.id for fact in facts)
        self._vault.facts.delete(fact.id for fact in facts)


def _echoes(home: Vault, facts: Sequence[Fact], spare_chat: int | None) -> set[int]:
    """The replies that were given one of these facts, or the chat that they came from, and show it."""
    trial = Filter.of_terms(term for fact in facts for term in terms_in(fact.text))
    store, told_in = ForgettingStore(home.db), [spare_chat] if spare_chat else []
    given = home.messages.several(store.given((fact.id for fact in facts), told_in)) if facts else []
    return {reply.id for reply in given if reply.chat_id != spare_chat and trial.terms_held(reply.text)}
