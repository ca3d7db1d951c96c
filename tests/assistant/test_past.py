"""Replies that code begins, or gives whole."""

import time

import pytest

from inglenook.assistant import Options
from tests.support import add_chat

AGO = "How many days ago did I sell my Bechstein?"


@pytest.fixture
def sold(vault):
    return add_chat(vault, "I sold my Bechstein yesterday.", "I see.", when=time.time() - 6 * 86400)[0]


def test_a_question_about_dates_needs_no_model_and_shows_its_working(assistant, engine, sold):
    reply = assistant.send(AGO)
    assert reply.text.startswith("That was 7 days ago") and not engine.requests
    assert [each.kind for each in reply.notices] == ["working"]
    assert "I sold my Bechstein yesterday." in reply.message.working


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
