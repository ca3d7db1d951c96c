"""Notices when the user has been away, and hears the Lock shortcut in dialogs too."""

import time

from PySide6.QtCore import QEvent, QObject, QTimer, Signal
from PySide6.QtGui import QGuiApplication, QKeyEvent, QKeySequence, QWindow

from inglenook.ui.kit import tasks

LOCK_KEYS = "Ctrl+L"
LOOK_MILLISECONDS = 5000
_INPUT = {QEvent.Type.KeyPress, QEvent.Type.MouseButtonPress, QEvent.Type.MouseMove, QEvent.Type.Wheel}


class Idleness(QObject):
    """It watches whichever window has the focus: a filter on the whole application would slow every event."""

    lock_wanted = Signal()

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.minutes = 0
        # The wall clock, because a monotonic one may stand still while the computer sleeps.
        self.last_input = time.time()
        self._timer = QTimer(self, interval=LOOK_MILLISECONDS)
        self._timer.timeout.connect(self._look)
        self._timer.start()
        application = QGuiApplication.instance()
        if isinstance(application, QGuiApplication):
            application.focusWindowChanged.connect(self._watch)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() not in _INPUT:
            return False
        # The first touch after a long sleep must not count as having been there all along.
        self._look()
        self.last_input = time.time()
        # A modal dialog keeps the menu bar's shortcuts from working.
        if isinstance(event, QKeyEvent) and QKeySequence(event.keyCombination()) == QKeySequence(LOCK_KEYS):
            self.lock_wanted.emit()
            return True
        return False

    def _watch(self, window: QWindow | None) -> None:
        if window:
            window.installEventFilter(self)

    def _look(self) -> None:
        """A reply, an import or a download is allowed to finish first."""
        if self.minutes and time.time() - self.last_input >= self.minutes * 60 and tasks.idle():
            self.last_input = time.time()
            self.lock_wanted.emit()
