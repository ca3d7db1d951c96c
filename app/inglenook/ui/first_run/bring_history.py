"""The third step: chats from another assistant, now or later."""

from PySide6.QtCore import Qt

from inglenook.assistant import Assistant
from inglenook.ui.chat.better_model import MODEL_OFFERED
from inglenook.ui.first_run.step import Step
from inglenook.ui.kit import tasks
from inglenook.ui.kit.text import tr
from inglenook.ui.kit.widgets import STRETCH, button, column, frame, label, row, set_role
from inglenook.ui.settings.controls import counted


class ImportStep(Step):
    def __init__(self, assistant: Assistant) -> None:
        text = tr("Inglenook can take in your chats from ChatGPT, Claude or Gemini, and know you from the first day.")
        super().__init__(tr("Bring your history"), text, tr("Start chatting"))
        self._assistant = assistant
        how = column(spacing=12, margins=18)
        lines = (
            tr("Ask for an export of your data. The button below shows where, for each of them."),
            tr("Wait for the email with your download. It can take from minutes to a few days."),
            tr("Save the zip file and choose it here. There is no need to unpack it."),
        )
        for number, line in enumerate(lines, 1):
            item = row(spacing=12)
            item.addWidget(label(str(number), "badge"), 0, Qt.AlignmentFlag.AlignTop)
            item.addWidget(label(line), 1)
            how.addLayout(item)
        how.addLayout(row(button(tr("Import my chats…"), self._import, icon="download"), STRETCH, margins=(0, 6, 0, 0)))
        self.body.addWidget(frame("card", how))
        later = tr(
            "This step can wait. Start chatting now, and when the email comes, import from Settings, under Data."
        )
        self._note = label(later, "muted")
        self.body.addWidget(self._note)

    def proceed(self) -> None:
        def finish() -> None:
            noted = {**self._assistant.settings().appearance, MODEL_OFFERED: True}
            self._assistant.change_settings(first_run_done=True, appearance=noted)

        tasks.run(self, finish, lambda _: self.finished.emit(), self.banner.show_error)

    def _import(self) -> None:
        from inglenook.ui.transfer import ImportDialog

        dialog = ImportDialog(self._assistant, self)
        dialog.finished.connect(lambda: tasks.run(self, self._assistant.chats.count, self._show_count))
        dialog.open()

    def _show_count(self, count: int) -> None:
        if count:
            self._note.setText(counted(count, tr("Your chat is here."), tr("Your {} chats are here.")))
            set_role(self._note, "success")
            self.next_button.setFocus()
