"""Turns the ids of what a reply recalled back into something to show. What has been forgotten since is left out."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal

from inglenook.assistant.common.vaults import Vaults
from inglenook.citations import PageWord, page_word
from inglenook.memory.forgetting.filter import file_filter, filter_of
from inglenook.memory.guards.secrets import mask_secrets
from inglenook.memory.text.prose import shorten
from inglenook.vault.records import Chat, Reference

_EXCERPT_CHARACTERS = 240


@dataclass(frozen=True)
class Source:
    """`title` is a chat's or a file's. A click opens `message_id` in `chat_id`, where those are set."""

    kind: Literal["message", "attachment", "fact", "digest", "thread"]
    title: str
    excerpt: str
    when: float
    chat_id: int | None = None
    message_id: int | None = None
    page: int | None = None
    page_word: PageWord = "page"


def sources_of(vaults: Vaults, references: Iterable[Reference]) -> tuple[Source, ...]:
    return tuple(filter(None, (_source(vaults, reference) for reference in dict.fromkeys(references))))


def _source(vaults: Vaults, reference: Reference) -> Source | None:
    home = vaults.home_of(reference.id)
    sieve = filter_of(home)

    def within(chat: Chat | None, text: str, message_id: int | None = None, when: float | None = None) -> Source | None:
        if not chat or not (text := text if reference.kind == "message" else sieve.about(chat, text)):
            return None
        excerpt = shorten(" ".join(mask_secrets(text[: 4 * _EXCERPT_CHARACTERS]).split()), _EXCERPT_CHARACTERS)
        opens = None if chat.transcript_gone else chat.id
        return Source(reference.kind, sieve.about(chat, chat.title), excerpt, when or chat.updated, opens, message_id)

    match reference.kind:
        case "message" if message := home.messages.find(reference.id):
            return within(home.chats.find(message.chat_id), sieve.message(message), message.id, message.created)
        case "digest" if digest := home.digests.find(reference.id):
            return within(home.chats.find(digest.chat_id), digest.summary)
        case "thread" if thread := home.digests.find_thread(reference.id):
            return within(home.chats.find(thread.chat_id), thread.text, thread.message_id, thread.opened)
        case "fact" if fact := home.facts.find(reference.id):
            return Source("fact", "Saved memory", fact.text, fact.as_of)
        case "attachment" if (file := home.attachments.find(reference.id)) and (chat := home.chats.find(file.chat_id)):
            sent_with = home.messages.find(file.message_id or 0)
            if not (sent_with and sent_with.withheld):
                place = reference.page, page_word(file.mime)
                opens = None if chat.transcript_gone else chat.id
                name = file_filter(home, file)(file.name)
                return Source("attachment", name, "", chat.updated, opens, file.message_id, *place)
    return None
