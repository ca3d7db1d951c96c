"""A marker word is followed through every way of forgetting, into prompts and into the decrypted pages."""

import time

import pytest

from inglenook.assistant import InglenookError, Options
from inglenook.vault.records import FactSource, NewFact, Recap, Trait
from tests.conftest import KEY
from tests.support import add_chat, decrypted_pages, prompt_text

MARKER = "Zorblax"
QUESTIONS = ["What is my ferret called?", "What did I tell you about my ferret?", "Hello"]


@pytest.fixture
def told(assistant, engine, vault):
    """The marker as a fact, and in a title, digest, thread, trait, recap, a reply that repeats it, and another chat."""
    engine.replies = [f"{MARKER} is a fine name.", "Try egg.", f"It is {MARKER}.", "How lively."]
    chat = assistant.send(f"My ferret is called {MARKER} and I play the tuba").chat_id
    assistant.send("Any treats for pets?", chat)
    said = assistant.chats.messages(chat)[0]
    fact = vault.facts.add(
        NewFact(f"The user's ferret is called {MARKER}.", "learned"), FactSource(chat, said.id, said.text)
    )
    vault.facts.add(NewFact("The user plays the tuba.", "learned"), FactSource(chat, said.id, "I play the tuba"))
    vault.digests.save(chat, f"About {MARKER}", f"Talked about {MARKER}.", "model", [said.id])
    vault.chats.update(chat, title=f"About {MARKER}", titled_by="model")
    vault.digests.add_thread(chat, said.id, f"was going to wash {MARKER}", time.time())
    vault.digests.set_traits(chat, [Trait("topic", MARKER)])
    vault.digests.save_recap(Recap(chat, said.id, f"The user has {MARKER}."))
    echo = assistant.send("Name of the pet?").chat_id
    assert MARKER in prompt_text(engine.requests[-1])
    return fact, chat, echo


def reaches_a_prompt(assistant):
    chats = [None, *(chat.id for chat in assistant.chats.listed())]
    prompts = [assistant.context(question, chat).prompt for chat in chats for question in QUESTIONS]
    return any(MARKER.lower() in prompt.lower() for prompt in prompts)


def shown_as_given(assistant):
    replies = [each for chat in assistant.chats.listed() for each in assistant.chats.messages(chat.id)]
    return any(MARKER in repr(assistant.given_to(each.id)) for each in replies if each.role == "assistant")


WAYS = {
    "pane": lambda assistant, fact, chat: assistant.facts.forget([fact.id]),
    "request": lambda assistant, fact, chat: assistant.send(f"Forget that my ferret is called {MARKER}", chat),
    "request elsewhere": lambda assistant, fact, chat: assistant.send("Please forget about my ferret"),
    "edit": lambda assistant, fact, chat: assistant.facts.edit(fact.id, "The user has a ferret."),
    "delete chat": lambda assistant, fact, chat: assistant.chats.delete(chat),
    "wipe": lambda assistant, fact, chat: assistant.memory.wipe(),
}


@pytest.mark.parametrize("way", WAYS)
def test_a_forgotten_fact_reaches_no_prompt_by_any_road(assistant, engine, reader, told, way):
    fact, chat, _ = told
    assert reaches_a_prompt(assistant)
    WAYS[way](assistant, fact, chat)
    assert not reaches_a_prompt(assistant)
    assert not shown_as_given(assistant)
    assert engine.cleared
    engine.requests.clear()
    reader.asked.clear()
    assistant.learning.run()
    assert MARKER not in reader.everything_seen()
    assert not any(MARKER in prompt_text(request) for request in engine.requests)
    assert not reaches_a_prompt(assistant)


def test_the_transcript_and_other_facts_stay_and_the_fact_can_be_taught_anew(assistant, told):
    fact, chat, _ = told
    assistant.facts.forget([fact.id])
    assert MARKER in assistant.chats.messages(chat)[0].text
    assert [each.text for each in assistant.facts.listed()] == ["The user plays the tuba."]
    assert "Any treats for pets?" in assistant.context("More", chat).prompt
    assistant.send(f"Remember that my ferret is called {MARKER}")
    assert reaches_a_prompt(assistant)


def test_a_mention_that_was_never_learned_is_forgotten_too(assistant, vault):
    (fact,) = assistant.facts.add(f"The user's ferret is called {MARKER}.")
    add_chat(vault, f"{MARKER} chewed the sofa again", "Oh dear.")
    unrelated = add_chat(vault, "Do ferrets sleep a lot?", "Yes.")
    assistant.facts.forget([fact.id])
    assert not reaches_a_prompt(assistant)
    assert not vault.messages.get(unrelated[0].id).withheld


@pytest.mark.parametrize("request_text", ["Forget that", "forget about my ferret"])
def test_something_just_said_can_be_forgotten_before_it_is_learned(assistant, request_text):
    chat = assistant.send(f"My ferret is called {MARKER}").chat_id
    assert assistant.send(request_text, chat).notices[0].kind == "forgotten"
    assert not reaches_a_prompt(assistant)


def test_an_unclear_request_asks_which(assistant):
    assistant.facts.add(f"The user's ferret is called {MARKER}.", "The user plays the tuba.")
    question = assistant.send("Forget that")
    assert (len(question.choices), len(assistant.facts.listed())) == (2, 2)
    number = next(at for at, fact in enumerate(question.choices, 1) if MARKER in fact.text)
    assistant.send(str(number), question.chat_id)
    assert [fact.text for fact in assistant.facts.listed()] == ["The user plays the tuba."]
    assert not reaches_a_prompt(assistant)


@pytest.mark.parametrize("way", ["pane", "delete chat"])
def test_undo_brings_everything_back_once(assistant, told, way):
    fact, chat, _ = told
    before = (assistant.facts.why(fact.id), assistant.chats.messages(chat), len(assistant.memory.threads()))
    notice = WAYS[way](assistant, fact, chat)
    assistant.undo(notice.undo)
    assert (assistant.facts.why(fact.id), assistant.chats.messages(chat), len(assistant.memory.threads())) == before
    with pytest.raises(InglenookError, match="too late"):
        assistant.undo(notice.undo)


def test_deleted_text_is_gone_from_the_decrypted_pages(assistant, told, folder):
    _, chat, echo = told
    assistant.learning.run("index")
    assert MARKER.lower().encode() in decrypted_pages(folder, KEY)
    assistant.chats.delete(chat)
    assistant.chats.delete(echo)
    assistant.close()
    assert b"orbla" not in decrypted_pages(folder, KEY)


@pytest.mark.parametrize("way", ["pane", "edit", "wipe"])
def test_a_fact_with_no_transcript_leaves_no_trace(assistant, folder, way):
    (fact,) = assistant.facts.add(f"The user's ferret is called {MARKER}.")
    assistant.send("Hello")
    WAYS[way](assistant, fact, None)
    assert b"orbla" not in decrypted_pages(folder, KEY)


def test_deleting_a_chat_keeps_what_was_also_said_elsewhere(assistant, told, vault):
    fact, chat, echo = told
    vault.facts.add_source(fact.id, FactSource(echo))
    assert [each.text for each in assistant.chats.learned_only_from(chat)] == ["The user plays the tuba."]
    assistant.chats.delete(chat)
    assert [each.id for each in assistant.facts.listed()] == [fact.id]


def test_after_a_wipe_old_chats_feed_nothing_and_new_ones_do(assistant, vault):
    old = add_chat(vault, "Planning a pond", "Nice.")[0].chat_id
    assistant.memory.wipe()
    assistant.send("Planning a shed")
    prompt = assistant.context("What was I planning?").prompt
    assert ("pond" in prompt, "shed" in prompt) == (False, True)
    assert "pond" in assistant.context("Go on", old).prompt


def test_another_process_forgetting_reaches_the_next_message(assistant, engine, vault):
    (fact,) = assistant.facts.add(f"The user's ferret is called {MARKER}.")
    chat = assistant.send("Hello").chat_id
    vault.facts.delete([fact.id])
    vault.counters.raise_generation()
    assistant.send("Again", chat)
    assert MARKER not in prompt_text(engine.requests[-1])
    assert engine.cleared


def test_a_reply_under_way_during_a_forgetting_is_withheld(assistant, engine):
    (fact,) = assistant.facts.add(f"The user's ferret is called {MARKER}.")
    engine.replies = [f"Why, it is {MARKER}"]
    pending = [fact.id]
    assistant.send("Name?", options=Options(on_piece=lambda piece: pending and assistant.facts.forget([pending.pop()])))
    assert not reaches_a_prompt(assistant)


def test_a_common_name_in_other_chats_is_left_alone(assistant, vault):
    (fact,) = assistant.facts.add("The user lives in London.")
    others = [add_chat(vault, f"History of London, part {i}", title="London", titled_by="user")[0] for i in range(25)]
    own = add_chat(vault, "I live in London, near the river")[0]
    assistant.facts.forget([fact.id])
    assert vault.messages.get(own.id).withheld
    assert not any(vault.messages.get(each.id).withheld for each in others)
    assert {assistant.chats.get(each.chat_id).title for each in others} == {"London"}
