"""A change of life ends a fact with Undo, or asks. Nothing ends unseen."""

import time
from datetime import date

import pytest

from inglenook.assistant import NotFound, Notice
from inglenook.memory.reading.reader import Relation
from inglenook.vault.records import NewFact
from tests.conftest import KEY
from tests.support import UNLIKELY, UNSURE, add_chat, add_garbled, add_imported, decrypted_pages, note, prompt_text

SKODA, KIA = "The user drives a Skoda.", "The user drives a Kia."
TRADED = "sold the old car, got a Kia"


@pytest.fixture
def skoda(vault):
    return vault.facts.add(NewFact(SKODA, "learned", as_of=time.mktime((2023, 5, 17, 12, 0, 0, 0, 0, -1))))


@pytest.fixture
def say(assistant, reader):
    """Sends a message that the reader takes to end the Skoda, and learns. Returns the notices."""

    def say(text, *notes, chance=1.0):
        notices = []
        stop = assistant.subscribe(lambda event: isinstance(event, Notice) and notices.append(event))
        assistant.send(reader.learns(text, *notes, ends=SKODA, chance=chance))
        assistant.learning.run("facts")
        stop()
        return notices

    return say


@pytest.fixture
def doubt(assistant, skoda, say):
    say(TRADED, KIA, chance=UNSURE)
    [doubt] = assistant.facts.doubts()
    return doubt


def texts(assistant, status="active"):
    return [fact.text for fact in assistant.facts.listed(status)]


def facts_layer(assistant, chat_id=None):
    return next(layer.text for layer in assistant.context("Hello", chat_id).layers if layer.name == "facts")


def test_a_sure_change_names_what_it_replaced_and_can_be_undone(assistant, skoda, say):
    [notice] = say(TRADED, KIA)
    assert (notice.kind, notice.facts[0].text, notice.replaced) == ("saved", KIA, (skoda,))
    assert (texts(assistant), assistant.facts.doubts()) == ([KIA], [])
    assert [old.text for old in assistant.facts.why(notice.facts[0].id).history] == [SKODA]
    assistant.undo(notice.undo)
    assistant.learning.run("facts")
    assert assistant.facts.listed() == [skoda]


def test_undo_keeps_a_fact_that_the_change_only_repeated(assistant, doubt, say):
    [notice] = say("it really is a Kia now", KIA)
    assert (texts(assistant), assistant.facts.doubts()) == ([KIA], [])
    assistant.undo(notice.undo)
    assert texts(assistant) == [SKODA, KIA]


def test_undo_does_not_approve_a_suggestion_that_was_replaced(assistant, vault, skoda, say):
    vault.facts.update(skoda.id, status="proposed")
    [notice] = say(TRADED, KIA)
    assert texts(assistant, "superseded") == [SKODA]
    assistant.undo(notice.undo)
    assert (texts(assistant), texts(assistant, "proposed")) == ([], [SKODA])


def test_an_unsure_change_asks_beside_the_reply(assistant, skoda, say):
    saved, asked = say(TRADED, KIA, chance=UNSURE)
    assert (saved.kind, saved.replaced, asked.kind, asked.facts) == ("saved", (), "doubt", (skoda,))
    [doubt] = assistant.facts.doubts()
    assert (doubt.reason, doubt.successor.text, doubt.said, doubt.chat_id) == ("changed", KIA, TRADED, asked.chat_id)
    assert texts(assistant) == [SKODA, KIA]


def test_an_unlikely_change_does_nothing(assistant, skoda, say):
    assert [notice.kind for notice in say("hired a Kia", KIA, chance=UNLIKELY)] == ["saved"]
    assert (texts(assistant), assistant.facts.doubts()) == ([SKODA, KIA], [])


def test_an_end_with_nothing_in_its_place_asks_however_sure(assistant, skoda, say):
    assert [notice.kind for notice in say("scrapped the car")] == ["doubt"]
    assert texts(assistant) == [SKODA]
    assistant.facts.answer(skoda.id, still_true=False)
    assert [(fact.status, fact.superseded_by) for fact in assistant.facts.listed()] == [("superseded", None)]
    assert "Skoda" not in assistant.context("Which car do I drive?").prompt


@pytest.mark.parametrize(
    ("confidence", "chance", "kinds", "weight"), [(UNSURE, 1, ["doubt"], 1), (UNSURE, UNSURE, [], 2), (1, 1, [], 2)]
)
def test_a_doubtful_note_confirms_nothing_that_its_message_surely_ends(
    assistant, skoda, say, confidence, chance, kinds, weight
):
    assert [notice.kind for notice in say("the skoda went", note(SKODA, confidence), chance=chance)] == kinds
    assert [(fact.text, fact.status, fact.weight) for fact in assistant.facts.listed()] == [(SKODA, "active", weight)]


def test_a_sure_change_by_a_suggestion_waits_for_its_approval(assistant, skoda, say):
    [notice] = say(TRADED, note(KIA, UNSURE))
    assert (notice.kind, texts(assistant)) == ("proposed", [SKODA])
    assert assistant.facts.would_replace(notice.facts[0].id) == [skoda]
    assistant.facts.approve([notice.facts[0].id])
    assert texts(assistant) == [KIA]


def test_an_import_that_repeats_one_fact_only_asks_about_another(assistant, vault, reader, skoda):
    vault.facts.add(NewFact(KIA, "learned"))
    add_imported(vault, reader.learns(TRADED, KIA, ends=SKODA), time.time() - 60)
    assistant.learning.run("facts")
    assert texts(assistant) == [SKODA, KIA]
    assert [doubt.fact for doubt in assistant.facts.doubts()] == [skoda]


def test_yes_keeps_both_and_closes_the_question(assistant, doubt):
    assert assistant.facts.answer(doubt.fact.id, still_true=True) is None
    assistant.learning.run("facts")
    assert (texts(assistant), assistant.facts.doubts()) == ([SKODA, KIA], [])
    with pytest.raises(NotFound, match="no open question"):
        assistant.facts.answer(doubt.fact.id, still_true=False)


def test_no_makes_it_history_and_undo_asks_again(assistant, doubt):
    notice = assistant.facts.answer(doubt.fact.id, still_true=False)
    assert (notice.kind, notice.facts, texts(assistant), assistant.facts.doubts()) == (
        "ended",
        (doubt.fact,),
        [KIA],
        [],
    )
    assert [old.text for old in assistant.facts.why(doubt.successor.id).history] == [SKODA]
    assistant.undo(notice.undo)
    assert (texts(assistant), assistant.facts.doubts()) == ([SKODA, KIA], [doubt])


def test_no_passes_the_pin_on(assistant, doubt):
    assistant.facts.pin(doubt.fact.id)
    assistant.facts.answer(doubt.fact.id, still_true=False)
    assert [fact.pinned for fact in assistant.facts.listed("active")] == [True]


def test_undoing_an_answer_does_not_bring_back_what_was_forgotten_since(assistant, doubt):
    notice = assistant.facts.answer(doubt.fact.id, still_true=False)
    assistant.facts.forget([doubt.fact.id])
    assistant.undo(notice.undo)
    assert (texts(assistant), assistant.facts.doubts()) == ([KIA], [])


def test_a_misread_fact_is_removed_and_undo_asks_again(assistant, vault):
    fact = add_garbled(vault, "I am all ears", "The user is all ears.")
    assistant.learning.reread()
    assistant.learning.run("facts")
    doubts = assistant.facts.doubts()
    assert "said on" not in facts_layer(assistant)
    notice = assistant.facts.answer(fact.id, still_true=False)
    assert assistant.facts.listed() == []
    assistant.undo(notice.undo)
    assert (assistant.facts.listed(), assistant.facts.doubts()) == ([fact], doubts)


@pytest.mark.parametrize("way", ["said again", "reworded"])
def test_the_users_later_word_on_the_fact_answers_the_question(assistant, doubt, way):
    if way == "reworded":
        assistant.facts.edit(doubt.fact.id, "The user also drives a Skoda.")
    else:
        assistant.send("Remember that I drive a Skoda")
    assert (assistant.facts.doubts(), len(texts(assistant))) == ([], 2)


@pytest.mark.parametrize("still_true", [True, False])
def test_while_two_facts_disagree_the_prompt_dates_them_with_the_newer_last(assistant, skoda, say, still_true):
    chat = assistant.send("Hello").chat_id
    assert "said on" not in facts_layer(assistant, chat)
    say(TRADED, KIA, chance=UNSURE)
    today = date.fromtimestamp(assistant.facts.listed()[-1].as_of)
    for each in (chat, None):
        older, newer = facts_layer(assistant, each).splitlines()[-3:-1]
        assert "Skoda (said on 2023-05-17" in older and f"Kia (said on {today})" in newer
    assistant.facts.answer(skoda.id, still_true)
    layer = facts_layer(assistant, chat)
    assert ("said on" in layer, "Skoda" in layer, "Kia" in layer) == (False, still_true, True)


def test_a_question_shows_no_secret(assistant, skoda, say):
    say("scrapped the car. my PIN is 4821")
    assert [doubt.said for doubt in assistant.facts.doubts()] == ["scrapped the car. my PIN is [hidden]"]


WAYS = {
    "forget the new": lambda assistant, doubt: assistant.facts.forget([doubt.successor.id]),
    "forget the old": lambda assistant, doubt: assistant.facts.forget([doubt.fact.id]),
    "delete chat": lambda assistant, doubt: assistant.chats.delete(doubt.chat_id),
    "request": lambda assistant, doubt: assistant.send("Forget that I drive a Kia"),
    "edit": lambda assistant, doubt: assistant.facts.edit(doubt.successor.id, "The user drives."),
    "do not remember": lambda assistant, doubt: assistant.chats.set_remembered(doubt.chat_id, False),
    "wipe": lambda assistant, doubt: assistant.memory.wipe(),
}


@pytest.mark.parametrize("way", WAYS)
def test_what_is_forgotten_shows_in_no_question_and_reaches_no_reader(assistant, engine, reader, doubt, way):
    WAYS[way](assistant, doubt)
    assert assistant.facts.doubts() == []
    reader.asked.clear()
    assistant.send(reader.learns("I drive to work", "The user drives to work."))
    assistant.learning.run("facts")
    assert "said on" not in prompt_text(engine.requests[-1])
    assert ("Skoda" if way == "forget the old" else "Kia") not in reader.everything_seen()


@pytest.mark.parametrize("way", ["forget the new", "forget the old", "delete chat"])
def test_undoing_a_forgetting_asks_again(assistant, doubt, way):
    assistant.undo(WAYS[way](assistant, doubt).undo)
    assert assistant.facts.doubts() == [doubt]


def test_forgetting_something_else_in_the_message_hides_its_words(assistant, skoda, say):
    [fact] = assistant.facts.add("The user's ferret is called Zorblax.")
    say("scrapped the car after Zorblax ate the seats")
    assert "Zorblax" in assistant.facts.doubts()[0].said
    assistant.facts.forget([fact.id])
    assert "Zorblax" not in repr(assistant.facts.doubts())


@pytest.mark.parametrize("way", ["said", "remembered with no reader"])
def test_a_question_rests_while_its_branch_is_left(assistant, reader, skoda, way):
    reader.learns(TRADED, KIA, ends=SKODA, chance=UNSURE)
    reader.fault = NotFound("No reader.")
    reply = assistant.send(TRADED if way == "said" else "Remember that I drive a Kia").message
    reader.fault = None
    assistant.learning.run("facts")
    [doubt] = assistant.facts.doubts()
    assistant.edit(reply.parent_id, "Hello")
    assert (assistant.facts.doubts(), "said on" in facts_layer(assistant)) == ([], False)
    assistant.chats.show_branch(reply.id)
    assert assistant.facts.doubts() == [doubt]


def test_nobody_is_asked_about_a_fact_from_a_branch_that_was_left(assistant, say):
    assistant.edit(assistant.send("Remember that I drive a Skoda").message.parent_id, "Hello")
    assert [notice.kind for notice in say(TRADED, KIA, chance=UNSURE)] == ["saved"]
    assert assistant.facts.doubts() == []


@pytest.mark.parametrize("chat", ["saved", "not remembered", "history off"])
def test_an_unsure_request_to_remember_asks_what_can_be_answered(assistant, vault, reader, skoda, chat):
    reader.relations[KIA, SKODA] = Relation(ends=UNSURE)
    if chat == "history off":
        assistant.change_settings(history="off")
    chat_id = add_chat(vault, "Hi", "Hello", do_not_remember=True)[0].chat_id if chat == "not remembered" else None
    reply = assistant.send("Remember that I drive a Kia", chat_id)
    assert [notice.kind for notice in reply.notices] == ["saved", "doubt"]
    assert bool(assistant.facts.doubts()[0].said) == (chat == "saved")
    assistant.facts.answer(skoda.id, still_true=False)
    assert texts(assistant) == [KIA]


def test_a_question_outlives_its_transcript_without_its_words(assistant, folder, skoda, say, reader, engine):
    engine.replies = ["About a quokka."]
    say(TRADED, KIA, chance=UNSURE)
    assistant.change_settings(history="memories_only")
    assistant.learning.run("facts")
    assert assistant.chats.listed() == []
    assert b"quokka" not in decrypted_pages(folder, KEY)
    assert [(doubt.fact, doubt.successor.text, doubt.said) for doubt in assistant.facts.doubts()] == [(skoda, KIA, "")]
