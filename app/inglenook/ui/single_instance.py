"""A second launch raises the first window instead of opening another."""

import hashlib
import os

from PySide6.QtCore import QObject, Signal
from PySide6.QtNetwork import QLocalServer, QLocalSocket

from inglenook.paths import home

WAIT_MILLISECONDS = 500


class SingleInstance(QObject):
    """One for each data folder. The connection itself is the whole message: nothing is read from it."""

    summoned = Signal()

    def __init__(self) -> None:
        super().__init__()
        self._name = "inglenook-" + hashlib.sha256(os.fsencode(home().resolve())).hexdigest()[:16]
        self._server = QLocalServer(self)
        self._server.setSocketOptions(QLocalServer.SocketOption.UserAccessOption)
        self._server.newConnection.connect(self._answer)

    def claim(self) -> bool:
        """False if a window is already open, which has then been asked to come forward."""
        socket = QLocalSocket()
        socket.connectToServer(self._name)
        if socket.waitForConnected(WAIT_MILLISECONDS):
            socket.disconnectFromServer()
            return False
        QLocalServer.removeServer(self._name)  # A crash leaves its socket behind.
        self._server.listen(self._name)
        return True

    def release(self) -> None:
        self._server.close()

    def _answer(self) -> None:
        self._server.nextPendingConnection().deleteLater()
        self.summoned.emit()
