"""Locking, profiles, and two processes on one vault."""

import os
import queue
import re
import shutil
import subprocess
import sys

import pytest

from inglenook.assistant import (
    Changed,
    InglenookError,
    NeedsSecret,
    Profile,
    choose_profile,
    new_profile_folder,
    profile_names,
)
from inglenook.assistant.background import upkeep
from tests.conftest import PASSPHRASE
from tests.safety.conftest import Owner
from tests.support import PATIENCE


def test_after_a_lock_the_keychain_opens_nothing_until_a_secret_is_typed(ring, tmp_path):
    owner = Owner(tmp_path / "profile", keychain=True)
    owner.assistant.lock()
    with pytest.raises(InglenookError, match="closed"):
        owner.assistant.chats.listed()
    with pytest.raises(NeedsSecret):
        owner.profile.unlock()
    owner.profile.unlock(owner.code).close()
    with owner.profile.unlock() as assistant:
        assistant.security.remove("passphrase")
        with pytest.raises(InglenookError, match="needs a passphrase"):
            assistant.lock()


@pytest.mark.skipif(
    not (shutil.which("gnome-keyring-daemon") and shutil.which("dbus-run-session")), reason="needs gnome-keyring"
)
def test_a_real_keychain_that_is_reset_leads_to_the_recovery_code(tmp_path):
    def log_in(script):
        start = "printf login | gnome-keyring-daemon --unlock --components=secrets >/dev/null 2>&1"
        private = {"PATH": os.environ["PATH"], "HOME": str(tmp_path), "XDG_RUNTIME_DIR": str(tmp_path)}
        command = ["dbus-run-session", "--", "sh", "-c", f'{start}; i() {{ "$0" -m inglenook "$@"; }}; {script}']
        return subprocess.run([*command, sys.executable], env=private, input="", capture_output=True, text=True)

    code = re.search(r"\w{4}(-\w{4}){5}", log_in("i memory add Rows").stderr)[0]
    shutil.rmtree(tmp_path / ".local" / "share" / "keyrings")
    done = log_in(f"i memory add Lost; INGLENOOK_PASSPHRASE={code} i ways keychain; i memory list")
    assert "it was reset" in done.stderr
    assert ("Rows" in done.stdout, "Lost" in done.stdout) == (True, False)


def test_a_backup_does_not_depend_on_the_keychain(ring, tmp_path, copy):
    owner, new = Owner(tmp_path / "profile", keychain=True), Profile(tmp_path / "new")
    with owner.assistant as assistant:
        new.restorer().prepare(assistant.backups.save_to(copy), owner.code).finish()
        assert new.ways() == {"passphrase", "recovery"}
        for way in new.ways():
            assistant.security.remove(way)
        with pytest.raises(InglenookError, match="No other computer"):
            assistant.backups.save_to(copy)


def test_profiles_share_nothing(owner, monkeypatch):
    owner.assistant.send("Remember that I keep bees")
    work = Owner(new_profile_folder(" Zoë’s  work "))
    with work.assistant:
        assert "bees" not in work.assistant.context("What do I keep?").prompt
    assert work.key != owner.key
    assert (profile_names(), Profile().name) == (["Personal", "Zoë’s work"], "Personal")
    choose_profile("zoe\u0308’s WORK")
    assert Profile().folder == work.folder
    monkeypatch.setenv("INGLENOOK_PROFILE", "personal")
    assert Profile().folder == owner.folder


@pytest.mark.parametrize("name", ["", "..", "a/b", "a\\b", "NUL", "x" * 41, "a\0"])
def test_a_profiles_name_is_never_a_path(name):
    with pytest.raises(InglenookError, match="cannot be"):
        new_profile_folder(name)


def test_only_another_processs_changes_are_announced_as_such(owner, monkeypatch):
    monkeypatch.setattr(upkeep, "LOOK_SECONDS", 0.02)
    database, heard = owner.assistant._parts.vault.db, queue.Queue()
    before = database.outside_changes()
    owner.assistant.facts.forget([owner.assistant.facts.add("Gone", "The user rows.")[0].id])
    assert database.outside_changes() == before
    owner.assistant.subscribe(lambda event: isinstance(event, Changed) and "backups" in event.topics and heard.put(1))
    owner.assistant.start()
    monkeypatch.setenv("INGLENOOK_PASSPHRASE", PASSPHRASE)
    cleared = owner.engine.cleared
    subprocess.run([sys.executable, "-m", "inglenook", "memory", "forget", "2"], check=True, capture_output=True)
    heard.get(timeout=PATIENCE)
    assert owner.engine.cleared > cleared
    assert owner.facts() == []


def test_files_are_not_moved_from_under_another_process(owner, copy, monkeypatch):
    monkeypatch.setattr("inglenook.vault.shared_lock._WAIT_SECONDS", 0.05)
    with owner.profile.unlock(PASSPHRASE) as other:
        ready = owner.profile.restorer().prepare(other.backups.save_to(copy), PASSPHRASE)
        for call in (other.erase, other.backups.restorer, ready.finish):
            with pytest.raises(InglenookError, match="Close it"):
                call()
        other.facts.add("Still open")
    assert owner.facts() == ["Still open"]
