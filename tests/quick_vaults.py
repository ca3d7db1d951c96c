"""Spares most tests the work of a vault that they are not about: its schema, key stretching and waits for the disk.

It is still SQLCipher and Argon2id. `tests/vault` and every process that a test starts do all of that work.
"""

from contextlib import closing
from functools import partial

import pytest

from inglenook.vault import database, migrations
from inglenook.vault.keys import key_slots
from inglenook.vault.vault import Vault


@pytest.fixture(scope="session")
def copy_or_migrate(tmp_path_factory):
    """Stands in for `migrate`, and gives an empty database the pages that the real migrations made once."""
    formats = migrations.FORMATS

    def copy_or_migrate(db, back_up=None):
        if migrations.FORMATS is formats and not db.value("SELECT count(*) FROM sqlite_master"):
            # SQLCipher copies between two keys, but not between a file and memory, which has no key.
            blank = (on_disk if db.path else in_memory).db
            with blank._connection() as source, db._connection(db._writer) as copy:
                source.backup(copy)
            db.run("UPDATE meta SET value = unixepoch() WHERE key = 'created'")
        migrations.migrate(db, back_up)

    with (
        closing(Vault.open(tmp_path_factory.mktemp("blank"), bytes(32))) as on_disk,
        closing(Vault.in_memory()) as in_memory,
    ):
        yield copy_or_migrate


@pytest.fixture(autouse=True)
def quick_vaults(monkeypatch, copy_or_migrate):
    monkeypatch.setattr("inglenook.vault.vault.migrate", copy_or_migrate)
    monkeypatch.setattr(database, "_SETTINGS", (*database._SETTINGS, "synchronous = OFF"))
    monkeypatch.setattr("inglenook.vault.files.sync", lambda descriptor: None)
    light = partial(key_slots.Argon2Parameters, memory_kib=1024, passes=1, lanes=1)
    monkeypatch.setattr(key_slots, "Argon2Parameters", light)
