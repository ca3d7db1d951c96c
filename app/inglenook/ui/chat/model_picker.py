"""The model's name, a menu to change it, and how far it is with getting ready."""

from contextlib import suppress
from dataclasses import replace
from functools import partial

from PySide6.QtCore import Qt, QTimer, Signal
from PySide6.QtWidgets import QMenu, QWidget

from inglenook.assistant import ActiveModel, Assistant, FoundModel, InglenookError, ModelOffer, ModelState
from inglenook.ui.kit import tasks
from inglenook.ui.kit.chips import ElidedLabel
from inglenook.ui.kit.progress import progress_text
from inglenook.ui.kit.text import caption, shortened, tr
from inglenook.ui.kit.widgets import button, row

MOST_FILES = 12
QUIET_MILLISECONDS = 400
QUIET_TOKENS = 80
"""Reading less than this is the model keeping up with the user's typing."""


class ModelPicker(QWidget):
    page_requested = Signal(str)
    failed = Signal(object)

    def __init__(self, assistant: Assistant) -> None:
        super().__init__()
        self._assistant = assistant
        self.button = button(tr("Model"), self._drop_menu, "flat", "chevron-down")
        self.button.setLayoutDirection(Qt.LayoutDirection.RightToLeft)
        self.button.setAccessibleName(tr("Choose a model"))
        self.menu = QMenu(self)
        self.status = ElidedLabel(role="small")
        # Getting ready for a chat often takes no time, and is then not worth a flash of text.
        self._reveal = QTimer(self, singleShot=True, interval=QUIET_MILLISECONDS)
        self._reveal.timeout.connect(self.status.show)
        self.setLayout(layout := row(self.button, spacing=4))
        layout.addWidget(self.status, 1)
        layout.addStretch()
        self.status.hide()

    def refresh(self) -> None:
        tasks.run_long(self, lambda _: _models(self._assistant), self._show)

    def show_state(self, state: ModelState) -> None:
        if state.state != "loading" or not state.progress:
            self._hush()
            return
        reading = state.progress.step == "Reading"
        if reading and state.progress.total < QUIET_TOKENS:
            self._hush()
            return
        self.status.setText(
            progress_text(replace(state.progress, step=tr("Getting ready")) if reading else state.progress)
        )
        if not self._reveal.isActive():
            self._reveal.start()

    def _drop_menu(self) -> None:
        """The button is mirrored to put its arrow last, and a menu of its own would be mirrored too."""
        self.menu.popup(self.button.mapToGlobal(self.button.rect().bottomLeft()))

    def _hush(self) -> None:
        self._reveal.stop()
        self.status.hide()

    def _show(self, models: tuple[ActiveModel | None, list[ModelOffer]]) -> None:
        active, offers = models
        self.button.setText(caption(shortened(active.name, 26)) + " " if active else tr("No model") + " ")
        names = {offer.id: offer.name for offer in offers if offer.installed}
        if active:
            names[active.choice] = active.name
        in_use = active.choice if active else ""
        self._fill_menu(names, in_use)

        def add(found: list[FoundModel]) -> None:
            self._fill_menu({str(each.path): each.name for each in found[:MOST_FILES]} | names, in_use)

        tasks.run_long(self, lambda _: self._assistant.models.found(), add)

    def _fill_menu(self, names: dict[str, str], in_use: str) -> None:
        self.menu.clear()
        for choice, name in sorted(names.items(), key=lambda pair: pair[1].casefold()):
            action = self.menu.addAction(caption(shortened(name, 48)), partial(self._use, choice))
            action.setCheckable(True)
            action.setChecked(choice == in_use)
        self.menu.addSeparator()
        self.menu.addAction(tr("Manage models…"), partial(self.page_requested.emit, "models"))

    def _use(self, choice: str) -> None:
        tasks.run_long(self, lambda _: self._assistant.models.use(choice), on_error=self.failed.emit)


def _models(assistant: Assistant) -> tuple[ActiveModel | None, list[ModelOffer]]:
    active = None
    with suppress(InglenookError):  # The model's state tells of a missing or damaged one.
        active = assistant.models.active()
    return active, assistant.models.offers()
