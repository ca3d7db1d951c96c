"""A clock that is wrong, and a wipe that is cut short."""

import time
import zipfile

import pytest

from inglenook.assistant import InglenookError
from inglenook.vault.backups.automatic import DAY, AutomaticBackups
from tests.conftest import PASSPHRASE


@pytest.fixture
def set_clock(monkeypatch):
    real, local = time.time, time.localtime
    monkeypatch.setattr(time, "localtime", lambda moment=None: local(time.time() if moment is None else moment))
    return lambda days: monkeypatch.setattr(time, "time", lambda: real() + days * DAY)


@pytest.mark.parametrize("asked", [True, False])
def test_the_later_statement_wins_after_the_clock_is_set_back(owner, set_clock, asked):
    reader, leeds, york = owner.assistant._parts.runtime.reader(), "The user lives in Leeds.", "The user lives in York."
    reader.learns(leeds, ends=york)
    owner.assistant.send("Remember that I live in Leeds")
    set_clock(-3)
    reader.learns("I live in York", york, ends=leeds)
    owner.assistant.send("Remember that I live in York" if asked else "I live in York")
    owner.assistant.learning.run("facts")
    assert owner.facts() == [york]


@pytest.mark.parametrize("said_again", [False, True])
def test_an_approved_change_ends_the_old_fact_unless_it_was_said_again(owner, set_clock, said_again):
    assistant, leeds, york = owner.assistant, "The user lives in Leeds.", "The user lives in York."
    assistant.send("Remember that I live in Leeds")
    assistant.change_settings(approve_every_fact=True)
    set_clock(-3)
    assistant.send(assistant._parts.runtime.reader().learns("I live in York", york, ends=leeds))
    assistant.learning.run("facts")
    set_clock(-6)
    if said_again:
        assistant.facts.add(leeds)
    assistant.facts.approve(assistant.facts.listed("proposed")[0].id)
    assert owner.facts() == ([leeds, york] if said_again else [york])


def test_a_backup_dated_in_the_future_is_not_the_newest(owner, set_clock):
    for days, fact in ((900, "Early"), (0, "Late")):
        set_clock(days)
        owner.assistant.facts.add(fact)
        owner.assistant.backups.make_now()
    assert owner.assistant.backups.restorer().prepare_newest().facts == 2


def test_a_clock_in_1970_still_exports_and_backs_up(owner, set_clock, tmp_path, copy):
    owner.assistant.backups.make_now()
    set_clock(-time.time() / DAY + 2)
    owner.assistant.send("Remember that I keep bees")
    assert owner.assistant.transfer.export_to(tmp_path / "out.zip").chats == 1
    assert zipfile.ZipFile(owner.assistant.backups.save_to(copy)).testzip() is None
    owner.assistant.backups.make_now()
    assert [each.number for each in owner.assistant.backups.state().automatic] == [2, 1]


def test_a_wipe_that_is_killed_is_finished_at_the_next_start_and_only_then(owner, monkeypatch):
    owner.assistant.facts.add("Secret")
    owner.assistant.backups.make_now()

    def die(_):
        raise SystemExit

    with monkeypatch.context() as patch, pytest.raises(SystemExit):
        patch.setattr(AutomaticBackups, "remove_all", die)
        owner.assistant.memory.wipe()
    for left in (0, 1):
        owner.assistant.close()
        owner.assistant = owner.profile.unlock(PASSPHRASE)
        assert len(owner.assistant.backups.state().automatic) == left
        owner.assistant.backups.make_now()


@pytest.mark.parametrize("connected", [True, False])
def test_wipe_reaches_or_names_a_disk_that_was_chosen_before(owner, tmp_path, connected):
    disk, away = tmp_path / "disk", tmp_path / "away"
    owner.assistant.backups.move_to(disk)
    owner.assistant.backups.make_now()
    disk.rename(away)
    owner.assistant.backups.move_to(None)
    if not connected:
        with pytest.raises(InglenookError, match="disk could not be reached"):
            owner.assistant.memory.wipe()
    away.rename(disk)
    owner.assistant.memory.wipe()
    assert list(disk.iterdir()) == []
    disk.rmdir()
    owner.assistant.memory.wipe()
