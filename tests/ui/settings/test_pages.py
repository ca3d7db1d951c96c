import time

import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractItemView,
    QAbstractSpinBox,
    QComboBox,
    QPlainTextEdit,
    QScrollArea,
)

from inglenook import __version__
from inglenook.ui.kit.dialogs import QuestionDialog
from inglenook.ui.settings.memory.pane import PLACES
from inglenook.ui.transfer import ImportDialog
from tests.support import add_chat

DAY = 86400


def test_theme_and_zoom_leave_the_rest_of_the_appearance_alone(settings, assistant):
    assistant.change_settings(appearance={"width": 900})
    user = settings("general")
    user.pick("Theme", "Dark")
    user.pick("Text size", "125%")
    assert assistant.settings().appearance == {"width": 900, "theme": "dark", "zoom": 1.25}


def test_custom_instructions_are_saved_on_closing(settings, assistant):
    user = settings("general")
    user.type("What should Inglenook know about you?", "I mend clocks.")
    user.type("How should Inglenook reply?", "In verse.")
    user.press(Qt.Key.Key_Escape)
    assert not user.dialog.isVisible()
    assert (assistant.settings().about_user, assistant.settings().instructions) == ("I mend clocks.", "In verse.")


def test_instructions_that_are_too_long_are_not_lost_unasked(settings, assistant):
    user = settings("general")
    field = user.type("How should Inglenook reply?", "x" * 1501)
    assert user.sees("Too long to save")
    user.click("Close")
    user.click("Cancel")
    assert user.dialog.isVisible()
    assert len(field.toPlainText()) == 1501
    user.click("Close")
    user.click("Discard")
    assert not user.dialog.isVisible()
    assert assistant.settings().instructions == ""


def test_a_history_mode_that_deletes_shows_the_count_first(settings, assistant, vault):
    for flags in ({}, {}, {"pinned": True}):
        add_chat(vault, "An old chat", when=time.time() - 40 * DAY, **flags)
    user = settings("data")
    user.pick("Chat history", "Delete after a time")
    assert user.sees("Delete 2 chats?")
    user.click("Cancel")
    assert assistant.settings().history == "keep"
    assert user.find("Chat history").currentText() == "Keep my chats"

    user.pick("Chat history", "Delete after a time")
    user.click("Delete")
    assert assistant.settings().history == "expire"
    user.click("Include pinned chats")
    assert user.sees("Delete 3 chats?")
    user.click("Cancel")
    assert not user.find("Include pinned chats").isChecked()
    user.enter("Days to keep a chat", "90")
    assert (assistant.settings().expire_after_days, assistant.settings().expire_pinned) == (90, False)


def test_history_off_deletes_nothing_and_so_asks_nothing(settings, assistant, vault):
    add_chat(vault, "An old chat", when=time.time() - 40 * DAY)
    settings("data").pick("Chat history", "Off")
    assert assistant.settings().history == "off"


def test_import_opens_from_the_data_page(settings):
    user = settings("data")
    user.click("Import…")
    assert user.dialog.findChild(ImportDialog).isVisible()


def test_about_gives_details_to_copy(settings):
    settings("about").click("Copy details")
    assert f"Inglenook: {__version__}" in QGuiApplication.clipboard().text()


def test_about_shows_the_licences(settings):
    user = settings("about")
    user.click("Licences…")
    text = user.dialog.findChild(QuestionDialog).findChild(QPlainTextEdit).toPlainText()
    wanted = ("The Inglenook developers", "GNU LESSER GENERAL PUBLIC LICENSE", "SmolLM2", "ZETETIC", "OpenAI")
    wanted += ("(c) 2026 Sideguide", "RapidOCR Model License", "THIRD PARTY SOFTWARE NOTICES", "Secret Labs")
    wanted += ("Ronie Martinez", "The FreeType Project LICENSE", "HarfBuzz", "PCRE2", "WebP (libwebp)", "XSVG")
    assert [words for words in wanted if words not in text] == []
    assert "\npytest " not in text and "\nopencv" not in text


@pytest.mark.parametrize("page", ["general", *PLACES, "data", "models"])
def test_every_page_fits_a_small_screen_and_names_its_controls(settings, assistant, vault, page):
    chat_id = add_chat(vault, "Look at " + "unbroken" * 60, "Yes.", title="unbroken" * 20)[0].chat_id
    assistant.facts.add("Likes " + "unbroken" * 60)
    user = settings(page, chat_id)
    user.dialog.resize(784, 552)
    user.settle()
    assert user.dialog.size().toTuple() == (784, 552)
    for area in user.dialog.findChildren(QScrollArea):
        assert not area.isVisible() or area.widget().width() <= area.viewport().width()
    for kind in (QAbstractButton, QComboBox, QAbstractSpinBox, QAbstractItemView):
        for control in user.dialog.findChildren(kind):
            if control.isVisible() and control.focusPolicy() & Qt.FocusPolicy.TabFocus:
                assert control.accessibleName(), control
