"""Works a dialog as a user does: by the names of its controls, and by the keyboard."""

from PySide6.QtCore import QEvent, Qt, QTimer
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QApplication, QComboBox, QFileDialog, QLabel, QWidget

from inglenook.ui.kit import tasks
from inglenook.ui.kit.dialogs import QuestionDialog
from inglenook.ui.settings.host import Watcher
from inglenook.ui.settings.memory.fact_browser import FactBrowser
from inglenook.ui.settings.memory.fact_list import FactList
from tests.support import until


def wait(done):
    def after_a_turn():
        QApplication.processEvents()
        QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
        return done()

    until(after_a_turn)


def answer_file_dialog(monkeypatch, path):
    for name in ("getOpenFileName", "getSaveFileName"):
        monkeypatch.setattr(QFileDialog, name, lambda *_: (str(path), ""))


class Hands:
    def __init__(self, dialog):
        self.dialog = dialog

    @property
    def front(self):
        """The question that is open, or else the dialog."""
        return next((each for each in self.dialog.findChildren(QuestionDialog)[::-1] if each.isVisible()), self.dialog)

    def settle(self):
        def quiet():
            timers = [each.findChild(QTimer) for each in self.dialog.findChildren(Watcher)]
            timers += [each._details_due for each in self.dialog.findChildren(FactBrowser)]
            return tasks.idle() and not any(timer.isActive() for timer in timers)

        wait(quiet)
        wait(quiet)

    def all(self, name, kind=QWidget):
        found = (each for each in self.front.findChildren(kind) if not isinstance(each, QuestionDialog))
        return [each for each in found if each.isVisible() and name == (each.accessibleName() or _caption(each))]

    def find(self, name, kind=QWidget):
        found = self.all(name, kind)
        assert found, f"Nothing on screen is called {name!r}."
        return found[0]

    def click(self, name, settle=True):
        control = self.find(name, QAbstractButton)
        assert control.isEnabled(), f"{name!r} is disabled."
        control.click()
        if settle:
            self.settle()

    def type(self, name, text):
        field = self.find(name)
        field.setFocus()
        field.selectAll()
        QTest.keyClick(field, Qt.Key.Key_Delete)
        (getattr(field, "insertPlainText", None) or getattr(field, "insert", None) or field.lineEdit().insert)(text)
        return field

    def enter(self, name, text):
        self.press(Qt.Key.Key_Return, self.type(name, text))

    def press(self, key, widget=None):
        QTest.keyClick(widget or self.front.focusWidget(), key)
        self.settle()

    def pick(self, name, text):
        picker = self.find(name, QComboBox)
        at = picker.findText(text)
        assert at >= 0
        picker.setCurrentIndex(at)
        picker.activated.emit(at)
        self.settle()

    def sees(self, words):
        return any(words in each.text() for each in self.front.findChildren(QLabel) if each.isVisible())

    def rows(self):
        shown = [each for each in self.dialog.findChildren(FactList) if each.isVisible()]
        return shown[0].model().stringList() if shown else []

    def click_row(self, text, modifier=Qt.KeyboardModifier.NoModifier):
        view = next(each for each in self.dialog.findChildren(FactList) if each.isVisible())
        index = view.model().index(self.rows().index(text))
        view.scrollTo(index)
        QTest.mouseClick(view.viewport(), Qt.MouseButton.LeftButton, modifier, view.visualRect(index).center())
        self.settle()
        return view


def _caption(widget):
    return widget.text() if isinstance(widget, QAbstractButton) else ""
