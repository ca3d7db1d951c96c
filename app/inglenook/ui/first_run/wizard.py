"""The first run: protect, choose a model, import."""

from collections.abc import Callable

from PySide6.QtWidgets import QDialog

from inglenook.assistant import Assistant, Profile
from inglenook.ui.first_run.bring_history import ImportStep
from inglenook.ui.first_run.choose_model import ModelStep
from inglenook.ui.first_run.protect import ProtectStep, RecoveryStep
from inglenook.ui.first_run.step import Step
from inglenook.ui.first_run.vault_links import VaultLinks
from inglenook.ui.kit.icons import LOGO
from inglenook.ui.kit.sizing import fit_screen
from inglenook.ui.kit.text import tr
from inglenook.ui.kit.widgets import STRETCH, Glyph, clear, column, frame, label, row, set_role


class FirstRun(QDialog):
    """Given an `assistant`, it takes up a first run that was quit midway."""

    def __init__(self, profile: Profile, assistant: Assistant | None = None) -> None:
        super().__init__()
        self.setWindowTitle(tr("Set up Inglenook"))
        self.assistant = assistant
        self.step: Step
        side = column(row(Glyph(LOGO, "accent", 28), label("Inglenook", "title", wrap=False)), 14, spacing=16)
        side.setContentsMargins(22, 28, 26, 22)
        self._marks = []
        for icon, name in (("lock", tr("Protect")), ("model", tr("Choose a model")), ("download", tr("Import"))):
            mark = (Glyph(icon), label(name, "muted", wrap=False), icon)
            side.addLayout(row(4, mark[0], mark[1], STRETCH, spacing=12))
            self._marks.append(mark)
        side.addStretch(1)
        self.vault_links = VaultLinks(self, profile, stacked=True)
        self.vault_links.setVisible(assistant is None)
        side.addWidget(self.vault_links)
        self._stage = column()
        layout = row(frame("side", side), self._stage, spacing=0)
        layout.setStretch(1, 1)
        self.setLayout(layout)
        fit_screen(self, 780, 540)
        if assistant is None:
            protect = ProtectStep(profile)
            protect.created.connect(self._save_code)
            self._show(0, protect)
        elif assistant.settings().recovery_code_saved:
            self._choose_model(assistant)
        else:
            self._save_code(assistant, "")

    def reject(self) -> None:
        # A vault that is being created would be left open with no owner.
        if self.step.isEnabled():
            super().reject()

    def _save_code(self, assistant: Assistant, code: str) -> None:
        self.assistant = assistant
        self.vault_links.hide()
        self._show(0, RecoveryStep(assistant, code), lambda: self._choose_model(assistant))

    def _choose_model(self, assistant: Assistant) -> None:
        self._show(1, ModelStep(assistant), lambda: self._show(2, ImportStep(assistant), self.accept))

    def _show(self, number: int, step: Step, then: Callable[[], None] | None = None) -> None:
        clear(self._stage)
        self.step = step
        self._stage.addWidget(step)
        if then:
            step.finished.connect(then)
        for at, (glyph, name, icon) in enumerate(self._marks):
            glyph.change(*(("check", "success") if at < number else (icon, "accent_text" if at == number else "muted")))
            set_role(name, "body" if at == number else "muted")
