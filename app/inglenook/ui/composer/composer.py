"""The box at the bottom: files, text, and Send or Stop."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QMouseEvent
from PySide6.QtWidgets import QFrame, QGridLayout, QWidget

from inglenook.ui.composer.editor import Editor
from inglenook.ui.composer.meter import Meter
from inglenook.ui.kit.icons import set_icon
from inglenook.ui.kit.text import tooltip, tr
from inglenook.ui.kit.widgets import STRETCH, column, icon_button, row, zoom_with_text

CHIPS_ACROSS = 2


class Composer(QFrame):
    send_requested = Signal()
    stop_requested = Signal()
    attach_requested = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.replying = False
        self._chips: list[QWidget] = []
        self._grid = QGridLayout()
        self._grid.setSpacing(6)
        for across in range(CHIPS_ACROSS):
            self._grid.setColumnStretch(across, 1)
        self.editor = Editor(tr("Message"))
        self.editor.setPlaceholderText(tr("Ask anything"))
        self.editor.textChanged.connect(self._show_button)
        self.editor.submitted.connect(self._submit)
        self.editor.escaped.connect(self.stop_requested)
        self.meter = Meter()
        self.button = icon_button("send", tr("Send"), self._clicked)
        self.button.setProperty("variant", "send")
        zoom_with_text(self.button, QWidget.setFixedSize, 34)
        attach = icon_button("attach", tr("Attach a document"), self.attach_requested.emit)
        text = column(self.editor, margins=(6, 2, 6, 0))
        self.setProperty("role", "composer")
        self.setLayout(
            column(self._grid, text, row(attach, STRETCH, self.meter, self.button), spacing=6, margins=(10, 11, 10, 9))
        )
        self.setFocusProxy(self.editor)
        self._show_button()

    def text(self) -> str:
        return self.editor.toPlainText()

    def set_replying(self, replying: bool) -> None:
        self.replying = replying
        self._show_button()

    def set_chips(self, chips: list[QWidget]) -> None:
        for chip in self._chips:
            self._grid.removeWidget(chip)
        self._chips = chips
        for i, chip in enumerate(chips):
            self._grid.addWidget(chip, *divmod(i, CHIPS_ACROSS), Qt.AlignmentFlag.AlignTop)
        self._show_button()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.editor.setFocus()

    def _submit(self) -> None:
        if not self.replying:
            self.send_requested.emit()

    def _clicked(self) -> None:
        (self.stop_requested if self.replying else self.send_requested).emit()

    def _show_button(self) -> None:
        name = tr("Stop") if self.replying else tr("Send")
        self.button.setEnabled(self.replying or bool(self._chips) or not self.editor.document().isEmpty())
        self.button.setAccessibleName(name)
        self.button.setToolTip(tooltip(name))
        set_icon(self.button, "stop" if self.replying else "send", "on_accent")
