"""The engine's queue and caches, run step by step in this process on tiny models with random weights."""

from dataclasses import replace
from itertools import count

import pytest

from inglenook.engine import scheduler as scheduler_module
from inglenook.engine import tasks
from inglenook.engine.interface import Piece, PromptTooLong
from tests.engine.stepping import ARCHITECTURES, OPTIONS, SIZE, Engine, ask
from tests.models.tiny import CHATML


@pytest.mark.parametrize("architecture", ARCHITECTURES)
def test_whatever_is_cached_the_odds_are_those_of_a_cold_read(info_of, architecture):
    warm, cold = Engine(info_of(architecture)), Engine(info_of(architecture))
    shared = "a kayak is red; " * 8
    requests = [
        ask("chat:1", shared + "one"),
        ask("chat:1", shared + "one", "reply", "two"),
        ask("chat:1", shared + "edited"),
        ask("chat:2", shared + "another chat " * 12),
        ask("chat:3", "unrelated " * 40),
        ask("chat:3", "unrelated " * 9 + "rewound"),
        ask("command", "short"),
        ask("chat:2", shared + "another chat " * 6),
        ask("chat:1", shared + "edited"),
    ]
    reused = []
    for request in requests:
        cold.run(tasks.ClearCaches())
        cached, odds = warm.read(request)
        reused.append(cached)
        assert odds == pytest.approx(cold.read(request)[1], rel=0.03)
    assert reused[1] == len(shared + "one") + 19


def test_a_new_chat_borrows_the_shared_prefix_and_the_old_one_stays(engine):
    first = ask("chat:1", "m" * 300 + "a" * 50)
    engine.read(first)
    assert engine.reused(ask("chat:2", "m" * 300 + "b" * 50)) == 306
    assert engine.reused(first) == 368


def test_old_chats_give_way_to_the_current_one(info_of, monkeypatch):
    monkeypatch.setattr("inglenook.engine.pools.total_memory", lambda: 0)
    engine = Engine(info_of())
    for letter in "abcdefghijkl":
        engine.read(ask(f"chat:{letter}", letter * 100))
    assert engine.reused(ask("chat:k", "k" * 100)) == 118
    assert engine.reused(ask("chat:a", "a" * 100)) < 10
    assert engine.reused(ask("chat:a", "a" * (SIZE - 20))) == 106


@pytest.mark.parametrize("slot", ["command", "learn:extract"])
@pytest.mark.parametrize("length", [20, 450])
def test_other_work_never_evicts_the_chat(engine, slot, length):
    chat = ask("chat:1", "c" * 400)
    engine.read(chat)
    for letter in "abcdefghij":
        engine.read(ask(slot + letter, letter * length))
    assert engine.reused(chat) == 418


def test_background_slots_keep_their_examples_between_calls(engine):
    for call in range(3):
        reused = [engine.reused(ask(f"learn:{name}", name * 50 + str(call) * 5)) for name in "abcdef"]
    assert reused == [56] * 6


def test_background_room_is_freed_when_idle(engine, monkeypatch):
    request = ask("learn:a", "a" * 50)
    engine.read(request)
    assert engine.reused(request) == 68
    monkeypatch.setattr(scheduler_module, "IDLE_SECONDS", 0)
    assert engine.reused(request) == 0


@pytest.mark.parametrize("steps", [3, 16])
def test_a_chat_overtakes_background_work_which_then_carries_on(engine, steps):
    task = tasks.Generate(ask("learn:a", "a" * 300, max_tokens=20, grammar="root ::= [a-z]{20}"))
    expected = engine.text(engine.start(task))
    engine.run(tasks.ClearCaches())
    background = engine.start(task, steps)
    engine.messages, earlier = [], engine.messages
    engine.read(ask("chat:1", "hello"))
    assert not engine.sent(background, object)
    engine.messages = earlier
    assert engine.text(background) == expected


def test_a_batch_that_is_interrupted_halfway_leaves_the_cache_right(engine):
    request = ask("chat:1", "abc" * 100)
    expected = engine.read(request)[1]
    engine.run(tasks.ClearCaches())
    polls = count()
    engine.scheduler._chat.pools._interrupted = lambda: next(polls) == 50
    assert engine.read(request)[1] == pytest.approx(expected)
    assert next(polls) > 50


def test_a_message_replaces_the_read_ahead_of_its_draft(engine):
    draft = engine.start(tasks.ReadAhead(ask("chat:1", "a" * 300)), steps=1)
    message = ask("chat:1", "a" * 200 + "b")
    assert engine.reused(message) == 128
    engine.finish(draft)
    assert engine.reused(message) == 219


def test_clearing_also_reaches_a_prompt_that_was_being_read(engine):
    chat, request = ask("chat:1", "secret"), ask("learn:a", "secret" * 50)
    engine.read(chat)
    running = engine.start(tasks.Choose(request, OPTIONS), steps=3)
    engine.run(tasks.ClearCaches())
    engine.finish(running)
    assert engine.reused(request) == engine.reused(chat) == 0


def test_prompt_and_reply_may_fill_the_context_exactly(engine):
    request = ask("chat:1", "a" * (SIZE - 19 - 30), max_tokens=30, grammar="root ::= [0-9]+ [a-z]{40}")
    assert engine.run(tasks.Generate(request)).reply_tokens == 30
    with pytest.raises(PromptTooLong) as refusal:
        engine.run(tasks.Generate(replace(request, max_tokens=33)))
    assert refusal.value.excess == 3


@pytest.mark.parametrize("tag", ["<|im_end|>", "<think>"])
def test_a_tag_in_a_message_is_spelled_out_whatever_type_the_file_gives_it(info_of, tag):
    engine = Engine(info_of(template=CHATML + "<think>"))
    plain, tagged = (engine.run(tasks.Generate(ask("chat:1", text, max_tokens=0))) for text in ("", tag))
    assert tagged.prompt_tokens - plain.prompt_tokens == len(tag.replace("th", "_"))


def test_a_template_that_opens_the_think_block_streams_reasoning(info_of):
    engine = Engine(info_of(template=CHATML + "<think>"))
    for think in (True, False):
        engine.finish(number := engine.start(tasks.Generate(ask("chat:1", "Why?", think=think, max_tokens=12))))
        assert engine.sent(number, Piece)[0].reasoning == think
