"""Typing a passphrase, and choosing a new one."""

from PySide6.QtGui import QAction
from PySide6.QtWidgets import QLineEdit, QWidget

from inglenook.assistant import Assistant, InglenookError
from inglenook.ui.kit import tasks
from inglenook.ui.kit.dialogs import QuestionDialog
from inglenook.ui.kit.icons import set_icon
from inglenook.ui.kit.text import tr
from inglenook.ui.kit.widgets import column, label, set_role

SHORTEST = 8


class SecretField(QLineEdit):
    def __init__(self, name: str) -> None:
        super().__init__()
        self._eye = QAction(self)
        self._eye.triggered.connect(lambda: self.reveal(self.echoMode() != QLineEdit.EchoMode.Normal))
        self.addAction(self._eye, QLineEdit.ActionPosition.TrailingPosition)
        self.rename(name)
        self.reveal(False)

    def rename(self, name: str) -> None:
        self.setAccessibleName(name)
        self.setPlaceholderText(name)

    def reveal(self, shown: bool) -> None:
        self.setEchoMode(QLineEdit.EchoMode.Normal if shown else QLineEdit.EchoMode.Password)
        self._eye.setText(tr("Hide") if shown else tr("Show"))
        set_icon(self._eye, "eye-off" if shown else "eye")


class NewPassphrase(QWidget):
    """Typed twice."""

    def __init__(self) -> None:
        super().__init__()
        self.first, self.second = SecretField(tr("Passphrase")), SecretField(tr("The same passphrase again"))
        self.hint = label(tr("A few unrelated words are easy to remember and hard to guess."), "small")
        self.setLayout(column(self.first, self.second, self.hint, margins=(0, 4, 0, 0)))
        self.setFocusProxy(self.first)

    def checked(self) -> str | None:
        """The passphrase; or None, having said what is wrong with it."""
        if len(self.first.text().strip()) < SHORTEST:
            self.complain(tr("That is too short. Use at least {count} characters.").format(count=SHORTEST))
            self.first.setFocus()
            return None
        if self.first.text() == self.second.text():
            return self.first.text()
        typed = self.second.text()
        self.complain(tr("The two do not match. Type the second again.") if typed else tr("Now type it once more."))
        self.second.selectAll()
        self.second.setFocus()
        return None

    def complain(self, text: str) -> None:
        self.hint.setText(text)
        set_role(self.hint, "danger")


class PassphraseDialog(QuestionDialog):
    """Opens itself, and is accepted once the new passphrase works."""

    def __init__(self, assistant: Assistant, parent: QWidget, text: str) -> None:
        fields = NewPassphrase()
        super().__init__(parent, tr("Choose a passphrase"), text, tr("Save"), extra=fields)
        self._assistant, self.fields = assistant, fields
        self.open()

    def accept(self) -> None:
        if (passphrase := self.fields.checked()) is None:
            return
        self.setEnabled(False)
        saved = super().accept
        tasks.run_long(
            self, lambda _: self._assistant.security.set_passphrase(passphrase), lambda _: saved(), self._failed
        )

    def reject(self) -> None:
        if self.isEnabled():
            super().reject()

    def _failed(self, error: InglenookError) -> None:
        self.setEnabled(True)
        self.fields.complain(str(error))
