"""The filter at the exit: every stored text passes it on its way into a prompt, the reader or a summary."""

import re
import sys
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from functools import lru_cache, partial
from typing import Literal
from weakref import WeakKeyDictionary

from inglenook.memory.forgetting import normal_form
from inglenook.memory.forgetting.terms import ForgottenTerm, Reach
from inglenook.memory.text.folding import straightened
from inglenook.memory.text.languages import in_any
from inglenook.memory.text.patterns import any_word
from inglenook.memory.text.prose import in_first_person, sentence_spans
from inglenook.vault.forgetting import ForgettingStore, ListedTerm
from inglenook.vault.records import Attachment, Chat, Message, Thread
from inglenook.vault.scope import Scope
from inglenook.vault.vault import Vault

Voice = Literal["user", "assistant", "document"]
"""Who wrote a text. Facts, titles and summaries count as the assistant's."""

_TEXTS_KEPT, _RUNS_KEPT = 4096, 200_000
_DIGIT = re.compile(r"\d")
_ONLY_ASKING = any_word(in_any(lambda language: language.words.asking))
_SECOND_PERSON = re.compile(rf"\b{in_any(lambda language: language.words.second_person)}\b|你|あなた", re.IGNORECASE)


@dataclass(frozen=True)
class Place:
    """Where a text stands in the order of events, which ids give and no clock can upset.

    The default is before everything. Imported text stands there, since its dates prove nothing.
    """

    message_id: int = 0
    chat_id: int = 0

    @classmethod
    def of(cls, message: Message) -> "Place":
        return cls(message_id=message.id if message.import_id is None else 0)

    def is_before(self, term: ListedTerm) -> bool:
        return self.message_id <= term.last_message_id and self.chat_id <= term.last_chat_id


OLDEST = Place()


class Filter:
    """Leaves out each sentence that holds a term and was written before that term was forgotten."""

    def __init__(self, terms: Iterable[ListedTerm], hashed: Callable[[str], str] = str) -> None:
        self._hashed = lru_cache(_RUNS_KEPT)(hashed)
        self._by_lead: dict[str, list[ListedTerm]] = {}
        for term in terms:
            self._by_lead.setdefault(term.hashes[0], []).append(term)
        self._harmless: set[str] = set()
        self._found = lru_cache(_TEXTS_KEPT)(self._search)

    @classmethod
    def of_terms(cls, terms: Iterable[ForgottenTerm]) -> "Filter":
        """For trying terms that are not on the list."""
        return cls(map(unlisted, terms))

    def terms_held(self, text: str, voice: Voice = "assistant") -> set[ListedTerm]:
        return {term for _, _, terms in self._found(text, voice) for term in terms} if self._by_lead else set()

    def touches(self, text: str) -> bool:
        """Whether it has so much as the leading word of a term."""
        return bool(self._by_lead) and self._may_hold(text)

    def hidden(self, text: str, voice: Voice, place: Place = OLDEST) -> list[str]:
        return [text[start:end].strip() for start, end in self._spans(text, voice, place)]

    def text(self, text: str, voice: Voice, place: Place = OLDEST) -> str:
        if not (spans := self._spans(text, voice, place)):
            return text
        kept, at = "", 0
        for start, end in spans:
            kept += text[at:start]
            # The gap after a sentence goes with it, unless that would join two lines.
            at = end + 1 if text[end : end + 1] == " " or not kept or kept.endswith("\n") else end
        return (kept + text[at:]).strip()

    def message(self, message: Message) -> str:
        """What may be read of it."""
        return "" if message.withheld else self.text(message.text, message.role, Place.of(message))

    def hides_in(self, message: Message) -> bool:
        return message.withheld or self.message(message) != message.text

    def messages(self, messages: Iterable[Message]) -> list[Message]:
        """Each with what may be read of it. A reply goes with a message of which nothing is left."""
        read, emptied = [], set()
        for message in messages:
            text = "" if message.role == "assistant" and message.parent_id in emptied else self.message(message)
            if message.text and not text:
                emptied.add(message.id)
            read.append(message if text == message.text else replace(message, text=text))
        return read

    def about(self, chat: Chat, text: str) -> str:
        """For a chat's title, summary, threads and recap, which count as being as old as the chat."""
        return self.text(text, "assistant", Place(chat_id=chat.id if chat.import_id is None else 0))

    def _spans(self, text: str, voice: Voice, place: Place) -> list[tuple[int, int]]:
        found = self._found(text, voice) if self._by_lead else ()
        return [(start, end) for start, end, terms in found if any(map(place.is_before, terms))]

    def _search(self, text: str, voice: Voice) -> list[tuple[int, int, list[ListedTerm]]]:
        if not self._may_hold(text):
            return []
        spans = [(start, end) for start, end in sentence_spans(text) if self._may_hold(text[start:end])]
        return [(start, end, terms) for start, end in spans if (terms := list(self._held(text[start:end], voice)))]

    def _may_hold(self, text: str) -> bool:
        """Nearly every text is made of runs that were seen before, and is passed without being parsed."""
        runs = text.split()
        if self._harmless.issuperset(runs):
            return False
        has_digits = False
        for run in set(runs).difference(self._harmless):
            if self._leads(normal_form.possible_keys(run)):
                return True
            if _DIGIT.search(run):
                has_digits = True
            elif len(self._harmless) < _RUNS_KEPT:
                self._harmless.add(run)
        return has_digits and self._leads(normal_form.number_keys(text))

    def _leads(self, keys: Iterable[str]) -> bool:
        return not self._by_lead.keys().isdisjoint(map(self._hashed, keys))

    def _held(self, sentence: str, voice: Voice) -> Iterator[ListedTerm]:
        hashes = set(map(self._hashed, normal_form.keys_of(sentence)))
        for term in (term for lead in hashes for term in self._by_lead.get(lead, ())):
            if hashes.issuperset(term.hashes) and term.reach >= _reach_needed(sentence, voice):
                yield term


_filters: WeakKeyDictionary[Vault, tuple[int, Filter]] = WeakKeyDictionary()


def filter_of(vault: Vault) -> Filter:
    """As the list is now, whichever process changed it last."""
    generation, known = vault.counters.generation, _filters.get(vault)
    if not known or known[0] != generation:
        store = ForgettingStore(vault.db)
        known = _filters[vault] = generation, Filter(store.terms(), store.hashed)
    return known[1]


def unlisted(term: ForgottenTerm) -> ListedTerm:
    return ListedTerm(tuple(part.key for part in term.parts), term.reach, sys.maxsize, sys.maxsize)


def readable_threads(vault: Vault, scope: Scope | None = None) -> list[Thread]:
    """The open threads that hold nothing forgotten."""
    sieve = filter_of(vault)

    def is_readable(thread: Thread) -> bool:
        chat = vault.chats.find(thread.chat_id) if sieve.terms_held(thread.text) else None
        return not chat or sieve.about(chat, thread.text) == thread.text

    return list(filter(is_readable, vault.digests.open_threads(scope)))


def file_filter(vault: Vault, attachment: Attachment) -> Callable[[str], str]:
    """For its name and its pages."""
    message = vault.messages.find(attachment.message_id or 0)
    return partial(filter_of(vault).text, voice="document", place=Place.of(message) if message else OLDEST)


def readable_file(vault: Vault, attachment: Attachment, pages: bool = True) -> tuple[str, list[tuple[int | None, str]]]:
    """What may be read of an attachment's name and pages."""
    readable, stored = file_filter(vault, attachment), vault.attachments.pages(attachment.id) if pages else []
    return readable(attachment.name), [(number, readable(text)) for number, text in stored]


def _reach_needed(sentence: str, voice: Voice) -> Reach:
    if voice == "assistant":
        return Reach.PERSONAL if in_first_person(sentence) or _SECOND_PERSON.search(sentence) else Reach.ECHOED
    is_personal = voice == "user" and in_first_person(_ONLY_ASKING.compiled.sub("", straightened(sentence)))
    return Reach.PERSONAL if is_personal else Reach.ANY
