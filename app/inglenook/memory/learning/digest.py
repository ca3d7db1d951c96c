"""Has a chat's title, summary and topics written from the user's messages, and checks that nothing was invented."""

import re
from dataclasses import dataclass

from inglenook.memory.guards.grounding import grounded
from inglenook.memory.guards.secrets import has_secret, mask_secrets
from inglenook.memory.guards.sensitive import sensitive_topic
from inglenook.memory.reading.reader import Outline, Reader
from inglenook.memory.text.prose import both_ends, sentences, shorten
from inglenook.vault.learning import LearningStore
from inglenook.vault.records import Message, Trait, Writer
from inglenook.vault.vault import Vault
from inglenook.work import Work

_READ_OF_EACH, _SHOWN_OF_FIRST, _SHOWN_OF_OTHERS = 600, 400, 150
_FIRST_AND_LAST = 3
_LONGEST_TITLE, _LONGEST_SUMMARY = 60, 240
_MOST_TOPICS = 2


@dataclass(frozen=True)
class Draft:
    """An empty title leaves the chat's title as it is."""

    title: str
    summary: str
    written_by: Writer
    traits: list[Trait]


def sayable(vault: Vault, chat_id: int, messages: list[Message]) -> list[str]:
    """The opening of each message, without secrets or any sensitive sentence that the user has not allowed."""
    store = LearningStore(vault.db)
    allowed, waiting = store.sensitive_quotes(chat_id, "active"), store.sensitive_quotes(chat_id, "proposed")

    def may_be_said(sentence: str, message: Message) -> bool:
        def is_in(quote: str) -> bool:
            return sentence.rstrip("…") in quote or quote.rstrip("…") in sentence

        if any(source.message_id == message.id and is_in(source.quote) for source in waiting):
            return False
        is_allowed = any(source.message_id == message.id and is_in(source.quote) for source in allowed)
        return is_allowed or not sensitive_topic(sentence)

    def opening(message: Message) -> str:
        text = shorten(mask_secrets(message.text[: 2 * _READ_OF_EACH]), _READ_OF_EACH)
        found = sentences(text)
        if message is messages[0] and len(message.text) > _READ_OF_EACH:
            # What is wanted often follows a pasted text.
            last = sentences(mask_secrets(message.text))[-1:]
            found += [sentence for sentence in last if len(sentence) <= _SHOWN_OF_OTHERS and sentence not in found]
        return " ".join(sentence for sentence in found if may_be_said(sentence, message))

    return [text for message in messages if (text := opening(message))]


def outline_of(said: list[str], reader: Reader, work: Work) -> Outline:
    return reader.outline(_excerpt(said), work) if said else Outline()


def draft_digest(said: list[str], outline: Outline) -> Draft:
    """Where the reader fails or strays from the user's words, the title stands in, or failing that their opening."""
    text = " ".join(said)
    title = _checked(outline.title, text, _LONGEST_TITLE)
    topics = dict.fromkeys(topic.lower() for topic in outline.topics if _checked(topic.lower(), text, _LONGEST_TITLE))
    traits = [Trait("topic", topic, 1 / rank) for rank, topic in enumerate(list(topics)[:_MOST_TOPICS], 1)]
    summary = _checked(outline.summary, text, _LONGEST_SUMMARY) or (title and f"Talked about {_within(title, text)}")
    if not summary:
        return Draft(title, shorten(text, _LONGEST_SUMMARY), "opening", traits)
    summary = f"{summary.rstrip('.,')}."
    for written in outline.later:
        if later := _checked(written, text, _LONGEST_SUMMARY - len(summary) - 2):
            summary += f" {later.rstrip('.,')}."
    return Draft(title, summary, "model", traits)


def _within(title: str, said: str) -> str:
    """The title as part of a sentence. Its first word keeps its capital if the user gave it one in mid-sentence."""
    first = title.split()[0]
    is_name = (not first[1:].islower() and len(first) > 1) or re.search(rf"[\w,] {re.escape(first)}\b", said)
    return title if is_name else title[0].lower() + title[1:]


def _excerpt(said: list[str]) -> list[str]:
    if len(said) > 2 * _FIRST_AND_LAST:
        telling = [text for text in said if len(text) > 20] or said
        said = telling[:_FIRST_AND_LAST] + telling[_FIRST_AND_LAST:][-_FIRST_AND_LAST:]
    return [both_ends(text, _SHOWN_OF_OTHERS if at else _SHOWN_OF_FIRST) for at, text in enumerate(said)]


def _checked(written: str, said: str, longest: int) -> str:
    """Nothing unless every name, number and sensitive matter in it is the user's."""
    if len(written) > longest or has_secret(written) or (sensitive_topic(written) and not sensitive_topic(said)):
        return ""
    return grounded(written, said) or ""
