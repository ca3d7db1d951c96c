"""The steps of an import, up to its report. They only show things; the dialog decides what happens next."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QPlainTextEdit

from inglenook.assistant import ImportPreview, ImportReport
from inglenook.plurals import counted
from inglenook.ui.kit.forms import Form
from inglenook.ui.kit.text import date_text, shortened, size_text, tr
from inglenook.ui.kit.widgets import STRETCH, Action, Glyph, Switch, button, column, frame, label, row
from inglenook.ui.settings.controls import Picker


class ChoosePage(Form):
    def __init__(self, choose_file: Action, choose_folder: Action) -> None:
        super().__init__(tr("Bring your chats"))
        self.add(label(tr("Carry on where you left off. Your export is read here and is sent nowhere."), "muted"))
        self.service = Picker({name: name for name in _steps()}, self._show_steps)
        self.service.setAccessibleName(tr("How to get an export from"))
        self.add(row(label(self.service.accessibleName(), wrap=False), self.service, STRETCH, margins=(0, 12, 0, 0)))
        self._steps = [label() for _ in range(3)]
        listed = column(spacing=10, margins=(0, 8, 0, 14))
        for number, step in enumerate(self._steps, 1):
            line = row(label(f"{number}.", "heading", wrap=False), step)
            line.setStretch(1, 1)
            listed.addLayout(line)
        self._show_steps(self.service.currentData())
        self.add(listed)
        invitation = label(tr("Drop whatever you were sent: zips, a folder or a single file"), "muted")
        invitation.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.file_button = button(tr("Choose files…"), choose_file, "primary")
        choices = row(STRETCH, self.file_button, button(tr("Choose a folder…"), choose_folder), STRETCH)
        glyph = row(STRETCH, Glyph("upload", side=28), STRETCH)
        self.add(frame("card", column(glyph, invitation, choices, spacing=12, margins=24)))
        later = tr("No email yet? This can wait. Start chatting now, and import from Settings whenever it arrives.")
        self.add(column(label(later, "small"), margins=(0, 10, 0, 0)))

    def _show_steps(self, service: str) -> None:
        for step, text in zip(self._steps, _steps()[service], strict=True):
            step.setText(text)


class PreviewPage(Form):
    def __init__(self, preview: ImportPreview) -> None:
        super().__init__(tr("Ready to import"))
        about = (*preview.services, shortened(preview.name, 70), size_text(preview.size))
        self.add(label(" · ".join(about), "muted"))
        facts = column(label(counted(preview.chats, "chat"), "title"), spacing=4, margins=18)
        span = ""
        if preview.first and preview.last:
            span = ", " + " – ".join(dict.fromkeys([date_text(preview.first), date_text(preview.last)]))
        facts.addWidget(label(counted(preview.messages, "message") + span))
        if preview.projects:
            facts.addWidget(label(counted(preview.projects, "project")))
        if preview.already_here:
            known = tr("Already here: {}. Only new messages are added to those.")
            facts.addWidget(label(known.format(counted(preview.already_here, "chat")), "small"))
        self.add(column(frame("card", facts), margins=(0, 12, 0, 8)))
        self.media = Switch(tr("Include pictures and files"), True)
        self.bring_back = Switch(tr("Bring back chats that I deleted here"))
        if preview.media:
            amount = f"{counted(preview.media, 'file')}, {size_text(preview.media_size)}"
            help_text = tr("{}. They are stored encrypted. If you leave them out, their names are kept.")
            self.add_row(self.media.accessibleName(), help_text.format(amount), self.media)
        if preview.deleted_here:
            help_text = tr("This export holds {} that you deleted or let expire.")
            deleted = counted(preview.deleted_here, "chat")
            self.add_row(self.bring_back.accessibleName(), help_text.format(deleted), self.bring_back)
        _add_warnings(self, preview.warnings)


class ReportPage(Form):
    def __init__(self, report: ImportReport) -> None:
        super().__init__(tr("Import stopped") if report.cancelled else tr("Import finished"))
        lines = column(label(report.headline, "heading", selectable=True), spacing=6, margins=18)
        for detail in report.details:
            lines.addWidget(label(detail, selectable=True))
        self.add(column(frame("card", lines), margins=(0, 12, 0, 8)))
        _add_warnings(self, tuple(report.warnings))
        if report.imported or report.updated:
            usable = tr("You can open, search and continue these chats now. To undo an import, go to Settings > Data.")
            self.add(label(usable, "small"))


class PastePage(Form):
    def __init__(self) -> None:
        super().__init__(tr("Add what ChatGPT remembers"))
        how = tr(
            "An export leaves out ChatGPT's saved memories. To bring them, open Settings, then Personalization, "
            "then Manage memories in ChatGPT. Copy the list and paste it here. You will review it next."
        )
        self.add(column(label(how, "muted"), margins=(0, 0, 0, 10)))
        self.field = QPlainTextEdit()
        self.field.setAccessibleName(tr("ChatGPT's saved memories"))
        self.field.setPlaceholderText(tr("One memory a line. Bullets, numbers and dates are fine."))
        self.field.setTabChangesFocus(True)
        self.field.setMinimumHeight(280)
        self.add(self.field)
        self.setFocusProxy(self.field)


def _steps() -> dict[str, tuple[str, str, str]]:
    return {
        "ChatGPT": (
            tr("In ChatGPT, open Settings, then Data controls, and choose Export data."),
            tr("Wait for OpenAI's email, which can take days. Download the zip soon: the link expires."),
            tr("Drop the zip here. There is no need to unzip it."),
        ),
        "Claude": (
            tr("In Claude, open Settings, then Privacy, and choose Export data."),
            tr("Follow the link in the email soon. If it gives you a manifest file, download every zip that it lists."),
            tr("Drop the zip here, or all the zips together. There is no need to unzip them."),
        ),
        "Gemini": (
            tr("At takeout.google.com, choose Deselect all and tick My Activity. The item named Gemini has no chats."),
            tr("Under “All activity data included”, keep only Gemini Apps. Then create the export."),
            tr("Download the zip from Google's email and drop it here. There is no need to unzip it."),
        ),
    }


def _add_warnings(page: Form, warnings: tuple[str, ...]) -> None:
    for warning in warnings:
        line = row(Glyph("warning", "danger"), label(warning, selectable=True), spacing=10, margins=(0, 4, 0, 4))
        line.setStretch(1, 1)
        page.add(line)
