import pytest
from PySide6.QtCore import Qt

from inglenook.assistant import Profile
from tests.conftest import PASSPHRASE


def create(**ways):
    assistant, code = Profile().create(**ways)
    with assistant:
        assistant.change_settings(first_run_done=True)
        assistant.facts.add("Keeps bees")
    return code


def test_the_environments_passphrase_creates_and_opens_with_no_prompt(launch, monkeypatch):
    monkeypatch.setenv("INGLENOOK_PASSPHRASE", PASSPHRASE)
    with launch() as assistant:
        assistant.facts.add("Keeps bees")
    assert launch().facts.count("active") == 1


def test_a_wrong_passphrase_is_said_in_place(launch):
    create(passphrase=PASSPHRASE)

    def visit(user):
        user.click("Unlock")
        assert user.sees("Nothing is typed")
        user.enter("Passphrase", "not this one")
        assert user.sees("That passphrase is wrong")
        user.enter("Passphrase", PASSPHRASE)

    assert launch(visit).facts.count("active") == 1


def test_the_recovery_code_opens_and_leads_to_a_new_passphrase(launch):
    code = create(passphrase=PASSPHRASE)

    def visit(user):
        user.click("Forgot your passphrase?")
        user.enter("Recovery code", code.lower().replace("-", " "))
        user.type("Passphrase", "otter in the reeds")
        user.enter("The same passphrase again", "otter in the reeds")

    assert launch(visit).facts.count("active") == 1
    Profile().unlock("otter in the reeds").close()


def test_a_lost_keychain_asks_for_the_recovery_code(launch, ring):
    code = create(keychain=True)
    ring.entries.clear()

    def visit(user):
        assert user.sees("keychain")
        user.enter("Recovery code", code)
        user.click("Cancel")

    assert launch(visit).facts.count("active") == 1


@pytest.mark.parametrize("harm", [lambda path: path.unlink(), lambda path: path.write_text("scribble")])
def test_a_lost_key_file_is_said_and_no_new_vault_is_made(launch, ring, harm):
    create(keychain=True)
    folder = Profile().folder
    before = (folder / "vault.db").read_bytes()
    for name in ("keys", "keys.spare"):
        harm(folder / name)

    def visit(user):
        assert user.sees("Your chats are untouched")
        user.press(Qt.Key.Key_Escape)

    assert launch(visit) is None
    assert (folder / "vault.db").read_bytes() == before
