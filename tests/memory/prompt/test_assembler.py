import time

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from inglenook.memory.prompt.assembler import Assembler, MessageTooLong, Outgoing
from inglenook.memory.prompt.layers.session import Display, read_session
from inglenook.memory.recall import Recall
from inglenook.vault.records import NewFact, Recap
from inglenook.vault.vault import Vault
from tests.support import add_chat, word_model

LAYERS = ["system", "instructions", "facts", "summaries", "session", "recap", "window", "recall", "message"]


def assembler_for(vault, limit=8192, display=None, **options):
    def session(chosen, with_usage):
        return read_session(vault, chosen, display, "Scripted", time.time(), with_usage)

    recall = Recall(vault, lambda: None)
    return Assembler(vault, word_model(limit=limit), limit, session, lambda home: recall, **options)


def after(vault, messages, text="And now?"):
    return Outgoing(vault, text, "12:00", messages[-1].chat_id, messages[-1].id)


def texts(prompt):
    return {layer.name: layer.text for layer in prompt.layers}


def new_chat(vault, **options):
    return texts(assembler_for(vault, **options).assemble(Outgoing(vault, "Hello", "12:00")))


phrases = st.builds(lambda text, times: f"x{text} " * times, st.text("abc é語.\n<|>", max_size=12), st.integers(1, 150))


@settings(derandomize=True, max_examples=120, deadline=None, database=None)
@given(
    history=st.lists(phrases, min_size=1, max_size=24),
    facts=st.lists(phrases, max_size=12),
    other_chats=st.lists(phrases, max_size=4),
    message=phrases,
    limit=st.integers(64, 9000),
    reserve=st.integers(0, 5000),
)
@example(history=["a " * 900] * 24, facts=[], other_chats=[], message="b", limit=2048, reserve=0)
def test_prompt_and_reserve_always_fit_and_the_newest_turn_is_there(
    history, facts, other_chats, message, limit, reserve
):
    vault = Vault.in_memory()
    vault.settings.update(instructions=message[:1500])
    for text in facts:
        vault.facts.add(NewFact(text, "hand"))
    for text in other_chats:
        add_chat(vault, text)
    messages = add_chat(vault, *history)
    vault.digests.save_recap(Recap(messages[0].chat_id, messages[0].id, history[0]))
    model, assembler = word_model(), assembler_for(vault, limit)
    outgoing = Outgoing(vault, message, "12:00", messages[0].chat_id, messages[-1].id, reserve=reserve)
    try:
        prompt = assembler.assemble(outgoing)
    except MessageTooLong:
        # Refused only when it is too long: the stable layers never take more than 55% of a context.
        room = limit * 0.45 - min(max(limit // 8, reserve), limit // 2) - 24
        assert model.count(message) > room
        return
    assert model.count_turns(prompt.turns) + prompt.reserve <= limit
    assert prompt.reserve >= min(max(reserve, limit // 8), limit // 2)
    assert message.strip() in prompt.turns[-1].text
    window = prompt.turns[1:-1]
    assert [turn.text for turn in window] == [text.strip() for text in history[len(history) - len(window) :]]
    assert not window or window[0].role == "user"


def test_layers_run_from_most_to_least_stable(vault):
    assert list(new_chat(vault)) == LAYERS


def test_the_latest_turn_outranks_recall_and_the_recap(vault):
    messages = add_chat(vault, "old " * 300, "older " * 300, "long " * 1500, "yes")
    prompt = assembler_for(vault, 2048).assemble(after(vault, messages))
    assert [turn.text for turn in prompt.turns[1:-1]] == [("long " * 1500).strip(), "yes"]


def test_the_window_start_holds_still_for_many_turns(vault):
    messages = add_chat(vault, *[f"turn {i} " + "word " * 20 for i in range(240)])
    assembler = assembler_for(vault, 4096)
    starts = [
        assembler.assemble(after(vault, messages[:end]), False).record.window_start_id for end in range(160, 241, 2)
    ]
    assert starts == sorted(starts)
    assert 2 <= len(set(starts)) <= 5


def test_a_new_fact_rides_after_the_frozen_layers_and_an_edit_does_not_wait(vault):
    old = vault.facts.add(NewFact("The user rows.", "hand"))
    messages, assembler = add_chat(vault, "Hi", "Hello"), assembler_for(vault)
    before = assembler.assemble(after(vault, messages))
    vault.facts.add(NewFact("The user fences.", "hand"))
    add_chat(vault, "Another chat")
    riding = assembler.assemble(after(vault, messages))
    assert riding.turns[:-1] == before.turns[:-1]
    assert "I fence." in riding.turns[-1].text
    vault.facts.update(old.id, text="The user sculls.")
    assert "sculls" in texts(assembler.assemble(after(vault, messages)))["facts"]


def test_pinned_and_weighty_facts_keep_their_place(vault):
    with vault.db.transaction():
        vault.facts.add(NewFact("The user is pinned.", "hand", pinned=True, weight=0.1))
        vault.facts.add(NewFact("The user is weighty.", "hand", weight=5))
        for i in range(400):
            vault.facts.add(NewFact(f"The user owns stamp {i}.", "hand"))
    layer = new_chat(vault)["facts"]
    assert layer.index("pinned") < layer.index("weighty") < layer.index("stamp 399")
    assert "stamp 0." not in layer


def test_summaries_are_the_fifteen_newest_other_chats_in_the_users_words(vault):
    for i in range(20):
        add_chat(vault, f"Topic{i}x please", "ASSISTANTWORD", when=time.time() - 1000 + i)
    add_chat(vault, "Private matter", do_not_remember=True)
    current = add_chat(vault, "Current matter", "Yes")
    layer = texts(assembler_for(vault).assemble(after(vault, current)))["summaries"]
    assert [i for i in range(20) if f"Topic{i}x" in layer] == list(range(5, 20))
    assert layer.index("Topic5x") < layer.index("Topic19x")
    assert not any(word in layer for word in ("ASSISTANTWORD", "Private", "Current"))


def test_what_was_just_said_reaches_the_next_chat_but_secrets_and_health_do_not(vault):
    opening = "Explain how tides work, at some length and with a few worked examples."
    add_chat(vault, opening, "…", "By the way, I'm vegan. I have diabetes. My password is hunter2x9!", "…")
    layer = new_chat(vault)["summaries"]
    assert "vegan" in layer
    assert "diabetes" not in layer
    assert "hunter2x9" not in layer


def test_session_metadata_is_read_from_the_system_and_each_field_has_a_switch(vault, monkeypatch):
    monkeypatch.setattr("tzlocal.get_localzone_name", lambda: "Europe/Lisbon")
    for days in range(1, 8):
        add_chat(vault, "Hi", when=time.time() - days * 86400)
    display = Display(2560, 1440, 1.5, dark=True, locale="en_US")
    layer = new_chat(vault, display=display)["session"]
    assert all(part in layer for part in ("Europe/Lisbon", "Portugal", "2560x1440 at 150%", "dark", "weekly"))
    vault.settings.update(session_fields_off={"region", "screen"})
    assert not any(part in new_chat(vault, display=display)["session"] for part in ("Portugal", "2560"))


@pytest.mark.parametrize("name", ["instructions", "facts", "summaries", "session"])
def test_a_layer_can_be_switched_off(vault, name):
    vault.facts.add(NewFact("The user rows.", "hand"))
    add_chat(vault, "Earlier")
    vault.settings.update(instructions="Be brief.")
    assert new_chat(vault)[name]
    vault.settings.update(layers_off={name})
    assert not new_chat(vault)[name]


def test_a_stamp_that_an_old_reply_copied_is_not_read_again(vault):
    messages = add_chat(vault, "(Sent at noon) is what it said", "(Sent at 09:30)\nHello.")
    turns = assembler_for(vault).assemble(after(vault, messages)).turns
    assert [turn.text for turn in turns[1:]] == ["(Sent at noon) is what it said", "Hello.", "And now?"]


def test_a_question_that_nothing_answers_is_answered_by_code(vault):
    def answer():
        return assembler_for(vault).assemble(Outgoing(vault, "What is my dog called?", "12:00")).answer

    assert answer().text == "I don't know. I don't recall you mentioning your dog."
    vault.facts.add(NewFact("The user's dog is called Pico.", "hand"))
    assert answer() is None
