"""A user's message as the model reads it: the same when it is new and ever after, or the cache would be lost."""

from collections.abc import Sequence
from dataclasses import dataclass

from inglenook.citations import page_word
from inglenook.memory.forgetting.filter import readable_file
from inglenook.memory.prompt.wording import say
from inglenook.vault.vault import Vault


@dataclass(frozen=True)
class Enclosure:
    """An attached file. Without `text` the model is told its name, and its passages come through recall."""

    name: str
    text: str = ""


def message_layer(text: str, enclosures: Sequence[Enclosure] = ()) -> str:
    parts = [
        say("message", "document" if each.text else "named_document", name=each.name, text=each.text)
        for each in enclosures
    ]
    return "\n\n".join([*parts, text]).strip()


def enclosures_in(vault: Vault, chat_id: int) -> dict[int | None, list[Enclosure]]:
    """By message id."""
    found: dict[int | None, list[Enclosure]] = {}
    for attachment in vault.attachments.in_chat(chat_id):
        name, pages = readable_file(vault, attachment, pages=attachment.whole)
        enclosure = Enclosure(name, pages_text(pages, attachment.mime))
        found.setdefault(attachment.message_id, []).append(enclosure)
    return found


def pages_text(pages: Sequence[tuple[int | None, str]], mime: str) -> str:
    numbered, word = len(pages) > 1, page_word(mime).title()
    return "\n\n".join(f"({word} {number}) {text}" if numbered and number else text for number, text in pages).strip()
