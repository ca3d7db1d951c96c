import random
import shutil
import threading
import time
import zipfile
from pathlib import Path

import pytest

from inglenook.assistant import (
    Cancelled,
    File,
    InglenookError,
    NeedsBackupSecret,
    Profile,
    SavedCopy,
    Work,
    WrongSecret,
)
from inglenook.vault import migrations
from inglenook.vault.backups import swap
from inglenook.vault.backups.automatic import DAY, stamp, thinned
from tests.conftest import PASSPHRASE
from tests.safety.conftest import Owner
from tests.support import add_chat, decrypted_pages
from tests.transfer.exports import conversation, saved


@pytest.mark.parametrize("secret", ["passphrase", "code"])
def test_one_file_and_one_secret_are_enough_on_a_new_computer(owner, copy, tmp_path, secret):
    owner.assistant.send("Remember that I keep bees")
    owner.assistant.backups.save_to(copy)
    assert b"bees" not in copy.read_bytes()
    new = Profile(tmp_path / "new")
    with pytest.raises(NeedsBackupSecret):
        new.restorer().prepare(copy)
    with pytest.raises(WrongSecret):
        new.restorer().prepare(copy, "not it")
    assert not new.exists
    new.restorer().prepare(copy, owner.code if secret == "code" else PASSPHRASE).finish()
    with new.unlock(PASSPHRASE) as assistant:
        assert [fact.text for fact in assistant.facts.listed()] == ["The user keeps bees."]
        assert assistant.chats.search("bees")


def test_a_restore_brings_projects_back_but_for_what_was_deleted(owner, copy):
    projects = owner.assistant.projects
    kept, gone = projects.add("Novel", sealed=True, instructions="Be blunt."), projects.add("Health")
    for project in (kept, gone):
        owner.assistant.send(f"Remember that my {project.name} folder is green", project_id=project.id)
        for name in ("a.txt", "b.txt"):
            projects.add_file(project.id, File.from_bytes(name, b"A storm."))
    owner.assistant.backups.save_to(copy)
    projects.remove_file(kept.id, projects.files(kept.id)[0].id)
    projects.delete(gone.id)
    owner.restore(copy)
    assert owner.assistant.projects.listed() == [kept]
    assert owner.assistant.projects.holdings(kept.id).summary == "1 chat, 1 memory and 1 file"
    assert (owner.assistant.chats.count(), len(owner.facts())) == (1, 1)


def test_the_replaced_vault_is_kept_and_todays_passphrase_stays(owner, copy):
    owner.assistant.facts.add("Old")
    owner.assistant.backups.save_to(copy)
    owner.assistant.facts.add("New")
    owner.assistant.security.set_passphrase("a newer passphrase")
    owner.restore(copy)
    assert owner.facts() == ["Old"]
    owner.profile.unlock("a newer passphrase").close()
    owner.restore(owner.assistant.backups.state().replaced[0].path)
    assert owner.facts() == ["Old", "New"]


def test_another_vaults_backup_brings_its_own_key_and_can_be_taken_back(owner, copy, tmp_path):
    owner.assistant.facts.add("Mine")
    with Profile(tmp_path / "other").create("their words")[0] as other:
        other.facts.add("Theirs")
        other.backups.save_to(copy)
    owner.restore(copy, "their words")
    assert owner.facts() == ["Theirs"]
    owner.restore(owner.assistant.backups.state().replaced[0].path, PASSPHRASE)
    assert owner.facts() == ["Mine"]


@pytest.mark.parametrize("lost", ["", "*.forgotten", "vault.db"])
def test_a_restore_does_not_bring_back_what_was_forgotten(owner, copy, lost):
    assistant = owner.assistant
    assistant.send("Remember that my kayak is called Sorrel")
    deleted, private, summarised = (
        assistant.send(f"Tell me of {name}").chat_id for name in ("Quokka", "Tapir", "Okapi")
    )
    reworded, undone = assistant.facts.add("The user lives in Tromsø.", "The user rows.")
    assistant.backups.save_to(copy)
    assistant.send("Forget what my kayak is called")
    assistant.chats.delete(deleted)
    assistant.chats.set_remembered(private, False)
    assistant.memory.delete_summary(summarised)
    assistant.facts.edit(reworded.id, "The user lives in Norway.")
    assistant.undo(assistant.facts.forget([undone.id]).undo)
    assistant.close()
    for path in owner.folder.glob(lost) if lost else ():
        path.unlink()
    owner.assistant = owner.profile.open(owner.profile.restorer().prepare(copy, PASSPHRASE).finish())
    assert owner.facts() == ["The user rows."]
    prompt = owner.assistant.context("What is my kayak called, and where do I live?").prompt
    assert not [word for word in ("Sorrel", "Quokka", "Tapir", "Okapi", "Tromsø") if word in prompt]
    assert b"quokka" not in decrypted_pages(owner.folder, owner.key)


def test_an_id_that_is_used_again_after_a_restore_is_not_taken_for_a_forgotten_one(owner, copy):
    owner.assistant.backups.save_to(copy)
    owner.assistant.facts.forget([owner.assistant.facts.add("First")[0].id])
    owner.restore(copy)
    assert owner.assistant.facts.add("Second")[0].id == 1
    owner.assistant.backups.save_to(copy)
    owner.restore(copy)
    assert owner.facts() == ["Second"]


def test_wipe_removes_backups_and_reaches_a_copy_made_by_hand(owner, copy, tmp_path):
    owner.assistant.send("Remember that I keep bees")
    owner.assistant.send("Tell me of tapirs")
    owner.assistant.backups.save_to(copy)
    owner.restore(copy)
    owner.assistant.backups.make_now()
    owner.assistant.backups.move_to(tmp_path / "disk")
    assert len(list((tmp_path / "disk").glob("*.inglenook"))) == 1
    owner.assistant.memory.wipe()
    state = owner.assistant.backups.state()
    assert (state.automatic, state.replaced, list((tmp_path / "disk").glob("*.inglenook"))) == ((), (), [])
    owner.restore(copy)
    prompt = owner.assistant.context("Hello").prompt
    assert (owner.assistant.chats.count(), "bees" in prompt, "tapirs" in prompt) == (2, False, False)


def test_a_chosen_folder_carries_the_log_to_a_new_computer(owner, tmp_path):
    owner.assistant.backups.move_to(tmp_path / "disk")
    secret, _ = owner.assistant.facts.add("Secret", "Plain")
    owner.assistant.backups.make_now()
    owner.assistant.facts.forget([secret.id])
    new, [kept] = Profile(tmp_path / "new"), owner.assistant.backups.state().automatic
    with new.open(new.restorer().prepare(kept.path, PASSPHRASE).finish()) as assistant:
        assert [fact.text for fact in assistant.facts.listed()] == ["Plain"]


def test_erase_leaves_nothing_of_its_own_and_all_of_anyone_elses(ring, tmp_path, copy):
    mine, theirs, disk = Owner(tmp_path / "mine", keychain=True), Owner(tmp_path / "theirs"), tmp_path / "disk"
    for each in (theirs, mine):
        before = set(disk.glob("*"))
        each.assistant.backups.move_to(disk)
        each.assistant.backups.make_now()
    mine.assistant.backups.save_to(copy)
    mine.restore(copy)
    assert not mine.assistant.erase().warning
    assert (mine.folder.exists(), ring.entries) == (False, {})
    assert set(disk.glob("*")) == before
    shutil.rmtree(disk)
    assert "could not be reached" in theirs.assistant.erase().warning


def test_a_spoilt_backup_is_refused_and_changes_nothing(owner, copy, tmp_path):
    owner.assistant.facts.add("Kept")
    whole, chance = owner.assistant.backups.save_to(copy).read_bytes(), random.Random(8)
    with zipfile.ZipFile(copy) as archive, zipfile.ZipFile(tmp_path / "repacked", "w") as repacked:
        for name in archive.namelist():
            data = archive.read(name)
            repacked.writestr(name, data[:-5000] + bytes(5000) if name == "vault.db" else data)
    spoilt = [b"", b"[]", whole[:-30], whole[: len(whole) // 2], (tmp_path / "repacked").read_bytes()]
    spoilt += [whole[:at] + bytes([whole[at] ^ 4]) + whole[at + 1 :] for at in chance.sample(range(2000, 200_000), 4)]
    for data in spoilt:
        copy.write_bytes(data)
        with pytest.raises(InglenookError, match=r"damaged or was cut off|not an Inglenook backup"):
            owner.assistant.backups.restorer().prepare(copy)
    assert owner.facts() == ["Kept"]
    assert not list(owner.folder.glob("restor*"))


def test_a_cancelled_backup_leaves_the_older_file(owner, copy):
    copy.write_bytes(b"older")
    work = Work(lambda _: work.cancel())
    with pytest.raises(Cancelled):
        owner.assistant.backups.save_to(copy, work)
    assert [(path, path.read_bytes()) for path in copy.parent.glob("Zo*")] == [(copy, b"older")]


def test_writing_goes_on_during_a_backup(owner, copy):
    add_chat(owner.assistant._parts.vault, "x" * 9_000_000)

    def write(_):
        thread = threading.Thread(target=owner.assistant.facts.add, args=["Meanwhile"])
        thread.start()
        thread.join()

    owner.assistant.backups.save_to(copy, Work(write))
    ready = owner.assistant.backups.restorer().prepare(copy)
    assert (ready.chats, ready.facts, owner.facts()) == (1, 0, ["Meanwhile"])


@pytest.mark.parametrize("moves", range(3))
def test_a_restore_that_dies_between_two_moves_is_finished_at_the_next_start(owner, copy, tmp_path, monkeypatch, moves):
    with Profile(tmp_path / "other").create("their words")[0] as other:
        other.facts.add("Theirs")
        other.backups.save_to(copy)
    left, move = iter(range(moves)), Path.replace

    def dying(source, target):
        if swap.swap_is_unfinished(owner.folder) and next(left, None) is None:
            raise SystemExit
        return move(source, target)

    with monkeypatch.context() as patch:
        patch.setattr(Path, "replace", dying)
        with pytest.raises(SystemExit):
            owner.restore(copy, "their words")
    owner.assistant = owner.profile.unlock("their words")
    assert (owner.facts(), len(owner.assistant.backups.state().replaced)) == (["Theirs"], 1)


def test_one_is_made_a_day_and_old_ones_expire(owner):
    backups = owner.assistant.backups
    backups.keep_up()
    assert not backups.state().automatic
    owner.assistant.facts.add("Worth keeping")
    for _ in range(2):
        backups.keep_up()
    [made] = backups.state().automatic
    made.path.rename(made.path.with_name(made.path.name.replace(stamp(made.made), stamp(time.time() - 31 * DAY))))
    backups.keep_up()
    assert [each.made > time.time() - DAY for each in backups.state().automatic] == [True]


def test_a_year_of_daily_backups_thins_out():
    kept = []
    for day in range(365):
        now = 20_000 * DAY + day * DAY
        kept = thinned([SavedCopy(Path(str(day)), now, 10), *kept], now, 1000)
        ages = [(now - each.made) / DAY for each in kept]
        assert ages[:8] == list(range(min(day + 1, 8)))
        assert ages[-1] <= 30
        assert len(ages) <= 12
        assert day < 40 or ages[-1] >= 23
    assert [len(thinned(kept, now, size)) for size in (35, 5)] == [3, 1]


def test_a_migration_is_backed_up_first_and_is_all_or_nothing(owner, monkeypatch):
    owner.assistant.facts.add("Kept")
    owner.assistant.close()
    with monkeypatch.context() as patch:
        patch.setattr(migrations, "FORMATS", (*migrations.FORMATS, ("failing",)))
        patch.setattr(migrations, "script", lambda *_: "DELETE FROM facts;\nSELECT no_such_thing;\n")
        with pytest.raises(Exception, match="no_such_thing"):
            owner.profile.unlock(PASSPHRASE)
    owner.assistant = owner.profile.unlock(PASSPHRASE)
    assert (owner.facts(), len(owner.assistant.backups.state().automatic)) == (["Kept"], 1)


@pytest.mark.parametrize("then", ["nothing", "forget the rest"])
def test_a_restore_keeps_the_half_of_a_fact_that_was_kept(owner, copy, then):
    owner.assistant.facts.add("The user is vegan and allergic to latex.")
    owner.assistant.backups.save_to(copy)
    owner.assistant.send("Forget my latex allergy")
    if then != "nothing":
        owner.assistant.facts.forget(owner.assistant.facts.listed()[0].id)
    owner.restore(copy)
    assert owner.facts() == (["The user is vegan."] if then == "nothing" else [])


def test_what_was_taught_anew_outlasts_a_restore_and_an_older_summary_does_not(owner, copy, tmp_path):
    vault = owner.assistant._parts.vault
    (said,) = add_chat(vault, "Ned rang. Any soup ideas?", title="A call from an ex", titled_by="model")
    vault.digests.save(said.chat_id, "A call from an ex", "Their ex telephoned.", "model", [said.id])
    owner.assistant.backups.save_to(copy)
    owner.assistant.facts.forget_about("Ned")
    owner.assistant.send("Remember that my cat is called Ned")
    later = owner.assistant.backups.save_to(tmp_path / "later")
    owner.restore(copy)
    prompt = owner.assistant.context("Hello").prompt
    assert [words in prompt for words in ("Ned", " ex", "soup")] == [False, False, True]
    owner.restore(later)
    assert owner.facts() == ["The user's cat is called Ned."]


@pytest.mark.parametrize("deleted_again", [False, True])
def test_a_restore_keeps_a_chat_that_was_deleted_and_imported_again(owner, copy, tmp_path, deleted_again):
    transfer, export = owner.assistant.transfer, saved(tmp_path, [conversation("a", "Tell me of tapirs")])
    first = transfer.import_from(export)
    owner.assistant.backups.save_to(copy)
    transfer.undo(first.import_id)
    transfer.import_from(export)
    if deleted_again:
        owner.assistant.chats.delete(owner.assistant.chats.listed()[0].id)
    owner.restore(copy)
    assert owner.assistant.chats.count() == (not deleted_again)


def test_what_format_1_forgot_stays_out_of_an_older_backups_titles(owner, copy):
    """It deleted the fact and withheld its messages, and listed no terms."""
    vault = owner.assistant._parts.vault
    (fact,) = owner.assistant.facts.add("The user's gecko is called Quimby.")
    (said,) = add_chat(vault, "Quimby shed today.")
    add_chat(vault, "Best heat lamp?", title="Quimby's lamp", titled_by="user")
    owner.assistant.backups.save_to(copy)
    owner.assistant._parts.forgetter.take_back([fact], said=[said.id])
    owner.assistant._parts.scrubber.after_deletion()
    owner.restore(copy)
    prompt = owner.assistant.context("Hello").prompt
    assert ("Quimby" in prompt, "heat lamp" in prompt) == (False, True)
