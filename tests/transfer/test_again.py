"""Importing again, being interrupted, and undoing."""

import subprocess
import sys

import pytest

from inglenook.assistant import Instructions
from inglenook.errors import Cancelled, InglenookError
from inglenook.transfer import importer
from inglenook.vault import import_undo
from inglenook.vault.forgetting import ForgettingStore
from inglenook.vault.imports import ImportStore
from inglenook.vault.records import FactSource, NewFact
from inglenook.work import Work
from tests.conftest import KEY
from tests.support import add_chat
from tests.transfer.exports import T0, chat_named, conversation, message, remembering, saved, transcripts

OLD = conversation("a", "One", "Two")
NEW = conversation("a", "One", "Two", "Three", "Four", title="Renamed there", is_archived=True)
MANY = [conversation(f"c{i}", *[f"Line {i} " * 40] * 4) for i in range(60)]


def write_here(vault, uid, text="Mine"):
    chat = chat_named(vault, uid)
    return vault.messages.add(chat.id, chat.tip_id, "user", text)


def all_texts(vault, uid):
    return [each.text for each in vault.messages.in_chat(chat_named(vault, uid).id)]


def test_twice_adds_nothing(bring, assistant):
    export = [OLD, remembering("b", "Keeps bees.")]
    bring(export)
    assistant.facts.edit(assistant.facts.listed()[0].id, "Keeps bees and hens.")
    again = bring(export)
    assert (again.imported, again.updated, again.skipped, again.proposed) == (0, 0, 2, 0)
    assert "already here" in again.headline and len(assistant.transfer.history()) == 1


@pytest.mark.parametrize("order", [1, -1])
def test_the_newer_copy_in_one_export_wins(order, bring, vault):
    report = bring([conversation("a", "Stale"), NEW][::order])
    assert (report.imported, report.updated, report.skipped) == (1, 0, 0)
    assert all_texts(vault, "a") == ["One", "Two", "Three", "Four"]


def test_a_newer_export_adds_its_messages_and_an_older_one_nothing(bring, vault):
    bring([conversation("a", "One", "Tw")])
    assert (bring([NEW]).updated, bring([OLD]).updated) == (1, 0)
    chat = chat_named(vault, "a")
    assert (transcripts(vault)["a"], chat.title, chat.archived) == (
        ["One", "Two", "Three", "Four"],
        "Renamed there",
        True,
    )


def test_a_newer_export_keeps_what_was_written_here(bring, assistant, vault):
    bring([OLD])
    assistant.chats.rename(write_here(vault, "a").chat_id, "My title")
    bring([NEW])
    assert (transcripts(vault)["a"], chat_named(vault, "a").title) == (["One", "Two", "Mine"], "My title")
    assert all_texts(vault, "a") == ["One", "Two", "Mine", "Three", "Four"]


@pytest.mark.parametrize("how", ["hidden", "purged", "expired"])
def test_a_deleted_chat_comes_back_only_when_asked(how, bring, assistant, vault, tmp_path):
    bring([OLD])
    chat_id = chat_named(vault, "a").id
    if how == "expired":
        ForgettingStore(vault.db).drop_transcript(chat_id)
    else:
        (assistant.chats.delete if how == "hidden" else vault.chats.purge)(chat_id)
    assert assistant.transfer.preview(saved(tmp_path, [NEW])).deleted_here == 1
    assert (bring([NEW]).deleted_here, transcripts(vault)) == (1, {})
    back = bring([OLD], bring_back=True)
    assert transcripts(vault) == {"a": ["One", "Two"]}
    assistant.transfer.undo(back.import_id)
    assert (bring([OLD]).deleted_here, transcripts(vault)) == (1, {})


def test_a_forgotten_fact_stays_out_even_through_a_copied_chat(bring, assistant, vault):
    bring([remembering("a", "Keeps bees.")])
    assistant.facts.forget([assistant.facts.listed()[0].id])
    report = bring([remembering("copy", "Keeps bees.", "Has hives.")])
    assert (assistant.facts.listed(), report.forgotten_here) == ([], 2)
    assert vault.messages.memorable(chat_named(vault, "copy").id) == []


def test_a_new_chat_that_says_a_forgotten_fact_again_is_withheld(bring, assistant, vault):
    bring([remembering("a", "Keeps bees.")])
    assistant.facts.forget([assistant.facts.listed()[0].id])
    write = message("assistant", "Keeps bees.", recipient="bio")
    bring([conversation("b", "My bees swarmed.", write, message("assistant", "Oh no."), message("user", "Rain?"))])
    assert [each.withheld for each in vault.messages.branch(chat_named(vault, "b").id)] == [True, True, False]


def test_a_new_reply_to_a_withheld_message_is_withheld(bring, vault):
    bring([conversation("a", "One")])
    ForgettingStore(vault.db).withhold([chat_named(vault, "a").tip_id])
    bring([NEW])
    assert [each.withheld for each in vault.messages.branch(chat_named(vault, "a").id)] == [True, True, False, False]


def test_a_chat_brought_back_does_not_bring_back_what_was_forgotten_in_it(assistant, vault, tmp_path):
    said, _ = add_chat(vault, "I keep ferrets.", "Nice.", title="Ferrets")
    vault.chats.update(said.chat_id, titled_by="model")
    fact = vault.facts.add(NewFact("Keeps ferrets", "learned"), FactSource(said.chat_id, said.id))
    vault.digests.save(said.chat_id, "", "Ferrets", "model", [said.id])
    assistant.transfer.export_to(tmp_path / "out.zip")
    assistant.facts.forget([fact.id])
    vault.chats.purge(said.chat_id)
    assistant.transfer.import_from(tmp_path / "out.zip", bring_back=True)
    (chat,) = vault.chats.listed()
    assert (vault.facts.listed(), vault.digests.listed(), vault.messages.memorable(chat.id)) == ([], [], [])
    vault.messages.add(chat.id, chat.tip_id, "user", "Tide tables for Whitby")
    assert [each.title for each in assistant.memory.summaries()] == ["Tide tables for Whitby"]


def test_a_chat_newly_marked_not_to_be_remembered_loses_what_was_learned(bring, vault):
    bring([OLD])
    chat = chat_named(vault, "a")
    vault.facts.add(NewFact("Counts to two", "learned"), FactSource(chat.id, chat.tip_id))
    vault.digests.save(chat.id, "", "Counting", "model", [chat.tip_id])
    bring([NEW | {"is_do_not_remember": True}])
    assert (vault.facts.listed(), vault.digests.listed()) == ([], [])


def test_a_large_undo_goes_in_steps_and_can_be_cancelled(bring, assistant, vault, monkeypatch):
    monkeypatch.setattr(import_undo, "_FEW_MESSAGES", 10)
    monkeypatch.setattr(import_undo, "_CHATS_A_STEP", 20)
    import_id = bring([*MANY, remembering("b", "Keeps bees.")]).import_id

    class Interrupted(Work):
        def report(self, step, done=0, total=0):
            if done:
                # Through another connection, which one long transaction would block.
                write_here(vault, "c25")
                self.cancel()

    with pytest.raises(Cancelled):
        assistant.transfer.undo(import_id, Interrupted())
    assert (vault.chats.count(), len(vault.facts.listed()), assistant.transfer.history()[0].finished) == (22, 1, False)
    undone = assistant.transfer.undo(import_id)
    assert (undone.removed, undone.kept, undone.facts, set(transcripts(vault))) == (21, 1, 1, {"c25"})
    assert vault.faults() == []


def test_undo_takes_back_accepted_instructions_that_replaced_nothing(bring, assistant, vault):
    vault.settings.update(instructions="My own")
    import_id = bring([OLD]).import_id
    with pytest.raises(InglenookError, match="1,500 characters"):
        assistant.transfer.use_instructions(Instructions("x" * 1501), import_id)
    assistant.transfer.use_instructions(Instructions("A welder", "Be blunt."), import_id)
    assistant.transfer.undo(import_id)
    assert (vault.settings.get().about_user, vault.settings.get().instructions) == ("", "Be blunt.")


def test_preview_counts_and_stores_nothing(assistant, tmp_path):
    preview = assistant.transfer.preview(saved(tmp_path, [OLD, NEW, conversation("b", "Hi", start=T0 + 99)]))
    assert (preview.chats, preview.messages, preview.first, preview.last) == (2, 5, T0, T0 + 100)
    assert assistant.chats.count() == 0


def test_cancel_keeps_whole_chats_and_a_second_run_finishes(bring, assistant, vault, monkeypatch):
    monkeypatch.setattr(importer, "_BATCH_MESSAGES", 40)
    work = Work()
    assistant.subscribe(lambda event: work.cancel())
    stopped = bring(MANY, work=work)
    assert (stopped.cancelled, stopped.imported, assistant.transfer.history()[0].finished) == (True, 10, False)
    assert bring(MANY).imported == 50
    assert [len(each) for each in transcripts(vault).values()] == [4] * 60


def test_a_full_disk_leaves_whole_chats(bring, assistant, vault, monkeypatch):
    monkeypatch.setattr(importer, "_BATCH_MESSAGES", 40)
    db = assistant._parts.vault.db
    db.run(f"PRAGMA max_page_count = {db.value('PRAGMA page_count') + 15}")
    with pytest.raises(InglenookError, match="disk is full"):
        bring(MANY)
    kept = transcripts(vault)
    assert 0 < len(kept) < 60 and {len(each) for each in kept.values()} == {4}
    db.run("PRAGMA max_page_count = 1000000")
    assert bring(MANY).imported == 60 - len(kept)


def test_a_kill_leaves_whole_chats(bring, vault, tmp_path):
    script = f"""
import os, sys, pathlib
from inglenook.assistant import Assistant
from inglenook.transfer import importer
importer._BATCH_MESSAGES = 40
store = importer.ChatMerger._store
importer.ChatMerger._store = lambda self, chat: os._exit(9) if chat.uid == "c25" else store(self, chat)
Assistant(pathlib.Path(sys.argv[1]), {KEY!r}).transfer.import_from(pathlib.Path(sys.argv[2]))
"""
    assert subprocess.run([sys.executable, "-c", script, tmp_path / "profile", saved(tmp_path, MANY)]).returncode == 9
    assert [len(each) for each in transcripts(vault).values()] == [4] * 20
    assert (bring(MANY).imported, vault.faults()) == (40, [])


def test_undo_leaves_no_trace_and_the_export_can_come_again(bring, assistant, vault):
    export = [conversation("long", *["Marmalade"] * 1100), remembering("b", "Keeps bees.")]
    report = bring(export)
    said = vault.messages.branch(chat_named(vault, "long").id)[0]
    vault.facts.add(NewFact("Likes marmalade", "learned"), FactSource(said.chat_id, said.id))
    assistant.facts.add("Is tall")
    undone = assistant.transfer.undo(report.import_id)
    assert (undone.removed, undone.facts, [fact.text for fact in vault.facts.listed()]) == (2, 2, ["Is tall"])
    assert (
        assistant.chats.search("marmalade") == assistant.transfer.history() == ImportStore(vault.db).tombstones() == []
    )
    again = bring(export)
    assert (again.imported, again.proposed) == (2, 1)


def test_undo_keeps_a_chat_that_was_continued(bring, assistant, vault):
    report = bring([OLD, conversation("b", "Other")])
    write_here(vault, "a")
    assert assistant.transfer.undo(report.import_id).kept == 1
    assert transcripts(vault) == {"a": ["One", "Two", "Mine"]}


def test_undo_of_a_newer_export_goes_back_to_the_older(bring, assistant, vault):
    bring([OLD])
    before = chat_named(vault, "a")
    assert assistant.transfer.undo(bring([NEW]).import_id).reverted == 1
    assert (chat_named(vault, "a"), all_texts(vault, "a")) == (before, ["One", "Two"])
    assert bring([NEW]).updated == 1 and transcripts(vault)["a"][-1] == "Four"


def test_imports_can_be_undone_oldest_first(bring, assistant, vault):
    first, second = bring([OLD]), bring([NEW])
    assistant.transfer.undo(first.import_id)
    assert len(transcripts(vault)["a"]) == 4
    assistant.transfer.undo(second.import_id)
    assert transcripts(vault) == {}
