"""Choosing a backup, checking it, and putting it in place."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QDialog, QFileDialog, QListWidget, QWidget

from inglenook.assistant import (
    BACKUP_SUFFIX,
    Assistant,
    InglenookError,
    NeedsBackupSecret,
    Profile,
    Restoration,
    Restorer,
    SavedCopy,
    Work,
    WrongSecret,
)
from inglenook.ui.kit import tasks
from inglenook.ui.kit.banner import Banner
from inglenook.ui.kit.dialogs import tell
from inglenook.ui.kit.progress import ProgressRow
from inglenook.ui.kit.text import size_text, time_text, tr
from inglenook.ui.kit.theme import theme
from inglenook.ui.kit.widgets import STRETCH, button, column, frame, label, row
from inglenook.ui.settings.controls import counted
from inglenook.ui.settings.passphrase import SecretField


def backup_filter() -> str:
    return f"{tr('Inglenook backups')} (*{BACKUP_SUFFIX});;{tr('All files')} (*)"


class RestoreDialog(QDialog):
    """Emits `chosen(Restoration)` once the user agrees. For a `damaged` vault it starts on the newest good backup."""

    chosen = Signal(object)

    def __init__(self, parent: QWidget | None, restorer: Callable[[], Restorer], damaged: bool = False) -> None:
        super().__init__(parent)
        self.setWindowTitle(tr("Restore an Inglenook backup"))
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self._restorer: Restorer | None = None
        self._copies: list[SavedCopy] = []
        self._path: Path | None = None
        self._ready: Restoration | None = None
        self._damaged, self._leaving = damaged, False
        self.copies = QListWidget()
        self.copies.setAccessibleName(tr("Backups"))
        self.copies.currentRowChanged.connect(lambda at: self._pick(self._copies[at].path) if at >= 0 else None)
        self.secret = SecretField(tr("Passphrase or recovery code"))
        self.banner, self.progress, self._found = Banner(closable=False), ProgressRow(), label()
        self._card = frame("card", column(self._found, margins=14))
        self._browse = button(tr("Choose a file…"), self._choose_file, icon="folder")
        self.next_button = button(tr("Continue"), self._proceed, "primary")
        self.next_button.setDefault(True)
        self._lay_out()
        self._pick(None)
        self._set_busy(True)
        tasks.run_long(self, lambda _: _with_copies(restorer()), lambda found: self._list(*found), self._failed)

    def reject(self) -> None:
        if self.progress.running:
            self._leaving = True
            self.progress.cancel()
        else:
            self._pick(None)
            super().reject()

    def _lay_out(self) -> None:
        heading, text = tr("Restore a backup"), tr("The backup is checked first. Nothing changes until you agree.")
        if self._damaged:
            heading = tr("Your vault is damaged")
            text = tr("It has been left exactly as it is. Inglenook can go on from the newest backup that is sound.")
        top = (label(heading, "title"), label(text, "muted"), self.copies)
        middle = (self.banner, self.secret, self._card, self.progress)
        buttons = row(self._browse, STRETCH, button(tr("Cancel"), self.reject), self.next_button)
        layout = column(*top, *middle, STRETCH, buttons, spacing=12, margins=24)
        layout.setStretchFactor(self.copies, 100)
        self.setLayout(layout)
        self.copies.setMinimumHeight(theme().px(64))
        self.copies.hide()
        self.resize(theme().px(600), theme().px(480))

    def _list(self, restorer: Restorer, copies: list[SavedCopy]) -> None:
        self._restorer, self._copies = restorer, copies
        for copy in copies:
            kind = tr("Replaced by a restore") if copy.replaced else tr("Automatic")
            self.copies.addItem(f"{time_text(copy.made)}  ·  {kind}  ·  {size_text(copy.size)}")
        self.copies.setVisible(bool(copies))
        self._set_busy(False)
        if not copies:
            self.banner.show_notice(tr("There are no automatic backups here. Choose a backup file."))
        elif self._damaged:
            self._check()
        else:
            self.copies.setCurrentRow(0)

    def _choose_file(self) -> None:
        if path := QFileDialog.getOpenFileName(self, tr("Choose a backup"), str(Path.home()), backup_filter())[0]:
            self.copies.setCurrentRow(-1)
            self._pick(Path(path))
            self._check()

    def _pick(self, path: Path | None) -> None:
        if self._ready:
            self._ready.abandon()
        self._path, self._ready = path, None
        for part in (self.banner, self.secret, self._card):
            part.hide()
        self._name_button(tr("Continue"))

    def _proceed(self) -> None:
        if ready := self._ready:
            self.accept()
            self.chosen.emit(ready)
        else:
            self._check()

    def _check(self) -> None:
        restorer, path, secret = self._restorer, self._path, self.secret.text()
        if restorer is None:
            return

        def prepare(work: Work) -> Restoration:
            return restorer.prepare(path, secret, work) if path else restorer.prepare_newest(secret, work)

        self.banner.hide()
        self._set_busy(True)
        self.progress.start(
            tr("Reading the backup"), prepare, self._checked, self._failed, lambda: self._set_busy(False)
        )

    def _checked(self, ready: Restoration) -> None:
        self._ready = ready
        chats = counted(ready.chats, tr("1 chat"), tr("{} chats"))
        facts = counted(ready.facts, tr("1 memory"), tr("{} memories"))
        text = tr("The backup of {time} is sound. It holds {chats} and {facts}.")
        also = tr(
            "Anything newer stays in the vault that it replaces, which is kept. "
            "What you have forgotten or deleted on this computer since does not come back."
        )
        if ready.revives_secret:
            also += " " + tr("The older passphrase or recovery code that you entered will replace the newer one.")
        found = text.format(time=time_text(ready.made), chats=chats, facts=facts)
        self._found.setText(f"{found}\n\n{also}" if Profile(ready.folder).exists else found)
        self.secret.hide()
        self._card.show()
        self._name_button(tr("Restore"))
        self._set_busy(False)
        self.next_button.setFocus()

    def _failed(self, error: InglenookError) -> None:
        self._set_busy(False)
        if isinstance(error, NeedsBackupSecret):
            self.banner.show_notice(str(error), icon="key")
        else:
            self.banner.show_error(error)
        if isinstance(error, NeedsBackupSecret | WrongSecret):
            self.secret.show()
            self.secret.selectAll()
            self.secret.setFocus()

    def _name_button(self, name: str) -> None:
        self.next_button.setText(name)
        self.next_button.setAccessibleName(name)
        self.next_button.setEnabled(bool(self._copies or self._path))

    def _set_busy(self, busy: bool) -> None:
        for control in (self.copies, self.secret, self._browse):
            control.setEnabled(not busy and self._restorer is not None)
        self.next_button.setEnabled(not busy and bool(self._copies or self._path))
        if self._leaving:
            self.reject()


class _Finishing(QDialog):
    def __init__(self, profile: Profile, ready: Restoration) -> None:
        super().__init__()
        self.setWindowTitle("Inglenook")
        self.outcome: Assistant | InglenookError | None = None
        progress = ProgressRow()
        progress.cancel_button.hide()
        self.setLayout(column(progress, margins=28))
        self.setMinimumWidth(theme().px(380))
        progress.start(tr("Restoring"), lambda _: profile.open(ready.finish()), self._end, self._end)

    def reject(self) -> None:
        """The last step cannot be stopped."""

    def _end(self, outcome: Assistant | InglenookError) -> None:
        self.outcome = outcome
        self.accept()


def finish_restoring(profile: Profile, ready: Restoration) -> Assistant | None:
    """None if it failed, which the user has then been told."""
    dialog = _Finishing(profile, ready)
    dialog.exec()
    dialog.deleteLater()
    if isinstance(dialog.outcome, Assistant):
        return dialog.outcome
    tell(None, tr("The backup was not restored"), str(dialog.outcome)).exec()
    return None


def restore_closed(profile: Profile, damaged: bool, must_ask: bool) -> Assistant | None:
    """For a vault that is locked, damaged or not made yet. None if nothing was restored."""
    chosen: list[Restoration] = []
    dialog = RestoreDialog(None, lambda: profile.restorer(unasked=not must_ask), damaged)
    dialog.chosen.connect(chosen.append)
    dialog.exec()
    return finish_restoring(profile, chosen[0]) if chosen else None


def _with_copies(restorer: Restorer) -> tuple[Restorer, list[SavedCopy]]:
    return restorer, restorer.copies()
