import re

import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QLabel

from inglenook.assistant import Profile, get_model
from inglenook.paths import resource
from inglenook.ui.chat.better_model import MODEL_OFFERED
from inglenook.ui.first_run.bring_history import ImportStep
from inglenook.ui.kit.text import size_text
from inglenook.ui.transfer import ImportDialog
from tests.conftest import PASSPHRASE
from tests.ui.settings.hands import answer_file_dialog

ENTER = Qt.Key.Key_Return


def protect(user):
    user.type("Passphrase", PASSPHRASE)
    user.enter("The same passphrase again", PASSPHRASE)


def confirm_code(user):
    assert not user.find("Continue").isEnabled()
    user.click("I have put this code somewhere safe")
    user.click("Continue")


def unlock(user):
    user.enter("Passphrase", PASSPHRASE)


def leave(user):
    user.press(Qt.Key.Key_Escape, user.dialog)


@pytest.fixture
def protected(ring):
    with Profile().create(keychain=True)[0] as assistant:
        assistant.change_settings(recovery_code_saved=True)


def test_a_newcomer_protects_downloads_and_starts(launch, source, tmp_path, monkeypatch):
    def visit(user):
        user.enter("Passphrase", "short")
        assert user.sees("too short")
        user.type("Passphrase", PASSPHRASE)
        user.enter("The same passphrase again", "something else")
        assert user.sees("do not match")
        assert not Profile().exists
        protect(user)

        answer_file_dialog(monkeypatch, tmp_path / "missing" / "code.txt")
        user.click("Save to a file…")
        assert user.sees("could not be saved")
        answer_file_dialog(monkeypatch, tmp_path / "code.txt")
        user.click("Save to a file…")
        confirm_code(user)

        assert user.sees("cannot search the web")
        assert user.all(f"Download {size_text(4 * len(source.data))}") and user.sees("the reader")
        assert not source.starts
        user.press(ENTER)
        assert user.sees("This step can wait")
        user.click("Import my chats…")
        user.dialog.findChild(ImportDialog).close()
        user.click("Start chatting")

    assistant = launch(visit)
    assert assistant.models.active()
    assert assistant.settings().first_run_done and assistant.settings().appearance[MODEL_OFFERED]
    code = re.search(r"\w{4}(-\w{4}){5}", (tmp_path / "code.txt").read_text(encoding="utf-8"))[0]
    Profile().unlock(code).close()


def test_with_a_keychain_nothing_is_typed_now_or_later(launch, ring):
    def visit(user):
        user.press(ENTER)
        confirm_code(user)
        user.click("Choose later")
        user.press(ENTER)

    launch(visit).close()
    assert launch().security.ways() == {"keychain", "recovery"}


def test_a_locked_keychain_leaves_the_passphrase(launch, ring):
    def visit(user):
        ring.locked = True
        user.click("Continue")
        assert user.sees("keychain is locked")
        user.click("With a passphrase")
        protect(user)
        leave(user)

    assert launch(visit) is None
    assert Profile().ways() == {"passphrase", "recovery"}


def test_quitting_at_once_leaves_nothing(launch):
    assert launch(leave) is None
    assert not Profile().exists


def test_a_first_run_resumes_and_an_unconfirmed_code_is_replaced(launch):
    codes = []

    def copy(user):
        user.click("Copy")
        codes.append(QGuiApplication.clipboard().text())

    def first(user):
        protect(user)
        copy(user)
        leave(user)

    def second(user):
        assert user.sees("This is a new code")
        copy(user)
        confirm_code(user)
        assert user.sees("The model writes the replies")
        leave(user)

    assert launch(first) is None
    assert launch(unlock, second) is None
    assert codes[0] != codes[1]
    Profile().unlock(codes[1]).close()


def test_a_server_needs_only_the_small_models_on_this_computer(launch, protected, source, server):
    def visit(user):
        user.click("Use a server…")
        user.type("Address", server.host)
        user.click("Test")
        assert user.sees("forgetting cannot reach")
        user.click("Use this server")
        assert user.sees("Your chats are sent to") and user.sees("needs the reader") and not source.starts
        user.click(f"Download {size_text(3 * len(source.data))}")
        user.click("Start chatting")

    assistant = launch(visit)
    assert assistant.models.has_reader() and assistant.models.has_embedder()
    assert not any(offer.installed for offer in assistant.models.offers())
    assistant.servers.ask_first()
    assert assistant.send("Hello", temporary=True).text == "Very well."


def test_an_installed_model_is_chosen_with_no_download(launch, protected, source):
    get_model("smollm2-1.7b")
    source.starts.clear()

    def visit(user):
        assert user.sees("On this computer")
        user.press(ENTER)
        user.press(ENTER)

    assert launch(visit).settings().model == "smollm2-1.7b"
    assert not source.starts


@pytest.mark.parametrize(
    ("gibibytes", "installed", "name"),
    [(7.6, None, "SmolLM3 3B"), (7.6, "smollm2-1.7b", "SmolLM3 3B"), (3.7, None, "SmolLM2 1.7B")],
)
def test_the_recommended_model_is_in_sight_with_its_size_and_speed(
    launch, protected, source, held, monkeypatch, gibibytes, installed, name
):
    monkeypatch.setattr("inglenook.models.memory_fit.total_memory", lambda: gibibytes * 2**30)
    if installed:
        get_model(installed)

    def visit(user):
        card = user.find(name).parentWidget()
        words = " ".join(each.text() for each in card.findChildren(QLabel))
        assert "Recommended" in words and re.search(r"\d [kKM]B.*words a second", words, re.DOTALL)
        assert card.visibleRegion().boundingRect() == card.rect()
        assert user.find(name).isChecked() != bool(installed)
        leave(user)

    launch(visit)


def test_a_refusing_source_is_said_and_the_starter_follows(launch, protected, source):
    source.status["qwen3-4b"] = 403

    def visit(user):
        user.click("Show other models")
        user.click("Qwen3 4B Instruct")
        user.press(ENTER)
        assert user.sees("Getting SmolLM2 1.7B instead")
        user.click("Continue")
        user.click("Start chatting")

    assert launch(visit).settings().model == "smollm2-1.7b"


def test_the_users_own_file_is_checked_and_used(launch, protected, source, tmp_path, monkeypatch):
    def visit(user):
        answer_file_dialog(monkeypatch, tmp_path / "gone.gguf")
        user.click("Use my own model file…")
        assert user.sees("There is no model or file")
        answer_file_dialog(monkeypatch, tmp_path / "tiny.gguf")
        user.click("Use my own model file…")
        user.click("Start chatting")

    assert launch(visit).models.active().name == "Tiny"


def test_another_apps_model_needs_no_download_and_an_import_is_acknowledged(launch, protected, source, held):
    def visit(user):
        assert user.sees("From LM Studio, not copied")
        user.click("reed")
        user.click("Continue")
        user.click("Import my chats…")
        user.dialog.findChild(ImportStep)._assistant.transfer.import_from(resource("sample", "conversations.json"))
        user.dialog.findChild(ImportDialog).close()
        user.settle()
        assert user.sees("Your 3 chats are here")
        user.click("Start chatting")

    assert launch(visit).settings().model == str(held)
    assert not source.starts
