"""Orders of events that could shut the owner out, lose what they kept, or bring back what they forgot."""

import shutil
import time

import pytest

from inglenook.assistant import InglenookError, NeedsBackupSecret, Profile, WrongSecret
from inglenook.vault import migrations
from tests.conftest import PASSPHRASE
from tests.safety.conftest import Owner


def test_a_replayed_wipe_spares_what_was_learned_after_the_wipe(owner, copy):
    owner.assistant.send("Tell me of tapirs")
    owner.assistant.backups.save_to(copy)
    for passing in owner.assistant.facts.add("One", "Two", "Three"):
        owner.assistant.facts.forget([passing.id])
    owner.assistant.memory.wipe()
    owner.assistant.facts.add("Since the wipe")
    owner.restore(copy)
    owner.restore(owner.assistant.backups.state().replaced[0].path)
    assert owner.facts() == ["Since the wipe"]


def test_a_forgetting_that_never_reached_the_sealed_log_is_replayed(owner, copy):
    first, second = owner.assistant.facts.add("First", "Second")
    owner.assistant.backups.save_to(copy)
    owner.assistant.facts.forget([first.id])
    forgetter = owner.assistant._parts.forgetter
    forgetter.carry_out(forgetter.plan.forgetting([second]))
    owner.restore(copy)
    assert owner.facts() == []


def test_a_wording_that_was_repeated_and_then_given_up_stays_out_of_use(owner, copy):
    [fact] = owner.assistant.facts.add("The user lives in Tromsø.")
    owner.assistant.backups.save_to(copy)
    owner.assistant._parts.vault.facts.update(fact.id, as_of=time.time())
    owner.assistant.facts.edit(fact.id, "The user lives in Norway.")
    owner.restore(copy)
    assert owner.facts() == []


def test_the_backup_disks_log_counts_on_a_computer_that_has_its_own(owner, copy, tmp_path):
    owner.assistant.backups.move_to(tmp_path / "disk")
    secret, _ = owner.assistant.facts.add("Secret", "Plain")
    owner.assistant.backups.save_to(copy)
    owner.assistant.backups.make_now()
    owner.assistant.facts.forget([secret.id])
    new = Profile(tmp_path / "new")
    for path in (copy, owner.assistant.backups.state().automatic[0].path):
        with new.open(new.restorer().prepare(path, PASSPHRASE).finish()) as assistant:
            facts = [fact.text for fact in assistant.facts.listed()]
    assert facts == ["Plain"]


def test_todays_passphrase_finds_and_opens_the_backups_of_a_closed_vault(owner, tmp_path):
    owner.assistant.facts.add("Kept")
    owner.assistant.backups.move_to(tmp_path / "disk")
    owner.assistant.backups.make_now()
    owner.assistant.security.set_passphrase("a newer passphrase")
    owner.assistant.close()
    restorer = owner.profile.restorer()
    with pytest.raises(NeedsBackupSecret):
        restorer.prepare_newest()
    with pytest.raises(WrongSecret):
        restorer.prepare_newest("not it")
    ready = restorer.prepare_newest("a newer passphrase")
    assert (ready.facts, ready.revives_secret) == (1, False)


def test_the_old_passphrase_that_restored_a_vault_opens_it_next_time(owner, copy):
    owner.assistant.backups.save_to(copy)
    owner.assistant.security.set_passphrase("one that is forgotten")
    code = owner.assistant.security.new_recovery_code()
    owner.assistant.close()
    ready = owner.profile.restorer().prepare(copy, PASSPHRASE)
    assert ready.revives_secret
    ready.finish()
    for secret in (PASSPHRASE, code):
        owner.profile.unlock(secret).close()
    with pytest.raises(WrongSecret):
        owner.profile.unlock(owner.code)


def test_the_keychain_opens_a_replaced_vault_but_never_gets_round_a_lock(ring, owner, copy, tmp_path):
    mine = Owner(tmp_path / "mine", keychain=True)
    mine.assistant.facts.add("Mine")
    mine.restore(owner.assistant.backups.save_to(copy), PASSPHRASE)
    mine.restore(mine.assistant.backups.state().replaced[0].path)
    assert mine.facts() == ["Mine"]
    for way in ("passphrase", "recovery"):
        mine.assistant.security.remove(way)
    mine.assistant.backups.make_now()
    mine.assistant.security.set_passphrase(PASSPHRASE)
    mine.assistant.lock()
    with pytest.raises(NeedsBackupSecret):
        mine.profile.restorer(unasked=False).prepare_newest()


def test_a_lost_backup_disk_does_not_stop_a_migration(owner, tmp_path, monkeypatch):
    owner.assistant.backups.move_to(tmp_path / "disk")
    owner.assistant.close()
    shutil.rmtree(tmp_path / "disk")
    with monkeypatch.context() as patch:
        patch.setattr(migrations, "FORMATS", (*migrations.FORMATS, ()))
        owner.assistant = owner.profile.unlock(PASSPHRASE)
    assert [each.path.parent for each in owner.assistant.backups.state().automatic] == [owner.folder / "backups"]


def test_an_unsaved_code_and_a_reset_keychain_are_no_ways_in(ring, owner):
    security = owner.assistant.security
    security.add_keychain()
    ring.entries.clear()
    with pytest.raises(InglenookError, match="sure to work"):
        security.remove("passphrase")
    owner.assistant.change_settings(recovery_code_saved=True)
    for way in ("passphrase", "keychain"):
        security.remove(way)
    with pytest.raises(InglenookError, match="only way in"):
        security.new_recovery_code()
    owner.profile.unlock(owner.code).close()


def test_a_backup_overwrites_no_other_file(owner, tmp_path):
    others = [tmp_path / name for name in ("notes.pages", "notes.new")]
    for path in others:
        path.write_bytes(b"my own")
    for _ in range(2):
        owner.assistant.backups.save_to(tmp_path / "notes")
    with pytest.raises(InglenookError, match="not a backup"):
        owner.assistant.backups.save_to(others[0])
    assert [path.read_bytes() for path in others] == [b"my own"] * 2


def test_backups_are_not_kept_in_another_profiles_folder(owner):
    for call in (owner.assistant.backups.move_to, owner.assistant.backups.save_to):
        with pytest.raises(InglenookError, match="own folder"):
            call(owner.folder.with_name("Work") / "backups")
