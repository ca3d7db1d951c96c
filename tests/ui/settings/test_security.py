import pytest
from PySide6.QtGui import QGuiApplication

from inglenook.assistant import Profile, WrongSecret
from tests.conftest import PASSPHRASE

NEW = "otter in the reeds"


@pytest.fixture
def created():
    assistant, code = Profile().create(PASSPHRASE)
    with assistant:
        yield assistant, code


@pytest.fixture
def assistant(created):
    return created[0]


def choose_passphrase(user, again=NEW):
    user.type("Passphrase", NEW)
    user.enter("The same passphrase again", again)


def test_the_passphrase_is_changed(settings):
    user = settings("security")
    assert user.sees("no keychain")
    user.click("Change passphrase…")
    choose_passphrase(user, "otter in the weeds")
    assert user.sees("do not match")
    choose_passphrase(user)
    assert user.sees("Passphrase saved")
    Profile().unlock(NEW).close()


def test_the_keychain_is_never_turned_off_without_a_passphrase(ring, settings, assistant):
    user = settings("security")
    user.click("Unlock automatically")
    user.click("Remove")
    user.click("Remove")
    assert assistant.security.ways() == {"keychain", "recovery"}

    user.click("Unlock automatically")
    user.click("Cancel")
    assert user.find("Unlock automatically").isChecked()
    user.click("Unlock automatically")
    choose_passphrase(user)
    assert assistant.security.ways() == {"passphrase", "recovery"}
    assert not ring.entries


def test_a_locked_keychain_is_said_and_the_switch_goes_back(ring, settings):
    ring.locked = True
    user = settings("security")
    user.click("Unlock automatically")
    assert user.sees("keychain is locked")
    assert not user.find("Unlock automatically").isChecked()


def test_a_new_recovery_code_replaces_the_old_and_must_be_confirmed(settings, created):
    user = settings("security")
    assert user.sees("You have not saved a recovery code")
    user.click("Make a new code…")
    user.click("Make it")
    assert not user.find("Done").isEnabled()
    user.click("Copy")
    user.click("I have put this code somewhere safe")
    user.click("Done")
    assert not user.sees("You have not saved a recovery code")
    Profile().unlock(QGuiApplication.clipboard().text()).close()
    with pytest.raises(WrongSecret):
        Profile().unlock(created[1])


def test_erasing_needs_the_word(settings):
    user = settings("data")
    user.click("Erase everything…")
    assert not user.find("Erase").isEnabled()
    user.type("Type “erase” to confirm", "Erase")
    user.click("Erase")
    assert not Profile().exists
    assert not user.dialog.isVisible()


def test_erasing_is_refused_while_the_vault_is_open_elsewhere(settings):
    user = settings("data")
    with Profile().unlock(PASSPHRASE):
        user.click("Erase everything…")
        user.type("Type “erase” to confirm", "erase")
        user.click("Erase")
    assert Profile().exists
    user.pick("Chat history", "Off")
    assert user.sees("neither saved nor learned from")
