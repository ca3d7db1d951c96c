import threading
import time

import pytest

from inglenook.assistant import Changed, Erased, NotFound, Profile, WrongSecret
from inglenook.memory.forgetting.expiry import expire_transcripts
from inglenook.vault.records import FactSource, NewFact
from tests.conftest import KEY, PASSPHRASE
from tests.support import PATIENCE, add_chat, decrypted_pages, prompt_text

LONG_AGO = time.time() - 40 * 86400


def files_in(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir() if not path.name.endswith("-shm")}


def test_a_temporary_chat_reads_no_memory_and_writes_nothing(assistant, engine, reader, folder):
    assistant.facts.add("The user keeps bees.")
    assistant.send("My hives swarmed")
    before = files_in(folder)
    assistant.open_chat(None, temporary=True)
    assistant.chats.save_draft(None, "half a thought", temporary=True)
    chat = assistant.send("What about my hives?", temporary=True).chat_id
    assert assistant.send("Remember that I own a tuba", chat).notices == ()
    assistant.send("And?", chat)
    prompt = prompt_text(engine.requests[-1])
    assert ("bees" in prompt, "swarmed" in prompt, "What about my hives?" in prompt) == (False, False, True)
    assert files_in(folder) == before
    assistant.learning.run("facts")
    assert [text in reader.everything_seen() for text in ("swarmed", "What about", "tuba")] == [True, False, False]
    assistant.open_chat(None)
    with pytest.raises(NotFound):
        assistant.chats.get(chat)


def test_with_history_off_memory_is_used_but_nothing_is_kept(assistant, engine, reader, folder):
    assistant.facts.add("The user keeps bees.")
    assistant.change_settings(history="off")
    assistant.send("I own a quokka")
    assert "bees" in prompt_text(engine.requests[-1])
    assistant.learning.run()
    assert "quokka" not in reader.everything_seen()
    assert assistant.chats.listed() == []
    assert b"quokka" not in decrypted_pages(folder, KEY)


def test_a_chat_that_is_not_remembered_feeds_nothing_but_keeps_its_window(assistant, vault):
    said = add_chat(vault, "I own a quokka", "Lucky you.")[0]
    vault.facts.add(NewFact("The user owns a quokka.", "learned"), FactSource(said.chat_id, said.id, said.text))
    assistant.chats.set_remembered(said.chat_id, False)
    assert "quokka" not in assistant.context("Which animal do I own?").prompt
    assert "quokka" in assistant.context("Which animal do I own?", said.chat_id).prompt


def test_expiry_drops_old_transcripts_and_keeps_facts_digests_and_pinned_chats(assistant, vault, folder):
    said = add_chat(vault, "I row every single morning, on the river, before work", "About a quokka.", when=LONG_AGO)[0]
    fact = vault.facts.add(NewFact("The user rows.", "learned"), FactSource(said.chat_id, said.id, "I row"))
    kept = [
        add_chat(vault, "Pinned", when=LONG_AGO, pinned=True),
        add_chat(vault, "Imported", when=LONG_AGO, import_id=1),
    ]
    assert assistant.memory.would_expire(history="expire") == 1
    assert assistant.memory.would_expire(history="expire", expire_pinned=True, expire_imported=True) == 3
    assistant.change_settings(history="expire")
    assistant.learning.run("facts")
    assert {chat.id for chat in assistant.chats.listed()} == {chat[0].chat_id for chat in kept}
    assert assistant.facts.why(fact.id).evidence[0].quote == ""
    assert said.chat_id in [summary.chat_id for summary in assistant.memory.summaries()]
    assert b"quokka" not in decrypted_pages(folder, KEY)


def test_keeping_memories_only_drops_a_transcript_once_it_is_digested(assistant, engine, folder):
    assistant.change_settings(history="memories_only")
    engine.replies = ["About a quokka."]
    assistant.send("Tide tables for Whitby")
    assistant.open_chat(None)
    assistant.learning.run()
    assert assistant.chats.listed() == []
    assert "Whitby" in assistant.context("Hello").prompt
    assert b"quokka" not in decrypted_pages(folder, KEY)


def test_summaries_can_be_edited_and_deleted_and_reach_the_very_next_message(assistant, vault):
    other = add_chat(vault, "Planning a pond")[0].chat_id
    chat = assistant.send("Hello").chat_id
    assistant.memory.edit_summary(other, "Wants a lake.")
    assert "Wants a lake." in assistant.context("Hi", chat).prompt
    assistant.memory.delete_summary(other)
    assistant.learning.run()
    assert not any(word in assistant.context("Hi", chat).prompt for word in ("lake", "pond"))


def test_background_work_digests_a_chat_once_it_is_left(assistant, vault):
    digested = threading.Event()
    chat = assistant.send("Tide tables for Whitby").chat_id
    stop = assistant.subscribe(lambda event: isinstance(event, Changed) and vault.digests.find(chat) and digested.set())
    assistant.start()
    assert vault.digests.find(chat) is None
    assistant.open_chat(None)
    assert digested.wait(PATIENCE)
    stop()


def test_the_recovery_code_opens_the_vault_and_erasing_destroys_the_key():
    profile, events = Profile(), []
    assistant, code = profile.create(PASSPHRASE)
    with assistant:
        assistant.facts.add("The user rows.")
    with pytest.raises(WrongSecret):
        profile.unlock("not it")
    assistant = profile.unlock(code)
    assert len(assistant.facts.listed()) == 1
    assistant.subscribe(events.append)
    assistant.erase()
    assert (profile.exists, events) == (False, [Erased()])
    assert not profile.folder.exists()


def test_expiry_of_many_chats_goes_in_steps_and_reaches_them_all(assistant, vault):
    with vault.db.transaction():
        for i in range(45):
            add_chat(vault, f"Note {i}", when=LONG_AGO, do_not_remember=True)
    assistant.change_settings(history="expire")
    assert 0 < expire_transcripts(vault, time.time()) < 45
    assistant.learning.run("facts")
    assert assistant.chats.listed() == []
