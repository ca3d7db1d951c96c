"""Questions, replacements and ended facts in the Memory pane, and the reader's download."""

import time

from PySide6.QtWidgets import QTabWidget, QWidget

from inglenook.memory.reading.reader import ReaderFailed
from inglenook.paths import models_folder
from inglenook.ui.kit.text import size_text
from inglenook.ui.transfer import ImportDialog
from inglenook.vault.learning import LearningStore
from inglenook.vault.records import NewFact
from tests.support import add_chat
from tests.ui.settings.hands import wait


def doubted(vault, text, reason="changed", said="so that is that"):
    fact = vault.facts.add(NewFact(text, "learned"))
    vault.doubts.add(fact.id, reason, time.time(), add_chat(vault, said)[0].id, None)
    return fact


def replacing(vault, old_text, new_text):
    old = vault.facts.add(NewFact(old_text, "learned"))
    new = vault.facts.add(NewFact(new_text, "learned", "proposed"))
    LearningStore(vault.db).defer_replacements(new.id, [old.id])
    return old


def test_questions_are_counted_with_the_suggestions_and_answered(settings, assistant, vault):
    doubted(vault, "Is a bit of a", "misread", "it is a <i>bit</i> of a mess")
    vault.facts.add(NewFact("Keeps bees", "learned", "proposed"))
    user = settings("proposals")
    assert user.dialog.findChild(QTabWidget).tabText(1) == "Review (2)"
    assert user.sees("Is this right?") and user.sees("a <i>bit</i> of a mess") and "You keep bees" in user.rows()
    user.click("Remove")
    assert not assistant.facts.listed("active") and not user.sees("Is this right?")
    user.click("Undo")
    assert [fact.text for fact in assistant.facts.listed("active")] == ["Is a bit of a"]


def test_a_double_click_answers_one_question_once(settings, assistant, vault):
    for text in ("Keeps bees", "Keeps hens"):
        doubted(vault, text, "misread")
    user = settings("proposals")
    assert not user.sees("Nothing to review")
    user.click("Keep", settle=False)
    user.click("Keep")
    assert len(assistant.facts.doubts()) == 1 and not user.sees("no open question")


def test_many_questions_are_paged_in(settings, vault):
    for number in range(12):
        doubted(vault, f"Owns boat {number}")
    user = settings("proposals")
    assert not user.sees("boat 11")
    user.click("2 more questions")
    assert user.sees("boat 11")


def test_a_fact_that_ended_with_no_successor_is_found_and_forgotten(settings, assistant, vault):
    doubted(vault, "Drives a Skoda")
    vault.facts.add(NewFact("Has a cat", "learned", category="pets"))
    user = settings("proposals")
    user.click("Not any more")
    user.dialog.show_page("facts")
    user.settle()
    assert user.rows() == ["Pets", "You have a cat", "No longer true", "You drive a Skoda"] and user.sees("1 memory")
    user.type("Search: About you", "skoda")
    user.click_row("You drive a Skoda")
    assert not user.find("Edit").isEnabled() and not user.find("Pin").isEnabled()
    user.click("Forget")
    assert [fact.text for fact in assistant.facts.listed()] == ["Has a cat"]


def test_a_suggestion_shows_what_it_replaces(settings, vault):
    old = replacing(vault, "Drives a Skoda", "Drives a Kia")
    user = settings("proposals")
    assert list(user.find("Suggestions").model().remarks.values()) == ["Replaces: You drive a Skoda"]
    user.click_row("You drive a Kia")
    assert user.sees("Replaces: You drive a Skoda")
    user.click("Approve 1")
    assert vault.facts.get(old.id).status == "superseded"


def test_many_suggestions_are_looked_up_as_they_show_and_none_replaces_unseen(settings, assistant, vault, monkeypatch):
    old, asked, would_replace = replacing(vault, "Drives a Skoda", "Drives a Kia"), [], assistant.facts.would_replace
    with vault.db.transaction():
        for number in range(1000):
            vault.facts.add(NewFact(f"Owns stamp {number}", "learned", "proposed"))
    monkeypatch.setattr(assistant.facts, "would_replace", lambda each: asked.append(each) or would_replace(each))
    user = settings("proposals")
    assert 0 < len(asked) < 100 and len(user.dialog.findChildren(QWidget)) < 300
    user.click("Select all")
    user.click("Approve 1,001")
    assert user.sees("• You drive a Skoda") and vault.facts.get(old.id).status == "active"
    user.click("Approve")
    assert vault.facts.get(old.id).status == "superseded" and not assistant.facts.count("proposed")


def download(assistant, verb="Download"):
    return f"{verb} ({size_text(assistant.models.reader_download_size())})"


def test_a_missing_reader_is_explained_and_its_download_cancelled_and_resumed(settings, assistant, source):
    assistant._parts.runtime.scripted_reader = None
    source.flowing.clear()
    user = settings("learning")
    assert user.sees("Nothing is being learned") and not user.sees("inglenook models")
    user.click(download(assistant), settle=False)
    wait(lambda: any(file.stat().st_size for file in models_folder().glob("*.download/*")))
    user.dialog.close()

    user = settings("memory", settle=False)
    wait(lambda: user.sees("Downloading"))
    user.click("Cancel", settle=False)
    source.flowing.set()
    user.settle()
    assert not assistant.models.has_reader()
    user.click(download(assistant))
    assert assistant.models.has_reader() and source.starts[1] > 0 and not user.sees("not on this computer")


def test_a_failed_download_says_why_and_can_be_tried_again(settings, assistant, source):
    assistant._parts.runtime.scripted_reader = None
    source.status["reader"] = 503
    user = settings("learning")
    user.click(download(assistant))
    assert user.sees("could not be downloaded") and user.all(download(assistant))


def test_a_reader_that_writes_nonsense_is_downloaded_afresh(settings, assistant, vault, source):
    assistant.models.get_reader()
    reader = assistant._parts.runtime.scripted_reader
    reader.fault = ReaderFailed("The reader writes nonsense. Download it again in Settings, or run: inglenook")
    add_chat(vault, "I keep bees on the roof.")
    assistant.learning.run("facts")
    user = settings("learning")
    assert user.sees("writes nonsense") and not user.sees("or run")
    user.click(download(assistant, "Download again"))
    assert source.starts == [0, 0]
    reader.fault = None
    assistant.learning.run("facts")
    user.settle()
    assert not user.sees("writes nonsense") and user.sees("Up to date")


def test_many_imported_suggestions_offer_their_top_twenty(settings, assistant, vault, qtbot):
    for number in range(25):
        vault.facts.add(NewFact(f"Owns {number} hives", "imported", "proposed", import_id=1))
    user = settings("proposals")
    user.click("Top 20…")
    dialog = user.dialog.findChild(ImportDialog)
    qtbot.waitUntil(lambda: dialog.next_button.text() == "Accept all")
    dialog.next_button.click()
    qtbot.waitUntil(lambda: len(user.rows()) < 10)
    assert (assistant.facts.count("active"), user.sees("Top 20…")) == (20, False)
