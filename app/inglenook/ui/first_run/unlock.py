"""Asks for the passphrase or the recovery code."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog

from inglenook.assistant import Assistant, InglenookError, Profile, VaultDamaged, profile_names
from inglenook.ui.first_run.vault_links import VaultLinks
from inglenook.ui.kit import tasks
from inglenook.ui.kit.banner import Banner
from inglenook.ui.kit.icons import LOGO
from inglenook.ui.kit.text import tr
from inglenook.ui.kit.theme import theme
from inglenook.ui.kit.widgets import STRETCH, Glyph, button, column, label, row
from inglenook.ui.settings.controls import retitle
from inglenook.ui.settings.passphrase import PassphraseDialog, SecretField


class UnlockDialog(QDialog):
    def __init__(self, profile: Profile, problem: str = "") -> None:
        super().__init__()
        self.setWindowTitle(tr("Unlock Inglenook"))
        self.assistant: Assistant | None = None
        self._profile, self._recovering = profile, False
        greeting = profile.name if len(profile_names()) > 1 else tr("Welcome back")
        heading, self._help = label(greeting, "display"), label(role="muted")
        for line in (heading, self._help):
            line.setAlignment(Qt.AlignmentFlag.AlignHCenter)
        self.secret = SecretField(tr("Passphrase"))
        self.banner = Banner(closable=False)
        self.unlock_button = button(tr("Unlock"), self._unlock, "primary")
        self.unlock_button.setDefault(True)
        self.other_way = button(tr("Forgot your passphrase?"), lambda: self._ask_for(not self._recovering), "link")
        self.vault_links = VaultLinks(self, profile)
        top = (STRETCH, row(STRETCH, Glyph(LOGO, "accent", 56), STRETCH), heading, self._help, 8)
        form = (self.secret, self.banner, self.unlock_button, row(STRETCH, self.other_way, STRETCH), STRETCH)
        self.setLayout(column(*top, *form, self.vault_links, spacing=12, margins=(48, 28, 48, 16)))
        self.resize(theme().px(480), theme().px(460))
        has_passphrase = self._has_passphrase()
        self.other_way.setVisible(has_passphrase)
        self._ask_for(recovery_code=not has_passphrase)
        if problem:
            self.banner.show_error(problem)

    def reject(self) -> None:
        # A vault that is being opened would be left open with no owner.
        if self.unlock_button.isEnabled():
            super().reject()

    def _has_passphrase(self) -> bool:
        try:
            return "passphrase" in self._profile.ways()
        except InglenookError:
            return True

    def _ask_for(self, recovery_code: bool) -> None:
        self._recovering = recovery_code
        if recovery_code:
            self._help.setText(tr("Enter the recovery code that you saved: six groups of four letters and digits."))
        else:
            self._help.setText(tr("Enter your passphrase to open your chats and memories."))
        retitle(self.other_way, tr("Use my passphrase") if recovery_code else tr("Forgot your passphrase?"))
        self.secret.rename(tr("Recovery code") if recovery_code else tr("Passphrase"))
        self.secret.clear()
        self.secret.reveal(recovery_code)
        self.secret.setFocus()
        self.banner.hide()

    def _unlock(self) -> None:
        if not (secret := self.secret.text()):
            self.banner.show_error(tr("Nothing is typed yet. Enter your passphrase or recovery code."))
            return
        self._set_busy(True)
        tasks.run_long(self, lambda _: self._profile.unlock(secret), self._opened, self._failed)

    def _opened(self, assistant: Assistant) -> None:
        self.assistant = assistant
        if not self._recovering:
            self.accept()
            return
        why = tr("You are back in. Choose a new passphrase, so that you will not need the recovery code next time.")
        PassphraseDialog(assistant, self, why).finished.connect(self.accept)

    def _failed(self, error: InglenookError) -> None:
        self._set_busy(False)
        if isinstance(error, VaultDamaged):
            self.vault_links.take("damaged")
            return
        self.banner.show_error(error)
        self.secret.selectAll()
        self.secret.setFocus()

    def _set_busy(self, busy: bool) -> None:
        self.unlock_button.setText(tr("Unlocking…") if busy else tr("Unlock"))
        for control in (self.secret, self.unlock_button, self.other_way, self.vault_links):
            control.setEnabled(not busy)
