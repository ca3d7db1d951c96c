"""Saved facts: adding, reviewing and forgetting them."""

import time
from collections.abc import Callable
from dataclasses import dataclass, replace

from inglenook.assistant.common.events import Events, Notice
from inglenook.assistant.common.input_cleaning import Ids, ids_in, one_line
from inglenook.assistant.common.scrubber import Scrubber
from inglenook.assistant.memory.updates import MemoryUpdates
from inglenook.errors import Cancelled, InglenookError, NotFound
from inglenook.memory.facts import doubts
from inglenook.memory.facts.saving import approve, as_written, save, would_replace
from inglenook.memory.forgetting.forgetter import Forgetter
from inglenook.memory.forgetting.matching import match_facts
from inglenook.memory.forgetting.mentions import chats_of, with_capitals
from inglenook.memory.guards.secrets import mask_secrets
from inglenook.memory.reading.requests import Command
from inglenook.plurals import counted
from inglenook.vault.records import CATEGORIES, Chat, Doubt, Fact, FactStatus, NewFact
from inglenook.vault.vault import Vault

LONGEST_FACT = 1000


@dataclass(frozen=True)
class Evidence:
    """One place where a fact was said. With no `chat` it was entered by hand; with no `message_id` that has expired."""

    chat: Chat | None
    message_id: int | None
    quote: str


@dataclass(frozen=True)
class Why:
    """Where a fact was said, and the facts that it replaced."""

    fact: Fact
    evidence: tuple[Evidence, ...]
    history: tuple[Fact, ...]


class Facts:
    def __init__(
        self, vault: Vault, events: Events, forgetter: Forgetter, scrubber: Scrubber, updates: MemoryUpdates
    ) -> None:
        self._vault, self._events, self._forgetter = vault, events, forgetter
        self._scrubber, self._updates = scrubber, updates
        self._store = vault.facts

    def listed(self, *statuses: FactStatus) -> list[Fact]:
        """Facts with one of these statuses, or all of them, oldest first."""
        return self._store.listed(*statuses)

    def count(self, status: FactStatus) -> int:
        return self._store.count(status)

    def why(self, fact_id: int) -> Why:
        evidence = (
            Evidence(self._vault.chats.find(source.chat_id or 0), source.message_id, source.quote)
            for source in self._store.sources(fact_id)
        )
        return Why(self._store.get(fact_id), tuple(evidence), tuple(self._store.history(fact_id)))

    def add(self, *texts: str, project_id: int | None = None) -> list[Fact]:
        """Save statements as they are written."""
        checked, now = [_checked(text) for text in texts], time.time()
        project_id = None if project_id is None else self._vault.projects.get(project_id).id
        with self._vault.db.transaction():
            saved = [
                save(self._vault, as_written(NewFact(text, "hand", as_of=now, project_id=project_id)))
                for text in checked
            ]
        self._events.changed("facts")
        self._events.wake()
        return [each.fact for each in saved]

    def edit(self, fact_id: int, text: str | None = None, category: str | None = None) -> Fact:
        fact = self._store.get(fact_id)
        if category is not None:
            if category not in CATEGORIES:
                raise InglenookError(f"There is no such category. Choose one of: {', '.join(CATEGORIES)}.")
            self._store.update(fact_id, category=category)
            self._events.changed("facts")
        if text is not None and _checked(text) != fact.text:
            self._forgetter.correct(fact, _checked(text))
            self._scrubber.after_deletion()
        return self._store.get(fact_id)

    def make_general(self, fact_ids: Ids) -> None:
        """Take facts out of their projects. They count as entered by hand, so they follow no chat from now on."""
        with self._vault.db.transaction():
            self._vault.projects.make_general(self._store.get(each).id for each in ids_in(fact_ids))
            self._vault.counters.raise_revision()
        self._events.changed("facts")
        self._events.wake()

    def pin(self, fact_id: int, pinned: bool = True) -> None:
        """A pinned fact keeps its place in the prompt when not all of them fit."""
        self._store.update(self._store.get(fact_id).id, pinned=pinned)
        self._vault.counters.raise_revision()
        self._events.changed("facts")

    def approve(self, fact_ids: Ids) -> list[Fact]:
        """Put proposed facts to use. Those that they contradict become history."""
        with self._vault.db.transaction():
            approved = [approve(self._vault, fact_id).fact for fact_id in ids_in(fact_ids)]
        self._events.changed("facts")
        self._events.wake()
        return approved

    def would_replace(self, fact_id: int) -> list[Fact]:
        """The facts that become history if this proposal is approved."""
        return would_replace(self._vault, self._store.get(fact_id))

    def doubts(self) -> list[Doubt]:
        """The questions about saved facts that wait for an answer, oldest first."""
        return [replace(doubt, said=mask_secrets(doubt.said)) for doubt in self._vault.doubts.listed()]

    def answer(self, fact_id: int, still_true: bool) -> Notice | None:
        """Settle the question about a fact. One that has changed becomes history, and a misread one is removed."""
        vault = self._vault
        doubt = next((each for each in vault.doubts.listed() if each.fact.id == fact_id), None)
        if not doubt:
            raise NotFound(f"There is no open question about memory {fact_id}. It may have been answered already.")
        if still_true:
            doubts.confirm(vault, doubt)
            self._events.changed("facts")
            return None
        if doubt.reason == "misread":
            return self._updates.announce_taken_back(self._forgetter.take_back([doubt.fact]), "Removed")
        return self._updates.end(doubt)

    def reject(self, fact_ids: Ids) -> Notice:
        """Turn down proposals. They are not proposed again from the same message or export."""
        facts = [self._store.get(fact_id) for fact_id in ids_in(fact_ids)]
        if saved := next((fact for fact in facts if fact.status != "proposed"), None):
            raise InglenookError(f"Memory {saved.id} is not waiting for approval. To remove it, forget it instead.")
        text = f"Dismissed {counted(len(facts), 'suggestion')}"
        return self._updates.announce_taken_back(self._forgetter.take_back(facts), text)

    def forget(self, fact_ids: Ids) -> Notice:
        """The facts, their history and every sentence that repeats them never reach the model again."""
        facts = [self._store.get(fact_id) for fact_id in ids_in(fact_ids)]
        return self._updates.forget(self._forgetter.plan.forgetting(facts))

    def forget_about(self, subject: str, confirm: Callable[[str], bool] | None = None) -> Notice:
        """Forget a name or a topic, whether or not a fact holds it. Raises `NotFound` if nothing does.

        If it reaches very far, `confirm` is told how far, and may refuse.
        """
        subject = with_capitals(self._vault, _checked(subject))
        match = match_facts(Command("forget", subject=subject), self._store.listed("active", "proposed"), None)
        if match.possible and not match.certain:
            ids = ", ".join(str(fact.id) for fact in match.possible)
            raise InglenookError(f"That could mean several memories ({ids}). Name those that you mean by their ids.")
        plan = self._forgetter.plan.forgetting(match.certain, subject)
        if not (plan.facts or plan.mentions):
            raise NotFound("No memory or chat mentions that, so nothing was forgotten. Try other words.")
        facts, chats = counted(len(plan.facts), "memory", "memories"), counted(chats_of(plan.mentions), "chat")
        if confirm and plan.is_wide and not confirm(f"That covers {facts}, and mentions in {chats}."):
            raise Cancelled("Nothing was forgotten.")
        return self._updates.forget(plan)


def _checked(text: str) -> str:
    text = one_line(text)
    if not text:
        raise InglenookError("The memory is empty. Write what should be remembered.")
    if len(text) > LONGEST_FACT:
        raise InglenookError(f"A memory can hold {LONGEST_FACT:,} characters. Shorten it, or split it into several.")
    return text
