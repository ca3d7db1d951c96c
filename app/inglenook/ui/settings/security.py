"""The ways to unlock: passphrase, keychain and recovery code."""

from collections.abc import Callable, Collection
from typing import TypeVar

from PySide6.QtGui import QKeySequence

from inglenook.assistant import InglenookError, Settings, keychain_available
from inglenook.ui.kit import tasks
from inglenook.ui.kit.banner import Banner
from inglenook.ui.kit.dialogs import confirm
from inglenook.ui.kit.forms import Form
from inglenook.ui.kit.text import tr
from inglenook.ui.kit.widgets import Switch, button, label
from inglenook.ui.safety.idleness import LOCK_KEYS
from inglenook.ui.settings.controls import Picker
from inglenook.ui.settings.host import Host, Watcher
from inglenook.ui.settings.passphrase import PassphraseDialog
from inglenook.ui.settings.recovery import RecoveryCode, recovery_advice

T = TypeVar("T")


class SecurityPage(Form):
    def __init__(self, host: Host) -> None:
        super().__init__(tr("Security"))
        self._host, self._security = host, host.assistant.security
        self._ways: Collection[str] = ()
        about = tr("Your chats and memories are encrypted, and are sent nowhere unless you choose a model server.")
        self.add(label(about, "muted"))
        self.add_group(tr("Ways to unlock"))
        self._set = button(tr("Set a passphrase…"), self._ask_for_passphrase)
        self._change = button(tr("Change passphrase…"), self._ask_for_passphrase)
        self._remove = button(tr("Remove"), self._ask_to_remove_passphrase, "flat")
        self._passphrase_row = self.add_row(tr("Passphrase"), "", self._remove, self._change, self._set)
        self._keychain = Switch(tr("Unlock automatically"), on_change=self._use_keychain)
        self._keychain_row = self.add_row(tr("Unlock automatically"), "", self._keychain)
        about = tr("Your way back in if the others fail. It is shown only once.")
        self._remove_code = button(tr("Remove"), self._ask_to_remove_code, "flat")
        self._remove_code.setAccessibleName(tr("Remove the recovery code"))
        self.add_row(tr("Recovery code"), about, self._remove_code, button(tr("Make a new code…"), self._ask_for_code))
        self._unsaved = Banner(closable=False)
        host.banners.add_for(self, self._unsaved)
        self._add_lock()
        for hidden in (self._change, self._remove, self._remove_code):
            hidden.hide()
        Watcher(host, self, ["settings"], self._read, lambda found: self._show(*found))

    def _add_lock(self) -> None:
        keys = QKeySequence(LOCK_KEYS).toString(QKeySequence.SequenceFormat.NativeText)
        about = tr("{keys} closes the vault until your passphrase is typed. A temporary chat ends.").format(keys=keys)
        self.add_group(tr("Lock"), about)
        times = {minutes: tr("After {} minutes").format(minutes) for minutes in (2, 5, 15, 30, 60)}
        self._idle = Picker({0: tr("Never"), **times}, self._lock_after)
        self.add_row(tr("Lock when idle"), tr("A reply, import or download finishes first."), self._idle)

    def _lock_after(self, minutes: int) -> None:
        if minutes and "passphrase" not in self._ways:
            self._idle.show_value(0)
            self._ask_for_passphrase().accepted.connect(lambda: self._host.save(lock_after_minutes=minutes))
        else:
            self._host.save(lock_after_minutes=minutes)

    def _read(self) -> tuple[Collection[str], bool, Settings]:
        return self._security.ways(), keychain_available(), self._host.assistant.settings()

    def _show(self, ways: Collection[str], has_keychain: bool, settings: Settings) -> None:
        self._ways = ways
        self._idle.show_value(settings.lock_after_minutes)
        self._remove_code.setVisible("recovery" in ways and len(ways) > 1)
        typed, automatic = "passphrase" in ways, "keychain" in ways
        self._set.setVisible(not typed)
        self._change.setVisible(typed)
        self._remove.setVisible(typed and automatic)
        asked = tr("Asked for only if the keychain fails.") if automatic else tr("Asked for when Inglenook starts.")
        self._passphrase_row.set_help(asked if typed else tr("None is set."))
        self._keychain.setChecked(automatic)
        self._keychain.setEnabled(has_keychain or automatic)
        self._keychain_row.set_help(
            tr("This computer’s keychain opens Inglenook for anyone who is logged in as you.")
            if has_keychain
            else tr("This computer has no keychain that Inglenook can use.")
        )
        if settings.recovery_code_saved:
            self._unsaved.hide()
        else:
            self._unsaved.show_error(tr("You have not saved a recovery code. Make a new one and keep it safe."))

    def _ask_for_passphrase(self) -> PassphraseDialog:
        text = tr("It replaces any earlier one. Your recovery code keeps working.")
        dialog = PassphraseDialog(self._host.assistant, self, text)
        dialog.accepted.connect(lambda: self._done(tr("Passphrase saved")))
        return dialog

    def _ask_to_remove_passphrase(self) -> None:
        def remove() -> None:
            self._run(lambda: self._security.remove("passphrase"), lambda _: self._done(tr("Passphrase removed")))

        text = tr("If the keychain ever fails, only your recovery code will open Inglenook.")
        confirm(self, tr("Remove the passphrase?"), text, tr("Remove"), remove, danger=True)

    def _ask_to_remove_code(self) -> None:
        def remove() -> None:
            self._run(lambda: self._security.remove("recovery"), lambda _: self._done(tr("Recovery code removed")))

        text = tr("If your other ways in ever fail, nobody will be able to open your chats or new backups again.")
        confirm(self, tr("Remove the recovery code?"), text, tr("Remove"), remove, danger=True)

    def _use_keychain(self, on: bool) -> None:
        def turn_off() -> None:
            self._run(lambda: self._security.remove("keychain"), lambda _: self._done(tr("Automatic unlock is off")))

        if on:
            self._run(self._security.add_keychain, lambda _: self._done(tr("Automatic unlock is on")))
        elif "passphrase" in self._ways:
            turn_off()
        else:
            # Otherwise every start would need the recovery code.
            self._keychain.setChecked(True)
            self._ask_for_passphrase().accepted.connect(turn_off)

    def _ask_for_code(self) -> None:
        def make() -> None:
            self._run(self._security.new_recovery_code, self._show_code)

        confirm(self, tr("Make a new recovery code?"), tr("The old code will stop working."), tr("Make it"), make)

    def _show_code(self, code: str) -> None:
        def keep() -> None:
            self._host.save(recovery_code_saved=True)

        shown = RecoveryCode(code)
        question = confirm(self, tr("Save your recovery code"), recovery_advice(), tr("Done"), keep, extra=shown)
        question.accept_button.setEnabled(False)
        shown.saved.toggled.connect(question.accept_button.setEnabled)

    def _run(self, call: Callable[[], T], then: Callable[[T], object]) -> None:
        """Deriving a key is slow, and a keychain may stop to ask the user."""
        focused = self.focusWidget() or self

        def wake() -> None:
            self.setEnabled(True)
            focused.setFocus()

        def done(result: T) -> None:
            wake()
            then(result)

        def failed(error: InglenookError) -> None:
            wake()
            self._host.fail(error)

        self.setEnabled(False)
        tasks.run_long(self, lambda _: call(), done, failed)

    def _done(self, text: str) -> None:
        self._host.say(text)
        self._host.outdated.emit(None)
