"""Find in the open chat."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QLineEdit, QWidget

from inglenook.ui.kit.text import tr
from inglenook.ui.kit.widgets import icon_button, label, row
from inglenook.ui.transcript.transcript import Transcript


class FindBar(QWidget):
    closed = Signal()

    def __init__(self, transcript: Transcript) -> None:
        super().__init__()
        self._transcript = transcript
        self._at = 0
        self.field = QLineEdit(placeholderText=tr("Find in this chat"))
        self.field.setAccessibleName(tr("Find in this chat"))
        self.field.textChanged.connect(self._start)
        self.count = label(role="small", wrap=False)
        earlier = icon_button("chevron-up", tr("Previous match"), lambda: self._step(-1))
        later = icon_button("chevron-down", tr("Next match"), lambda: self._step(1))
        close = icon_button("close", tr("Close find"), self.dismiss)
        self.setLayout(row(self.field, 6, self.count, 6, earlier, later, close, spacing=2, margins=(0, 0, 0, 6)))
        self.hide()

    def begin(self) -> None:
        self.show()
        self.field.setFocus()
        self.field.selectAll()

    def dismiss(self) -> None:
        if self.isVisible():
            self.field.clear()
            self.hide()
            self.closed.emit()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape:
            self.dismiss()
        elif event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self._step(-1 if event.modifiers() & Qt.KeyboardModifier.ShiftModifier else 1)
        else:
            super().keyPressEvent(event)

    def _start(self) -> None:
        self._at = 0
        self._step(0)

    def _step(self, step: int) -> None:
        words = self.field.text()
        matches = self._transcript.matches(words)
        if matches:
            self._at = (self._at + step) % len(matches)
            self.count.setText(tr("{number} of {count}").format(number=self._at + 1, count=len(matches)))
        else:
            self.count.setText(tr("No matches") if words else "")
        self._transcript.show_match(words, matches[self._at] if matches else None)
