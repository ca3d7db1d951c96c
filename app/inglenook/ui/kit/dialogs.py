"""Small questions. They return at once and call back, so that no nested event loop runs."""

from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QLineEdit, QWidget

from inglenook.ui.kit.text import tr
from inglenook.ui.kit.theme import theme
from inglenook.ui.kit.widgets import STRETCH, Action, button, column, label, row


class QuestionDialog(QDialog):
    """A heading, a text, perhaps a widget, and a button. With `cancellable` off, that button only closes it."""

    def __init__(
        self,
        parent: QWidget | None,
        heading: str,
        text: str,
        verb: str,
        *,
        danger: bool = False,
        extra: QWidget | None = None,
        cancellable: bool = True,
    ) -> None:
        super().__init__(parent)
        self.setWindowTitle("Inglenook")
        self.setAccessibleName(heading)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.accept_button = button(verb, self.accept, "danger" if danger else "primary")
        self.buttons = row(STRETCH)
        layout = column(label(heading, "title"), spacing=12, margins=24)
        if text:
            layout.addWidget(label(text, selectable=True))
        if extra is not None:
            layout.addWidget(extra, 1)
        layout.addSpacing(8)
        layout.addLayout(self.buttons)
        default = self.accept_button
        if cancellable:
            cancel = button(tr("Cancel"), self.reject)
            self.buttons.addWidget(cancel)
            default = cancel if danger else default
        self.buttons.addWidget(self.accept_button)
        self.setLayout(layout)
        default.setDefault(True)
        (extra if extra is not None and not danger else default).setFocus()
        self.setMinimumWidth(theme().px(440))
        self.resize(self.minimumWidth(), layout.totalHeightForWidth(self.minimumWidth()))


def confirm(
    parent: QWidget,
    heading: str,
    text: str,
    verb: str,
    on_yes: Action,
    *,
    danger: bool = False,
    extra: QWidget | None = None,
) -> QuestionDialog:
    question = QuestionDialog(parent, heading, text, verb, danger=danger, extra=extra)
    question.accepted.connect(lambda: on_yes())
    question.open()
    return question


def ask_text(
    parent: QWidget, heading: str, text: str, verb: str, on_text: Callable[[str], object], value: str = ""
) -> QuestionDialog:
    field = QLineEdit(value)
    field.setAccessibleName(heading)
    field.selectAll()
    return confirm(parent, heading, text, verb, lambda: on_text(field.text().strip()), extra=field)


def tell(parent: QWidget | None, heading: str, text: str, extra: QWidget | None = None) -> QuestionDialog:
    question = QuestionDialog(parent, heading, text, tr("Close"), extra=extra, cancellable=False)
    question.open()
    return question
