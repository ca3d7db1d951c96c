"""The offline edition's models, through the real assistant and engine."""

import pytest

from inglenook.assistant import Assistant, Cancelled, InglenookError, Options, Work, get_model
from inglenook.models.catalog import EMBEDDER, RANKER, READER, STARTER
from inglenook.models.library import ModelLibrary
from inglenook.paths import models_folder
from tests.conftest import KEY, kept_model
from tests.models.tiny import tiny_model
from tests.support import add_chat, flip_last_byte

pytestmark = pytest.mark.model

DAMAGES = {
    "flipped": flip_last_byte,
    "cut": lambda path: path.write_bytes(path.read_bytes()[:-5000]),
    "emptied": lambda path: path.write_bytes(b""),
    "overwritten": lambda path: path.write_bytes(b"<html>"),
    "deleted": lambda path: path.unlink(),
}


@pytest.fixture
def starter(bundle, tmp_path):
    return bundle(STARTER, tiny_model(tmp_path / "m.gguf"))


@pytest.fixture
def assistant(tmp_path):
    with Assistant(tmp_path / "profile", KEY) as opened:
        yield opened


def say_hello(assistant):
    return assistant.send("Hello", options=Options(max_tokens=1))


def test_it_is_used_unasked_and_cannot_be_removed(starter, assistant):
    assert say_hello(assistant).prompt_tokens
    offer = assistant.models.offers()[0]
    assert (offer.id, offer.installed, offer.bundled) == (STARTER, True, True)
    with pytest.raises(InglenookError, match="small edition"):
        assistant.models.remove(STARTER)
    assert starter.exists() and not list(models_folder().glob("*.gguf"))


def test_a_chosen_model_goes_first(starter, assistant, small_model):
    assistant.models.use(str(small_model))
    assert assistant.models.active().choice == str(small_model)


@pytest.mark.parametrize("damage", DAMAGES)
def test_damage_is_named_and_a_download_mends_it(starter, assistant, tmp_path, damage):
    DAMAGES[damage](starter)
    with pytest.raises(InglenookError, match=r"SmolLM2 1.7B, which came with Inglenook, is .* Install Inglenook again"):
        say_hello(assistant)
    assert not assistant.models.offers()[0].installed
    models_folder().mkdir(parents=True, exist_ok=True)
    (tmp_path / "m.gguf").rename(models_folder() / starter.name)
    assistant.models.use(STARTER)
    assert say_hello(assistant).prompt_tokens


@pytest.mark.parametrize("damage", ["cut", "deleted"])
def test_a_damaged_one_is_not_said_to_be_removed_but_its_unfinished_download_goes(starter, assistant, damage):
    assistant.models.use(STARTER)
    DAMAGES[damage](starter)
    (unfinished := models_folder() / f"{STARTER}.download").mkdir(parents=True)
    with pytest.raises(InglenookError, match=r"cannot be removed.* Install Inglenook again"):
        assistant.models.remove(STARTER)
    assert assistant.settings().model == STARTER and not unfinished.exists()


def test_it_is_read_whole_once_until_it_changes(starter, bundle, tmp_path):
    library, steps = ModelLibrary(models_folder()), []
    cancelled = Work()
    cancelled.cancel()
    with pytest.raises(Cancelled):
        library.fetch(STARTER, cancelled)
    for _ in range(2):
        assert library.fetch(STARTER, Work(steps.append)) == starter
    assert [step.step for step in steps if step.done == step.total] == ["Checking SmolLM2 1.7B"]
    bundle(STARTER, tiny_model(tmp_path / "newer.gguf", seed=1))
    with pytest.raises(Cancelled):
        library.fetch(STARTER, cancelled)


def test_getting_models_needs_no_network(starter, bundle, embedding_model, monkeypatch):
    bundle(EMBEDDER, embedding_model)
    bundle(RANKER, kept_model(RANKER))
    bundle(READER, kept_model(READER))
    monkeypatch.setattr("inglenook.models.download.download_file", lambda *_: pytest.fail("It went online."))
    assert get_model() == STARTER


def test_a_damaged_embedder_is_named_and_chat_goes_on(starter, bundle, embedding_model, assistant, vault):
    flip_last_byte(bundle(EMBEDDER, embedding_model))
    add_chat(vault, "I paddled across the loch on Sunday, against a stiff wind.", "Well done.")
    with pytest.raises(InglenookError, match="E5 small v2, which came with Inglenook, is damaged"):
        assistant.learning.run("index")
    assert not assistant.models.has_embedder()
    assert "loch" in assistant.context("What did I tell you about where I paddled?").prompt


def test_a_damaged_reader_is_named_and_remembering_goes_on(starter, bundle, assistant):
    flip_last_byte(bundle(READER, kept_model(READER)))
    assistant.facts.add("The user rows.")
    assistant.send("Remember that I keep bees")
    assistant.learning.run("facts")
    assert "which came with Inglenook, is damaged" in assistant.learning.queue().problem
    assert len(assistant.facts.listed("active")) == 2
