"""Choosing a model server: its address and key, a test, then one of its models."""

from collections.abc import Callable
from contextlib import suppress
from typing import TypeVar

from PySide6.QtCore import QEvent, QTimer
from PySide6.QtWidgets import QApplication, QComboBox, QLineEdit, QWidget

from inglenook.assistant import Cancelled, InglenookError, ServedModel, Server, Work
from inglenook.assistant.models.server_routing import disclosure, exposure
from inglenook.assistant.models.servers import Servers
from inglenook.engine.server.endpoint import Endpoint
from inglenook.ui.kit import tasks
from inglenook.ui.kit.banner import Banner
from inglenook.ui.kit.dialogs import QuestionDialog
from inglenook.ui.kit.text import tr
from inglenook.ui.kit.theme import theme
from inglenook.ui.kit.widgets import column, label, row
from inglenook.ui.settings.controls import Picker, number_text, panel, retitle
from inglenook.ui.settings.model_offers import CONTEXT_SIZES
from inglenook.ui.settings.passphrase import SecretField

T = TypeVar("T")


class ServerDialog(QuestionDialog):
    """Opens itself. Its button tests the address, and then agrees to what it says will be sent."""

    def __init__(self, parent: QWidget, servers: Servers, known: Server | None) -> None:
        body = panel(layout := column())
        text = tr("The server writes the replies. Your memory is still kept, and learned, on this computer.")
        super().__init__(parent, tr("Use a server"), text, tr("Test"), extra=body)
        self._servers, self._known, self._work = servers, known, Work()
        self._tested = False
        self._address = QLineEdit(known.address if known else "", placeholderText="http://localhost:8080/v1")
        self._key = SecretField(tr("Key"))
        self._model = Picker({})
        self._model.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self._context = Picker({0: tr("As the server reports")} | {size: number_text(size) for size in CONTEXT_SIZES})
        self._warning, self._told, self._problem = (
            Banner(closable=False),
            Banner(closable=False),
            Banner(closable=False),
        )
        self._status = label(role="small")
        self._choices = panel(
            column(_field(tr("Model"), self._model), _field(tr("Context size"), self._context), 4, self._told)
        )
        for part in (_field(tr("Address"), self._address), _field(tr("Key"), self._key), self._warning):
            layout.addWidget(part)
        for part in (self._choices, self._status, self._problem):
            layout.addWidget(part)
        for field in (self._address, self._key):
            field.textChanged.connect(self._edited)
        self.rejected.connect(lambda: self._work.cancel())
        self.setMinimumWidth(theme().px(520))
        self._address.setFocus()
        self.open()
        self._edited()

    def accept(self) -> None:
        if not self.accept_button.isEnabled():
            return
        servers, address, key = self._servers, self._address.text(), self._key.text() or None
        if not self._tested:
            self._run(lambda work: servers.test(address, key, work), self._list)
            return
        model, size, close = self._model.currentData(), self._context.currentData() or None, super().accept
        self._run(lambda work: servers.agree(servers.use(address, key, model, size, work).address), lambda _: close())

    def _run(self, call: Callable[[Work], T], then: Callable[[T], object]) -> None:
        """An answer that comes after the fields have changed is dropped."""

        def done(result: T) -> None:
            if not work.cancelled:
                self._show_status("")
                then(result)

        def failed(error: InglenookError) -> None:
            if not (work.cancelled or isinstance(error, Cancelled)):
                self._problem.show_error(error)
                self._show_status("")

        self._problem.hide()
        self._show_status(tr("Asking the server…"))
        work = self._work = tasks.run_long(self, call, done, failed, lambda now: self._status.setText(f"{now.step}…"))

    def _list(self, models: list[ServedModel]) -> None:
        self._model.clear()
        for model in models:
            self._model.addItem(model.name, model.name)
        if known := self._same_as_known():
            self._model.setCurrentIndex(max(0, self._model.findData(known.model)))
        self._context.show_value((known and known.given_context) or 0)
        self._told.show_notice(disclosure(self._typed_address()), icon="server")
        self._warning.hide()
        self._show_step(tested=True)

    def _edited(self) -> None:
        self._work.cancel()
        self._problem.hide()
        known, warning = self._same_as_known(), exposure(self._typed_address())
        saved = known and known.has_key
        self._key.setPlaceholderText(tr("Leave empty to keep the saved key") if saved else tr("Only if it needs one"))
        self._warning.show_notice(warning, icon="warning") if warning else self._warning.hide()
        self._show_step(tested=False)

    def _typed_address(self) -> str:
        with suppress(InglenookError):
            return Endpoint.typed(self._address.text()).address
        return ""

    def _same_as_known(self) -> Server | None:
        return self._known if self._known and self._known.address == self._typed_address() else None

    def _show_step(self, tested: bool) -> None:
        self._tested = tested
        self._choices.setVisible(tested)
        retitle(self.accept_button, tr("Use this server") if tested else tr("Test"))
        self._show_status("")

    def _show_status(self, text: str) -> None:
        self.accept_button.setEnabled(not text)
        self._status.setText(text)
        self._status.setVisible(bool(text))
        QTimer.singleShot(0, self, self._fit)

    def _fit(self) -> None:
        QApplication.sendPostedEvents(None, QEvent.Type.LayoutRequest)
        self.resize(self.width(), self.heightForWidth(self.width()))


def _field(name: str, control: QWidget) -> QWidget:
    control.setAccessibleName(name)
    caption = label(name, "muted", wrap=False)
    caption.setFixedWidth(theme().px(96))
    made = panel(layout := row(caption, control))
    layout.setStretch(1, 1)
    return made
