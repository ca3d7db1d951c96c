"""Learns from one message: the reader's slow work first, and then everything is stored at once."""

import time
from dataclasses import dataclass, replace

from inglenook.memory.facts.comparison import Comparer, Comparison
from inglenook.memory.facts.nearest import NearestFacts
from inglenook.memory.facts.saving import Saved, save
from inglenook.memory.forgetting.filter import filter_of
from inglenook.memory.learning.threads import followed_up, open_thread
from inglenook.memory.reading.reader import POSSIBLE, SURE, Note, Reader, Reading, Said
from inglenook.memory.text.dates import absolute_dates
from inglenook.vault.learning import LearningStore
from inglenook.vault.records import Fact, FactSource, Message, NewFact, Thread
from inglenook.vault.scope import Scope
from inglenook.vault.vault import Vault
from inglenook.work import Work

# What was left open in an imported chat longer ago than this has surely been settled since.
_THREAD_SECONDS = 30 * 86400


@dataclass(frozen=True)
class Findings:
    """`ended` are the ids of facts that the message may end with nothing in their place."""

    playing: bool | None
    facts: list[tuple[NewFact, str, Comparison]]
    ended: list[int]
    errands: list[Note]
    settled: list[Thread]


def readable(vault: Vault, message: Message) -> Said:
    """What the reader may see of a message and of the reply before it."""
    sieve, before = filter_of(vault), vault.messages.find(message.parent_id or 0)
    asked = sieve.message(before) if before and before.role == "assistant" and not before.wiped else ""
    return Said(sieve.message(message), asked)


def read(vault: Vault, reader: Reader, message: Message, work: Work) -> Reading:
    said = readable(vault, message)
    reading = reader.read(said, work) if said.text else Reading()
    return Reading(playing=reading.playing) if LearningStore(vault.db).is_playing(message) else reading


def fact_from(note: Note, message: Message, trusted: bool) -> NewFact:
    text, due = absolute_dates(note.text, message.created)
    return NewFact(
        text,
        "learned",
        status="active" if trusted and note.confidence >= SURE and message.import_id is None else "proposed",
        category=note.label.category,
        sensitive=note.label.sensitive,
        as_of=message.created,
        due=due,
        import_id=message.import_id,
    )


def in_sequence(vault: Vault, facts: list[Fact], message: Message) -> list[Fact]:
    """A fact that came before the user's message counts as the older, even if the clock was set back in between."""
    if all(fact.as_of < message.created for fact in facts):
        return facts
    before, now = LearningStore(vault.db).facts_said_before(message.id), time.time()
    return [
        replace(fact, as_of=min(fact.as_of, message.created - 1)) if fact.id in before or fact.as_of > now else fact
        for fact in facts
    ]


def find(vault: Vault, reader: Reader, nearest: NearestFacts, message: Message, work: Work) -> Findings:
    reading = read(vault, reader, message, work)
    notes = [note for note in reading.notes if note.confidence >= POSSIBLE]
    # A thread reaches the prompt unasked, so a sensitive errand waits for approval as a fact does.
    errands = [note for note in notes if note.label.errand and not note.label.sensitive]
    facts = [(fact_from(note, message, not reading.translated), note) for note in notes if note not in errands]
    if message.import_id is not None:
        facts = [(new, note) for new, note in facts if not vault.facts.was_forgotten(new.text)]
    own = Scope.only(vault.projects.of_chat(message.chat_id))
    saved = vault.facts.listed("active", "proposed", scope=own) if facts or reading.personal else []
    if saved and message.import_id is None:
        saved = in_sequence(vault, saved, message)
    comparer, kept = Comparer(reader, nearest, saved, work), []
    comparisons, ended = comparer.message(reading, [new for new, _ in facts], message.created)
    for (new, note), comparison in zip(facts, comparisons, strict=True):
        # A doubtful note may state the very thing that the message takes back, and must not pass for a confirmation.
        repeated = comparison.repeats
        if repeated and note.confidence < SURE and comparer.surely_ends(reading, repeated, message.created):
            ended.append(repeated)
        else:
            kept.append((new, note.quote, comparison))
    is_recent = message.import_id is None or message.created > time.time() - _THREAD_SECONDS
    return Findings(
        reading.playing,
        kept,
        ended,
        [note for note in errands if note.confidence >= SURE and is_recent and not reading.translated],
        followed_up(vault, reader, message, reading, work),
    )


def store(vault: Vault, message: Message, found: Findings) -> tuple[list[Saved], list[int]]:
    """Returns what was saved, and the ids of the facts now in doubt. Call it in a transaction."""
    if found.playing is not None:
        LearningStore(vault.db).note_playing(message.id, found.playing)
    project_id = vault.projects.of_chat(message.chat_id)
    saved = [
        save(vault, replace(new, project_id=project_id), FactSource(message.chat_id, message.id, quote), comparison)
        for new, quote, comparison in found.facts
    ]
    doubted = [
        fact.id for fact in vault.facts.several(found.ended, Scope.only(project_id)) if fact.status != "superseded"
    ]
    for fact_id in doubted:
        vault.doubts.add(fact_id, "changed", message.created, message.id, None)
    for thread in found.settled:
        vault.digests.update_thread(thread.id, closed=message.created)
    for errand in found.errands:
        open_thread(vault, message, errand)
    vault.messages.update(message.id, learned=True)
    return saved, [*doubted, *(fact_id for each in saved for fact_id in each.doubted)]
