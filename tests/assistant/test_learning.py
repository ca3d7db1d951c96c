import threading

import pytest

from inglenook.assistant import Assistant
from inglenook.memory.recall import IndexingFailed
from inglenook.models.catalog import EMBEDDER
from tests.conftest import KEY
from tests.support import ScriptedRuntime, add_chat


@pytest.fixture
def with_damaged_embedder(folder, engine, tmp_path, monkeypatch):
    monkeypatch.setenv("INGLENOOK_MODELS", str(tmp_path))
    (tmp_path / f"{EMBEDDER}.gguf").write_bytes(b"GGUF\x03\0\0\0")
    with Assistant(folder, KEY, ScriptedRuntime(engine)) as opened:
        yield opened


def test_a_damaged_embedder_is_reported_after_the_other_work(with_damaged_embedder, vault):
    [message] = add_chat(vault, "Which oil suits a worktop?")
    with pytest.raises(IndexingFailed):
        with_damaged_embedder.learning.run()
    assert vault.digests.find(message.chat_id)
    assert "Which oil" in with_damaged_embedder.context("What did I ask about my worktop?").prompt


def test_a_damaged_embedder_shows_in_the_queue(with_damaged_embedder):
    learning, told = with_damaged_embedder.learning, threading.Event()
    with_damaged_embedder.subscribe(lambda event: learning.queue().problem and told.set())
    learning.start()
    assert told.wait(10)
    assert learning.queue().problem.startswith("Indexing stopped")


def test_the_cap_on_digests_is_applied(assistant, vault):
    vault.settings.update(digest_cap=15)
    for first in (0, 15):
        chats = [add_chat(vault, f"Question {i}", when=1000 + i)[0].chat_id for i in range(first, first + 15)]
        assistant.learning.run("facts")
    assert [digest.chat_id for digest in vault.digests.listed()] == chats


def test_a_model_that_has_not_shown_it_can_judge_replaces_no_fact(assistant, engine):
    engine.chooser = lambda request, options: [1, 0]
    assistant.facts.add("The user keeps bees.")
    assistant.send("Remember that I now have a new canoe")
    assert len(assistant.facts.listed("active")) == 2
