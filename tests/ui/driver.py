"""Works the real window as a user does: by the names of its buttons, and by the keyboard."""

import threading
from dataclasses import replace

from PySide6.QtCore import QMimeData, QPointF, Qt, QUrl
from PySide6.QtGui import QAction, QDropEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QApplication, QLabel

from inglenook.assistant import Assistant
from inglenook.assistant.models.runtime import Runtime
from inglenook.engine.interface import Generation, Piece
from inglenook.ui.kit import tasks
from inglenook.ui.kit.dialogs import QuestionDialog
from inglenook.ui.main_window import MainWindow
from tests.conftest import KEY
from tests.support import ScriptedEngine, ScriptedReader, until


class PausingEngine(ScriptedEngine):
    """While `hold` is set, a reply stops after those words until it is released or stopped."""

    hold = None

    def __init__(self):
        super().__init__()
        self.released = threading.Event()

    def generate(self, request, on_piece=None, work=None):
        words, self.hold = self.hold, None
        if words is None:
            return super().generate(request, on_piece, work)
        on_piece(Piece(words))
        while not (self.released.wait(0.005) or work.cancelled):
            pass
        return Generation(words, "stopped" if work.cancelled else "complete")


class ScriptedRuntime(Runtime):
    """A real model's vocabulary and template, with a scripted engine and, unless set to None, a scripted reader."""

    def __init__(self, model):
        super().__init__()
        self.engine = PausingEngine()
        self.scripted_reader = ScriptedReader()
        self._scripted = replace(model, engine=self.engine, cache=self.engine)

    def choice(self, settings):
        return self._scripted.choice

    def open(self, choice, *_):
        return self._scripted

    def reader(self):
        return self.scripted_reader or super().reader()


class User:
    def __init__(self, folder, runtime=None):
        self._folder, self.runtime = folder, runtime
        self.engine = getattr(runtime, "engine", None)
        self.start()

    def start(self):
        self.assistant = Assistant(self._folder, KEY, self.runtime)
        self.vault = self.assistant._parts.vault
        self.window = MainWindow(self.assistant)
        self.page, self.sidebar = self.window.page, self.window.sidebar
        self.transcript, self.editor = self.page.transcript, self.page.composer.editor
        self.window.show()
        self.window.activateWindow()
        self.settle()

    def quit(self):
        self.window.close()
        tasks.finish()
        self.assistant.close()
        self.window.deleteLater()
        QTest.qWait(1)
        self.settle()

    def restart(self):
        self.quit()
        self.start()

    def wait(self, done):
        until(lambda: QTest.qWait(1) or done())

    def settle(self):
        self.wait(tasks.idle)
        self.wait(tasks.idle)

    def type(self, text):
        self.editor.insertPlainText(text)

    def press(self, key, modifier=Qt.KeyboardModifier.NoModifier):
        QTest.keyClick(self.window.focusWidget(), key, modifier)

    def send(self, text):
        self.type(text)
        QTest.keyClick(self.editor, Qt.Key.Key_Return)

    def say(self, text, *replies):
        if replies:
            self.engine.replies += replies
        self.send(text)
        self.settle()

    def buttons(self, name):
        found = self.window.findChildren(QAbstractButton)
        found = [each for each in found if each.accessibleName() == name and each.isVisible()]
        return sorted(found, key=lambda each: each.mapToGlobal(each.rect().center()).y())

    def click(self, name, which=-1):
        QTest.mouseClick(self.buttons(name)[which], Qt.MouseButton.LeftButton)
        self.settle()

    def choose(self, text):
        """From the menu that is open, or else from the menu bar."""
        popup = QApplication.activePopupWidget()
        action = next(each for each in (popup or self.window).findChildren(QAction) if each.text() == text)
        if popup:
            popup.hide()
        action.trigger()
        self.settle()

    def question(self):
        return next(each for each in self.window.findChildren(QuestionDialog) if each.isVisible())

    def agree(self):
        self.question().accept_button.click()
        self.settle()

    def drop(self, *paths):
        data = QMimeData()
        data.setUrls([QUrl.fromLocalFile(path) for path in paths])
        none = Qt.KeyboardModifier.NoModifier
        self.window.dropEvent(QDropEvent(QPointF(), Qt.DropAction.CopyAction, data, Qt.MouseButton.LeftButton, none))
        self.settle()

    def sees(self, words):
        return any(words in each.text() for each in self.window.findChildren(QLabel) if each.isVisible())

    def messages(self):
        return [widget.body.view.toPlainText() for widget in self.transcript.widgets]

    def listed(self):
        return [row.text for row in self.sidebar.chats.rows]

    def click_row(self, text):
        self.wait(lambda: text in self.listed())
        chats = self.sidebar.chats
        centre = chats.visualRect(chats.model().index(self.listed().index(text), 0)).center()
        QTest.mouseClick(chats.viewport(), Qt.MouseButton.LeftButton, pos=centre)
        self.settle()

    def open(self, message):
        self.page.open_message(message.chat_id)
        self.settle()
