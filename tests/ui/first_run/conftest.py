import pytest
from PySide6.QtWidgets import QDialog

from inglenook.ui.first_run import open_assistant
from tests.ui.settings.hands import Hands
from tests.ui.settings.surroundings import held, ring, source  # noqa: F401


@pytest.fixture
def launch(monkeypatch):
    """Calls `open_assistant`, and plays one of the `visits` in each dialog that it waits on."""
    opened = []

    def start(*visits):
        waiting = list(visits)

        def play(dialog):
            assert "Inglenook" in dialog.windowTitle()
            dialog.show()
            dialog.activateWindow()
            user = Hands(dialog)
            user.settle()
            waiting.pop(0)(user)
            assert not dialog.isVisible()
            return dialog.result()

        monkeypatch.setattr(QDialog, "exec", play)
        opened.append(open_assistant())
        assert not waiting
        return opened[-1]

    yield start
    for assistant in filter(None, opened):
        assistant.close()
