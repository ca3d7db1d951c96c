import pytest
from PySide6.QtWidgets import QDialog

from inglenook.assistant import Profile
from inglenook.ui import app
from inglenook.ui.main_window import MainWindow
from tests.conftest import PASSPHRASE
from tests.support import add_chat
from tests.ui.settings.hands import Hands, wait
from tests.ui.settings.surroundings import ring  # noqa: F401


@pytest.fixture
def make_profile():
    def make(profile=None, passphrase=PASSPHRASE, keychain=False, chat=("About herons", "They wade.")):
        with (profile or Profile()).create(passphrase, keychain)[0] as assistant:
            assistant.change_settings(first_run_done=True, recovery_code_saved=True)
            add_chat(assistant._parts.vault, *chat, title=chat[0])
            assistant.backups.make_now()
            return assistant.folder

    return make


@pytest.fixture
def session(monkeypatch):
    """Runs the application's own loop, and plays one of the `visits` in each window or dialog that it waits on."""
    waiting, windows = [], []

    def play(shown):
        shown.show()
        shown.activateWindow()
        user = Hands(shown)
        user.settle()
        if shown.isVisible():
            waiting.pop(0)(user)
        return user

    def run_dialog(dialog):
        results = []
        dialog.finished.connect(results.append)
        play(dialog)
        wait(lambda: results)
        return results[0]

    class Loop:
        def quit(self):
            pass

        def exec(self):
            window = play(windows.pop()).dialog
            wait(lambda: not window.isVisible())

    def run(*visits):
        waiting.extend(visits)
        app.show_windows()
        assert not waiting

    monkeypatch.setattr(app, "MainWindow", lambda assistant: windows.append(MainWindow(assistant)) or windows[-1])
    monkeypatch.setattr(app, "QEventLoop", Loop)
    monkeypatch.setattr(QDialog, "exec", run_dialog)
    return run
