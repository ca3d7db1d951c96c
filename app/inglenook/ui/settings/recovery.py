"""Shows a recovery code, to be copied or saved and then confirmed."""

import os
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QCheckBox, QFileDialog, QWidget

from inglenook.ui.kit.text import tr
from inglenook.ui.kit.widgets import STRETCH, button, column, frame, label, row, set_role


def recovery_advice() -> str:
    return tr(
        "If you forget your passphrase or this computer loses its keychain, this code is the only way back in. "
        "Nobody can reset it for you. Keep it away from this computer: on paper, or in a password manager."
    )


class RecoveryCode(QWidget):
    def __init__(self, code: str) -> None:
        super().__init__()
        self.text = label(role="secret", wrap=False, selectable=True)
        self.outcome = label(role="small")
        for line in (self.text, self.outcome):
            line.setAlignment(Qt.AlignmentFlag.AlignHCenter)
        self.copy_button = button(tr("Copy"), self._copy, icon="copy")
        actions = row(STRETCH, self.copy_button, button(tr("Save to a file…"), self._save, icon="download"), STRETCH)
        self.saved = QCheckBox(tr("I have put this code somewhere safe"))
        card = frame("card", column(self.text, actions, self.outcome, spacing=14, margins=(16, 26, 16, 10)))
        self.setLayout(column(card, self.saved, spacing=16))
        self.show_code(code)

    def show_code(self, code: str) -> None:
        self.text.setText(code)
        self.text.setAccessibleName(tr("Recovery code: {code}").format(code=code))
        self.setEnabled(bool(code))

    def _copy(self) -> None:
        QGuiApplication.clipboard().setText(self.text.text())
        self._report(tr("Copied. Paste it somewhere safe."), "success")

    def _save(self) -> None:
        suggested = Path.home() / tr("Inglenook recovery code.txt")
        path, _ = QFileDialog.getSaveFileName(self, tr("Save the Inglenook recovery code"), str(suggested))
        if not path:
            return
        try:
            with open(path, "w", encoding="utf-8", opener=lambda name, flags: os.open(name, flags, 0o600)) as file:
                file.write(f"{tr('Inglenook recovery code')}\n\n{self.text.text()}\n\n{recovery_advice()}\n")
        except OSError as error:
            problem = tr("The code could not be saved there ({cause}). Choose another folder, or copy it.")
            self._report(problem.format(cause=error.strerror), "danger")
        else:
            self._report(tr("Saved as {name}.").format(name=Path(path).name), "success")

    def _report(self, text: str, role: str) -> None:
        self.outcome.setText(text)
        set_role(self.outcome, role)
