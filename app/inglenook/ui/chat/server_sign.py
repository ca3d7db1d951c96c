"""The sign that a chat goes to a server, and the question before its first message does."""

from functools import partial

from PySide6.QtWidgets import QWidget

from inglenook.assistant import ConsentNeeded, Server
from inglenook.assistant.models.servers import Servers
from inglenook.ui.kit import tasks
from inglenook.ui.kit.chips import ElidedLabel
from inglenook.ui.kit.dialogs import QuestionDialog, confirm
from inglenook.ui.kit.text import tooltip, tr
from inglenook.ui.kit.widgets import STRETCH, Action, Glyph, row


class ServerSign(QWidget):
    """It stands under the composer, and cannot be dismissed."""

    def __init__(self) -> None:
        super().__init__()
        self._glyph, self.label = Glyph("server", "accent_text", 15), ElidedLabel(role="small")
        self.setLayout(row(STRETCH, self._glyph, self.label, STRETCH, spacing=6))
        self.hide()

    def refresh(self, server: Server | None) -> None:
        if server:
            plain, exposed = tr("This chat goes to {host}"), tr("This chat goes to {host}, unencrypted")
            self.label.setText((exposed if server.warning else plain).format(host=server.host))
            self._glyph.change(*(("warning", "danger") if server.warning else ("server", "accent_text")))
            kept = tr("The server may keep what it is sent, and forgetting cannot reach it there.")
            self.setToolTip(tooltip(f"{kept} {server.warning}".strip()))
        self.setVisible(server is not None)


def ask_consent(parent: QWidget, servers: Servers, needed: ConsentNeeded, send: Action) -> QuestionDialog:
    """Enter does not agree, since it may still be held down from sending."""
    agree = partial(tasks.run, parent, partial(servers.agree, needed.address), lambda _: send())
    return confirm(parent, tr("Send this chat to a server?"), str(needed), tr("Send"), agree, danger=True)
