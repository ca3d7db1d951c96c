"""Replies that code begins, or gives whole."""

import time

import pytest

from inglenook.assistant import File, Options
from tests.support import add_chat

AGO = "How many days ago did I sell my Bechstein?"


@pytest.fixture
def sold(vault):
    return add_chat(vault, "I sold my Bechstein yesterday.", "I see.", when=time.time() - 6 * 86400)[0]


def test_a_question_about_dates_needs_no_model_and_shows_its_working(assistant, engine, sold):
    reply = assistant.send(AGO)
    assert reply.text.startswith("That was 7 days ago") and not engine.requests
    assert [each.kind for each in reply.notices] == ["working"]
    assert "you wrote “yesterday”" in reply.message.working


def test_a_working_keeps_no_copy_of_a_chat_that_is_then_deleted(assistant, vault):
    [told] = add_chat(vault, "I sold my Bechstein to Gwendolyn yesterday.", when=time.time() - 6 * 86400)
    reply = assistant.send(AGO)
    assert "Gwendolyn" in assistant.chats.transcript(reply.chat_id)[-1].recalled[0].excerpt
    assistant.chats.delete(told.chat_id)
    assert "Gwendolyn" not in str(assistant.chats.transcript(reply.chat_id))


def test_an_old_working_loses_the_rows_that_are_forgotten(assistant, vault):
    *_, reply = add_chat(vault, "total by payee", "Here.")
    vault.messages.update(reply.id, working="Total by payee:\nGwendolyn: 40\nAldi: 12\n\nOver 3 rows.")
    assistant.facts.add("The user's ex-wife is called Gwendolyn.")
    assistant.facts.forget_about("Gwendolyn")
    working = assistant.chats.transcript(reply.chat_id)[-1].message.working
    assert "Gwendolyn" not in working and "Aldi: 12\n\nOver 3 rows." in working


def test_continue_keeps_the_working(assistant, sold):
    cut = assistant.send(AGO, options=Options(max_tokens=5)).message
    assert assistant.continue_reply(cut.id).message.working == cut.working != ""


def test_regenerate_leaves_to_the_model_what_code_had_answered(assistant, engine):
    first = assistant.send("What is my hamster called?")
    assert assistant.regenerate(first.message.id).text == "Very well." and not engine.requests[-1].opening


def test_a_projects_file_may_answer_in_other_words(assistant, engine):
    project = assistant.projects.add("Lisbon")
    assistant.projects.add_file(project.id, File.from_bytes("ticket.txt", b"Hotel Avenida. Check-in from 15:00."))
    assert assistant.send("When is my hotel reservation?", project_id=project.id).text == "Very well."


@pytest.mark.parametrize(
    ("before", "question"),
    [("lets pretend its 1850", "what year is it"), ("The party is on 5 June.", "what day is it")],
)
def test_the_clock_is_not_read_for_another_time(assistant, before, question):
    chat = assistant.send(before).chat_id
    assert not assistant.send(question, chat).notices
    assert assistant.send("what is the date today", chat).text.startswith("Today is")


def test_the_model_answers_the_rest_of_the_message(assistant, engine, sold):
    engine.replies.append(" A rug would fill the space.")
    reply = assistant.send(f"{AGO} And what goes in its place?")
    assert engine.requests[0].opening.startswith("That was 7 days ago")
    assert reply.text == f"{engine.requests[0].opening} A rug would fill the space."


def test_the_limit_on_a_replys_length_holds_for_codes_words_too(assistant, sold):
    reply = assistant.send(AGO, options=Options(max_tokens=5))
    assert (reply.text, reply.message.status) == ("That was 7 days", "length")


def test_an_event_that_was_never_told_gets_no_figure(assistant, engine, sold):
    reply = assistant.send("How many days ago did I sell my Steinway?")
    assert reply.text.startswith("I can't work that out, because I don't recall you mentioning your Steinway.")


def test_asking_twice_does_not_make_it_known(assistant, engine):
    replies = [assistant.send("What is my hamster called?").text for _ in range(2)]
    assert replies == ["I don't know. I don't recall you mentioning your hamster."] * 2 and not engine.requests


@pytest.mark.parametrize("history", ["off", None])
def test_earlier_questions_do_not_take_the_place_of_what_was_told(assistant, engine, sold, history):
    if history:
        assistant.change_settings(history=history)
    for question in ("Who did I sell my Bechstein to?", "When did I sell my Bechstein?"):
        assistant.send(question)
    recalled = engine.requests[-1].turns[-1].text
    assert "I sold my Bechstein yesterday." in recalled and "Who did I" not in recalled
    assert assistant.send(AGO).text.startswith("That was 7 days ago")


def test_what_was_forgotten_is_not_dated(assistant, sold):
    assistant.facts.add("The user sold their Bechstein.")
    assistant.send("Forget that I sold my Bechstein.")
    assert not assistant.send(AGO).message.working


def test_a_sealed_project_does_not_date_what_was_told_outside_it(assistant, sold):
    project = assistant.projects.add("Novel", sealed=True)
    assert not assistant.send(AGO, project_id=project.id).message.working
