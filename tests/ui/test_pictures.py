import pytest
from PySide6.QtCore import QMimeData, QPointF, Qt
from PySide6.QtGui import QDropEvent, QImage
from PySide6.QtWidgets import QAbstractButton, QPlainTextEdit

from inglenook.ui.composer.editor import picture_in
from tests.documents.pictures import drawn, saved
from tests.support import prompt_text

WORDS = "Locker 27 opens with 9051"


def copied(words=WORDS, text=""):
    data = QMimeData()
    data.setImageData(QImage.fromData(saved(drawn([words], (280, 56), 16))))
    if text:
        data.setText(text)
    return data


def click(user, start):
    names = (each.accessibleName() for each in user.window.findChildren(QAbstractButton) if each.isVisible())
    user.click(next(name for name in names if name.startswith(start)))


def text_shown(user):
    click(user, "Read Picture")
    text = user.question().findChild(QPlainTextEdit).toPlainText()
    user.agree()
    return text


def test_a_pasted_screenshot_is_read_shown_and_sent(user):
    user.editor.insertFromMimeData(copied())
    user.settle()
    assert text_shown(user) == WORDS
    user.say("What is the code?", "9051.")
    assert WORDS in prompt_text(user.engine.requests[-1])
    assert text_shown(user) == WORDS


def test_a_dropped_picture_with_no_text_is_explained(user):
    data, keys = copied(""), Qt.KeyboardModifier.NoModifier
    user.window.dropEvent(QDropEvent(QPointF(), Qt.DropAction.CopyAction, data, Qt.MouseButton.LeftButton, keys))
    user.settle()
    assert user.sees("cannot see pictures") and not user.page.files.take()


def test_recognition_shows_its_progress_and_can_be_cancelled(user):
    user.editor.insertFromMimeData(copied())
    user.wait(lambda: user.sees("Recognising"))
    click(user, "Cancel reading")
    assert not user.page.files.reading and not user.page.files.take() and not user.sees("Picture")


@pytest.mark.parametrize(("text", "is_picture"), [("https://example.org/a.png", True), ("Rent\t900", False)])
def test_text_beside_a_picture_is_preferred_unless_it_is_an_address(text, is_picture):
    assert (picture_in(copied(text=text)) is not None) == is_picture
