from PySide6.QtCore import Qt
from PySide6.QtGui import QKeySequence
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QWidget

from inglenook.vault.records import FactSource, NewFact
from tests.support import add_chat


def propose(vault, *texts):
    for text in texts:
        vault.facts.add(NewFact(text, "learned", "proposed"))


def texts(assistant, status="active"):
    return [fact.text for fact in assistant.facts.listed(status)]


def test_a_fact_is_added_edited_and_pinned(settings, assistant):
    user = settings("facts")
    assert user.sees("No facts yet")
    user.click("Add a fact")
    user.enter("Add a fact", "Has a kayak called <b>Sorrel</b>")
    assert user.sees("Added by you")
    assert user.sees("<b>Sorrel</b>")

    user.click("Edit")
    user.pick("Category", "Interests")
    user.enter("Edit this fact", "Has a kayak called Tern")
    user.click("Pin")
    assert user.rows() == ["Interests · 1", "Has a kayak called Tern"]
    assert assistant.facts.listed()[0].pinned
    assert "Tern" in assistant.context("Hello").prompt
    user.click("Unpin")
    assert not assistant.facts.listed()[0].pinned


def test_a_refused_fact_stays_in_the_editor(settings, assistant):
    user = settings("facts")
    user.click("Add a fact")
    user.enter("Add a fact", "long " * 300)
    assert user.sees("Shorten it")
    assert user.find("Add a fact").toPlainText() == "long " * 300
    assert not texts(assistant)


def test_several_facts_are_forgotten_by_keyboard_and_come_back_with_undo(settings, assistant):
    assistant.facts.add("Keeps bees", "Plays the oboe", "Rows on Sundays")
    user = settings("facts")
    user.click_row("Keeps bees")
    view = user.click_row("Plays the oboe", Qt.KeyboardModifier.ControlModifier)
    view.setFocus()
    user.press(Qt.Key.Key_Delete)
    assert texts(assistant) == ["Rows on Sundays"]
    assert "Keeps bees" not in user.rows()
    user.click("Undo")
    assert {"Keeps bees", "Plays the oboe"} < set(user.rows())


def test_search_ignores_case_accents_and_word_order(settings, vault):
    vault.facts.add(NewFact("Runs a Café in Nîmes", "hand", category="work"))
    vault.facts.add(NewFact("Likes the café by the pier", "hand", category="preferences"))
    user = settings("facts")
    user.type("Search: Saved facts", "nimes CAFE")
    assert user.rows() == ["Work and study · 1", "Runs a Café in Nîmes"]
    user.pick("Category", "Preferences")
    assert user.sees("Nothing matches")


def test_a_fact_shows_its_quote_and_history_and_opens_its_message(settings, vault):
    said, _ = add_chat(vault, "I moved to Whitby in May.", "Lovely.", title="Moving")
    old = vault.facts.add(NewFact("Lives in York", "hand"))
    new = vault.facts.add(NewFact("Lives in Whitby", "learned"), FactSource(said.chat_id, said.id, "I moved to Whitby"))
    vault.facts.supersede(old.id, new.id)
    user = settings("facts")
    assert "Lives in York" not in user.rows()
    user.click_row("Lives in Whitby")
    assert user.sees("“I moved to Whitby”")
    assert user.sees("Lives in York")

    user.click("Forget this earlier version")
    assert not user.sees("Lives in York")
    assert "Lives in Whitby" in user.rows()
    user.click("Open “Moving”")
    assert user.asked == [(said.chat_id, said.id)]
    assert not user.dialog.isVisible()


def test_a_fact_saved_elsewhere_appears_and_the_selection_stays(settings, assistant):
    assistant.facts.add("Keeps bees")
    user = settings("facts")
    view = user.click_row("Keeps bees")
    assistant.facts.add("Plays the oboe")
    user.settle()
    assert "Plays the oboe" in user.rows()
    assert [fact.text for fact in view.chosen()] == ["Keeps bees"]


def test_proposals_are_reviewed_in_bulk(settings, assistant, vault):
    propose(vault, "Keeps bees", "Plays the oboe", "Rows on Sundays")
    user = settings("proposals")
    user.click_row("Keeps bees")
    user.click("Dismiss 1")
    user.click("Select all")
    user.click("Approve 2")
    assert sorted(texts(assistant)) == ["Plays the oboe", "Rows on Sundays"]
    assert user.sees("Nothing to review")


def test_select_all_takes_only_the_proposals_that_the_search_shows(settings, assistant, vault):
    propose(vault, "Keeps bees", "Keeps hens", "Plays the oboe")
    user = settings("proposals")
    user.click("Select all")
    user.type("Search: Facts to review", "keeps")
    user.click("Approve 2")
    assert texts(assistant, "proposed") == ["Plays the oboe"]


def test_five_thousand_facts_make_no_more_widgets_than_one(settings, assistant, vault):
    assistant.facts.add("Keeps bees")
    few = len(settings("facts").dialog.findChildren(QWidget))
    with vault.db.transaction():
        for number in range(5000):
            vault.facts.add(NewFact(f"Owns stamp number {number}", "hand", category="belongings"))
    user = settings("facts")
    assert len(user.dialog.findChildren(QWidget)) <= few + 2
    user.type("Search: Saved facts", "stamp 4321")
    assert user.rows() == ["Belongings · 1", "Owns stamp number 4321"]


def test_the_lists_work_by_keyboard(settings, vault):
    propose(vault, "Keeps bees")
    user = settings("proposals")
    view = user.find("Facts to review")
    view.setFocus()
    user.press(Qt.Key.Key_Space)
    user.click("Approve 1")

    user.dialog.show_page("facts")
    user.settle()
    user.click_row("Keeps bees").setFocus()
    QTest.keySequence(user.dialog.focusWidget(), QKeySequence.StandardKey.Find)
    assert user.find("Search: Saved facts").hasFocus()
    user.find("Saved facts").setFocus()
    user.press(Qt.Key.Key_Return)
    assert user.find("Edit this fact").toPlainText() == "Keeps bees"
