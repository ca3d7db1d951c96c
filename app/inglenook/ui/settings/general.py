"""Appearance and custom instructions."""

from PySide6.QtCore import QEvent, QObject
from PySide6.QtWidgets import QWidget

from inglenook.assistant import Settings
from inglenook.ui.kit.forms import Form
from inglenook.ui.kit.text import tr
from inglenook.ui.kit.theme import ZOOMS
from inglenook.ui.kit.widgets import column, label, row, set_role
from inglenook.ui.settings.controls import Picker, limit_of, number_text, text_box
from inglenook.ui.settings.host import Host, Watcher


class InstructionsBox(QWidget):
    """Saved on leaving the box and not at every key, since each change makes the model read its memory again."""

    def __init__(self, host: Host, setting: str, question: str, example: str) -> None:
        super().__init__()
        self._host, self._setting, self._saved = host, setting, ""
        self._limit = limit_of(setting, "max_length")
        self._box = text_box(question)
        self._box.setPlaceholderText(example)
        self._box.textChanged.connect(self._count)
        self._box.installEventFilter(self)
        self._length = label(role="small", wrap=False)
        head = row(label(question), self._length)
        head.setStretch(0, 1)
        self.setLayout(column(head, self._box, spacing=6, margins=(0, 8, 0, 4)))

    @property
    def too_long(self) -> bool:
        return len(self._box.toPlainText()) > self._limit

    def show_settings(self, settings: Settings) -> None:
        edited = self._box.toPlainText() != self._saved
        self._saved = getattr(settings, self._setting)
        if not edited:
            self.revert()

    def revert(self) -> None:
        if self._box.toPlainText() != self._saved:
            self._box.setPlainText(self._saved)

    def save(self) -> None:
        if (text := self._box.toPlainText()) != self._saved and not self.too_long:
            self._host.save(**{self._setting: text})
            self._saved = text

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.FocusOut:
            self.save()
        return False

    def _count(self) -> None:
        length = len(self._box.toPlainText())
        text = f"{number_text(length)} / {number_text(self._limit)}" if length else ""
        self._length.setText(tr("Too long to save: {count}").format(count=text) if self.too_long else text)
        set_role(self._length, "danger" if self.too_long else "small")


class GeneralPage(Form):
    def __init__(self, host: Host) -> None:
        super().__init__(tr("General"))
        self._host = host
        themes = {"system": tr("Same as the system"), "light": tr("Light"), "dark": tr("Dark")}
        self._theme = Picker(themes, lambda name: self._change_appearance("theme", name))
        self._zoom = Picker({zoom: f"{zoom:.0%}" for zoom in ZOOMS}, lambda zoom: self._change_appearance("zoom", zoom))
        self.add_group(tr("Appearance"))
        self.add_row(tr("Theme"), "", self._theme)
        self.add_row(tr("Text size"), "", self._zoom)
        self.add_group(tr("Custom instructions"), tr("Every chat is told these. They are saved when you move on."))
        about = tr("For example: I teach geography and am learning to sail.")
        style = tr("For example: Keep it short, and use metric units.")
        self.instructions = (
            InstructionsBox(host, "about_user", tr("What should Inglenook know about you?"), about),
            InstructionsBox(host, "instructions", tr("How should Inglenook reply?"), style),
        )
        for half in self.instructions:
            self.add(half)
        Watcher(host, self, ["settings"], host.assistant.settings, self._show)

    def _show(self, settings: Settings) -> None:
        zoom = float(settings.appearance.get("zoom", 1.0))
        self._theme.show_value(settings.appearance.get("theme", "system"))
        self._zoom.show_value(zoom, f"{zoom:.0%}")
        for half in self.instructions:
            half.show_settings(settings)

    def _change_appearance(self, name: str, value: str | float) -> None:
        assistant = self._host.assistant
        self._host.do(lambda: assistant.change_settings(appearance={**assistant.settings().appearance, name: value}))
