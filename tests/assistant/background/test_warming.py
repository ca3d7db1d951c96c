"""Reading ahead and the snapshot, as the assistant drives them."""

import time

import psutil
import pytest

from inglenook.assistant import Assistant, Options, Work
from inglenook.assistant.background.scheduler import IDLE_SECONDS
from inglenook.assistant.models.runtime import Runtime
from inglenook.engine import client
from inglenook.engine.interface import Priority
from inglenook.errors import Cancelled
from tests.conftest import KEY
from tests.support import ScriptedRuntime, add_chat, prompt_text, until

BRIEF = Options(max_tokens=2, temperature=0)


def settle(assistant):
    until(lambda: not assistant._warmer.busy)


def snapshots(folder):
    return list(folder.glob("snapshot-*"))


@pytest.mark.parametrize("ending", ["?", ""])
def test_the_draft_and_its_recall_are_read_ahead_as_they_will_be_sent(assistant, engine, ending):
    assistant.send("I took my accordion to a workshop in Lyon, and it cost 140 euros.")
    assistant.change_settings(layers_off={"summaries"})
    assistant._warmer.enabled = True
    assistant.open_chat(None)
    draft, typed_at = "What did I tell you that mending my accordion cost" + ending, time.time() - 600
    for length in range(1, len(draft) + 1):
        assistant.typing(draft[:length], typed_at)
    settle(assistant)
    read, assistant._warmer.enabled = engine.requests[-1], False
    assistant.send(draft, typed_at=typed_at)
    assert "140 euros" in read.turns[-1].text
    assert read.turns == engine.requests[-1].turns


def test_the_snapshot_holds_neither_the_session_nor_a_temporary_chat(assistant, engine, folder):
    assistant.facts.add("The user rows.")
    assistant.open_chat(None, temporary=True)
    assistant.send("A secret plan", temporary=True)
    for _ in range(2):
        assistant.learning.run()
    [saved] = map(prompt_text, engine.snapshots)
    assert "rows" in saved
    assert "secret" not in saved
    assert "Session" not in saved
    assert len(snapshots(folder)) == 1


def test_forgetting_destroys_the_snapshot_also_from_a_process_with_no_model(assistant, folder):
    [fact] = assistant.facts.add("The user rows.")
    assistant.learning.run()
    with Assistant(folder, KEY) as other:
        assert snapshots(folder)
        other.facts.forget([fact.id])
        assert not snapshots(folder)


def test_a_snapshot_that_a_forgetting_overtook_leaves_the_cache_even_if_it_is_cancelled(assistant, engine, vault):
    def overtaken_and_cancelled(*_):
        vault.counters.raise_generation()
        raise Cancelled

    engine.save_snapshot = overtaken_and_cancelled
    with pytest.raises(Cancelled):
        assistant._parts.refresher.refresh(None, Work())
    assert engine.cleared


def test_a_snapshot_that_a_forgetting_overtook_is_not_kept(assistant, engine, folder, vault):
    write = engine.save_snapshot
    engine.save_snapshot = lambda *given: vault.counters.raise_generation() or write(*given)
    assert not assistant._parts.refresher.refresh(None, Work())
    assert not snapshots(folder)
    assert engine.cleared


def test_a_snapshot_that_outlived_a_forgetting_goes_at_the_next_start(assistant, engine, folder, vault):
    assistant.learning.run()
    vault.counters.raise_generation()
    with Assistant(folder, KEY, ScriptedRuntime(engine)):
        assert not snapshots(folder)


def test_a_prompt_that_reaches_the_engine_after_a_forgetting_is_cleared_too(assistant, engine):
    [fact] = assistant.facts.add("The user rows.")

    def forget_while_loading(request):
        assistant.facts.forget([fact.id])
        engine.cleared = 0
        return "Hello."

    engine.replies = [forget_while_loading]
    assistant.send("Hi")
    assert engine.cleared


def test_a_snapshot_that_was_cut_short_is_tried_again(assistant, engine):
    write, engine.save_snapshot = engine.save_snapshot, lambda *given: False
    assert not assistant._parts.refresher.refresh(None, Work())
    engine.save_snapshot = write
    assert assistant._parts.refresher.refresh(None, Work())


def test_the_save_on_quitting_goes_before_learning(assistant, engine):
    assistant.send("Hi")
    engine.save_snapshot = lambda request, *given: engine.snapshots.append(request)
    assistant.close()
    assert [request.priority for request in engine.snapshots] == [Priority.CHAT]


def test_idle_work_is_done_if_the_app_becomes_idle_during_a_step(assistant, engine):
    def index_until_idle(work):
        assistant._parts.activity.last_active = 0.0

    assistant._parts.steps.index = index_until_idle
    assistant._parts.activity.last_active = time.monotonic() - IDLE_SECONDS + 0.3
    assistant.learning.start()
    until(lambda: engine.snapshots)


def test_a_forgotten_line_is_in_no_later_snapshot_though_its_layout_was_kept(assistant, engine, vault):
    add_chat(vault, "My kayak is called Sorrel.")
    add_chat(vault, "Explain the tides.")
    assistant.learning.run()
    assert "Sorrel" in prompt_text(engine.snapshots[-1])
    assistant.facts.forget_about("Sorrel")
    assistant.learning.run()
    assert "tides" in prompt_text(engine.snapshots[-1])
    assert "Sorrel" not in prompt_text(engine.snapshots[-1])


def test_the_open_chat_is_read_again_as_soon_as_learning_replaces_a_fact(assistant, engine, reader):
    assistant.facts.add("The user lives in Dundee.")
    assistant.learning.run()
    assistant.send(
        reader.learns("I have moved to Berwick.", "The user lives in Berwick.", ends="The user lives in Dundee.")
    )
    assistant._warmer.enabled = True
    assistant.learning.run(only="facts")
    settle(assistant)
    assert "lives in Berwick" in engine.requests[-1].turns[0].text


def test_erasing_leaves_no_snapshot(assistant, folder):
    assistant.learning.run()
    assistant.erase()
    assert not snapshots(folder)


def test_when_idle_a_riding_fact_joins_the_prefix_and_the_snapshot(assistant, engine, monkeypatch):
    monkeypatch.setattr("inglenook.assistant.background.scheduler.IDLE_SECONDS", 0)
    chat_id = assistant.send("Hello").chat_id
    assistant.facts.add("The user fences.")
    assistant.send("Hello again", chat_id)
    assert "I fence." in engine.requests[-1].turns[-1].text
    assistant.open_chat(chat_id)
    assistant.learning.pause()
    assistant.start()
    until(lambda: "fences" in engine.requests[-1].turns[0].text)
    assert "fences" in prompt_text(engine.snapshots[-1])


@pytest.mark.model
def test_with_the_real_model_a_restart_restores_memory_and_a_forgetting_keeps_only_what_stood_before_the_fact(
    folder, small_model, monkeypatch
):
    monkeypatch.setenv("INGLENOOK_MODEL", str(small_model))
    with Assistant(folder, KEY) as assistant:
        assistant.change_settings(about_user="Mends barometers in Ghent. " * 8)
        [fact] = assistant.facts.add("The user's kayak is called Sorrel.")
        assert assistant.send("Hi", options=BRIEF).reused_tokens == 0
    [sealed] = snapshots(folder)
    assert b"Sorrel" not in sealed.read_bytes()
    with Assistant(folder, KEY) as assistant:
        assert assistant.send("Hi", options=BRIEF).reused_tokens > 100
        assistant._warmer.enabled = True
        assistant.open_chat(None)
        assistant.typing("What is my kayak called?", typed_at := time.time())
        settle(assistant)
        assistant._warmer.enabled = False
        reply = assistant.send("What is my kayak called?", typed_at=typed_at, options=BRIEF)
        assert reply.reused_tokens == reply.prompt_tokens
        assistant.facts.forget([fact.id])
        assert not snapshots(folder)
        before = assistant.context("Hi").layers[:2]
        kept = assistant.send("Hi", options=BRIEF).reused_tokens
        assert 0 <= kept - sum(layer.tokens for layer in before) < 12


@pytest.mark.model
def test_with_the_real_model_one_ask_after_another_reads_little(folder, vault, small_model, monkeypatch):
    monkeypatch.setenv("INGLENOOK_MODEL", str(small_model))
    vault.settings.update(context_size=4096)
    for number in range(15):
        add_chat(vault, f"Tell me the history of lighthouse number {number}, and of the keepers who lived in it.")
    left = []
    for text in ("Why is the sea salty?", "Why does brass turn green?", "Name a knot.", "Name a tree."):
        with Assistant(folder, KEY) as assistant:
            reply = assistant.send(text, options=BRIEF)
            left.append(reply.prompt_tokens - reply.reused_tokens)
    assert left[0] > 300
    assert max(left[1:]) <= 150


@pytest.mark.model
def test_a_long_idle_model_is_freed_and_comes_back(small_model, monkeypatch):
    monkeypatch.setattr(client, "FREE_AFTER_SECONDS", 0.5)
    engine = Runtime().open(str(small_model), 1024).engine
    for _ in range(2):
        engine.load()
        until(lambda: not psutil.pid_exists(engine._child.pid))
