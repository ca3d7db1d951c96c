"""Starts the application: unlock or first run, then the window."""

import gc
import signal
import sys
from contextlib import suppress

from PySide6.QtCore import QEvent, QEventLoop, QLocale, Qt, QTimer
from PySide6.QtWidgets import QApplication

from inglenook.assistant import Assistant, InglenookError
from inglenook.paths import resource
from inglenook.ui.crash import show_unexpected
from inglenook.ui.kit import tasks
from inglenook.ui.kit.icons import LOGO, icon
from inglenook.ui.kit.theme import theme
from inglenook.ui.language import install_translations
from inglenook.ui.main_window import MainWindow
from inglenook.ui.safety.window_closer import CloseReason, Locked
from inglenook.ui.single_instance import SingleInstance

COLLECT_MILLISECONDS = 500


def run() -> int:
    application = start_application()
    instance = SingleInstance()
    if not instance.claim():
        return 0
    instance.summoned.connect(_come_forward)
    sys.excepthook = show_unexpected
    for stop in (signal.SIGINT, signal.SIGTERM):
        signal.signal(stop, lambda *_: application.closeAllWindows())
    show_windows()
    instance.release()
    return 0


def start_application() -> QApplication:
    application = QApplication(sys.argv[:1])
    application.setApplicationName("Inglenook")
    application.setDesktopFileName("inglenook")
    application.setQuitOnLastWindowClosed(False)
    install_translations(application, QLocale(), resource("translations"))
    theme()
    application.setWindowIcon(icon(LOGO))
    _collect_garbage_here(application)
    return application


def show_windows() -> None:
    """One window after another, through locks, restores and changes of profile, until the user quits."""
    from inglenook.ui.first_run import open_assistant

    assistant, place = open_assistant(), None
    while assistant and (reason := _show_window(assistant, place)):
        from inglenook.ui.safety.next_vault import open_next_vault

        # Nothing of the closed vault stays in reach while the next screen waits.
        left, assistant = assistant.folder, None
        gc.collect()
        assistant = open_next_vault(left, reason)
        place = reason if isinstance(reason, Locked) and assistant and assistant.folder == left else None


def _show_window(assistant: Assistant, place: Locked | None) -> CloseReason | None:
    """Runs until the window closes, and says why it did."""
    window, loop = MainWindow(assistant), QEventLoop()
    window.closed.connect(loop.quit)
    window.show()
    if place:
        window.closer.return_to(place)
    QTimer.singleShot(0, window, assistant.start)
    loop.exec()
    reason = window.closer.reason
    tasks.finish()
    window.deleteLater()
    QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
    if isinstance(reason, Locked):
        # Even if the key file cannot be changed, the vault closes and the next screen asks.
        with suppress(InglenookError):
            assistant.lock()
    assistant.close()
    return reason


def _come_forward() -> None:
    for window in QApplication.topLevelWidgets():
        if window.isVisible():
            window.setWindowState(window.windowState() & ~Qt.WindowState.WindowMinimized)
            window.raise_()
            window.activateWindow()


def _collect_garbage_here(application: QApplication) -> None:
    """Python collects on whichever thread allocates, and destroying a Qt object on a worker thread can crash."""

    def collect() -> None:
        due = [count > threshold for count, threshold in zip(gc.get_count(), gc.get_threshold(), strict=True)]
        if due[0]:
            gc.collect(2 if due[2] else 1 if due[1] else 0)

    gc.freeze()
    gc.disable()
    timer = QTimer(application, interval=COLLECT_MILLISECONDS)
    timer.timeout.connect(collect)
    timer.start()
