"""The model's name, a menu to change it, and how far it is with getting ready."""

from contextlib import suppress
from dataclasses import replace
from functools import partial

from PySide6.QtCore import Qt, QTimer, Signal
from PySide6.QtWidgets import QMenu, QWidget

from inglenook.assistant import ActiveModel, Assistant, FoundModel, InglenookError, ModelOffer, ModelState, Server
from inglenook.ui.kit import tasks
from inglenook.ui.kit.chips import ElidedLabel
from inglenook.ui.kit.progress import progress_text
from inglenook.ui.kit.text import caption, shortened, tr
from inglenook.ui.kit.widgets import button, row

MOST_FILES = 12
QUIET_MILLISECONDS = 400
QUIET_TOKENS = 80
"""Reading less than this is the model keeping up with the user's typing."""

_Models = tuple[ActiveModel | None, list[ModelOffer], Server | None]


class ModelPicker(QWidget):
    page_requested = Signal(str)
    failed = Signal(object)

    def __init__(self, assistant: Assistant) -> None:
        super().__init__()
        self._assistant = assistant
        self._project_id: int | None = None
        self._server: Server | None = None
        self._reads = 0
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
        self._reads += 1
        read = partial(_models, self._assistant, self._project_id)
        tasks.run_long(self, lambda _: read(), partial(self._show, self._reads))

    def follow(self, project_id: int | None) -> None:
        """A project may stay on this computer while other chats go to a server."""
        if project_id != self._project_id:
            self._project_id = project_id
            self.refresh()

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

    def _show(self, read: int, models: _Models) -> None:
        if read != self._reads:
            return
        active, offers, self._server = models
        self.button.setText(caption(shortened(active.name, 26)) + " " if active else tr("No model") + " ")
        names = {offer.id: offer.name for offer in offers if offer.installed}
        if self._server:
            names[self._server.address] = self._server.name
        if active:
            names[active.choice] = active.name
        in_use = active.choice if active else ""
        self._fill_menu(names, in_use)

        def add(found: list[FoundModel]) -> None:
            if read == self._reads:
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
        is_saved = self._server and choice == self._server.address
        use = self._assistant.servers.resume if is_saved else partial(self._assistant.models.use, choice)
        tasks.run_long(self, lambda _: use(), on_error=self.failed.emit)


def _models(assistant: Assistant, project_id: int | None) -> _Models:
    active = None
    with suppress(InglenookError):  # The model's state tells of a missing or damaged one.
        active = assistant.models.active(project_id)
    stays = any(each.id == project_id and each.on_device for each in assistant.projects.listed())
    return active, assistant.models.offers(), None if stays else assistant.servers.saved()
