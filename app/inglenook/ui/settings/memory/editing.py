"""A small dialog for rewording something that is remembered."""

from collections.abc import Callable

from PySide6.QtCore import QEvent, QObject, Qt, Signal
from PySide6.QtGui import QKeyEvent, QTextCursor
from PySide6.QtWidgets import QWidget

from inglenook.assistant import InglenookError
from inglenook.ui.kit import tasks
from inglenook.ui.kit.banner import Banner
from inglenook.ui.kit.dialogs import QuestionDialog
from inglenook.ui.kit.text import tr
from inglenook.ui.kit.widgets import column
from inglenook.ui.settings.controls import panel, text_box


class TextEditor(QuestionDialog):
    """Opens itself, and stays open until the text is saved. `save_call(text)` makes the call that saves it."""

    saved = Signal(object)

    def __init__(
        self,
        parent: QWidget,
        heading: str,
        advice: str,
        text: str,
        save_call: Callable[[str], Callable[[], object]],
        *controls: QWidget,
    ) -> None:
        box, problem = text_box(heading, text, 110), Banner(closable=False)
        super().__init__(parent, heading, advice, tr("Save"), extra=panel(column(box, *controls, problem)))
        self.box, self.problem, self._save_call = box, problem, save_call
        box.moveCursor(QTextCursor.MoveOperation.End)
        box.installEventFilter(self)
        box.setFocus()
        self.open()

    def accept(self) -> None:
        if self.accept_button.isEnabled():
            self.accept_button.setEnabled(False)
            tasks.run(self, self._save_call(self.box.toPlainText()), self._done, self._failed)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """What is edited here is one line, so Enter saves."""
        pressed = isinstance(event, QKeyEvent) and event.type() == QEvent.Type.KeyPress and event.key()
        if pressed in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self.accept()
            return True
        return False

    def _done(self, result: object) -> None:
        self.saved.emit(result)
        super().accept()

    def _failed(self, error: InglenookError) -> None:
        self.accept_button.setEnabled(True)
        self.problem.show_error(error)
        self.resize(self.width(), self.heightForWidth(self.width()))
