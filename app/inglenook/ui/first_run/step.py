"""The frame that the steps of the first run share."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QRadioButton, QWidget

from inglenook.ui.kit.banner import Banner
from inglenook.ui.kit.forms import Form
from inglenook.ui.kit.widgets import STRETCH, button, column, label, row


class Step(QWidget):
    """A heading, a scrolling `body`, a `status` area that never scrolls away, and the button that leads on."""

    finished = Signal()

    def __init__(self, heading: str, text: str, verb: str) -> None:
        super().__init__()
        self.setAccessibleName(heading)
        self.body = column(spacing=10)
        form = Form()
        form.add(column(label(heading, "display"), label(text, "muted"), 8, self.body, spacing=6))
        self.banner = Banner(closable=False)
        self.status = column(self.banner)
        self.next_button = button(verb, self.proceed, "primary")
        self.buttons = row(STRETCH, self.next_button)
        self.setLayout(column(form, column(self.status, self.buttons, spacing=12, margins=(28, 4, 28, 22)), spacing=0))

    def proceed(self) -> None:
        self.finished.emit()

    def showEvent(self, event: QShowEvent) -> None:
        self.next_button.setDefault(True)
        chosen = [each for each in self.findChildren(QRadioButton) if each.isChecked() and each.isVisibleTo(self)]
        (self.focusProxy() or (chosen[0] if chosen else self.next_button)).setFocus(Qt.FocusReason.OtherFocusReason)
