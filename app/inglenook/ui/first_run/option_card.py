"""One of several options, as a card."""

from PySide6.QtGui import QMouseEvent
from PySide6.QtWidgets import QButtonGroup, QFrame, QRadioButton

from inglenook.ui.kit.text import caption
from inglenook.ui.kit.widgets import STRETCH, column, label, row


class OptionCard(QFrame):
    """A click anywhere on the card chooses it. `details` sit under the name."""

    def __init__(self, group: QButtonGroup, name: str, text: str, badge: str = "") -> None:
        super().__init__()
        self.setProperty("role", "card")
        self.radio = QRadioButton(caption(name))
        self.radio.setAccessibleName(name)
        self.radio.setAccessibleDescription(text)
        group.addButton(self.radio)
        self.details = column(label(text, "small"), spacing=6, margins=(27, 0, 0, 0))
        head = row(self.radio, *([label(badge, "badge")] if badge else []), STRETCH)
        self.setLayout(column(head, self.details, spacing=3, margins=(14, 11, 14, 12)))

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.radio.click()
