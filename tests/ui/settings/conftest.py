import pytest
from PySide6.QtWidgets import QWidget

from inglenook.assistant import Assistant
from inglenook.ui.kit import tasks
from inglenook.ui.settings import SettingsDialog, host
from tests.conftest import KEY
from tests.support import ScriptedEngine, ScriptedRuntime
from tests.ui.settings.hands import Hands, wait
from tests.ui.settings.surroundings import held, ring, source  # noqa: F401


@pytest.fixture
def engine():
    return ScriptedEngine()


@pytest.fixture
def assistant(tmp_path, engine):
    """On the same folder as the `vault` fixture."""
    with Assistant(tmp_path / "profile", KEY, ScriptedRuntime(engine)) as opened:
        yield opened


@pytest.fixture
def window(assistant, monkeypatch):
    monkeypatch.setattr(host, "_BURST_MILLISECONDS", 0)
    made = QWidget()
    yield made
    tasks.finish()
    made.deleteLater()
    wait(tasks.idle)


@pytest.fixture
def settings(assistant, window):
    def open_at(page, chat_id=None, settle=True):
        dialog = SettingsDialog(assistant, window)
        dialog.chat_id = chat_id
        dialog.show_page(page)
        dialog.open()
        dialog.activateWindow()
        hands = Hands(dialog)
        hands.asked = []
        dialog.message_requested.connect(lambda *ids: hands.asked.append(ids))
        if settle:
            hands.settle()
        return hands

    return open_at
