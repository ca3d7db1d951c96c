"""Forgets, in a restored backup, what was forgotten after it was made."""

from contextlib import closing

from inglenook.memory.forgetting.compounds import statements_in
from inglenook.memory.forgetting.derived_texts import scrub
from inglenook.memory.forgetting.filter import Filter, filter_of, unlisted
from inglenook.memory.forgetting.forgetter import Forgetter
from inglenook.memory.forgetting.terms import terms_in
from inglenook.vault.backups.forgotten_log import Replay
from inglenook.vault.forgetting import ForgettingStore
from inglenook.vault.records import Fact
from inglenook.vault.search import KeywordIndex
from inglenook.vault.vault import Vault


def forget_again(vault: Vault, replay: Replay) -> None:
    with closing(Vault.in_memory()) as unsaved:
        forgetter, traced = Forgetter(vault, unsaved), _traced(vault, replay)
        _replay(vault, forgetter, replay)
        # Format 1 logged no terms, so they are taken from the backup's own copy of the fact.
        if missed := [fact for fact in traced if not filter_of(vault).terms_held(fact.text)]:
            forgetter.carry_out(forgetter.plan.forgetting(missed))


def _traced(vault: Vault, replay: Replay) -> list[Fact]:
    """The deleted facts that took words of the user's with them, as a rejected one or a deleted chat's does not."""
    withheld = [each.text for each in vault.messages.several(replay.ids("withheld")) if each.role == "user"]
    facts = vault.facts.several(replay.ids("fact")) if withheld and not replay.wiped else []
    terms = {fact: terms_in(fact.text) for fact in facts if fact.status == "active"}
    trial = Filter.of_terms(term for each in terms.values() for term in each)
    held = {term for text in withheld for term in trial.terms_held(text, "user")}
    return [fact for fact in terms if not held.isdisjoint(map(unlisted, terms[fact]))]


def _replay(vault: Vault, forgetter: Forgetter, replay: Replay) -> None:
    chats, transcripts = replay.ids("chat"), replay.ids("transcript")
    with KeywordIndex(vault.db).mass_deletion() if chats or transcripts else vault.db.transaction():
        _facts_and_messages(vault, forgetter, replay)
        for chat_id in replay.ids("unremembered"):
            forgetter.set_remembered(chat_id, False)
        for thread_id in replay.ids("thread"):
            vault.digests.delete_thread(thread_id)
        for chat_id in replay.ids("summary"):
            vault.digests.save(chat_id, "", "", "user", [])
            vault.digests.set_traits(chat_id, [])
        for chat_id in transcripts:
            ForgettingStore(vault.db).drop_transcript(chat_id)
        for chat_id in chats:
            vault.chats.purge(chat_id)
        vault.projects.dissolve(replay.ids("project"))
        if replay.wiped:
            forgetter.wipe()
        replay.finish()


def _facts_and_messages(vault: Vault, forgetter: Forgetter, replay: Replay) -> None:
    facts, reworded = (vault.facts.several(replay.ids(kind)) for kind in ("fact", "wording"))
    sources = {fact: vault.facts.sources(fact.id) for fact in facts}
    forgetter.take_back(facts)
    store, kept = ForgettingStore(vault.db), {mark: fact_id for fact_id, mark in replay.marks("kept")}
    for fact in facts if kept else ():
        parts = {text: kept.get(store.hashed(text)) for text in statements_in(fact.text)}
        still = [text for text, part_id in parts.items() if part_id and not replay.has(("fact", part_id, fact.created))]
        forgetter.keep_parts(fact, still, sources[fact])
    _terms(vault, replay, spared={fact.id for fact in reworded})
    # The log has no text, so the new wording is lost. The old one waits for approval, out of the model's sight.
    for fact in reworded:
        if fact.status == "active":
            vault.facts.update(fact.id, status="proposed")


def _terms(vault: Vault, replay: Replay, spared: set[int]) -> None:
    """The log has only hashes, which the index cannot look up, so the facts and the summarised chats are read."""
    store = ForgettingStore(vault.db)
    known = set(store.terms())
    store.add_marks(replay.marks("term"))
    new = Filter(set(store.terms()) - known, store.hashed)

    def is_touched(chat_id: int) -> bool:
        digest = vault.digests.find(chat_id)
        written = [digest.summary if digest else "", *(thread.text for thread in store.threads_in([chat_id]))]
        said = vault.messages.branch(chat_id)
        return any(map(new.terms_held, written)) or any(new.terms_held(each.text, each.role) for each in said)

    facts = vault.facts.listed("active", "proposed")
    vault.facts.delete(fact.id for fact in facts if fact.id not in spared and new.terms_held(fact.text))
    touched = filter(is_touched, store.chats_written_about()) if replay.marks("term") else ()
    scrub(vault, replay.ids("withheld"), chat_ids=list(touched))
