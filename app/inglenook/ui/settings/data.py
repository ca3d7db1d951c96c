"""How long chats are kept, moving them in and out, and erasing everything."""

from typing import Any

from PySide6.QtWidgets import QLineEdit

from inglenook.assistant import InglenookError, Settings
from inglenook.ui.kit import tasks
from inglenook.ui.kit.dialogs import QuestionDialog, confirm
from inglenook.ui.kit.forms import Form
from inglenook.ui.kit.text import tr
from inglenook.ui.kit.widgets import Switch, button
from inglenook.ui.settings.controls import Number, Picker, counted
from inglenook.ui.settings.download import Download
from inglenook.ui.settings.host import Host, Watcher


def _history_modes() -> dict[str, tuple[str, str]]:
    return {
        "keep": (tr("Keep my chats"), tr("Chats stay until you delete them.")),
        "expire": (tr("Delete after a time"), tr("Old chats are deleted. Their facts and summaries stay.")),
        "memories_only": (
            tr("Keep memories only"),
            tr("A chat and its quotes are deleted once it has been learned from. Its facts and summary stay."),
        ),
        "off": (tr("Off"), tr("New chats use your memories, but are neither saved nor learned from.")),
    }


class DataPage(Form):
    def __init__(self, host: Host, download: Download) -> None:
        super().__init__(tr("Data"))
        self._host, self._download = host, download
        self._add_history()
        self._add_transfer()
        self.add_group(tr("Start over"))
        about = tr(
            "Deletes every chat, memory, setting and automatic backup, and destroys the key. Downloaded models stay."
        )
        self.add_row(tr("Erase everything"), about, button(tr("Erase everything…"), self._ask_to_erase, "danger"))
        Watcher(host, self, ["settings"], host.assistant.settings, self._show)

    def _add_history(self) -> None:
        modes = {mode: name for mode, (name, _) in _history_modes().items()}
        self._mode = Picker(modes, lambda mode: self._change(history=mode))
        self._days = Number("expire_after_days", lambda days: self._change(expire_after_days=int(days)))
        self._pinned = Switch(tr("Include pinned chats"), on_change=lambda on: self._change(expire_pinned=on))
        self._imported = Switch(tr("Include imported chats"), on_change=lambda on: self._change(expire_imported=on))
        self.add_group(tr("History"))
        self._mode_row = self.add_row(tr("Chat history"), "", self._mode)
        self._days_row = self.add_row(tr("Days to keep a chat"), tr("Counted from its last message."), self._days)
        self._include_rows = [self.add_row(each.accessibleName(), "", each) for each in (self._pinned, self._imported)]
        for each in (self._days_row, *self._include_rows):
            each.hide()

    def _add_transfer(self) -> None:
        from inglenook.ui.transfer import ImportDialog, ImportHistory, export_everything

        assistant = self._host.assistant
        self.add_group(tr("Import and export"))
        bring = button(tr("Import…"), lambda: ImportDialog(assistant, self).open(), icon="download")
        self.add_row(tr("Import chats"), tr("From ChatGPT, Claude, Gemini or Inglenook."), bring)
        self.add(ImportHistory(assistant, self))
        take = button(tr("Export…"), lambda: export_everything(assistant, self), icon="upload")
        self.add_row(tr("Export everything"), tr("A copy of your chats and memories. It is not encrypted."), take)

    def _show(self, settings: Settings) -> None:
        self._mode.show_value(settings.history)
        self._mode_row.set_help(_history_modes()[settings.history][1])
        self._days.show_value(settings.expire_after_days)
        self._pinned.setChecked(settings.expire_pinned)
        self._imported.setChecked(settings.expire_imported)
        self._days_row.setVisible(settings.history == "expire")
        for each in self._include_rows:
            each.setVisible(settings.history in ("expire", "memories_only"))

    def _change(self, **changes: Any) -> None:
        self._host.do(lambda: self._save_if_harmless(changes), lambda count: self._ask_to_delete(count, changes))

    def _save_if_harmless(self, changes: dict[str, Any]) -> int:
        """Otherwise returns how many chats the changes would delete, for the user to see first."""
        assistant = self._host.assistant
        count = assistant.memory.would_expire(**changes)
        if count and ("history" in changes or count > assistant.memory.would_expire()):
            return count
        assistant.change_settings(**changes)
        return 0

    def _ask_to_delete(self, count: int, changes: dict[str, Any]) -> None:
        if not count or any(each.isVisible() for each in self.findChildren(QuestionDialog)):
            return
        heading = counted(count, tr("Delete 1 chat?"), tr("Delete {} chats?"))
        text = tr("Their messages will be gone for good. The facts and summaries that came from them stay.")
        question = confirm(self, heading, text, tr("Delete"), lambda: self._host.save(**changes), danger=True)
        question.finished.connect(lambda: self._host.outdated.emit(None))

    def _ask_to_erase(self) -> None:
        word, field = tr("erase"), QLineEdit()
        field.setAccessibleName(tr("Type “{word}” to confirm").format(word=word))
        field.setPlaceholderText(field.accessibleName())
        text = tr(
            "Every chat, memory and automatic backup is deleted and the key is destroyed. Nothing can bring them back, "
            "not even your recovery code."
        )
        question = confirm(self, tr("Erase everything?"), text, tr("Erase"), self._erase, danger=True, extra=field)
        question.accept_button.setEnabled(False)
        field.textChanged.connect(lambda typed: question.accept_button.setEnabled(typed.strip().lower() == word))
        field.setFocus()

    def _erase(self) -> None:
        host = self._host

        def failed(error: InglenookError) -> None:
            host.erasing = False
            self.setEnabled(True)
            host.fail(error)

        host.erasing = True
        self._download.pause()
        self.setEnabled(False)
        tasks.run(self, host.assistant.erase, lambda _: host.dialog.close(), failed)
