"""The dialog for an error that nobody expected."""

import platform
import traceback
from pathlib import Path
from types import TracebackType

import PySide6
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QApplication, QPlainTextEdit

from inglenook import __version__
from inglenook.ui.kit.dialogs import QuestionDialog, tell
from inglenook.ui.kit.text import tr
from inglenook.ui.kit.widgets import button

DIALOG_NAME = "unexpected-error"


def details(error: BaseException) -> str:
    """Where it happened and its type. An exception's own text is left out, because it may quote a chat."""
    lines = [
        f"Inglenook {__version__}, Python {platform.python_version()}, Qt {PySide6.__version__}",
        platform.platform(),
        "",
    ]
    for frame in traceback.extract_tb(error.__traceback__):
        lines.append(f"{'/'.join(Path(frame.filename).parts[-3:])}:{frame.lineno} in {frame.name}")
    return "\n".join([*lines, type(error).__qualname__])


def show_unexpected(kind: type[BaseException], error: BaseException, trace: TracebackType | None) -> None:
    """A `sys.excepthook`."""
    if any(window.objectName() == DIALOG_NAME and window.isVisible() for window in QApplication.topLevelWidgets()):
        return
    report = details(error)
    box = QPlainTextEdit(report, readOnly=True, tabChangesFocus=True)
    box.setAccessibleName(tr("Details"))
    text = tr(
        "Your saved chats are safe. If this keeps happening, restart Inglenook and report these details. "
        "They hold nothing that you wrote."
    )
    dialog: QuestionDialog = tell(QApplication.activeWindow(), tr("Something went wrong"), text, box)
    dialog.setObjectName(DIALOG_NAME)
    dialog.buttons.insertWidget(0, button(tr("Copy details"), lambda: QGuiApplication.clipboard().setText(report)))
