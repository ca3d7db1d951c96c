"""Locking, profiles and backups, through the application's own loop of windows."""

import gc
import shutil
import weakref

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from inglenook.assistant import Profile, new_profile_folder
from inglenook.assistant.background import upkeep
from inglenook.ui.main_window import MainWindow
from inglenook.ui.safety import idleness
from inglenook.ui.safety.restore_dialog import RestoreDialog
from inglenook.ui.settings import SettingsDialog
from tests.conftest import PASSPHRASE
from tests.support import add_chat
from tests.ui.settings.hands import Hands, answer_file_dialog, wait


def choose(user, text):
    next(each for each in user.dialog.findChildren(QAction) if each.text() == text).trigger()
    user.settle()


def unlock(user, secret=PASSPHRASE):
    user.enter("Passphrase", secret)


def settings(user, page):
    user.dialog.show_settings(page)
    inside = Hands(user.dialog.findChild(SettingsDialog))
    inside.settle()
    return inside


def lists(*titles, then=lambda user: user.dialog.close()):
    def visit(user):
        wait(lambda: [row.text for row in user.dialog.sidebar.chats.rows if row.chat_id] == list(titles))
        then(user)

    return visit


def test_lock_asks_for_a_passphrase_drops_everything_and_returns_to_the_same_place(session, make_profile, ring):
    make_profile(passphrase=None, keychain=True)
    left = []

    def first(user):
        left.append(weakref.ref(user.dialog._assistant))
        user.dialog.page.open_message(1)
        user.settle()
        user.dialog.page.composer.editor.insertPlainText("half a thought")
        choose(user, "Lock")
        user.type("Passphrase", PASSPHRASE)
        user.enter("The same passphrase again", PASSPHRASE)

    def locked(user):
        gc.collect()
        assert left[0]() is None
        assert not any(isinstance(each, MainWindow) for each in QApplication.topLevelWidgets())
        assert "keychain" not in Profile().ways()
        unlock(user, "not this")
        assert user.sees("wrong")
        unlock(user)

    def back(user):
        assert user.dialog.page.conversation.chat_id == 1
        assert user.dialog.page.composer.text() == "half a thought"
        assert "keychain" in Profile().ways()
        user.dialog.close()

    session(first, locked, back)


def test_idleness_and_the_shortcut_lock_even_from_a_dialog(session, make_profile, monkeypatch):
    make_profile()
    monkeypatch.setenv("INGLENOOK_PASSPHRASE", PASSPHRASE)
    monkeypatch.setattr(idleness, "LOOK_MILLISECONDS", 10)

    def go_away(user):
        settings(user, "security").pick("Lock when idle", "After 5 minutes")
        wait(lambda: user.dialog.closer.idleness.minutes == 5)
        assert user.dialog.isVisible()
        user.dialog.closer.idleness.last_input -= 301

    def press_the_keys(user):
        dialog = settings(user, "backups").dialog
        dialog.activateWindow()
        wait(dialog.isActiveWindow)
        QTest.keyClick(dialog.windowHandle(), Qt.Key.Key_L, Qt.KeyboardModifier.ControlModifier)

    session(go_away, unlock, press_the_keys, lambda user: user.dialog.reject())


def test_a_profile_shows_only_its_own_chats_and_is_remembered(session, make_profile):
    make_profile()
    make_profile(Profile(new_profile_folder("Work")), "the other one", chat=("About invoices",))

    def switch(user):
        choose(user, "Profiles…")
        user.front.names.setCurrentRow(2)
        user.enter("Name of the new profile", "../up")
        assert user.sees("cannot be a profile")
        user.front.names.setCurrentRow(1)
        user.click("Open")

    session(
        unlock, lists("About herons", then=switch), lambda user: unlock(user, "the other one"), lists("About invoices")
    )
    assert Profile().name == "Work"


def test_the_window_follows_another_process_and_restores_a_backup(session, make_profile, monkeypatch):
    make_profile()
    monkeypatch.setattr(upkeep, "LOOK_SECONDS", 0.02)

    def restore(user):
        page = settings(user, "backups")
        assert page.sees("1 backup")
        assert page.sees("beyond Inglenook’s reach")
        page.click("Restore…")
        dialog = Hands(page.dialog.findChild(RestoreDialog))
        dialog.click("Continue")
        assert dialog.sees("It holds 1 chat")
        dialog.click("Restore", settle=False)

    def first(user):
        with Profile().unlock(PASSPHRASE) as other:
            add_chat(other._parts.vault, "Hello", title="From the terminal")
        lists("From the terminal", "About herons", then=restore)(user)

    session(unlock, first, lists("About herons"))


def test_a_saved_backup_opens_on_a_new_computer(session, make_profile, home, tmp_path, monkeypatch):
    make_profile()
    answer_file_dialog(monkeypatch, tmp_path / "mine.inglenook")

    def save(user):
        settings(user, "backups").click("Save a backup…")
        user.dialog.close()

    def restore(user):
        user.click("Choose a file…")
        user.enter("Passphrase or recovery code", PASSPHRASE)
        user.click("Restore", settle=False)

    session(unlock, save)
    shutil.rmtree(home)
    session(lambda user: user.click("Restore a backup…", settle=False), restore, lists("About herons"))


def test_a_damaged_vault_offers_the_newest_backup(session, make_profile):
    (make_profile() / "vault.db").write_bytes(b"ruined" * 2000)

    def offered(user):
        assert user.sees("Your vault is damaged")
        assert user.sees("is sound")
        user.click("Restore", settle=False)

    session(unlock, offered, lists("About herons"))
