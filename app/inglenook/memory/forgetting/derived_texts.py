"""Clears what was written from forgotten words. A summary may put them its own way, which no term would catch."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass, field

from inglenook.memory.forgetting.filter import filter_of
from inglenook.memory.prompt.layers.summaries import opening_words
from inglenook.vault.forgetting import ForgettingStore, StoredText
from inglenook.vault.records import Chat, Digest, Thread
from inglenook.vault.vault import Vault


@dataclass
class Scrubbed:
    """What was changed, kept in memory for Undo. `keys` are those of the texts that lost sentences."""

    message_ids: list[int] = field(default_factory=list)
    keys: list[int] = field(default_factory=list)
    digests: list[Digest] = field(default_factory=list)
    threads: list[Thread] = field(default_factory=list)


def scrub(
    vault: Vault, whole: Iterable[int], found: Collection[StoredText] = (), chat_ids: Iterable[int] = ()
) -> Scrubbed:
    """Withhold the messages `whole`, and clear up after them, after the texts `found` and in these chats.

    Call it inside a transaction, once any new terms are on the list.
    """
    vault.counters.raise_generation()
    store, sieve = ForgettingStore(vault.db), filter_of(vault)
    messages = vault.messages.several(each.key for each in found if each.key == each.message_id)
    emptied = [message.id for message in messages if not sieve.message(message)]
    done = Scrubbed(store.withhold([*whole, *emptied]), [each.key for each in found])
    store.embed_again(done.keys)
    withheld = set(done.message_ids)
    touched = {*chat_ids, *store.chats_of(withheld), *(each.chat_id for each in found)}
    chats = {chat.id: chat for chat in filter(None, map(vault.chats.find, touched))}
    for chat in chats.values():
        vault.digests.delete_recap(chat.id)
        if (digest := vault.digests.find(chat.id)) and digest.summary:
            _clear_digest(vault, chat, digest, done)
    for thread in store.threads_in(chats):
        if thread.message_id in withheld or sieve.about(chats[thread.chat_id], thread.text) != thread.text:
            done.threads.append(thread)
            vault.digests.delete_thread(thread.id)
    return done


def unscrub(vault: Vault, done: Scrubbed) -> None:
    """Inside a transaction. What the reader wrote is not put back, because it is written again."""
    store = ForgettingStore(vault.db)
    store.release(done.message_ids)
    store.embed_again(done.keys)
    for digest in done.digests:
        vault.digests.update(digest.chat_id, title=digest.title, summary=digest.summary)
    for thread in done.threads:
        if thread.closed is None and vault.chats.find(thread.chat_id):
            source = vault.messages.find(thread.message_id or 0)
            vault.digests.add_thread(thread.chat_id, source.id if source else None, thread.text, thread.opened)
    vault.counters.raise_generation()


def _clear_digest(vault: Vault, chat: Chat, digest: Digest, done: Scrubbed) -> None:
    sieve = filter_of(vault)
    if digest.written_by == "user" or chat.transcript_gone:
        # There is nothing to write it from again, so it loses only the sentences at fault.
        done.digests.append(digest)
        vault.digests.update(chat.id, title="", summary=sieve.about(chat, digest.summary))
    elif digest.pinned and (words := opening_words(sieve.messages(vault.messages.memorable(chat.id)))):
        vault.digests.save(chat.id, "", words, "opening", [])
    else:
        vault.digests.delete(chat.id)
    vault.digests.set_traits(chat.id, [])
