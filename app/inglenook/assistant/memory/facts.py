"""Saved facts: adding, reviewing and forgetting them."""

import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from inglenook.assistant.common.events import Notice
from inglenook.assistant.common.text import Ids, counted, ids_in, one_line
from inglenook.assistant.core import Core
from inglenook.assistant.memory.updates import announce_taken_back, forget
from inglenook.errors import Cancelled, InglenookError, NotFound
from inglenook.memory.facts import doubts
from inglenook.memory.facts.saving import Saved, approve, as_written, revive_replaced, save, would_replace
from inglenook.memory.forgetting.matching import match_facts
from inglenook.memory.forgetting.mentions import chats_of, with_capitals
from inglenook.memory.guards.secrets import mask_secrets
from inglenook.memory.reading.requests import Command
from inglenook.vault.records import CATEGORIES, Chat, Doubt, Fact, FactStatus, NewFact

LONGEST_FACT = 1000
# Undoing a save reveals nothing that was deleted, so it may be offered for as long as its notice is likely to show.
_UNDO_SAVE_SECONDS = 3600


@dataclass(frozen=True)
class Evidence:
    """One place where a fact was said. With no `chat` it was entered by hand; with no `message_id` that has expired."""

    chat: Chat | None
    message_id: int | None
    quote: str


@dataclass(frozen=True)
class Why:
    fact: Fact
    evidence: tuple[Evidence, ...]
    history: tuple[Fact, ...]


class Facts:
    def __init__(self, core: Core) -> None:
        self._core, self._store = core, core.vault.facts

    def listed(self, *statuses: FactStatus) -> list[Fact]:
        """Facts with one of these statuses, or all of them, oldest first."""
        return self._store.listed(*statuses)

    def count(self, status: FactStatus) -> int:
        return self._store.count(status)

    def why(self, fact_id: int) -> Why:
        evidence = (
            Evidence(self._core.vault.chats.find(source.chat_id or 0), source.message_id, source.quote)
            for source in self._store.sources(fact_id)
        )
        return Why(self._store.get(fact_id), tuple(evidence), tuple(self._store.history(fact_id)))

    def add(self, *texts: str, project_id: int | None = None) -> list[Fact]:
        """Save statements as they are written."""
        checked, now = [_checked(text) for text in texts], time.time()
        project_id = None if project_id is None else self._core.vault.projects.get(project_id).id
        with self._core.vault.db.transaction():
            saved = [
                save(self._core.vault, as_written(NewFact(text, "hand", as_of=now, project_id=project_id)))
                for text in checked
            ]
        self._core.changed("facts")
        self._core.wake()
        return [each.fact for each in saved]

    def edit(self, fact_id: int, text: str | None = None, category: str | None = None) -> Fact:
        fact = self._store.get(fact_id)
        if category is not None:
            if category not in CATEGORIES:
                raise InglenookError(f"There is no such category. Choose one of: {', '.join(CATEGORIES)}.")
            self._store.update(fact_id, category=category)
            self._core.changed("facts")
        if text is not None and _checked(text) != fact.text:
            self._core.forgetter.correct(fact, _checked(text))
            self._core.forgot()
        return self._store.get(fact_id)

    def make_general(self, fact_ids: Ids) -> None:
        """Take facts out of their projects. They count as entered by hand, so they follow no chat from now on."""
        with self._core.vault.db.transaction():
            self._core.vault.projects.make_general(self._store.get(each).id for each in ids_in(fact_ids))
            self._core.vault.counters.raise_revision()
        self._core.changed("facts")
        self._core.wake()

    def pin(self, fact_id: int, pinned: bool = True) -> None:
        """A pinned fact keeps its place in the prompt when not all of them fit."""
        self._store.update(self._store.get(fact_id).id, pinned=pinned)
        self._core.vault.counters.raise_revision()
        self._core.changed("facts")

    def approve(self, fact_ids: Ids) -> list[Fact]:
        with self._core.vault.db.transaction():
            approved = [approve(self._core.vault, fact_id).fact for fact_id in ids_in(fact_ids)]
        self._core.changed("facts")
        self._core.wake()
        return approved

    def would_replace(self, fact_id: int) -> list[Fact]:
        """The facts that become history if this proposal is approved."""
        return would_replace(self._core.vault, self._store.get(fact_id))

    def doubts(self) -> list[Doubt]:
        """The questions about saved facts that wait for an answer, oldest first."""
        return [replace(doubt, said=mask_secrets(doubt.said)) for doubt in self._core.vault.doubts.listed()]

    def answer(self, fact_id: int, still_true: bool) -> Notice | None:
        """Settle the question about a fact. One that has changed becomes history, and a misread one is removed."""
        core, vault = self._core, self._core.vault
        doubt = next((each for each in vault.doubts.listed() if each.fact.id == fact_id), None)
        if not doubt:
            raise NotFound(f"There is no open question about memory {fact_id}. It may have been answered already.")
        if still_true:
            doubts.confirm(vault, doubt)
            core.changed("facts")
            return None
        if doubt.reason == "misread":
            return announce_taken_back(core, core.forgetter.take_back([doubt.fact]), "Removed")

        def undo() -> None:
            doubts.reopen(vault, doubt)
            core.changed("facts")

        doubts.end(vault, doubt)
        core.changed("facts")
        offer = core.undo.offer(undo, None, _UNDO_SAVE_SECONDS)
        return core.notify(Notice("ended", "No longer true", (doubt.fact,), offer, doubt.chat_id))

    def reject(self, fact_ids: Ids) -> Notice:
        """Turn down proposals. They are not proposed again from the same message or export."""
        facts = [self._store.get(fact_id) for fact_id in ids_in(fact_ids)]
        if saved := next((fact for fact in facts if fact.status != "proposed"), None):
            raise InglenookError(f"Memory {saved.id} is not waiting for approval. To remove it, forget it instead.")
        text = f"Dismissed {counted(len(facts), 'suggestion')}"
        return announce_taken_back(self._core, self._core.forgetter.take_back(facts), text)

    def forget(self, fact_ids: Ids) -> Notice:
        """The facts, their history and every sentence that repeats them never reach the model again."""
        facts = [self._store.get(fact_id) for fact_id in ids_in(fact_ids)]
        return forget(self._core, self._core.forgetter.plan.forgetting(facts))

    def forget_about(self, subject: str, confirm: Callable[[str], bool] | None = None) -> Notice:
        """Forget a name or a topic, whether or not a fact holds it. Raises `NotFound` if nothing does.

        If it reaches very far, `confirm` is told how far, and may refuse.
        """
        subject, core = with_capitals(self._core.vault, _checked(subject)), self._core
        match = match_facts(Command("forget", subject=subject), self._store.listed("active", "proposed"), None)
        if match.possible and not match.certain:
            ids = ", ".join(str(fact.id) for fact in match.possible)
            raise InglenookError(f"That could mean several memories ({ids}). Name those that you mean by their ids.")
        plan = core.forgetter.plan.forgetting(match.certain, subject)
        if not (plan.facts or plan.mentions):
            raise NotFound("No memory or chat mentions that, so nothing was forgotten. Try other words.")
        facts, chats = counted(len(plan.facts), "memory", "memories"), counted(chats_of(plan.mentions), "chat")
        if confirm and plan.is_wide and not confirm(f"That covers {facts}, and mentions in {chats}."):
            raise Cancelled("Nothing was forgotten.")
        return forget(core, plan)


def announce_saved(core: Core, saved: Sequence[Saved], doubted: Sequence[int], chat_id: int | None) -> list[Notice]:
    """A notice for the facts that are now in use, one for those that wait for approval, and one for each question."""
    core.changed("facts")
    new = [each.fact for each in saved if each.outcome in ("added", "replaced")]
    replaced = tuple(old for each in saved for old in each.replaced if old.status == "active")
    notices = []
    if active := tuple(fact for fact in new if fact.status == "active"):

        def undo() -> None:
            added = [each.fact for each in saved if each.fact in active and not each.was_active]
            # Left readable, "Remember that…" would still tell the next chat through its summary.
            asked = [source for fact in added if fact.origin == "asked" for source in core.vault.facts.sources(fact.id)]
            with core.vault.db.transaction():
                for each in saved:
                    revive_replaced(core.vault, each)
                core.forgetter.take_back(added, said=[source.message_id for source in asked if source.message_id])
            core.forgot()

        offer = core.undo.offer(undo, None, _UNDO_SAVE_SECONDS)
        notices.append(Notice("saved", "Memory updated", active, offer, chat_id, replaced))
    if proposed := tuple(fact for fact in new if fact.status == "proposed"):
        notices.append(Notice("proposed", "Waiting for your approval", proposed, None, chat_id))
    asked = [each.fact for each in core.vault.doubts.listed() if each.fact.id in doubted] if doubted else []
    notices += [Notice("doubt", "Is this still true?", (fact,), None, chat_id) for fact in asked]
    return [core.notify(notice) for notice in notices]


def _checked(text: str) -> str:
    text = one_line(text)
    if not text:
        raise InglenookError("The memory is empty. Write what should be remembered.")
    if len(text) > LONGEST_FACT:
        raise InglenookError(f"A memory can hold {LONGEST_FACT:,} characters. Shorten it, or split it into several.")
    return text
