"""The first step: create the vault, then save its recovery code."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QButtonGroup

from inglenook.assistant import Assistant, InglenookError, Profile, keychain_available
from inglenook.ui.first_run.option_card import OptionCard
from inglenook.ui.first_run.step import Step
from inglenook.ui.kit import tasks
from inglenook.ui.kit.text import tr
from inglenook.ui.kit.widgets import column, frame, label
from inglenook.ui.settings.passphrase import NewPassphrase
from inglenook.ui.settings.recovery import RecoveryCode, recovery_advice


class ProtectStep(Step):
    created = Signal(object, str)

    def __init__(self, profile: Profile) -> None:
        text = tr(
            "Inglenook is an assistant that remembers you. Your chats and memories stay on this computer, encrypted. "
            "First, choose how to unlock them."
        )
        super().__init__(tr("Welcome to Inglenook"), text, tr("Continue"))
        self._profile, self.passphrase = profile, NewPassphrase()
        each_time = tr("You type it each time that Inglenook starts.")
        if keychain_available():
            self._offer_keychain(each_time)
        else:
            heading = (label(tr("Choose a passphrase"), "heading"), label(each_time, "small"))
            self.body.addWidget(frame("card", column(*heading, self.passphrase, spacing=4, margins=16)))
            self.setFocusProxy(self.passphrase.first)

    def _offer_keychain(self, about_passphrase: str) -> None:
        group = QButtonGroup(self)
        about = tr("Nothing to type: this computer’s keychain unlocks Inglenook once you are logged in.")
        automatic = OptionCard(group, tr("Automatically"), about, tr("Recommended"))
        automatic.radio.setChecked(True)
        typed = OptionCard(group, tr("With a passphrase"), about_passphrase)
        typed.details.addWidget(self.passphrase)
        typed.radio.toggled.connect(self.passphrase.setVisible)
        self.passphrase.hide()
        self.body.addWidget(automatic)
        self.body.addWidget(typed)

    def proceed(self) -> None:
        passphrase = None
        if self.passphrase.isVisibleTo(self) and (passphrase := self.passphrase.checked()) is None:
            return
        self.banner.hide()
        self.setEnabled(False)
        self.next_button.setText(tr("Encrypting…"))
        tasks.run_long(
            self,
            lambda _: self._profile.create(passphrase, keychain=passphrase is None),
            lambda made: self.created.emit(*made),
            self._failed,
        )

    def _failed(self, error: InglenookError) -> None:
        self.setEnabled(True)
        self.next_button.setText(tr("Continue"))
        self.banner.show_error(error)


class RecoveryStep(Step):
    """With no `code`, the last one was never confirmed and cannot be shown again, so a new one is made."""

    def __init__(self, assistant: Assistant, code: str = "") -> None:
        super().__init__(tr("Save your recovery code"), recovery_advice(), tr("Continue"))
        self._assistant = assistant
        self.code = RecoveryCode(code)
        self.body.addWidget(self.code)
        self.next_button.setEnabled(False)
        self.code.saved.toggled.connect(self.next_button.setEnabled)
        self.setFocusProxy(self.code.copy_button)
        if not code:
            self._issue()

    def proceed(self) -> None:
        def confirm() -> None:
            self._assistant.change_settings(recovery_code_saved=True)

        self.next_button.setEnabled(False)
        tasks.run(self, confirm, lambda _: self.finished.emit(), self._failed)

    def _failed(self, error: InglenookError) -> None:
        self.next_button.setEnabled(True)
        self.banner.show_error(error)

    def _issue(self) -> None:
        def show(code: str) -> None:
            self.code.show_code(code)
            self.banner.show_notice(tr("This is a new code. Any code that you saw earlier no longer works."))

        tasks.run_long(
            self,
            lambda _: self._assistant.security.new_recovery_code(),
            show,
            lambda error: self.banner.show_error(error, (tr("Retry"), self._issue)),
        )
