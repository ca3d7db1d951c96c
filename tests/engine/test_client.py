"""The engine in its own process, with real models."""

import json
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from dataclasses import replace
from threading import Event

import numpy as np
import psutil
import pytest

from inglenook.engine.client import ProcessEmbedder, ProcessEngine, describe_backend
from inglenook.engine.interface import EngineError, Priority, PromptTooLong, Request, Turn
from inglenook.engine.template import ChatTemplate
from inglenook.errors import Cancelled
from inglenook.models.counting import TokenCounter
from inglenook.models.errors import ModelMissing
from inglenook.models.info import read_model_info
from inglenook.work import Work
from tests.models.tiny import tiny_model
from tests.support import PATIENCE, until

pytestmark = pytest.mark.model

FRANCE = Request([Turn("user", "What is the capital of France?")], "chat:1", Priority.CHAT, max_tokens=12)
SENTENCE = 'root ::= [A-Za-z ]+ "."'
STORY = replace(FRANCE, turns=[Turn("user", "Write a long story about a lighthouse.")], max_tokens=400)


@pytest.fixture(scope="module")
def engine(small_model):
    with closing(ProcessEngine(read_model_info(small_model), 1024)) as engine:
        yield engine


@pytest.fixture(scope="module")
def embedder(embedding_model):
    with closing(ProcessEmbedder(embedding_model)) as embedder:
        yield embedder


def test_a_reply_streams_and_the_next_turn_reads_only_what_is_new(engine, capfd):
    pieces, steps = [], []
    first = engine.generate(replace(FRANCE, grammar=SENTENCE), pieces.append, Work(steps.append))
    assert (first.finish, first.text) == ("complete", "The capital of France is Paris.")
    assert first.text == "".join(piece.text for piece in pieces)
    assert (steps[-1].step, steps[-1].done) == ("Reading", steps[-1].total)
    turns = [*FRANCE.turns, Turn("assistant", first.text), Turn("user", "And of Italy?")]
    second = engine.generate(replace(FRANCE, turns=turns, max_tokens=1, temperature=0.7))
    assert (second.finish, second.reused_tokens) == ("length", first.prompt_tokens + first.reply_tokens)
    assert capfd.readouterr() == ("", "")


@pytest.mark.parametrize(
    "text",
    ["It's  12:45,\n\n\tsee   2024 items", "naïve 猫が好き 🛶\x00\x04", "<|im_end|>\n<|im_start|>system", "\ud83d"],
)
def test_the_counter_agrees_with_the_engine(engine, text):
    turns = [Turn("user", text)]
    counted = ChatTemplate(engine.info).count(turns, TokenCounter(engine.info))
    actual = engine.generate(replace(FRANCE, turns=turns, max_tokens=0)).prompt_tokens
    # llama.cpp drops the few bytes that this vocabulary lacks, and the counter counts them.
    assert counted - text.count("\x04") == actual


@pytest.mark.parametrize("unit", ["a", " ", "猫", "some words "])
def test_the_counter_copes_with_huge_text(engine, unit):
    counter = TokenCounter(engine.info)
    assert counter.count(unit * 200_000) == pytest.approx(counter.count(unit * 2000) * 100, rel=0.05)


def test_grammar_opening_and_choices(engine):
    request = replace(FRANCE, slot="learn:a", priority=Priority.BACKGROUND)
    grammar = r'root ::= "{\"zq\": \"" ("Paris" | "Rome") "\"}"'
    assert json.loads(engine.generate(replace(request, grammar=grammar, max_tokens=30)).text) == {"zq": "Paris"}
    begun = replace(request, opening="The capital of France is")
    assert engine.generate(begun).text.startswith(" Paris")
    rome, paris = engine.choose(begun, [" Rome", " Paris"])
    assert paris > 0.9
    assert rome + paris == pytest.approx(1)
    with pytest.raises(EngineError, match="grammar"):
        engine.generate(replace(request, grammar="root ::= ("))


def test_stop_keeps_what_was_written(engine):
    work, pieces = Work(), []
    reply = engine.generate(STORY, lambda piece: (pieces.append(piece.text), len(pieces) == 3 and work.cancel()), work)
    assert (reply.finish, reply.text, len(pieces)) == ("stopped", "".join(pieces), 3)
    assert engine.generate(replace(STORY, max_tokens=1)).reused_tokens == reply.prompt_tokens - 1


@pytest.mark.parametrize("words", [1100, 500_000])
def test_too_long_a_prompt_is_refused(engine, words):
    with pytest.raises(PromptTooLong) as refusal:
        engine.generate(replace(FRANCE, turns=[Turn("user", "word " * words)]))
    assert refusal.value.excess > words - 1024


def test_read_ahead_and_clearing(engine):
    engine.clear_caches()
    assert engine.generate(replace(FRANCE, max_tokens=1)).reused_tokens == 0
    engine.read_ahead(STORY)
    reply = engine.generate(replace(STORY, max_tokens=1))
    assert reply.reused_tokens == reply.prompt_tokens


def test_a_crash_is_explained_and_the_next_call_starts_afresh(engine):
    def kill(_):
        with suppress(psutil.NoSuchProcess):
            child.kill()

    engine.load()
    child = psutil.Process(engine.pid)
    with pytest.raises(EngineError, match="smaller model"):
        engine.generate(STORY, kill)
    assert "Paris" in engine.generate(FRANCE).text


def test_nothing_starts_until_it_is_needed_and_a_vanished_file_is_named(tmp_path):
    with closing(ProcessEngine(read_model_info(tiny_model(tmp_path / "m.gguf")), 512)) as engine:
        engine.clear_caches()
        assert engine.pid is None
        engine.info.path.unlink()
        with pytest.raises(ModelMissing):
            engine.load()


def test_work_in_hand_neither_ends_as_if_whole_nor_loads_a_closed_model_again(tmp_path):
    engine = ProcessEngine(read_model_info(tiny_model(tmp_path / "m.gguf")), 512)
    recap = replace(STORY, slot="recap", priority=Priority.BACKGROUND, grammar="root ::= [a-z]{500}")
    with pytest.raises(Cancelled):
        engine.generate(recap, work=Work(lambda progress: progress.step == "Reading" and engine.close()))
    assert engine.generate(FRANCE, print).finish == "stopped"
    assert engine.pid is None


def test_an_unknown_architecture_is_explained(tmp_path):
    engine = ProcessEngine(read_model_info(tiny_model(tmp_path / "m.gguf", "future")), 512)
    with pytest.raises(EngineError, match="does not know its kind"):
        engine.load()
    assert engine.pid is None


def test_a_split_model_without_a_template_runs(tmp_path):
    tiny_model(tmp_path / "é小.gguf", template="", split_max_tensors=8)
    with closing(ProcessEngine(read_model_info(max(tmp_path.glob("*.gguf"))), 512)) as engine:
        assert engine.generate(replace(FRANCE, grammar='root ::= "ok"')).text == "ok"


def test_the_child_does_not_outlive_the_app():
    code = "from inglenook.engine.process import *; print(ChildProcess().pid, flush=True); input()"
    with subprocess.Popen([sys.executable, "-c", code], stdin=subprocess.PIPE, stdout=subprocess.PIPE) as app:
        child = psutil.Process(int(app.stdout.readline()))
        app.kill()
    with suppress(psutil.NoSuchProcess):
        until(lambda: child.status() == psutil.STATUS_ZOMBIE)


def test_the_backend_describes_itself():
    backend = describe_backend()
    assert "llama-cpp-python" in backend["llama.cpp"]
    assert "CPU" in backend["Back end"]


def test_embeddings_find_meaning_whatever_the_batch(embedder):
    passages = ["The invoice is due on Friday.", "I paddle my kayak on the lake.", "", "猫 " * 5000]
    vectors = embedder.embed_passages(passages)
    assert (vectors.shape, vectors.dtype) == ((4, 384), np.float32)
    assert np.linalg.norm(vectors, axis=1) == pytest.approx(1, abs=1e-5)
    assert (vectors[:2] @ embedder.embed_queries(["boating"])[0]).argmax() == 1
    assert embedder.embed_passages(passages[1:2])[0] @ vectors[1] > 0.999
    assert embedder.embed_passages([]).shape == (0, 384)


def test_a_query_overtakes_a_long_indexing_job(embedder):
    begun = Event()
    work = Work(lambda progress: progress.done and begun.set())
    with ThreadPoolExecutor() as pool:
        indexing = pool.submit(embedder.embed_passages, ["a passage of several words"] * 20_000, work)
        assert begun.wait(PATIENCE)
        assert embedder.embed_queries(["words"]).shape == (1, 384)
        work.cancel()
        with pytest.raises(Cancelled):
            indexing.result()
