"""Vaults of every released format still open whole."""

import json
import zipfile
from contextlib import closing

import pytest

from inglenook.assistant import Profile
from inglenook.vault.migrations import FORMATS
from inglenook.vault.vault import Vault
from tests.conftest import PASSPHRASE
from tests.safety.format_fixture import FIXTURES, digest_of


def layout(vault):
    return {tuple(row) for row in vault.db.rows("SELECT type, name FROM sqlite_master")} | {
        tuple(row) for row in vault.db.rows("SELECT t.name, c.name FROM sqlite_master t, pragma_table_info(t.name) c")
    }


@pytest.mark.parametrize("number", range(1, len(FORMATS) + 1))
def test_an_old_vault_opens_whole(number, tmp_path):
    with zipfile.ZipFile(FIXTURES / f"format-{number}.inglenook") as archive:
        archive.extractall(tmp_path)
    expected = json.loads((FIXTURES / f"format-{number}.json").read_text(encoding="utf-8"))
    with Profile(tmp_path).unlock(PASSPHRASE) as assistant, closing(Vault.in_memory()) as new:
        vault = assistant._core.vault
        assert layout(vault) == layout(new), "a released schema file was edited: add a migration instead"
        assert {table: digest_of(vault.db, table, each["columns"]) for table, each in expected.items()} == expected
        assert assistant.faults() == []
        assert assistant.settings().instructions == "Be brief."
        assert "The user keeps bees." in [fact.text for fact in assistant.facts.listed("active")]
        assert all(assistant.chats.transcript(chat.id) for chat in assistant.chats.listed())
        assert assistant.chats.search("herons")[0].chat_id == assistant.chats.search("食べます")[0].chat_id


@pytest.mark.parametrize("number", range(1, len(FORMATS) + 1))
def test_an_old_backup_restores(number):
    profile = Profile()
    ready = profile.restorer().prepare(FIXTURES / f"format-{number}.inglenook", PASSPHRASE)
    with profile.open(ready.finish()) as assistant:
        assert assistant.chats.count() == ready.chats == 4
