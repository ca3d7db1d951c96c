"""Finds the messages that repeat something, withholds them, and clears what was derived from them."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, field, replace

from inglenook.memory.layers.summaries import UNTITLED, opening_title, opening_words
from inglenook.memory.traces import Trace, stems_in
from inglenook.vault.forgetting import ForgettingStore
from inglenook.vault.records import Chat, Digest, Message, Thread
from inglenook.vault.vault import Vault

# A name in more chats than this ("London", "Python") is a topic rather than a trace of one fact.
_RARE_CHATS = 5


@dataclass
class Withheld:
    """What was changed and cannot be derived again, kept in memory for Undo."""

    message_ids: list[int] = field(default_factory=list)
    titles: list[Chat] = field(default_factory=list)
    digests: list[Digest] = field(default_factory=list)
    threads: list[Thread] = field(default_factory=list)


@dataclass(frozen=True)
class Mentions:
    """The messages that share a word with a statement, and its trace as they inform it."""

    trace: Trace
    messages: list[Message]

    @classmethod
    def of(cls, vault: Vault, statement: str) -> "Mentions":
        trace = Trace.of(statement)
        messages = ForgettingStore(vault.db).mentioning(trace.stems)
        chats: dict[str, set[int]] = {value: set() for value in trace.values}
        for message in messages:
            for value in trace.values & stems_in(message.text):
                chats[value].add(message.chat_id)
        rare = frozenset(value for value in trace.values if len(chats[value]) <= _RARE_CHATS)
        return cls(replace(trace, rare=rare), messages)

    def repeating(self, given: Collection[int] = (), chats: Collection[int | None] = ()) -> list[Message]:
        """Those that repeat it. A hint is enough in the replies `given` it and in its own `chats`."""
        return [
            message
            for message in self.messages
            if self.trace.stated_in(message.text)
            or ((message.id in given or message.chat_id in chats) and self.trace.hinted_in(message.text))
        ]


def withhold(
    vault: Vault, message_ids: Collection[int], traces: Sequence[Trace] = (), chats: Collection[int | None] = ()
) -> Withheld:
    """Call inside a transaction. `traces` are also sought in what was derived; `chats` are where they were said."""
    store = ForgettingStore(vault.db)
    done = Withheld(store.withhold(message_ids))
    touched = store.chats_of(done.message_ids) | {chat_id for chat_id in chats if chat_id}

    def repeats(text: str, chat_id: int) -> bool:
        return any(trace.hinted_in(text) if chat_id in touched else trace.stated_in(text) for trace in traces)

    for chat in store.every_chat():
        automatic = chat.titled_by in ("opening", "model") and not chat.transcript_gone
        if (chat.id in touched and automatic) or (chat.title != UNTITLED and repeats(chat.title, chat.id)):
            done.titles.append(chat)
            retitle(vault, chat.id)
    for digest in vault.digests.listed():
        if digest.summary and (
            digest.chat_id in touched or repeats(f"{digest.title}\n{digest.summary}", digest.chat_id)
        ):
            _clear_digest(vault, digest, traces, done)
    for thread in vault.digests.threads():
        if thread.message_id in done.message_ids or repeats(thread.text, thread.chat_id):
            done.threads.append(thread)
            vault.digests.delete_thread(thread.id)
    for row_id, quote in store.quotes_from(done.message_ids):
        if any(trace.hinted_in(quote) for trace in traces):
            store.drop_quote(row_id)
    for chat_id in touched:
        vault.digests.delete_recap(chat_id)
    vault.counters.raise_generation()
    return done


def release(vault: Vault, withheld: Withheld) -> None:
    """Undo `withhold`, inside a transaction."""
    ForgettingStore(vault.db).release(withheld.message_ids)
    for chat in withheld.titles:
        vault.chats.update(chat.id, title=chat.title, titled_by=chat.titled_by)
    for digest in withheld.digests:
        vault.digests.update(digest.chat_id, title=digest.title, summary=digest.summary)
    for thread in withheld.threads:
        if thread.closed is None and vault.chats.find(thread.chat_id):
            source = vault.messages.find(thread.message_id or 0)
            vault.digests.add_thread(thread.chat_id, source.id if source else None, thread.text, thread.opened)
    vault.counters.raise_generation()


def retitle(vault: Vault, chat_id: int) -> None:
    said = (each.text for each in vault.messages.branch(chat_id) if each.role == "user" and not each.withheld)
    vault.chats.update(chat_id, title=opening_title(next(said, "")), titled_by="opening")


def _clear_digest(vault: Vault, digest: Digest, traces: Sequence[Trace], done: Withheld) -> None:
    messages = vault.messages.memorable(digest.chat_id)
    chat = vault.chats.find(digest.chat_id)
    if digest.written_by == "user" or (chat and chat.transcript_gone):
        # There is nothing to write it from again, so it loses only the sentences at fault.
        summary = digest.summary
        for trace in traces:
            summary = trace.removed_from(summary)
        done.digests.append(digest)
        vault.digests.update(digest.chat_id, title="", summary=summary)
    elif digest.pinned and (words := opening_words(messages)):
        vault.digests.save(digest.chat_id, "", words, "opening", [])
    else:
        vault.digests.delete(digest.chat_id)
    vault.digests.set_traits(digest.chat_id, [])
