"""Stores a fact among the others: as new, as a repeat, as a change, or as history."""

import dataclasses
import time
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal

from inglenook.memory.facts.comparison import Comparison
from inglenook.memory.guards.sensitive import sensitive_topic
from inglenook.memory.reading.reader import POSSIBLE, SURE
from inglenook.vault.facts import folded
from inglenook.vault.learning import LearningStore
from inglenook.vault.records import Fact, FactSource, NewFact
from inglenook.vault.scope import Scope
from inglenook.vault.vault import Vault


@dataclass(frozen=True)
class Saved:
    """An "outdated" fact is stored as the history of the newer one that contradicts it.

    `replaced` holds facts as they were before. `doubted` are the ids of those that the user is to be asked about.
    A fact that `was_active` already has only been repeated, whatever it now replaces.
    """

    fact: Fact
    outcome: Literal["added", "repeated", "replaced", "outdated"]
    replaced: tuple[Fact, ...] = ()
    doubted: tuple[int, ...] = ()
    was_active: bool = False


def as_written(new: NewFact) -> NewFact:
    """A statement that the reader has not labelled yet."""
    return dataclasses.replace(new, sensitive=bool(sensitive_topic(new.text)))


def save(vault: Vault, new: NewFact, source: FactSource | None = None, comparison: Comparison | None = None) -> Saved:
    """With no `comparison`, only a repeat of the very words is noticed, and the reader does the rest later."""
    source, queue = source or FactSource(), LearningStore(vault.db)
    new = dataclasses.replace(new, as_of=time.time() if new.as_of is None else new.as_of)
    if new.origin == "learned" and (new.sensitive or vault.settings.get().approve_every_fact):
        new = dataclasses.replace(new, status="proposed")
    with vault.db.transaction():
        same = _same_words(vault, new) or _current(vault, new, comparison.repeats if comparison else None)
        saved = _repeat(vault, same, new, source) if same else Saved(vault.facts.add(new, source), "added")
        if comparison is None:
            return saved
        if not same:
            queue.mark_sorted(saved.fact.id)
        for newer in () if same else _beside(vault, new, comparison.ended_by):
            if newer.status == "active":
                vault.facts.supersede(saved.fact.id, newer.id)
                return Saved(vault.facts.get(saved.fact.id), "outdated")
            queue.defer_replacements(newer.id, [saved.fact.id])
        return _end_older(vault, saved, comparison.ends, source.message_id, new)


def approve(vault: Vault, fact_id: int) -> Saved:
    """Make a proposed fact active. Only now does it replace the facts that it contradicts."""
    with vault.db.transaction():
        fact = vault.facts.get(fact_id)
        if fact.status != "proposed":
            return Saved(fact, "repeated" if fact.status == "active" else "outdated")
        vault.facts.update(fact.id, status="active")
        if fact.sensitive:
            LearningStore(vault.db).mark_digests_stale(fact.id)
        return _replace(vault, fact, would_replace(vault, fact))


def revive_replaced(vault: Vault, saved: Saved) -> None:
    """Each fact that it replaced is as it was: a proposal still waits."""
    if (fact := vault.facts.find(saved.fact.id)) and fact.status == "active":
        still = {old.id for old in vault.facts.history(fact.id) if old.superseded_by == fact.id}
        for old in saved.replaced:
            if old.id in still:
                vault.facts.update(old.id, status=old.status, superseded_by=None)


def would_replace(vault: Vault, proposal: Fact) -> list[Fact]:
    """What approving it ends. A fact that the user has confirmed since was taken off its list then."""
    deferred = _beside(vault, proposal, LearningStore(vault.db).deferred_replacements(proposal.id))
    return [old for old in deferred if old.status != "superseded"]


def _end_older(vault: Vault, saved: Saved, ends: dict[int, float], message_id: int | None, new: NewFact) -> Saved:
    """Only a sure change by an active fact ends another at once. Any other waits for the user."""
    fact, said_at = saved.fact, new.as_of or 0
    older = [old for old in _beside(vault, fact, ends) if old.status != "superseded" and old.id != fact.id]
    # Words that would have waited for approval gain nothing by repeating an active fact.
    may_end = new.status == "active" or fact.status == "proposed"
    sure = [old for old in older if may_end and ends[old.id] >= SURE]
    unsure = [old.id for old in older if ends[old.id] >= POSSIBLE and old not in sure]
    # "Remember…" holds in a chat that is not remembered, whose messages a question may not quote.
    shown = message_id if unsure and LearningStore(vault.db).is_memorable(message_id) else None
    for fact_id in unsure:
        vault.doubts.add(fact_id, "changed", said_at, shown, fact.id)
    if fact.status == "proposed":
        LearningStore(vault.db).defer_replacements(fact.id, [old.id for old in sure])
    elif sure:
        saved = dataclasses.replace(_replace(vault, fact, [*saved.replaced, *sure]), was_active=saved.was_active)
    return dataclasses.replace(saved, doubted=tuple(unsure))


def _replace(vault: Vault, fact: Fact, older: list[Fact]) -> Saved:
    for old in older:
        vault.facts.supersede(old.id, fact.id)
        vault.doubts.delete(old.id)
        if old.pinned:
            vault.facts.update(fact.id, pinned=True)
    return Saved(vault.facts.get(fact.id), "replaced" if older else "added", tuple(older))


def _repeat(vault: Vault, fact: Fact, new: NewFact, source: FactSource) -> Saved:
    told_before = source.message_id is not None and source in vault.facts.sources(fact.id)
    vault.facts.add_source(fact.id, source)
    vault.facts.update(
        fact.id,
        weight=fact.weight + (0 if told_before or new.origin == "imported" else 1),
        as_of=max(fact.as_of, new.as_of or 0),
        pinned=fact.pinned or new.pinned,
    )
    # What is said here is read in order, whatever the clock says. An import has only its dates.
    is_latest = new.import_id is None and not told_before
    LearningStore(vault.db).spare(fact.id, None if is_latest else new.as_of)
    if (is_latest or (new.as_of or 0) >= fact.as_of) and new.status == "active":
        vault.doubts.delete(fact.id)
    if fact.status == "proposed" and new.status == "active" and not (new.origin == "learned" and fact.sensitive):
        return approve(vault, fact.id)
    return Saved(vault.facts.get(fact.id), "repeated", was_active=fact.status == "active")


def _beside(vault: Vault, fact: Fact | NewFact, ids: Iterable[int]) -> list[Fact]:
    """A fact repeats or ends only those of its own project."""
    return vault.facts.several(ids, Scope.only(fact.project_id))


def _same_words(vault: Vault, new: NewFact) -> Fact | None:
    words = folded(new.text)
    alike = _beside(vault, new, LearningStore(vault.db).facts_worded(words.split()))
    return next((fact for fact in alike if folded(fact.text) == words), None)


def _current(vault: Vault, new: NewFact, fact_id: int | None) -> Fact | None:
    """It may have gone while the reader was at work."""
    return next((fact for fact in _beside(vault, new, [fact_id or 0]) if fact.status != "superseded"), None)
