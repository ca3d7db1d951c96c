from PySide6.QtCore import QBuffer, QPoint, Qt
from PySide6.QtGui import QImage
from PySide6.QtWidgets import QFileDialog, QLabel, QPlainTextEdit, QPushButton

from inglenook.ui.transcript.transcript import MOST_WIDGETS, PAGE
from tests.support import add_chat


def long_chat(user, length=200):
    with user.vault.db.transaction():
        return add_chat(user.vault, *(f"Line number {i}." for i in range(length)))


def on_screen(user, text):
    viewport = user.transcript.viewport()
    views = [widget.body.view for widget in user.transcript.widgets if widget.entry.message.text == text]
    return any(0 <= view.mapTo(viewport, QPoint()).y() < viewport.height() for view in views)


def test_a_long_chat_opens_at_its_end_and_pages_back_to_its_start(user):
    user.open(long_chat(user, 90)[0])
    user.wait(lambda: on_screen(user, "Line number 89."))
    assert len(user.messages()) <= 3 * PAGE

    def scrolled_to_the_start():
        user.transcript.verticalScrollBar().setValue(0)
        return on_screen(user, "Line number 0.")

    user.wait(scrolled_to_the_start)
    assert len(user.messages()) <= MOST_WIDGETS + PAGE
    user.click("Go to the newest message")
    user.wait(lambda: on_screen(user, "Line number 89."))


def test_streaming_does_not_take_the_scroll_from_a_reader(user):
    user.open(long_chat(user, 20)[0])
    user.engine.hold = "A first line. "
    user.send("Go on")
    user.wait(lambda: user.page.conversation.turn.live.view.isVisible())
    for _ in range(10):  # A layout reaches its parent's a turn of the event loop later.
        user.wait(lambda: not user.transcript._paging.isActive())
    bar = user.transcript.verticalScrollBar()
    bar.setValue(bar.maximum() - 150)
    asked = user.transcript.widgets[-2]
    place = asked.mapTo(user.window, QPoint()).y()
    live = user.page.conversation.turn.live
    live.add("\n\nMore." * 40)
    user.wait(lambda: bar.maximum() - bar.value() > 800)
    assert asked.mapTo(user.window, QPoint()).y() == place


def test_find_reaches_messages_that_were_not_yet_shown(user):
    user.open(long_chat(user)[0])
    user.choose("Find in this chat")
    user.page.find_bar.field.setText("number 7")
    user.wait(lambda: on_screen(user, "Line number 7."))
    assert user.sees("1 of 11")
    user.press(Qt.Key.Key_Return)
    user.wait(lambda: on_screen(user, "Line number 70."))


def test_a_search_result_opens_at_its_message(user):
    user.assistant.chats.rename(long_chat(user)[0].chat_id, "Counting")
    user.sidebar.search.setText("number 33")
    user.wait(lambda: any("33" in row.snippet for row in user.sidebar.chats.rows))
    user.click_row("Counting")
    user.wait(lambda: on_screen(user, "Line number 33."))


def test_a_recalled_source_opens_its_message(user):
    said = add_chat(user.vault, "Which wine suits the trout?", "Try a Picpoul de Pinet.", when=1_700_000_000)
    user.assistant.chats.rename(said[0].chat_id, "Supper")
    user.assistant.learning.run("index")
    user.say("What was that wine you suggested for the trout?", "A Picpoul.")
    user.click(user.transcript.widgets[-1].findChild(QPushButton).accessibleName())
    user.click("Supper")
    assert user.page.conversation.chat_id == said[0].chat_id


def test_the_start_of_the_models_window_is_marked(user):
    user.open(add_chat(user.vault, *(f"{i} " + "heron weir " * 130 for i in range(8)))[0])
    assert not user.sees("only from here")
    user.say("And then?")
    assert user.sees("only from here")


def test_reasoning_is_folded_away(user):
    asked, reply = add_chat(user.vault, "Why?", "Because.")
    user.vault.messages.update(reply.id, reasoning="Let me <i>think</i>")
    user.open(asked)
    assert not user.sees("Let me")
    user.click("Reasoning")
    assert user.sees("Let me <i>think</i>")


def test_pictures_show_and_files_can_be_read_and_saved(user, tmp_path, monkeypatch):
    asked, reply = add_chat(user.vault, "Look", "Nice")
    png = QBuffer()
    QImage(60, 40, QImage.Format.Format_RGB32).save(png, "PNG")
    files = user.vault.attachments
    files.add(asked.chat_id, asked.id, "boat.png", [png.data().data()], mime="image/png")
    files.add(asked.chat_id, reply.id, "Essay", pages=[(None, "On herons")], kind="canvas", mime="text/markdown")
    user.open(asked)
    assert [each.pixmap().width() for each in user.transcript.findChildren(QLabel) if each.pixmap()] == [60]
    monkeypatch.setattr(QFileDialog, "getSaveFileName", lambda *_: (str(tmp_path / "copy.png"), ""))
    user.click("Save boat.png as…")
    assert (tmp_path / "copy.png").read_bytes() == png.data().data()
    user.click("Read Essay")
    assert user.question().findChild(QPlainTextEdit).toPlainText() == "On herons"
