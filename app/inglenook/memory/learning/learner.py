"""Works through the learning queue in small steps, each of which is stored whole or not at all."""

import time
from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from typing import TypeVar

from inglenook.engine.interface import EngineError
from inglenook.memory.facts.comparison import Comparer
from inglenook.memory.facts.nearest import NearestFacts
from inglenook.memory.facts.saving import Saved
from inglenook.memory.forgetting.filter import filter_of
from inglenook.memory.learning import extraction
from inglenook.memory.learning.digest import draft_digest, outline_of, sayable
from inglenook.memory.learning.rereading import correction_of, store_correction
from inglenook.memory.prompt.layers.summaries import UNTITLED, opening_title
from inglenook.memory.reading.reader import POSSIBLE, SURE, Label, Outline, Reader, ReaderFailed, Said, Unreadable
from inglenook.vault.counters import Overtaken
from inglenook.vault.learning import LearningStore
from inglenook.vault.records import Fact, Message, NewFact
from inglenook.vault.scope import Scope
from inglenook.vault.vault import Vault
from inglenook.work import Work

_T = TypeVar("_T")
_HARMLESS = Said("Hello.")


@dataclass(frozen=True)
class Learned:
    """`doubted` are the ids of the facts that the user is now asked about.

    `overtaken` work was thrown away, since what it read was forgotten meanwhile.
    """

    chat_id: int | None = None
    saved: tuple[Saved, ...] = ()
    doubted: tuple[int, ...] = ()
    digest_written: bool = False
    overtaken: bool = False


class Learner:
    def __init__(self, vault: Vault, reader: Reader, nearest: NearestFacts) -> None:
        self._vault, self._reader, self._nearest = vault, reader, nearest
        self._store = LearningStore(vault.db)

    def step(self, work: Work, busy_chats: Collection[int] = (), backlog: bool = True) -> Learned | None:
        """Read one message or fact, or write one digest; None when nothing waits. `busy_chats` get no digest yet.

        If the reader is missing or broken, this raises and the queue stays as it is.
        """
        work.check()
        try:
            return self._next(work, busy_chats, backlog)
        except Overtaken:
            return Learned(overtaken=True)  # Whatever may still be learned from is still in the queue.

    def _next(self, work: Work, busy_chats: Collection[int], backlog: bool) -> Learned | None:
        vault, store, settings = self._vault, self._store, self._vault.settings.get()
        for imported in (False, True) if backlog else (False,):
            if message := vault.messages.find(store.next_message(imported) or 0):
                return self._read(message, work)
            for fact in () if imported else vault.facts.several(store.unsorted_facts(limit=1)):
                return self._sort(fact, work)
            for fact in () if imported else vault.facts.several(store.facts_to_reread(accepted=True)[:1]):
                return self._reread(fact, work)
            for chat_id in store.digests_due(settings, imported, busy_chats, limit=1):
                learned = self._digest(chat_id, work)
                store.prune_digests(settings)
                return learned
        store.prune_digests(settings)
        return None

    def _attempt(self, job: Callable[[], _T], work: Work) -> _T | None:
        """None if the reader fails on this text alone, which would otherwise stay at the head of the queue for ever."""
        try:
            return job()
        except ReaderFailed:
            raise
        except (Unreadable, ArithmeticError, LookupError, ValueError):
            return None
        except EngineError:
            self._reader.read(_HARMLESS, work)  # If this fails too, the text was not the cause.
            return None

    def _read(self, message: Message, work: Work) -> Learned:
        started, said = time.monotonic(), extraction.readable(self._vault, message)
        found = self._attempt(lambda: extraction.find(self._vault, self._reader, self._nearest, message, work), work)
        if not found:
            self._store.note_failure(message.id, self._reader.name)
            return Learned(message.chat_id)
        with self._unless_changed(said, lambda: self._readable(message.id)):
            if not self._store.is_unread(message.id):
                return Learned(message.chat_id)
            saved, doubted = extraction.store(self._vault, message, found)
            self._store.note_pace(time.monotonic() - started)
        return Learned(message.chat_id, tuple(saved), tuple(doubted))

    def _sort(self, fact: Fact, work: Work) -> Learned:
        """It was saved as written some time ago, so whatever it seems to end is asked about."""
        vault = self._vault
        label = self._attempt(lambda: self._reader.label(fact.text, work), work) or Label()
        older = [
            other for other in vault.facts.listed("active", scope=Scope.only(fact.project_id)) if _is_older(other, fact)
        ]
        older = [replace(other, as_of=min(other.as_of, fact.as_of - 1)) for other in older]
        comparer = Comparer(self._reader, self._nearest, older if fact.status != "superseded" else [], work)
        new = NewFact(fact.text, fact.origin, category=label.category)
        ends = self._attempt(lambda: comparer.statement(new, fact.as_of).ends, work) or {}
        with self._unless_changed(fact.text, lambda: self._text_of(fact.id)):
            self._store.mark_sorted(fact.id)
            current, ends = vault.facts.get(fact.id), {each.id: ends[each.id] for each in vault.facts.several(ends)}
            category = label.category if current.category == "other" else current.category
            vault.facts.update(fact.id, category=category, sensitive=current.sensitive or label.sensitive)
            if current.status == "proposed":
                self._store.defer_replacements(fact.id, [each for each, chance in ends.items() if chance >= SURE])
            doubted = [each for each, chance in ends.items() if chance >= POSSIBLE and current.status == "active"]
            for fact_id in doubted:
                vault.doubts.add(fact_id, "changed", fact.as_of, None, fact.id)
        return Learned(doubted=tuple(doubted))

    def _reread(self, fact: Fact, work: Work) -> Learned:
        def sources() -> object:
            said = [self._readable(source.message_id) for source in self._vault.facts.sources(fact.id)]
            return self._text_of(fact.id), said

        before = sources()
        correction = self._attempt(lambda: correction_of(self._vault, self._reader, fact, work), work)
        with self._unless_changed(before, sources):
            self._store.mark_reread([fact.id])
            return Learned(saved=tuple(store_correction(self._vault, correction) if correction else ()))

    def _digest(self, chat_id: int, work: Work) -> Learned:
        said = self._readable_in(chat_id)
        texts = sayable(self._vault, chat_id, said)
        draft = draft_digest(texts, self._attempt(lambda: outline_of(texts, self._reader, work), work) or Outline())
        sources = {message.id for message in said}

        def sayable_now() -> list[str]:
            return sayable(self._vault, chat_id, [each for each in self._readable_in(chat_id) if each.id in sources])

        with self._unless_changed(texts, sayable_now):
            chat, digest = self._vault.chats.find(chat_id), self._vault.digests.find(chat_id)
            still = {message.id for message in self._vault.messages.memorable(chat_id)}
            if not chat or not sources <= still or (digest and digest.written_by == "user"):
                return Learned(chat_id)
            self._vault.digests.save(chat_id, draft.title, draft.summary, draft.written_by, sources)
            self._vault.digests.set_traits(chat_id, draft.traits)
            self._store.mark_digest_fresh(chat_id)
            never_titled = chat.titled_by == "import" and chat.title == UNTITLED
            if draft.title and (chat.titled_by in ("opening", "model") or never_titled):
                self._vault.chats.update(chat_id, title=draft.title, titled_by="model")
            elif never_titled and texts:
                self._vault.chats.update(chat_id, title=opening_title(" ".join(texts)), titled_by="opening")
        return Learned(chat_id, digest_written=True)

    @contextmanager
    def _unless_changed(self, read: object, read_again: Callable[[], object]) -> Iterator[None]:
        """A transaction for storing what was made from `read`."""
        with self._vault.db.transaction():
            if read_again() != read:
                raise Overtaken
            yield

    def _readable(self, message_id: int | None) -> Said | None:
        message = self._vault.messages.find(message_id or 0)
        return extraction.readable(self._vault, message) if message else None

    def _readable_in(self, chat_id: int) -> list[Message]:
        return filter_of(self._vault).messages(self._vault.messages.memorable(chat_id))

    def _text_of(self, fact_id: int) -> str:
        return fact.text if (fact := self._vault.facts.find(fact_id)) else ""


def _is_older(other: Fact, fact: Fact) -> bool:
    """Ids give the order of what was saved here, whatever the clock said."""
    return other.as_of < fact.as_of or (other.id < fact.id and fact.import_id is None and other.created > fact.created)
