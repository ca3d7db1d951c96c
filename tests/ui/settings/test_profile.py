"""About you: how it reads, how it is edited, and how it is got around."""

import time

import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QKeySequence
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QPushButton, QTabWidget

from inglenook.assistant import CATEGORIES
from inglenook.ui.kit.text import date_text
from inglenook.ui.kit.theme import theme
from inglenook.ui.settings.memory.fact_browser import FactBrowser
from inglenook.ui.settings.memory.fact_list import FactList
from inglenook.ui.settings.memory.line_painter import note_of
from inglenook.ui.settings.memory.lines import category_names
from inglenook.vault.records import FactSource, NewFact
from tests.support import add_chat
from tests.ui.settings.test_review import doubted

LEFT = Qt.MouseButton.LeftButton


def know(vault, text, category="identity", status="active", **more):
    return vault.facts.add(NewFact(text, "learned", status, category=category, **more))


def stamps(vault, count):
    with vault.db.transaction():
        return [know(vault, f"The user owns stamp {n}{' and a long story' * (n % 9)}.") for n in range(count)]


def test_it_opens_on_a_profile_in_seven_groups(settings, vault):
    for category in (*CATEGORIES, "from another app"):
        know(vault, f"The user knows about {category}.", category)
    user = settings("memory")
    tabs = user.dialog.findChild(QTabWidget)
    assert [tabs.tabText(at) for at in range(tabs.count())] == ["About you", "Review", "More"]
    headings = [row for row in user.rows() if not row.startswith("You know about")]
    assert headings == ["You", "People", "Pets", "Work", "Health", "Tastes", "Plans"]
    assert len(user.rows()) == len(headings) + len(CATEGORIES) + 1 and not user.sees("token")
    assert set(category_names()) == set(CATEGORIES)
    user.pick("Show only", "Tastes")
    assert user.rows() == ["Tastes", "You know about preferences", "You know about interests"]
    user.pick("Show only", "You: home")
    assert user.rows() == ["You", "You know about home"]


def test_each_line_has_its_source_and_date(settings, assistant, vault):
    (said,) = add_chat(vault, "We moved to York.", title="Moving")
    when = time.time() - 9 * 86400
    vault.facts.add(NewFact("The user lives in York.", "learned", as_of=when), FactSource(said.chat_id, said.id))
    vault.facts.add(NewFact("Is going to Porto.", "imported", category="plans", as_of=when, due=when))
    user = settings("memory")
    view = user.find("About you", FactList)

    def notes():
        return [note_of(view.model().rows[at], view.fontMetrics(), 999) for at in (1, 3)]

    assert notes() == [f"From “Moving” · {date_text(when)}", f"Now past · Came with an import · {date_text(when)}"]
    assistant.chats.rename(said.chat_id, "House " * 30)
    user.settle()
    assert notes()[0].startswith("From “House")
    assert note_of(view.model().rows[1], view.fontMetrics(), 250).endswith(f"…” · {date_text(when)}")


@pytest.mark.parametrize("typed", ["You live in Leeds", "i live in Leeds", "Lives in Leeds", "The user lives in Leeds"])
def test_an_edit_in_any_person_reaches_the_model_as_about_the_user(settings, assistant, vault, typed):
    know(vault, "The user lives in York.")
    user = settings("memory")
    user.click_row("You live in York")
    user.click("Edit")
    user.enter("Edit this memory", typed)
    assert user.rows() == ["You", "You live in Leeds"] and user.sees("Saved as: The user lives in Leeds.")
    assert "- The user lives in Leeds." in assistant.context("Hello").prompt


@pytest.mark.parametrize("text", ["Lives with her cat", "Der Nutzer sagt: „… dass ich in Köln wohne“."])
def test_a_line_that_is_only_moved_keeps_its_words_and_date(settings, vault, text):
    fact = know(vault, text, as_of=1e9)
    user = settings("memory")
    user.click_row(user.rows()[1])
    user.click("Edit")
    user.pick("Group", "Pets")
    user.click("Save")
    moved = vault.facts.get(fact.id)
    assert (moved.text, moved.as_of, moved.category) == (text, 1e9, "pets")


def test_something_is_added_to_a_chosen_group(settings, assistant):
    user = settings("memory")
    user.click("Add")
    user.pick("Group", "Health")
    user.enter("Add something about you", "I'm allergic to walnuts")
    assert user.rows() == ["Health", "You are allergic to walnuts"]
    assert assistant.facts.listed()[0].text == "The user is allergic to walnuts."


@pytest.mark.parametrize(
    ("place", "name", "status"), [("memory", "About you", "active"), ("proposals", "Suggestions", "proposed")]
)
def test_the_pencil_edits_its_line_and_ticks_nothing(settings, vault, place, name, status):
    for thing in ("bees", "hens"):
        know(vault, f"The user keeps {thing}.", status=status)
    user = settings(place)
    view = user.find(name, FactList)
    line = view.visualRect(view.model().index(2))
    QTest.mouseClick(view.viewport(), LEFT, pos=QPoint(line.right() - 12, line.center().y()))
    user.settle()
    assert user.find("Edit this memory").toPlainText() == "You keep bees"
    assert len(view.chosen()) == (status == "active")


def test_details_do_not_come_between_the_halves_of_a_double_click(settings, vault, monkeypatch):
    stamps(vault, 40)
    user = settings("memory")
    view = user.find("About you", FactList)
    low, height = QPoint(30, view.viewport().height() - 50), view.height()
    monkeypatch.setattr(QApplication, "doubleClickInterval", lambda: 3_600_000)
    QTest.mouseClick(view.viewport(), LEFT, pos=low)
    QTest.qWait(20)
    assert view.height() == height
    (due,) = (each._details_due for each in user.dialog.findChildren(FactBrowser) if each.isVisible())
    assert due.isActive()
    due.start(0)
    user.settle()
    assert view.height() < height and view.current() in view.in_sight()


def test_the_whole_profile_is_worked_by_keyboard(settings, assistant, vault):
    know(vault, "The user lives in York.")
    know(vault, "The user keeps bees.", "pets")
    know(vault, "The user is going to Porto.", "plans")
    user = settings("memory")
    view = user.find("About you", FactList)
    QTest.keySequence(user.dialog, QKeySequence.StandardKey.Find)
    for key, expected in (("Down", "York"), ("Down", "bees"), ("End", "Porto"), ("Home", "York"), ("Up", "York")):
        user.press(getattr(Qt.Key, f"Key_{key}"))
        assert expected in view.chosen()[0].text
    user.press(Qt.Key.Key_Delete)
    assert "bees" in view.current().text and len(assistant.facts.listed()) == 2
    user.press(Qt.Key.Key_P)
    assert user.find("Search: About you").text() == "p" and "You keep bees" in user.rows()
    user.press(Qt.Key.Key_Down)
    reached = []
    for _ in range(16):
        user.press(Qt.Key.Key_Tab)
        reached.append(user.dialog.focusWidget().accessibleName())
    assert {"Edit", "Pin", "Forget", "Add", "Undo", "Parts of memory"} <= set(reached)


def test_long_lines_wrap_and_the_last_is_reached(settings, vault):
    first = stamps(vault, 300)[0]
    user = settings("memory")
    view = user.click_row(user.rows()[1])
    assert view.rowHeight(user.rows().index("You own stamp 296" + " and a long story" * 8)) > view.rowHeight(3) * 1.3
    user.press(Qt.Key.Key_End, view)
    assert view.current() == first and view.viewport().rect().contains(view.visualRect(view.currentIndex()))


def test_the_place_is_kept_when_a_fact_arrives_above_it(settings, assistant, vault):
    stamps(vault, 300)
    user = settings("memory")
    view = user.find("About you", FactList)
    view.verticalScrollBar().setValue(view.verticalScrollBar().maximum() // 2)
    before = view.in_sight()
    assistant.facts.pin(know(vault, "The user keeps bees.").id)
    user.settle()
    assert user.rows()[1] == "You keep bees" and view.in_sight() == before


@pytest.mark.parametrize("place", ["memory", "proposals"])
def test_it_fits_a_small_window(settings, vault, place):
    theme().choose("dark")
    doubted(vault, "The user teaches geography at a secondary school.", said="that was my last day " * 20)
    know(vault, "The user keeps bees.", status="proposed")
    user = settings(place)
    user.dialog.resize(720, 480)
    user.settle()
    view = user.click_row(user.rows()[1])
    assert user.sees("Saved as") and view.viewport().height() >= view.rowHeight(1)
    assert user.dialog.minimumSizeHint().width() <= 720 and user.dialog.height() == 480


def test_the_pages_under_more_open_and_lead_back(settings):
    user = settings("more")
    for name, words in (
        ("View: Past chats", "Open threads"),
        ("View: Today’s session", "when a chat opens"),
        ("View: Latest messages", "word for word"),
        ("Learning options", "Summaries to keep"),
    ):
        (link := user.find(name, QPushButton)).setFocus()
        user.press(Qt.Key.Key_Space)
        assert user.sees(words) and user.find("Back").hasFocus()
        user.press(Qt.Key.Key_Space)
        assert link.hasFocus() and user.sees("tokens")


def test_a_question_above_suggestions_can_be_passed_over(settings, assistant, vault):
    doubted(vault, "The user owns a boat.")
    doubted(vault, "The user owns a van.")
    know(vault, "The user keeps bees.", status="proposed")
    user = settings("proposals")
    assert user.sees("You own a boat") and not user.sees("You own a van")
    user.click("Next question")
    user.click("Not any more")
    assert user.sees("You own a boat") and [each.fact.text for each in assistant.facts.doubts()] == [
        "The user owns a boat."
    ]
