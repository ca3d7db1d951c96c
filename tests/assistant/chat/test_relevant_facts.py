"""The facts beside a message and the note beside a reply, with the real embedding model."""

import pytest

from inglenook.assistant import Assistant
from inglenook.engine.client import ProcessEmbedder
from tests.conftest import KEY
from tests.support import ScriptedRuntime, prompt_text

ALLERGY = "The user is allergic to shellfish."
FACTS = [
    "The user's name is Imogen Clarke.",
    "The user lives in Shrewsbury.",
    "The user is vegetarian.",
    "The user's brother Max loves fishing.",
    "The user is a dental nurse.",
    ALLERGY,
]


@pytest.fixture(scope="module")
def embedder(embedding_model):
    made = ProcessEmbedder(embedding_model)
    yield made
    made.close()


@pytest.fixture
def knowing(folder, engine, embedder):
    runtime = ScriptedRuntime(engine)
    runtime.embedder = lambda: embedder
    with Assistant(folder, KEY, runtime) as assistant:
        assistant.facts.add(*FACTS)
        yield assistant


def beside(engine):
    return engine.requests[-1].turns[-1].text


def hazards(reply):
    return [fact.text for notice in reply.notices if notice.kind == "hazard" for fact in notice.facts]


@pytest.mark.model
@pytest.mark.parametrize(
    ("message", "wanted", "unwanted"),
    [
        ("any idea what to have for supper?", "I am vegetarian.", "Shrewsbury"),
        ("Draft an email to the vet to move our slot.", "My name is Imogen Clarke.", "vegetarian"),
        ("Where could I go for a day out?", "I live in Shrewsbury.", "nurse"),
        ("What would Max like for his birthday?", "My brother Max loves fishing.", "Imogen"),
    ],
)
def test_only_the_facts_that_bear_on_a_message_stand_beside_it(knowing, engine, message, wanted, unwanted):
    knowing.send(message)
    assert wanted in beside(engine) and beside(engine).endswith(message)
    assert unwanted not in beside(engine) and "the user" not in beside(engine).lower()


@pytest.mark.model
def test_a_general_question_goes_to_the_model_as_it_was_typed(knowing, engine):
    assert not knowing.send("Why do tides happen?").notices
    assert beside(engine) == "Why do tides happen?"


@pytest.mark.model
def test_a_follow_up_keeps_the_subject_and_the_window_holds_no_reminder(knowing, engine):
    chat = knowing.send("Suggest a dinner.").chat_id
    assert hazards(knowing.send("something else please", chat)) == [ALLERGY]
    assert "I am vegetarian." in beside(engine)
    assert engine.requests[-1].turns[1].text == "Suggest a dinner."


@pytest.mark.model
def test_a_wish_about_style_stands_beside_any_message_but_a_bare_follow_up(knowing, engine):
    knowing.facts.add("The user prefers short answers.")
    chat = knowing.send("Why do tides happen?").chat_id
    assert beside(engine).startswith("I prefer short answers.")
    knowing.send("go on", chat)
    assert beside(engine) == "go on"


@pytest.mark.model
def test_a_hazard_that_only_the_reply_names_is_noted_too(knowing, engine):
    engine.replies = ["Walk along the quay, and stop for mussels."]
    assert hazards(knowing.send("Suggest a day trip by train.")) == [ALLERGY]


@pytest.mark.model
def test_setting_up_a_role_gets_a_note_only_if_the_reply_calls_for_one(knowing, engine):
    engine.replies = ["Good evening, madam.", "The lobster is fresh."]
    notes = [hazards(knowing.send("Pretend to be a waiter and suggest a dinner.")) for _ in range(2)]
    assert notes == [[], [ALLERGY]] and "shellfish" in beside(engine)


def test_the_note_needs_no_model_stays_with_the_reply_and_goes_with_its_fact(assistant):
    assistant.facts.add(ALLERGY)
    reply = assistant.send("How long do prawns take?")
    assert hazards(reply) == [ALLERGY]
    [fact] = assistant.chats.transcript(reply.chat_id)[-1].hazards
    assistant.facts.forget([fact.id])
    assert not assistant.chats.transcript(reply.chat_id)[-1].hazards


def test_a_temporary_chat_gets_no_fact_no_note_and_no_name(assistant, engine):
    assistant.facts.add(*FACTS)
    engine.replies = ["Yours, [Your Name]"] * 2
    reply = assistant.send("Write to my brother about prawns.", temporary=True)
    assert reply.text == "Yours, [Your Name]" and not reply.notices and "Max" not in prompt_text(engine.requests[-1])
    assert assistant.send("Write to my brother about prawns.").text == "Yours, Imogen Clarke"


def test_an_answer_in_the_voice_of_the_notes_is_turned_towards_the_user(assistant, engine):
    assistant.facts.add("My brother is called Max")
    engine.replies = ["The user's brother is called Max."]
    assert assistant.send("What is my brother called?").text == "Your brother is called Max."
