"""Vaults of every released format still open whole."""

import json
import shutil
import time
import zipfile
from contextlib import closing
from unittest import mock

import pytest

from inglenook.assistant import Profile
from inglenook.vault import migrations
from inglenook.vault.database import DATABASE_NAME, Database
from inglenook.vault.keys import KeyFile
from inglenook.vault.migrations import FORMATS
from inglenook.vault.rebuilding import rebuild
from inglenook.vault.vault import Vault
from tests.conftest import PASSPHRASE
from tests.safety import format_fixture
from tests.safety.format_fixture import FIXTURES, digest_of
from tests.safety.kills import victims
from tests.support import ScriptedEngine, ScriptedReader, ScriptedRuntime

KEPT = sorted(int(path.stem.removeprefix("format-")) for path in FIXTURES.glob("format-*.inglenook"))
OLDER = [number for number in KEPT if number < len(FORMATS)]
# What each format drops or empties on purpose. Nothing that the user said or chose belongs here.
DISCARDED = {2: {"calibrations", "learning_failures"}}
BEES = "The user keeps bees."


def backup_of(number):
    return FIXTURES / f"format-{number}.inglenook"


def unzipped(backup, folder):
    with zipfile.ZipFile(backup) as archive:
        archive.extractall(folder)
    return folder


def layout(vault):
    return {tuple(row) for row in vault.db.rows("SELECT type, name FROM sqlite_master")} | {
        tuple(row) for row in vault.db.rows("SELECT t.name, c.name FROM sqlite_master t, pragma_table_info(t.name) c")
    }


def assert_holds_all(db, number, now):
    """Every row of format `number`'s fixture is in this database, whose format is `now`."""
    expected = json.loads((FIXTURES / f"format-{number}.json").read_text(encoding="utf-8"))
    gone = set().union(*(DISCARDED.get(later, ()) for later in range(number + 1, now + 1)))
    expected = {table: each for table, each in expected.items() if table not in gone}
    assert db.value("PRAGMA user_version") == now
    assert {table: digest_of(db, table, each["columns"]) for table, each in expected.items()} == expected
    assert db.rows("PRAGMA foreign_key_check") == []


def assert_whole(assistant, number):
    vault = assistant._parts.vault
    with closing(Vault.in_memory()) as new:
        assert layout(vault) == layout(new), "a released schema file was edited: add a migration instead"
    assert_holds_all(vault.db, number, len(FORMATS))
    assert assistant.faults() == []
    assert assistant.settings().instructions == "Be brief."
    assert BEES in [fact.text for fact in assistant.facts.listed("active")]
    assert all(assistant.chats.transcript(chat.id) for chat in assistant.chats.listed())
    assert assistant.chats.search("herons")[0].chat_id == assistant.chats.search("食べます")[0].chat_id


def test_every_format_has_a_fixture():
    assert list(range(1, len(FORMATS) + 1)) == KEPT, "run python -m tests.safety.format_fixture"


@pytest.mark.parametrize("suffix", [".inglenook", ".json"])
def test_a_fixture_is_never_replaced(suffix, tmp_path, monkeypatch):
    monkeypatch.setattr(format_fixture, "FIXTURES", tmp_path)
    (kept := tmp_path / f"format-{len(FORMATS)}{suffix}").write_text("released")
    with pytest.raises(SystemExit, match="must never change"):
        format_fixture.main()
    assert (list(tmp_path.iterdir()), kept.read_text()) == ([kept], "released")


@pytest.mark.parametrize("number", KEPT)
def test_an_old_vault_opens_whole(number, tmp_path):
    with Profile(unzipped(backup_of(number), tmp_path)).unlock(PASSPHRASE) as assistant:
        assert_whole(assistant, number)


@pytest.mark.parametrize("number", KEPT)
def test_an_old_backup_restores_whole(number):
    profile = Profile()
    ready = profile.restorer().prepare(backup_of(number), PASSPHRASE)
    with profile.open(ready.finish()) as assistant:
        assert assistant.chats.count() == ready.chats == 4
        assert_whole(assistant, number)


@pytest.mark.parametrize("number", OLDER)
def test_the_backup_before_an_upgrade_is_whole_and_restores_without_what_was_forgotten_since(number, tmp_path):
    profile = Profile(unzipped(backup_of(number), tmp_path / "profile"))
    with profile.unlock(PASSPHRASE) as assistant:
        (copy,) = assistant.backups.state().automatic
        with closing(Database(unzipped(copy.path, tmp_path / "copy") / DATABASE_NAME, assistant._key)) as db:
            assert_holds_all(db, number, number)
        assistant.facts.forget([fact.id for fact in assistant.facts.listed() if fact.text == BEES])
        assistant._parts.vault.chats.purge(assistant.chats.search("herons")[0].chat_id)
        facts, chats = assistant.facts.listed(), [chat.id for chat in assistant.chats.listed()]
        ready = assistant.backups.restorer().prepare_newest()
    with profile.open(ready.finish()) as assistant:
        assert (ready.chats, len(chats)) == (4, 3)
        assert (assistant.facts.listed(), [chat.id for chat in assistant.chats.listed()]) == (facts, chats)
        assert BEES not in [fact.text for fact in facts]
        assert not assistant.chats.search("herons")
        assert (assistant.faults(), assistant._parts.vault.db.rows("PRAGMA foreign_key_check")) == ([], [])


def test_format_2_queues_what_the_word_rules_wrote(tmp_path):
    key = KeyFile(unzipped(backup_of(1), tmp_path)).unlock_with_secret(PASSPHRASE)
    with closing(Database(tmp_path / DATABASE_NAME, key)) as db:
        chat_id, message_id = db.rows("SELECT chat_id, id FROM messages WHERE chat_id NOT IN stale_digests")[0]
        db.run("INSERT INTO fact_sources SELECT id, ?, ?, '' FROM facts", [chat_id, message_id])
        db.run("UPDATE facts SET as_of = (SELECT created FROM messages WHERE id = ?)", [message_id])
        reworded = db.insert("facts", text="Reworded", status="active", origin="learned", created=1, as_of=4e9)
        db.insert("fact_sources", fact_id=reworded, chat_id=chat_id, message_id=message_id)
        db.insert("digests", chat_id=chat_id, summary="Remember that", written_by="opening", updated=1)
    with closing(Vault.open(tmp_path, key)) as vault:
        queued = vault.db.column("SELECT text FROM facts JOIN facts_to_reread ON fact_id = id WHERE NOT accepted")
        assert sorted(queued) == ["The user lives in Bath.", "The user lives in Cork."]
        assert chat_id in vault.db.column("SELECT chat_id FROM stale_digests")


def test_a_format_1_fact_is_read_again_if_the_user_agrees(first_key, tmp_path):
    bath, better = "The user lives in Bath.", "The user lives near Bath."
    with closing(Database(unzipped(backup_of(1), tmp_path) / DATABASE_NAME, first_key)) as db:
        # The fixture's learned facts have no source, so one is given a message that is newer than itself.
        chat_id, message_id, said = db.rows("SELECT chat_id, id, text FROM messages WHERE text LIKE '%herons%'")[0]
        db.run("UPDATE messages SET learned = 1")
        db.run("UPDATE facts SET as_of = 1 WHERE text = ?", [bath])
        db.run("INSERT INTO fact_sources SELECT id, ?, ?, '' FROM facts WHERE text = ?", [chat_id, message_id, bath])
    reader = ScriptedReader({said: [better]})
    with Profile(tmp_path, ScriptedRuntime(ScriptedEngine(), reader)).open(first_key) as assistant:
        before = assistant.facts.listed()
        assistant.learning.run("facts")
        assert (assistant.learning.queue().facts_to_reread, assistant.facts.listed()) == (1, before)
        assistant.learning.reread()
        assistant.learning.run("facts")
        *others, correction = assistant.facts.listed()
        assert (others, correction.text, correction.status) == (before, better, "proposed")
        assert [fact.text for fact in assistant.facts.would_replace(correction.id)] == [bath]
        assert (assistant.learning.queue().facts_to_reread, reader.calls("read")) == (0, [said])


def rebuild_parents(db):
    # With so small a cache, the unfinished work reaches the disk, as it does in a large vault.
    db.run("PRAGMA cache_size = 1")
    for table in ("chats", "messages", "facts"):
        sql = db.value("SELECT sql FROM sqlite_master WHERE name = ?", [table])
        rebuild(db, table, sql[sql.index("(") :])


def upgrade_until(folder, key, point, pipe):
    """Runs in the victim, which waits for its death as SQLite begins a statement with these words."""
    connect, portable = Database._connect, KeyFile.portable

    def wait_at(words):
        if point in words:
            pipe.send(point)
            time.sleep(60)

    def watched(*arguments):
        connection = connect(*arguments)
        connection.set_trace_callback(wait_at)
        return connection

    with (
        mock.patch.object(Database, "_connect", watched),
        mock.patch.object(KeyFile, "portable", lambda keys: wait_at("writing the backup") or portable(keys)),
        mock.patch.object(migrations, "FORMATS", (*FORMATS[:-1], (*FORMATS[-1], rebuild_parents))),
    ):
        Vault.open(folder, key)
    wait_at("upgraded, and not yet closed")


KILLS = {
    "BEGIN IMMEDIATE": False,
    "writing the backup": False,
    "CREATE TABLE doubts": False,
    "ALTER TABLE _new_chats RENAME": False,
    "DROP TABLE messages": False,
    f"PRAGMA user_version = {len(FORMATS)}": False,
    "COMMIT": False,
    "upgraded, and not yet closed": True,
}


@pytest.fixture(scope="module")
def first_key(tmp_path_factory):
    return KeyFile(unzipped(backup_of(1), tmp_path_factory.mktemp("keys"))).unlock_with_secret(PASSPHRASE)


@pytest.mark.parametrize(("point", "upgraded"), KILLS.items())
def test_a_kill_during_the_upgrade_loses_nothing(point, upgraded, first_key, tmp_path):
    folder = unzipped(backup_of(1), tmp_path / "profile")
    context = victims()
    listening, telling = context.Pipe(duplex=False)
    victim = context.Process(target=upgrade_until, args=[folder, first_key, point, telling])
    victim.start()
    telling.close()
    try:
        with listening:
            assert listening.recv() == point
    finally:
        victim.kill()
        victim.join()
    # Looking would recover the log, and that is for the next start to do.
    with closing(Database(shutil.copytree(folder, tmp_path / "seen") / DATABASE_NAME, first_key)) as db:
        assert_holds_all(db, 1, len(FORMATS) if upgraded else 1)
    with Profile(folder).open(first_key) as assistant:
        assert_whole(assistant, 1)
        copies = assistant.backups.state().automatic
        assert copies
        assert set((folder / "backups").iterdir()) == {copy.path for copy in copies}
    for copy in copies:
        with closing(Database(unzipped(copy.path, tmp_path / copy.path.stem) / DATABASE_NAME, first_key)) as db:
            assert_holds_all(db, 1, 1)
