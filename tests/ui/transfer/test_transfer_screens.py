import threading
import zipfile
from pathlib import Path

import pytest
from PySide6.QtCore import QMimeData, QPointF, Qt, QUrl
from PySide6.QtGui import QDropEvent
from PySide6.QtWidgets import QFileDialog, QLabel, QPushButton, QToolButton

from inglenook.transfer import importer
from inglenook.ui.kit import tasks
from inglenook.ui.kit.dialogs import QuestionDialog
from inglenook.ui.transcript.attachments import AttachmentCard
from inglenook.ui.transfer import ImportDialog, ImportHistory, export_chat, export_everything
from inglenook.ui.transfer.import_pages import ChoosePage
from inglenook.vault.learning import LearningStore
from inglenook.vault.records import NewFact
from tests.support import PATIENCE, add_chat
from tests.transfer import claude, gemini
from tests.transfer.exports import conversation, message, remembering, saved, with_file, zipped

CONTEXT = message("user", {"content_type": "user_editable_context", "user_profile": "A welder"})
EXPORT = zipped(
    {
        "conversations.json": [
            remembering("a", "Keeps <b>bees</b>.", "Drives a van.", "Forget the van."),
            conversation("b", CONTEXT, with_file("Look", "file-AAAAAA")),
        ],
        "file-AAAAAA-fern.png": b"\x89PNG",
    }
)


def words(widget):
    return "\n".join(each.text() for each in widget.findChildren(QLabel) if each.isVisible())


@pytest.fixture
def press(qtbot):
    def click(widget, text):
        def shown():
            return [b for b in widget.findChildren(QPushButton) if b.isVisible() and b.text().strip() == text]

        # A new button appears a turn of the event loop after the task that made it.
        qtbot.waitUntil(lambda: tasks.idle() and bool(shown()))
        shown()[0].click()
        qtbot.waitUntil(tasks.idle)
        qtbot.wait(1)

    return click


@pytest.fixture
def opened(assistant, qtbot):
    def show(*paths):
        dialog = ImportDialog(assistant, None, paths)
        dialog.show()
        qtbot.waitUntil(tasks.idle)
        qtbot.wait(1)
        return dialog

    return show


def test_from_a_dropped_zip_to_accepted_memories(assistant, opened, press, tmp_path):
    dialog = opened()
    assert "Export data" in words(dialog) and "can wait" in words(dialog)
    data = QMimeData()
    data.setUrls([QUrl.fromLocalFile(str(saved(tmp_path, EXPORT, "export.zip")))])
    dialog.dropEvent(QDropEvent(QPointF(), Qt.CopyAction, data, Qt.LeftButton, Qt.NoModifier))
    press(dialog, "Import")
    assert "Imported 2 chats." in words(dialog) and "Stored 1 attachment." in words(dialog)
    press(dialog, "Continue")
    dialog.page.field.setPlainText("1. Sings bass.")
    press(dialog, "Continue")
    assert "Here is what I know about you" in words(dialog) and "Forget the van." in words(dialog)
    assert (dialog.next_button.text(), assistant.facts.count("active")) == ("Accept all", 0)
    dialog.page.list.findItems("van", Qt.MatchContains)[0].setCheckState(Qt.Unchecked)
    press(dialog, "Accept ticked")
    assert [(f.text, f.status) for f in assistant.facts.listed()] == [
        ("Keeps <b>bees</b>.", "active"),
        ("Sings bass.", "active"),
    ]
    assert assistant.settings().about_user == "A welder"
    assistant.transfer.undo(next(past.id for past in assistant.transfer.history() if past.name == "export.zip"))
    assert not assistant.settings().about_user


def test_media_can_be_left_out_and_own_instructions_are_kept(assistant, opened, press, tmp_path):
    assistant.change_settings(about_user="Mine")
    dialog = opened(saved(tmp_path, EXPORT))
    assert "2 chats" in words(dialog) and assistant.chats.count() == 0
    dialog.page.media.click()
    for text in ("Import", "Continue", "Skip", "Accept ticked"):
        press(dialog, text)
    assert [file.size for chat in assistant.chats.listed() for file in assistant.chats.attachments(chat.id)] == [0]
    assert (assistant.settings().about_user, assistant.facts.count("active")) == ("Mine", 2)


def test_the_dialog_says_how_to_get_each_export(opened):
    dialog = opened()
    for service, says in (("Claude", "Privacy"), ("Gemini", "My Activity"), ("ChatGPT", "Data controls")):
        dialog.page.service.setCurrentText(service)
        dialog.page.service.activated.emit(dialog.page.service.currentIndex())
        assert says in words(dialog)
    dialog.close()


def test_claudes_parts_dropped_together_end_in_twenty_suggestions(assistant, opened, press, tmp_path):
    dialog = opened()
    prose = " ".join(f"The user owns {number} hives." for number in range(2, 52))
    parts = {
        "conversations-000.zip": {"conversations.json": [claude.chat("a", "Hi", "Hello")]},
        "memories-000.zip": {"memories/me.json": {"conversations_memory": f"{prose} Owns 2 hives."}},
    }
    data = QMimeData()
    data.setUrls([QUrl.fromLocalFile(str(saved(tmp_path, zipped(each), name))) for name, each in parts.items()])
    dialog.dropEvent(QDropEvent(QPointF(), Qt.CopyAction, data, Qt.LeftButton, Qt.NoModifier))
    for text in ("Import", "Continue"):
        press(dialog, text)
    assert dialog.page.list.count() == 20 and "Repeats merged: 1. Less important, and kept for later: 30." in words(
        dialog
    )
    press(dialog, "Accept all")
    assert (assistant.facts.count("active"), assistant.facts.count("proposed")) == (20, 30)


def test_a_takeout_page_is_previewed_as_geminis(assistant, opened, press, tmp_path):
    dialog = opened(saved(tmp_path, gemini.page([gemini.turn("Hi", "<p>Hello</p>", 0, "a1")]), "Aktivitäten.html"))
    assert "Gemini · Aktivitäten.html" in words(dialog)
    for text in ("Import", "Continue", "Done"):
        press(dialog, text)
    assert assistant.chats.count() == 1


def test_a_wrong_file_is_explained_in_place(opened, tmp_path):
    dialog = opened(saved(tmp_path, b"<html>", "chat.html"))
    assert isinstance(dialog.page, ChoosePage) and dialog.page.isEnabled() and "web page" in dialog.banner.text()
    dialog.close()


def test_cancel_reports_and_resumes(assistant, opened, press, tmp_path, monkeypatch, qtbot):
    monkeypatch.setattr(importer, "_BATCH_MESSAGES", 1)
    dialog = opened(saved(tmp_path, EXPORT))
    stored, clicked = threading.Event(), threading.Event()
    assistant.subscribe(lambda event: (stored.set(), clicked.wait(PATIENCE)))
    dialog.next_button.click()
    qtbot.waitUntil(stored.is_set)
    dialog.progress.cancel_button.click()
    clicked.set()
    qtbot.waitUntil(lambda: "stopped after it had imported 1 chat" in words(dialog))
    for text in ("Resume", "Import", "Close"):
        press(dialog, text)
    assert assistant.chats.count() == 2


def test_history_undoes_an_import(assistant, bring, press, qtbot):
    history = ImportHistory(assistant, None)
    qtbot.addWidget(history)
    history.show()
    bring(EXPORT, "mine.zip")
    qtbot.waitUntil(lambda: "2 chats, 2 memories" in words(history))
    press(history, "Undo")
    press(history.findChild(QuestionDialog), "Undo import")
    assert assistant.chats.count() == 0 and "Nothing has been imported." in words(history)


def test_exports_say_that_they_are_not_encrypted(assistant, vault, press, tmp_path, monkeypatch, qtbot):
    chat_id = add_chat(vault, "Hello", title="a/b")[0].chat_id
    monkeypatch.setattr(QFileDialog, "getSaveFileName", lambda *asked: (str(tmp_path / Path(asked[2]).name), ""))
    dialog = export_everything(assistant, None)
    press(dialog, "Export…")
    assert "Exported 1 chat" in words(dialog) and "not encrypted" in words(dialog)
    assert zipfile.is_zipfile(next(tmp_path.glob("*.zip")))
    export_chat(assistant, chat_id, dialog)
    press(dialog, "Close")
    assert "Hello" in (tmp_path / "a b.md").read_text(encoding="utf-8")


def test_no_imported_memory_replaces_a_fact_unseen(assistant, opened, press):
    vault = assistant._parts.vault
    skoda, york = (vault.facts.add(NewFact(text, "learned", as_of=1)) for text in ("Drives a Skoda", "Lives in York"))
    kia, hull = (vault.facts.add(NewFact(text, "imported", "proposed")) for text in ("Drives a Kia", "Lives in Hull"))
    LearningStore(vault.db).defer_replacements(kia.id, [skoda.id])
    dialog = opened()
    for text in ("Paste ChatGPT's memories instead", "Skip"):
        press(dialog, text)
    assert dialog.page.list.item(0).text() == "You drive a Kia\nReplaces: You drive a Skoda"
    LearningStore(vault.db).defer_replacements(hull.id, [york.id])
    press(dialog, "Accept all")
    assert dialog.page.list.item(1).text() == "You live in Hull\nReplaces: You live in York"
    assert assistant.facts.count("proposed") == 2 and "accept again" in words(dialog)
    press(dialog, "Accept all")
    assert [fact.text for fact in assistant.facts.listed("active")] == ["Drives a Kia", "Lives in Hull"]


def test_an_attachment_that_came_as_text_alone_can_be_read(assistant, bring, qtbot):
    files = {"attachments": [{"file_name": "a.pdf", "extracted_content": "Rent"}], "files": [{"file_name": "b.pdf"}]}
    bring([claude.chat("a", claude.message("m", False, "See", **files))])
    stored = assistant.chats.attachments(assistant.chats.listed()[0].id)
    cards = [AttachmentCard(assistant, each, imported=True) for each in stored]
    for card in cards:
        qtbot.addWidget(card)
        card.show()
    qtbot.waitUntil(tasks.idle)
    qtbot.wait(1)
    shown = [each for card in cards for each in card.findChildren(QToolButton) if each.isVisible()]
    assert [each.accessibleName() for each in shown] == ["Read a.pdf"]
