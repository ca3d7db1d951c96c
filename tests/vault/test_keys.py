import errno
import hashlib
import json
import os
import shutil
import subprocess
import sys
import unicodedata
from pathlib import Path

import keyring
import pytest
from cryptography.hazmat.primitives.ciphers.aead import AESGCM
from cryptography.hazmat.primitives.kdf.argon2 import Argon2id
from keyring.backend import KeyringBackend
from keyring.errors import KeyringLocked

from inglenook.errors import InglenookError
from inglenook.vault.keys import (
    KeychainUnavailable,
    KeyFile,
    KeyFileDamaged,
    KeyFileTooNew,
    WrongSecret,
    keychain,
    keychain_available,
)

SECRET = "crème brûlée at dusk"


class MemoryKeyring(KeyringBackend):
    priority = 0

    def __init__(self):
        self.entries, self.locked = {}, False

    def get_password(self, service, username):
        if self.locked:
            raise KeyringLocked
        return self.entries.get(username)

    def set_password(self, service, username, password):
        self.entries[username] = password

    def delete_password(self, service, username):
        del self.entries[username]


@pytest.fixture
def ring(monkeypatch):
    ring = MemoryKeyring()
    monkeypatch.setattr(keyring, "get_keyring", lambda: ring)
    monkeypatch.setattr(keychain, "SYSTEM_BACKENDS", {MemoryKeyring.__module__})
    return ring


@pytest.fixture(scope="module")
def original(tmp_path_factory):
    folder = tmp_path_factory.mktemp("keys") / "Zoë's profile"
    return folder, *KeyFile(folder).create(SECRET, keychain=False)


@pytest.fixture
def folder(original, tmp_path):
    return shutil.copytree(original[0], tmp_path / "copy")


@pytest.fixture
def key(original):
    return original[1]


def python(code, *arguments):
    prelude = "import sys, pathlib; from inglenook.vault.keys import *; keys = KeyFile(pathlib.Path(sys.argv[1]))\n"
    return [sys.executable, "-c", prelude + code, *map(str, arguments)]


def test_either_secret_opens_however_it_is_typed(original):
    folder, key, code = original
    keys = KeyFile(folder)
    assert len(key) == 32 and keys.ways() == {"passphrase", "recovery"}
    handwritten = f" {code.lower().replace('-', ' – ').replace('0', 'o').replace('1', 'l')}\n"
    for text in (unicodedata.normalize("NFD", SECRET), handwritten, code.replace("-", "")):
        assert keys.unlock_with_secret(text) == key
    with pytest.raises(WrongSecret, match="passphrase is wrong"):
        keys.unlock_with_secret(SECRET.upper())


def test_the_documented_format_opens_without_our_code(folder, key):
    body, checksum = (folder / "keys").read_bytes().splitlines()
    assert hashlib.sha256(body).hexdigest() == checksum.decode() and key.hex().encode() not in body
    slot = json.loads(body)["ways"]["passphrase"]
    salt = bytes.fromhex(slot["argon2id"].pop("salt"))
    assert slot["argon2id"] == {"memory_kib": 65536, "passes": 3, "lanes": 4}
    wrapping = Argon2id(salt=salt, length=32, iterations=3, lanes=4, memory_cost=65536).derive(SECRET.encode())
    nonce, sealed = bytes.fromhex(slot["nonce"]), bytes.fromhex(slot["sealed"])
    assert AESGCM(wrapping).decrypt(nonce, sealed, b"inglenook:passphrase") == key


@pytest.mark.skipif(os.name == "nt", reason="POSIX permissions")
def test_files_are_the_owners_alone(original):
    assert not any(path.stat().st_mode & 0o077 for path in (original[0], *original[0].iterdir()))


@pytest.mark.parametrize(("passphrase", "use_keychain"), [("", True), ("  ", False), (None, False), (None, True)])
def test_create_needs_a_working_way_in(tmp_path, passphrase, use_keychain):
    with pytest.raises(InglenookError, match="passphrase"):
        KeyFile(tmp_path).create(passphrase, use_keychain)
    assert not KeyFile(tmp_path).exists


def test_a_database_without_its_key_file_never_gets_a_new_key(tmp_path):
    (tmp_path / "vault.db").write_bytes(b"x")
    keys = KeyFile(tmp_path)
    for attempt in (keys.ways, lambda: keys.create(SECRET, False)):
        with pytest.raises(KeyFileDamaged, match="missing"):
            attempt()
    assert not keys.exists


def test_of_two_processes_creating_at_once_one_wins(tmp_path):
    command = python("print(keys.create('same words', False)[0].hex())", tmp_path)
    racers = [subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True) for _ in range(2)]
    (_, refusal), (winner, _) = sorted(racer.communicate() for racer in racers)
    assert "already a vault" in refusal
    assert KeyFile(tmp_path).unlock_with_secret("same words").hex() == winner.strip()


def test_any_flipped_byte_falls_back_to_the_spare_and_is_mended(folder, key):
    whole = (folder / "keys").read_bytes()
    for position in range(0, len(whole), 7):
        (folder / "keys").write_bytes(whole[:position] + bytes([whole[position] ^ 1]) + whole[position + 1 :])
        assert KeyFile(folder).ways() == {"passphrase", "recovery"}
    assert KeyFile(folder).unlock_with_secret(SECRET) == key
    assert (folder / "keys").read_bytes() == whole


def test_two_damaged_copies_are_named_and_left_alone(folder):
    (folder / "keys").write_bytes(b"")
    (folder / "keys.spare").write_bytes(b"\xff" * 90)
    with pytest.raises(KeyFileDamaged, match="both damaged"):
        KeyFile(folder).unlock_with_secret(SECRET)
    assert (folder / "keys.spare").read_bytes() == b"\xff" * 90


def test_a_newer_format_asks_for_an_update(folder):
    body = b'{"format":2,"ways":"reshaped"}'
    (folder / "keys").write_bytes(body + b"\r\n" + hashlib.sha256(body).hexdigest().encode())
    with pytest.raises(KeyFileTooNew, match="Update"):
        KeyFile(folder).unlock_with_secret(SECRET)


def test_new_secrets_retire_the_old_ones_in_the_spare_too(original, folder, key):
    keys = KeyFile(folder)
    keys.set_passphrase(key, "other words")
    code = keys.new_recovery_code(key)
    (folder / "keys").unlink()
    assert keys.unlock_with_secret("other words") == keys.unlock_with_secret(code) == key
    for old in (SECRET, original[2]):
        with pytest.raises(WrongSecret):
            keys.unlock_with_secret(old)
    with pytest.raises(InglenookError, match="another vault"):
        keys.set_passphrase(bytes(32), "foreign key")


def test_a_disk_that_fills_midway_changes_nothing(folder, key, tmp_path, monkeypatch):
    replace = Path.replace

    def full_for_the_main_copy(draft, target):
        if target.name == "keys":
            raise OSError(errno.ENOSPC, "No space left on device")
        return replace(draft, target)

    monkeypatch.setattr(Path, "replace", full_for_the_main_copy)
    with pytest.raises(InglenookError, match="No space"):
        KeyFile(folder).set_passphrase(key, "other words")
    assert KeyFile(folder).unlock_with_secret(SECRET) == key
    with pytest.raises(InglenookError, match="No space"):
        KeyFile(tmp_path / "new").create(SECRET, False)
    assert not KeyFile(tmp_path / "new").exists


def test_the_last_way_stays(folder):
    keys = KeyFile(folder)
    keys.remove_way("recovery")
    with pytest.raises(InglenookError, match="last way"):
        keys.remove_way("passphrase")
    assert keys.ways() == {"passphrase"}


def test_a_locked_or_reset_keychain_leads_to_the_recovery_code(tmp_path, ring):
    keys = KeyFile(tmp_path)
    key, code = keys.create(None, keychain=True)
    assert keys.unlock_with_keychain() == key and key.hex() not in ring.entries.values()
    ring.locked = True
    with pytest.raises(KeychainUnavailable, match=r"locked.*recovery code"):
        keys.unlock_with_keychain()
    ring.locked, ring.entries = False, {}
    with pytest.raises(KeychainUnavailable, match=r"reset.*recovery code"):
        keys.unlock_with_keychain()
    keys.add_keychain(keys.unlock_with_secret(code))
    assert keys.unlock_with_keychain() == key
    keys.destroy()
    assert not keys.exists and not ring.entries


def test_a_backend_that_is_not_the_systems_own_is_never_used(monkeypatch):
    monkeypatch.setattr(keyring, "get_keyring", MemoryKeyring)
    assert not keychain_available()


@pytest.mark.skipif(
    not (shutil.which("gnome-keyring-daemon") and shutil.which("dbus-run-session")), reason="needs gnome-keyring"
)
def test_a_real_secret_service(tmp_path):
    journey = python(
        "key, _ = keys.create(None, keychain_available()); print(keys.unlock_with_keychain() == key)\n"
        "keys.remove_way('keychain'); import keyring; print(keyring.get_credential('Inglenook', None))",
        tmp_path / "profile",
    )
    session = 'printf login | gnome-keyring-daemon --unlock --components=secrets >/dev/null 2>&1 && exec "$@"'
    private = {"PATH": os.environ["PATH"], "HOME": str(tmp_path), "XDG_RUNTIME_DIR": str(tmp_path)}
    done = subprocess.run(
        ["dbus-run-session", "--", "sh", "-c", session, "sh", *journey], env=private, capture_output=True, text=True
    )
    assert done.stdout.split() == ["True", "None"], done.stderr
