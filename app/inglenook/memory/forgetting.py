"""Forgetting facts, chats and everything. Afterwards the caller scrubs the vault and clears the model's caches."""

import time
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field

from inglenook.memory.fact_keys import label
from inglenook.memory.traces import Trace, stems_in
from inglenook.memory.withholding import Mentions, Withheld, release, retitle, withhold
from inglenook.vault.forgetting import ForgettingStore
from inglenook.vault.records import Fact, FactSource
from inglenook.vault.vault import Vault


@dataclass
class Forgotten:
    """All that Undo needs. It lives only in memory: the vault has already lost it."""

    facts: list[tuple[Fact, list[FactSource]]] = field(default_factory=list)
    revived: list[Fact] = field(default_factory=list)
    withheld: list[tuple[Vault, Withheld]] = field(default_factory=list)


class Forgetter:
    """`unsaved` holds the chats that live only in memory, whose windows must lose a forgotten fact too."""

    def __init__(self, vault: Vault, unsaved: Vault) -> None:
        self._vault, self._homes = vault, (vault, unsaved)
        self._store = ForgettingStore(vault.db)

    def forget(self, facts: Sequence[Fact], said: Collection[int] = (), subject: str = "") -> Forgotten:
        """Forget facts with their history, the messages `said`, and every message that repeats a fact or `subject`."""
        facts = list({each.id: each for fact in facts for each in (fact, *self._vault.facts.history(fact.id))}.values())
        sources = [source for fact in facts for source in self._vault.facts.sources(fact.id)]
        chats = {source.chat_id for source in sources}
        statements = [text for text in (*(fact.text for fact in facts), subject) if text]
        known = {*said, *(source.message_id for source in sources if source.message_id)}
        # The search reads every message, so it runs before the write lock is taken.
        found = [(home, *_search(home, statements, facts, chats)) for home in self._homes]
        done = Forgotten()
        with self._vault.db.transaction():
            self._delete(facts, done)
            for home, traces, message_ids in found:
                with home.db.transaction():
                    own = chats if home is self._vault else set()
                    done.withheld.append((home, withhold(home, known | message_ids, traces, own)))
        return done

    def take_back(self, facts: Sequence[Fact], spare_chat: int | None = None, mark: bool = True) -> Forgotten:
        """Delete facts as if never learned: what they replaced comes back, and their echoes are withheld."""
        done = Forgotten()
        with self._vault.db.transaction():
            for fact in sorted(facts, key=lambda fact: fact.id, reverse=True):
                if current := self._vault.facts.find(fact.id):
                    self._revive_predecessors(current, done)
                    self._delete([current], done, mark)
            for home in self._homes:
                with home.db.transaction():
                    done.withheld.append((home, withhold(home, _echoes(home, facts, spare_chat))))
        return done

    def correct(self, fact: Fact, text: str) -> None:
        """Reword a fact. Words that the user took out of it are forgotten with the messages that hold them."""
        old = Trace.of(fact.text)
        dropped = old.stems - stems_in(text)
        trace = Trace(dropped, old.values & dropped, old.named)
        sources = self._vault.facts.sources(fact.id)
        said = self._vault.messages.several(source.message_id for source in sources if source.message_id)
        with self._vault.db.transaction():
            self._vault.facts.update(fact.id, text=text, key=label(text).key, as_of=time.time())
            for home in self._homes:
                message_ids = {each.id for each in said if dropped & stems_in(each.text)}
                given = home.messages.several(ForgettingStore(home.db).given([fact.id]))
                message_ids |= {reply.id for reply in given if trace.values & stems_in(reply.text)}
                with home.db.transaction():
                    withhold(home, message_ids)

    def restore(self, forgotten: Forgotten) -> None:
        with self._vault.db.transaction():
            for fact, sources in forgotten.facts:
                self._vault.facts.restore(fact, sources)
            for fact in (*(fact for fact, _ in forgotten.facts), *forgotten.revived):
                if fact.superseded_by and self._vault.facts.find(fact.superseded_by):
                    self._vault.facts.supersede(fact.id, fact.superseded_by)
            for home, withheld in forgotten.withheld:
                with home.db.transaction():
                    release(home, withheld)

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
                withhold(home, [*store.fact_source_messages(), *_echoes(home, facts, None)])
                for fact in home.facts.listed():
                    home.facts.mark_forgotten(fact.text)
                store.wipe()
                for chat in store.every_chat():
                    if chat.transcript_gone:
                        home.chats.purge(chat.id)
                    elif chat.titled_by == "model":
                        retitle(home, chat.id)
                home.settings.update(traits_line=None)

    def _delete(self, facts: Sequence[Fact], done: Forgotten, mark: bool = True) -> None:
        for fact in facts:
            done.facts.append((fact, self._vault.facts.sources(fact.id)))
            if mark:
                self._vault.facts.mark_forgotten(fact.text)
        self._vault.facts.delete(fact.id for fact in facts)

    def _revive_predecessors(self, fact: Fact, done: Forgotten) -> None:
        for earlier in self._vault.facts.history(fact.id):
            if earlier.superseded_by == fact.id:
                done.revived.append(earlier)
                self._vault.facts.update(earlier.id, status=fact.status, superseded_by=fact.superseded_by)


def _search(
    home: Vault, statements: Sequence[str], facts: Sequence[Fact], chats: set[int | None]
) -> tuple[list[Trace], set[int]]:
    given = ForgettingStore(home.db).given(fact.id for fact in facts)
    traces, message_ids = [], set()
    for statement in statements:
        mentions = Mentions.of(home, statement)
        traces.append(mentions.trace)
        message_ids |= {message.id for message in mentions.repeating(given, chats)}
    return traces, message_ids


def _echoes(home: Vault, facts: Sequence[Fact], spare_chat: int | None) -> list[int]:
    """The replies that were given one of these facts and show it."""
    traces = {fact.id: Trace.of(fact.text) for fact in facts}
    found = []
    for reply in home.messages.several(ForgettingStore(home.db).given(traces)):
        stems = stems_in(reply.text)
        touching = [trace for trace in traces.values() if trace.stems & stems]
        if reply.chat_id != spare_chat and any(trace.hinted_in(reply.text) for trace in touching):
            found.append(reply.id)
    return found
