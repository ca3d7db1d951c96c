"""Reads again the messages that format 1's word rules made facts of. Every correction waits for approval."""

from dataclasses import dataclass, replace

from inglenook.memory.facts.comparison import Comparison
from inglenook.memory.facts.saving import Saved, save
from inglenook.memory.learning.extraction import fact_from, read
from inglenook.memory.reading.reader import Reader, Said
from inglenook.memory.text.stems import stems
from inglenook.vault.learning import LearningStore
from inglenook.vault.records import Fact, FactSource, NewFact
from inglenook.vault.vault import Vault
from inglenook.work import Work


@dataclass(frozen=True)
class Correction:
    """With no `rewordings`, the reader finds nothing like the fact in its source."""

    fact: Fact
    source: FactSource
    rewordings: list[tuple[NewFact, str]]


def correction_of(vault: Vault, reader: Reader, fact: Fact, work: Work) -> Correction | None:
    """None if the fact reads the same again, or cannot be checked."""
    store = LearningStore(vault.db)
    source = next((each for each in vault.facts.sources(fact.id) if store.is_memorable(each.message_id)), None)
    if not source:
        return None
    message = vault.messages.get(source.message_id or 0)
    reading = read(vault, reader, message, work)
    if reading.translated:
        return None  # Its notes are in English, and the fact is not.
    notes = [note for note in reading.notes if not note.label.errand]
    found = [(replace(fact_from(note, message, trusted=False), as_of=fact.as_of), note.quote) for note in notes]
    if any(_words(new.text) == _words(fact.text) for new, _ in found):
        return None
    others = [_words(other.text) for other in vault.facts.said_in(message.id) if other.id != fact.id]

    def belongs(text: str) -> bool:
        shared = len(_words(text) & _words(fact.text))
        return shared > 0 and all(shared >= len(_words(text) & other) or other == _words(text) for other in others)

    rewordings = [(new, quote) for new, quote in found if belongs(new.text)]
    if len(rewordings) == 1 and _says_the_same(reader, rewordings[0][0].text, fact.text, work):
        return None
    return Correction(fact, source, rewordings)


def store_correction(vault: Vault, correction: Correction) -> list[Saved]:
    """Call it in a transaction."""
    old, source = correction.fact, correction.source
    if not correction.rewordings:
        vault.doubts.add(old.id, "misread", old.as_of, source.message_id, None)
    saved = [
        save(vault, replace(new, project_id=old.project_id), replace(source, quote=quote), Comparison())
        for new, quote in correction.rewordings
        if not vault.facts.was_forgotten(new.text)
    ]
    for each in saved:
        if each.fact.status == "proposed" and each.fact.id != old.id:
            LearningStore(vault.db).defer_replacements(each.fact.id, [old.id])
    return saved


def _words(text: str) -> set[str]:
    return set(stems(text)) - {"user"}


def _says_the_same(reader: Reader, text: str, old: str, work: Work) -> bool:
    """Each repeats the other, so the user is not troubled with a mere change of words."""
    pairs = ((text, old), (old, text))
    return len(_words(old) - _words(text)) <= 1 and all(
        reader.relate(Said(one), other, work).repeats > 0.5 for one, other in pairs
    )
