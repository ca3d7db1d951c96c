import threading

import pytest

from inglenook.assistant import Assistant, Notice
from inglenook.engine.interface import EngineError
from inglenook.memory.reading.reader import ForeignLanguage, Label, ReaderFailed, Unreadable
from inglenook.memory.recall import IndexingFailed
from inglenook.models.catalog import EMBEDDER, READER
from inglenook.models.errors import ModelMissing
from inglenook.vault.learning import MOST_FAILURES
from tests.conftest import KEY
from tests.support import PATIENCE, ScriptedRuntime, add_chat

BEES, YORK, LEEDS = "The user keeps bees.", "The user lives in York.", "The user lives in Leeds."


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
    assert told.wait(PATIENCE)
    assert learning.queue().problem.startswith("Indexing stopped")


def test_the_cap_on_digests_is_applied(assistant, vault):
    vault.settings.update(digest_cap=15)
    for first in (0, 15):
        chats = [add_chat(vault, f"Question {i}", when=1000 + i)[0].chat_id for i in range(first, first + 15)]
        assistant.learning.run("facts")
    assert [digest.chat_id for digest in vault.digests.listed()] == chats


def active(assistant):
    return [fact.text for fact in assistant.facts.listed("active")]


@pytest.mark.parametrize(
    ("fault", "cause"),
    [(None, "models get reader"), (ReaderFailed("It writes nonsense."), "nonsense"), (EngineError("It died."), "died")],
)
def test_without_a_working_reader_chat_and_remembering_work_and_the_queue_waits(assistant, reader, fault, cause):
    runtime, notices = assistant._parts.runtime, []
    runtime.scripted_reader, reader.fault = reader if fault else None, fault
    reader.learns(LEEDS, ends=YORK)
    assert assistant.send(reader.learns("I keep bees", BEES)).message.text == "Very well."
    for town in ("York", "Leeds"):
        assert assistant.send(f"Remember that I live in {town}").notices[0].kind == "saved"
    assistant.subscribe(lambda event: isinstance(event, Notice) and notices.append(event))
    for _ in range(4):
        assistant.learning.run()
    queue = assistant.learning.queue()
    assert cause in queue.problem
    assert {(notice.kind, notice.text) for notice in notices} == {("warning", queue.problem)}
    assert (queue.needs_reader, queue.own_chats, queue.facts, active(assistant)) == (True, 3, 2, [YORK, LEEDS])
    runtime.scripted_reader, reader.fault = reader, None
    assistant.learning.run()
    queue = assistant.learning.queue()
    assert (queue.problem, queue.needs_reader, queue.own_chats, queue.facts) == ("", False, 0, 0)
    assert active(assistant) == [YORK, LEEDS, BEES]
    assert [doubt.fact.text for doubt in assistant.facts.doubts()] == [YORK]


def test_a_reader_whose_file_is_damaged_is_named_and_remembering_works(folder, engine, tmp_path, monkeypatch):
    monkeypatch.setenv("INGLENOOK_MODELS", str(tmp_path))
    (tmp_path / f"{READER}.gguf").write_bytes(b"GGUF\x03\0\0\0")
    with Assistant(folder, KEY, ScriptedRuntime(engine, reader=None)) as assistant:
        assistant.facts.add(YORK)
        assistant.send("Remember that I keep bees")
        assistant.learning.run("facts")
        queue = assistant.learning.queue()
        assert (active(assistant), queue.needs_reader, queue.facts) == ([YORK, BEES], True, 2)
        assert "damaged" in queue.problem


def test_background_work_reports_a_failing_reader(assistant, reader):
    reader.fault, told = ReaderFailed("It writes nonsense."), threading.Event()
    assistant.facts.add(BEES)
    stop = assistant.subscribe(lambda event: assistant.learning.queue().problem and told.set())
    assistant.learning.start()
    assert told.wait(PATIENCE)
    stop()
    assert assistant.learning.queue().problem == "It writes nonsense."


def test_a_message_that_was_set_aside_waits_for_another_reader(assistant, vault, reader):
    reader.notes["I keep bees"] = Unreadable("No answer.")
    add_chat(vault, "I keep bees")
    assistant.learning.run("facts")
    reader.learns("I keep bees", BEES)
    assistant.learning.run("facts")
    assert (active(assistant), assistant.learning.queue().problem) == ([], "")
    reader.name = "newer"
    assistant.learning.run("facts")
    assert active(assistant) == [BEES]


def test_what_the_chat_model_translates_is_only_suggested(assistant, vault, engine, reader):
    reader.notes["Tengo abejas"], engine.replies = ForeignLanguage(), [reader.learns("I keep bees", BEES)]
    add_chat(vault, "Tengo abejas")
    assistant.learning.run("facts")
    [fact] = assistant.facts.listed()
    assert (fact.text, fact.status, assistant.facts.why(fact.id).evidence[0].quote) == (
        BEES,
        "proposed",
        "Tengo abejas",
    )


def test_a_foreign_message_is_read_once_the_chosen_chat_model_arrives(assistant, vault, engine, reader, tmp_path):
    chosen = tmp_path / "chosen.gguf"
    assistant._parts.runtime.for_this_run = str(chosen)
    reader.notes["Tengo abejas"], engine.replies = ForeignLanguage(), [ModelMissing("Not yet.")] * MOST_FAILURES
    add_chat(vault, "Tengo abejas")
    assistant.learning.run("facts")
    assert assistant.facts.listed() == []
    chosen.touch()
    engine.replies = [reader.learns("I keep bees", BEES)]
    assistant.learning.run("facts")
    assert [fact.text for fact in assistant.facts.listed()] == [BEES]


def test_a_request_to_remember_is_labelled_and_never_read_as_a_statement(assistant, reader):
    reader.labels |= {BEES: Label("pets"), YORK: Label("identity")}
    for said in ("I keep bees", "I live in York"):
        assistant.send(f"Remember that {said}")
    assistant.learning.run("facts")
    assert [fact.category for fact in assistant.facts.listed()] == ["pets", "identity"]
    assert reader.calls("read") == []
