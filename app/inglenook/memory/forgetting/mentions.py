"""Finds where terms stand, through the search index, so that the time follows the mentions and not the vault."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from inglenook.memory.forgetting import normal_form
from inglenook.memory.forgetting.filter import OLDEST, Filter, Place, Voice, filter_of
from inglenook.memory.forgetting.terms import ForgottenTerm, Rank
from inglenook.memory.text.folding import lowered
from inglenook.vault.forgetting import ForgettingStore, StoredText
from inglenook.vault.search import KeywordIndex, Word
from inglenook.vault.vault import Vault

# A place or a thing that more chats than this name is a subject of the user's, and no trace of one fact.
_PUBLIC_CHATS = 20
_SAMPLE = 20
_VOICES: dict[str, Voice] = {"user": "user", "document": "document"}


@dataclass(frozen=True)
class Mention:
    """A sentence or a passage, in the chat called `title`.

    `writer` is "user", "assistant", "document", "summary" or "title".
    """

    chat_id: int
    title: str
    message_id: int | None
    writer: str
    when: float
    text: str


def mention_in(stored: StoredText, text: str) -> Mention:
    return Mention(stored.chat_id, stored.title, stored.message_id, stored.writer, stored.written, text)


def chats_of(mentions: Iterable[Mention]) -> int:
    return len({mention.chat_id for mention in mentions})


def voice_of(stored: StoredText) -> Voice:
    return _VOICES.get(stored.writer, "assistant")


def still_readable(vault: Vault, texts: Iterable[StoredText]) -> list[tuple[StoredText, str]]:
    """Each with what earlier forgettings have left of it."""
    sieve = filter_of(vault)

    def place(each: StoredText) -> Place:
        return OLDEST if each.imported else Place(each.message_id or 0, 0 if each.message_id else each.chat_id)

    return [(each, text) for each in texts if (text := sieve.text(each.text, voice_of(each), place(each)))]


def holding(
    vault: Vault, terms: Sequence[ForgottenTerm], also: Iterable[int] = ()
) -> list[tuple[StoredText, list[str]]]:
    """The texts that hold any of the terms, each with those sentences. `also` are keys to try besides the index's."""
    index, keys = KeywordIndex(vault.db), set(also)
    for term in terms:
        parts = term.parts[:1] if term.parts[0].rank >= Rank.RARE else term.parts
        if probes := [part.probes for part in parts if part.probes]:
            keys |= set.intersection(*(set(index.holding(each)) for each in probes))
    trial, texts = Filter.of_terms(terms), still_readable(vault, ForgettingStore(vault.db).texts(keys))
    return [(each, hidden) for each, text in texts if (hidden := trial.hidden(text, voice_of(each)))]


def is_public(vault: Vault, term: ForgottenTerm) -> bool:
    if not term.may_be_public:
        return False
    index = KeywordIndex(vault.db)
    keys = set.intersection(*(set(index.holding(part.probes)) for part in term.parts))
    return ForgettingStore(vault.db).count_chats(keys) > _PUBLIC_CHATS


def with_capitals(vault: Vault, subject: str) -> str:
    """A request is often typed in lower case. The vault shows which of its words are names."""
    index, store = KeywordIndex(vault.db), ForgettingStore(vault.db)
    words = normal_form.WORD.findall(subject)

    def as_written(found: re.Match[str]) -> str:
        word = lowered(found[0])
        if not found[0].islower() or (word in normal_form.SMALL_WORDS and found[0] != words[-1]):
            return found[0]
        keys = index.holding([Word(word)], _SAMPLE)
        texts = [*(each.text for each in store.texts(keys) if each.writer == "user"), *store.fact_texts(keys)]
        within = (each for text in texts for each in re.findall(r"(?<=[\w,] )\w+", text[:5000]))
        uses = Counter(each[0].isupper() for each in within if lowered(each) == word)
        return (
            found[0].title()
            if uses[True] and (uses[True] >= uses[False] or word in normal_form.SMALL_WORDS)
            else found[0]
        )

    return normal_form.WORD.sub(as_written, normal_form.composed(subject))
