"""How far forgetting follows a fact, and where it stops."""

import time

import pytest

from inglenook.assistant import File
from inglenook.memory.forgetting.expiry import expire_transcripts
from inglenook.vault.records import FactSource, NewFact, Trait
from tests.support import add_chat


def withheld_after_forgetting(assistant, vault, fact, text):
    (saved,) = assistant.facts.add(fact)
    (message,) = add_chat(vault, text)
    assistant.facts.forget([saved.id])
    return text not in assistant.context("More", message.chat_id).prompt


def new_prompt(assistant, text="Hello"):
    return assistant.context(text).prompt


@pytest.mark.parametrize(
    ("fact", "text"),
    [
        ("The user's ferret is called zorblax.", "zorblax chewed the sofa"),
        ("Zorblax is the user's ferret.", "Zorblax chewed the sofa"),
        ("The user uses R.", "I use R all day"),
        ("The user takes sertraline on Mondays.", "I ran out of sertraline"),
        ("The user's door code is 48213.", "Try 48213"),
        ("Der Hund des Nutzers heißt Wuschel.", "Wuschel bellt viel"),
        ("Кота зовут Барсик.", "Барсик спит"),
        ("我的猫叫小白", "小白咬了沙发"),
        ("私の猫はタマです", "タマが寝ている"),
    ],
)
def test_a_repetition_is_withheld(assistant, vault, fact, text):
    assert withheld_after_forgetting(assistant, vault, fact, text)


@pytest.mark.parametrize(
    ("fact", "text"),
    [
        ("The user sees the dentist on 12 January 2027.", "I want to ski in January"),
        ("The user has run 12 marathons.", "Convert 12 inches"),
        ("The user's favourite colour is green.", "How do I make green curry?"),
        ("Der Hund des Nutzers heißt Wuschel.", "Wie alt wird ein Hund?"),
        ("私の猫はタマです", "今日は晴れです"),
    ],
)
def test_a_chance_word_is_left_alone(assistant, vault, fact, text):
    assert not withheld_after_forgetting(assistant, vault, fact, text)


def test_forgetting_a_liking_spares_years_of_questions_about_it(assistant, vault):
    questions = [add_chat(vault, f"How do I sort list {i} in Python?")[0] for i in range(25)]
    assert withheld_after_forgetting(assistant, vault, "The user likes Python.", "I love Python")
    assert all(each.text in assistant.context("More", each.chat_id).prompt for each in questions)


def test_a_document_that_holds_the_fact_is_withheld_and_another_is_not(assistant):
    (fact,) = assistant.facts.add("The user's ferret is called Zorblax.")
    files = [File.from_bytes("vet.txt", text) for text in (b"Patient: Zorblax.", b"Your ferret needs a vaccine.")]
    bill, leaflet = (assistant.send("Read this", files=[file]).chat_id for file in files)
    assistant.facts.forget([fact.id])
    assert "Zorblax" not in assistant.context("Who was the patient?", bill).prompt
    assert "vaccine" in assistant.context("And?", leaflet).prompt


@pytest.mark.parametrize("undone", [(0,), (1,), (0, 1), (1, 0)])
def test_undoing_one_forgetting_does_not_undo_another(assistant, vault, undone):
    facts = assistant.facts.add("The user's ferret is called Zorblax.", "The user's boat is called Quillon.")
    (both,) = add_chat(vault, "Zorblax was sick on Quillon")
    notices = [assistant.facts.forget([fact.id]) for fact in facts]
    for at in undone:
        assistant.undo(notices[at].undo)
    assert (both.text in assistant.context("More", both.chat_id).prompt) == (len(undone) == 2)
    assert [name in new_prompt(assistant) for name in ("Zorblax", "Quillon")] == [0 in undone, 1 in undone]


def test_undo_after_teaching_anew_leaves_one_fact(assistant):
    (fact,) = assistant.facts.add("The user rows.")
    notice = assistant.facts.forget([fact.id])
    assistant.facts.add("The user rows.")
    assistant.undo(notice.undo)
    assert [each.text for each in assistant.facts.listed()] == ["The user rows."]


def test_undoing_a_request_to_remember_keeps_it_from_the_next_chat(assistant):
    assistant.undo(assistant.send("Remember that my ferret is called Zorblax").notices[0].undo)
    assert "Zorblax" not in new_prompt(assistant, "What is my ferret called?")


@pytest.mark.parametrize("history", ["keep", "off"])
@pytest.mark.parametrize(
    "before", ["Remember that my ferret is called Zorblax", "My ferret is called Zorblax", "Tell me my pet's name"]
)
def test_forget_that_removes_the_fact_just_spoken_of(assistant, engine, history, before):
    assistant.change_settings(**({"history": history} if history == "off" else {}))
    assistant.facts.add("The user's ferret is called Zorblax.", "The user rows.")
    engine.replies = ["Zorblax!"]
    assistant.send("Forget that", assistant.send(before).chat_id)
    assert [each.text for each in assistant.facts.listed()] == ["The user rows."]


def test_a_request_that_found_nothing_does_not_live_on_as_a_title(assistant):
    chat = assistant.send("Forget that my ferret is called Zorblax").chat_id
    assistant.send("Tide tables for Whitby", chat)
    assert "Zorblax" not in new_prompt(assistant) + assistant.chats.get(chat).title


@pytest.mark.parametrize("titled_by", ["opening", "import"])
def test_a_wiped_chat_that_goes_on_does_not_feed_its_old_title(assistant, vault, titled_by):
    chat = add_chat(vault, "Planning a pond", "Nice.", title="Planning a pond", titled_by=titled_by)[0].chat_id
    assistant.memory.wipe()
    assistant.send("Tide tables for Whitby", chat)
    assert ("pond" in new_prompt(assistant), "Whitby" in new_prompt(assistant)) == (False, True)


def expired_chat(vault, summary):
    chat = vault.chats.create()
    vault.chats.update(chat.id, transcript_gone=True)
    vault.digests.save(chat.id, "", summary, "model", [])
    return chat.id


@pytest.mark.parametrize("way", ["forget", "edit", "request with no fact"])
def test_a_summary_with_no_transcript_loses_only_the_sentence_at_fault(assistant, vault, way):
    chat = expired_chat(vault, "The user plays for Zorblax United. The user plays chess.")
    if way == "request with no fact":
        assistant.send("Forget about Zorblax")
    else:
        fact = vault.facts.add(NewFact("The user plays for Zorblax.", "learned"), FactSource(chat))
        assistant.facts.forget([fact.id]) if way == "forget" else assistant.facts.edit(fact.id, "The user plays.")
    assert vault.digests.find(chat).summary == "The user plays chess."


def test_an_inferred_topic_that_names_the_fact_goes(assistant, vault):
    (fact,) = assistant.facts.add("The user's ferret is called Zorblax.")
    for _ in range(2):
        vault.digests.set_traits(expired_chat(vault, "Pet care."), [Trait("topic", "zorblax")])
    assistant.facts.forget([fact.id])
    assert assistant.memory.inferred() == ""


def test_the_user_is_told_when_their_instructions_still_hold_it(assistant):
    assistant.change_settings(about_user="Zorblax and I live on a boat.")
    held, other = assistant.facts.add("The user's ferret is called Zorblax.", "The user rows.")
    assert "custom instructions" in assistant.facts.forget([held.id]).text
    assert assistant.facts.forget([other.id]).text == "Forgot 1 memory"


def test_the_word_resume_does_not_start_a_summary(assistant, engine):
    file = File.from_bytes("plan.txt", b"The works pause over winter. " * 3000)
    assistant.send("When do the works resume?", files=[file])
    assert [request.turns[-1].role for request in engine.requests] == ["user"]


def test_replies_that_had_it_before_it_was_learned_are_withheld(assistant, engine):
    engine.replies = ["Good.", "A vegan cake, then.", "Try a vegan curry."]
    told = assistant.send("I'm vegan").chat_id
    assistant.send("Pudding?", told)
    other = assistant.send("Dinner?").chat_id
    assistant.send("Forget that I'm vegan")
    assert not any("vegan" in assistant.context("More", chat).prompt for chat in (None, told, other))


def test_answering_an_old_request_again_does_not_undo_a_later_change(assistant, reader):
    reader.learns("The user lives in York.", ends="The user lives in Leeds.")
    old = assistant.send("Remember that I live in Leeds").message
    assistant.send("Remember that I live in York")
    assistant.regenerate(old.id)
    assert [fact.text for fact in assistant.facts.listed("active")] == ["The user lives in York."]


def test_expiry_does_not_wake_a_fact_from_a_branch_that_was_left(assistant, vault, reader):
    reader.learns("The user lives in Leeds.", ends="The user lives in York.")
    assistant.facts.add("The user lives in York.")
    slip = assistant.send("Remember that I live in Leeds").message
    assistant.edit(slip.parent_id, "Tide tables for Whitby")
    assistant.change_settings(history="expire")
    assert expire_transcripts(vault, time.time() + 40 * 86400) == 1
    assert [fact.text for fact in vault.facts.in_force()] == ["The user lives in York."]
