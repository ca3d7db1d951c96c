import threading

import pytest

from inglenook.errors import InglenookError
from inglenook.vault.counters import Overtaken
from inglenook.vault.database import VaultError
from inglenook.vault.records import FactSource, NewFact
from inglenook.vault.vault import Vault
from tests.conftest import KEY
from tests.support import add_chat, decrypted_pages


def test_files_are_unreadable_without_the_key(vault, tmp_path):
    add_chat(vault, "my quokka is ill")
    folder = tmp_path / "profile"
    assert b"quokka" in decrypted_pages(folder, KEY)
    assert all(b"quokka" not in path.read_bytes() and b"SQLite" not in path.read_bytes() for path in folder.iterdir())
    with pytest.raises(VaultError, match="damaged"):
        Vault.open(folder, bytes(32))


def test_a_commit_waits_for_the_disk(vault):
    with vault.db.transaction():
        assert vault.db.value("PRAGMA synchronous") == 2


def test_a_newer_format_is_refused_and_left_alone(vault, tmp_path):
    vault.db.run("PRAGMA user_version = 99")
    with pytest.raises(VaultError, match="newer Inglenook"):
        Vault.open(tmp_path / "profile", KEY)
    assert vault.db.value("PRAGMA user_version") == 99


def test_a_failed_inner_transaction_leaves_the_outer_whole(vault):
    with vault.db.transaction():
        vault.facts.add(NewFact("kept", "hand"))
        with pytest.raises(KeyError), vault.db.transaction():
            vault.facts.add(NewFact("lost", "hand"))
            raise KeyError
    assert [fact.text for fact in vault.facts.listed()] == ["kept"]


def test_a_full_disk_is_explained_and_loses_nothing(vault):
    first, _ = add_chat(vault, "before", "yes")
    vault.db.run("PRAGMA max_page_count = 1")
    with pytest.raises(VaultError, match="disk is full"):
        vault.messages.add(first.chat_id, first.id, "assistant", "x " * 500_000)
    assert [message.text for message in vault.messages.branch(first.chat_id)] == ["before", "yes"]


def test_threads_share_a_vault(vault):
    threads = [threading.Thread(target=add_chat, args=[vault, "a", "b", "c"]) for _ in range(6)]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()
    assert [len(vault.messages.branch(chat.id)) for chat in vault.chats.listed()] == [3] * 6


def test_a_sibling_starts_a_branch_and_facts_follow_it(vault):
    first, reply, second = add_chat(vault, "one", "two", "I row")
    vault.facts.add(NewFact("The user rows.", "learned"), FactSource(first.chat_id, second.id, "I row"))
    edited = vault.messages.add(first.chat_id, reply.id, "user", "I sail")
    assert [message.text for message in vault.messages.branch(first.chat_id)] == ["one", "two", "I sail"]
    assert vault.messages.children(first.chat_id)[reply.id] == [second.id, edited.id]
    assert vault.facts.in_force() == []
    vault.messages.set_tip(first.chat_id, second.id)
    assert len(vault.facts.in_force()) == 1


def test_a_result_begun_before_a_forgetting_is_not_stored(vault):
    generation = vault.counters.generation
    vault.counters.raise_generation()
    with pytest.raises(Overtaken), vault.counters.unless_overtaken(generation):
        vault.facts.add(NewFact("stale", "learned"))
    assert vault.facts.listed() == []


def test_a_bad_setting_is_named_and_changes_nothing(vault):
    with pytest.raises(InglenookError, match="temperature"):
        vault.settings.update(instructions="Be brief.", temperature=9)
    assert vault.settings.get().instructions == ""
