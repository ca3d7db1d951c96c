import random
import shutil
import subprocess
import sys
from contextlib import suppress

import pytest

from inglenook.assistant import InglenookError, KeyFileDamaged, VaultDamaged
from tests.conftest import PASSPHRASE
from tests.safety.namespaces import own_namespace
from tests.support import add_chat


def flip(path, at):
    data = bytearray(path.read_bytes())
    data[at] ^= 0x10
    path.write_bytes(data)


def error_of(call):
    try:
        call()
    except InglenookError as error:
        return str(error)
    return None


def test_a_flipped_byte_anywhere_is_found_and_named(owner):
    for number in range(20):
        add_chat(owner.assistant._parts.vault, f"heron {number} " * 200, "Yes")
    owner.assistant.close()
    database = owner.folder / "vault.db"
    whole = database.read_bytes()
    for at in [0, 20, 4095, *random.Random(8).sample(range(len(whole)), 12)]:
        database.write_bytes(whole)
        flip(database, at)
        with suppress(VaultDamaged), owner.profile.open(owner.key) as assistant:
            assert assistant.faults()
            with pytest.raises(VaultDamaged):
                assistant.backups.make_now()
            for use in (assistant.chats.listed, lambda: assistant.chats.search("heron"), lambda: assistant.send("Hi")):
                assert "damaged" in (error_of(use) or "damaged")


def test_damage_inside_a_long_text_never_passes_for_text(owner):
    [message] = add_chat(owner.assistant._parts.vault, "heron " * 3000)
    owner.assistant.close()
    database = owner.folder / "vault.db"
    whole, refusals = database.read_bytes(), 0
    for at in range(len(whole) - 100, len(whole) - 8 * 4096, -4096):
        database.write_bytes(whole)
        flip(database, at)
        try:
            with owner.profile.open(owner.key) as assistant:
                assert assistant.chats.messages(message.chat_id) == [message]
        except VaultDamaged:
            refusals += 1
    assert refusals >= 4


def test_the_newest_good_backup_is_found_and_the_original_is_untouched(owner):
    owner.assistant.facts.add("Kept")
    owner.assistant.backups.make_now()
    [good] = owner.assistant.backups.state().automatic
    flip(shutil.copy(good.path, good.path.with_name("Inglenook-0-2099-01-01T000000Z.inglenook")), 50_000)
    owner.assistant.close()
    flip(owner.folder / "vault.db", 100)
    ruined = (owner.folder / "vault.db").read_bytes()
    with pytest.raises(VaultDamaged, match="Restore a backup"):
        owner.profile.unlock(PASSPHRASE)
    owner.assistant = owner.profile.open(owner.profile.restorer().prepare_newest().finish())
    assert owner.facts() == ["Kept"]
    assert (owner.assistant.backups.state().replaced[0].path / "vault.db").read_bytes() == ruined


def test_lost_key_files_come_back_from_a_backup(owner):
    owner.assistant.facts.add("Kept")
    owner.assistant.backups.make_now()
    owner.assistant.facts.add("Newer")
    owner.assistant.close()
    for name in ("keys", "keys.spare"):
        flip(owner.folder / name, 10)
    with pytest.raises(KeyFileDamaged):
        owner.profile.unlock(PASSPHRASE)
    owner.assistant = owner.profile.open(owner.profile.restorer().prepare_newest(owner.code).finish())
    assert owner.facts() == ["Kept"]
    owner.restore(owner.assistant.backups.state().replaced[0].path)
    assert owner.facts() == ["Kept", "Newer"]


@pytest.mark.parametrize("lose", [lambda path: path.unlink(), lambda path: path.write_bytes(b"")])
def test_a_lost_database_is_never_replaced_by_an_empty_one(owner, lose):
    owner.assistant.close()
    lose(owner.folder / "vault.db")
    with pytest.raises(VaultDamaged, match="missing or empty"):
        owner.profile.unlock(PASSPHRASE)
    owner.profile.erase_damaged()
    assert not owner.profile.exists


def test_a_full_disk_and_a_read_only_one_lose_nothing(tmp_path):
    command = [*own_namespace("--mount"), sys.executable, "-m", "tests.safety.small_disk", tmp_path]
    done = subprocess.run(command, capture_output=True, text=True)
    assert done.stdout.strip() == "nothing lost", done.stderr
