"""The reader that ships, through llama.cpp. How well it reads is measured in the benchmarks; these cases are plain."""

import shutil
import time

import psutil
import pytest

from inglenook.assistant import Assistant
from inglenook.engine import client
from inglenook.paths import resource
from tests.conftest import KEY, kept_model
from tests.support import add_chat

pytestmark = pytest.mark.model


@pytest.fixture
def assistant(tmp_path, monkeypatch, small_model, embedding_model):
    monkeypatch.setenv("INGLENOOK_MODELS", str(kept_model("reader").parent))
    monkeypatch.setenv("INGLENOOK_MODEL", str(small_model))
    with Assistant(tmp_path / "profile", KEY) as opened:
        yield opened


def learn(assistant, *turns):
    chat_id = add_chat(assistant._parts.vault, *turns)[0].chat_id
    assistant.learning.run("facts")
    return chat_id


def texts(assistant, *statuses):
    return [fact.text for fact in assistant.facts.listed(*statuses)]


def test_the_adapters_fit_in_25_mb():
    adapters = list(resource("reader").glob("*.gguf"))
    assert len(adapters) == 3
    assert sum(adapter.stat().st_size for adapter in adapters) <= 25e6


def test_a_run_on_gives_one_fact_for_each_thing_and_a_task_gives_none(assistant):
    learn(assistant, "im a welder, ive got 3 ferrets and i live in kendal")
    learn(assistant, "Translate into French: I am a pilot and I live in Perth.")
    found = texts(assistant)
    assert len(found) == 3
    assert all(word in text for word, text in zip(("welder", "3 ferrets", "Kendal"), found, strict=True))


def test_a_short_answer_is_read_with_its_question(assistant):
    learn(assistant, "Hi", "I have a goldfish. Do you have any brothers?", "yes, two")
    (fact,) = texts(assistant)
    assert "two brothers" in fact


def test_a_rare_name_in_small_letters_is_kept(assistant):
    learn(assistant, "got shot of the saab, have a isuzu now")
    assert texts(assistant) == ["The user has an Isuzu."]


def test_a_diagnosis_waits_for_approval(assistant):
    learn(assistant, "I was diagnosed with Addison's in 2019.")
    assert texts(assistant, "proposed")
    assert not texts(assistant, "active")


def test_a_move_ends_the_old_home_or_asks_and_a_visit_does_neither(assistant):
    (home,) = assistant.facts.add("The user lives in Dundee.")
    time.sleep(0.01)
    learn(assistant, "I'm visiting Bruges this weekend, what should I see?")
    assert home.text in texts(assistant, "active")
    assert not assistant.facts.doubts()
    learn(assistant, "We moved to Truro last month.")
    assert home.text in [*texts(assistant, "superseded"), *(doubt.fact.text for doubt in assistant.facts.doubts())]


def test_a_chat_gets_a_title_and_a_summary(assistant):
    chat_id = learn(
        assistant, "how long should i boil beetroot for", "About forty minutes.", "and can i freeze it after"
    )
    (summary,) = assistant.memory.summaries()
    assert summary.written_by == "model"
    assert "beetroot" in summary.text
    title = assistant._parts.vault.chats.get(chat_id).title
    assert "beetroot" in title.lower()
    assert len(title.split()) <= 5


def test_its_process_ends_when_there_is_no_more_to_read(assistant, monkeypatch):
    monkeypatch.setattr(client, "FREE_TUNED_AFTER_SECONDS", 1.0)
    learn(assistant, "I keep bees.")
    reader = assistant._parts.runtime.reader().model
    psutil.wait_procs([psutil.Process(pid) for pid in [reader.pid] if pid], timeout=60)
    assert reader.pid is None
    learn(assistant, "I play the oboe.")
    assert any("oboe" in text for text in texts(assistant))


def test_damaged_weights_stop_learning_but_not_remembering(tmp_path, monkeypatch, small_model):
    damaged = shutil.copy(kept_model("reader"), tmp_path / "reader.gguf")
    with damaged.open("r+b") as file:
        file.seek(damaged.stat().st_size // 4)
        file.write(bytes(damaged.stat().st_size // 2))
    monkeypatch.setenv("INGLENOOK_MODELS", str(tmp_path))
    monkeypatch.setenv("INGLENOOK_MODEL", str(small_model))
    with Assistant(tmp_path / "profile", KEY) as assistant:
        assistant.facts.add("The user rows.")
        learn(assistant, "I keep bees.")
        assistant.send("Remember that my kayak is called Sorrel")
        queue = assistant.learning.queue()
        assert texts(assistant) == ["The user rows.", "The user's kayak is called Sorrel."]
        assert queue.needs_reader
        assert "nonsense" in queue.problem
        assert queue.own_chats
