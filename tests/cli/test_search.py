import json

import pytest
from typer.testing import CliRunner

from inglenook.assistant import Assistant
from inglenook.cli import chats
from tests.conftest import KEY
from tests.memory.recall.history import WordEmbedder, index
from tests.support import ScriptedEngine, ScriptedRuntime, add_chat


@pytest.fixture
def search(tmp_path, monkeypatch):
    def opened():
        runtime = ScriptedRuntime(ScriptedEngine())
        runtime.embedder = WordEmbedder
        return Assistant(tmp_path, KEY, runtime)

    with opened() as assistant:
        vault = assistant._parts.vault
        add_chat(vault, "We met a greyhound", title="Racing")
        add_chat(vault, "A beagle is a beagle to me", title="Tuppence")
        index(assistant._parts.vaults.recall_in(vault))
    monkeypatch.setattr(chats, "open_assistant", opened)
    return lambda *words: CliRunner().invoke(chats.app, ["search", *words], catch_exceptions=False).stdout


def test_chats_near_in_meaning_are_printed_under_a_heading(search):
    before, after = search("hound").split("Near in meaning:")
    assert "Racing" in before and "Tuppence" in after
    assert "Tuppence" not in search("hound", "--no-related")
    assert search("greyhuond").startswith("Spelled almost the same:")


def test_json_keeps_its_fields_and_has_chats_near_in_meaning_only_on_request(search):
    (hit,) = json.loads(search("hound", "--json"))
    assert " ".join(hit) == "id source_id title started archived do_not_remember project message snippet match"
    assert [each["match"] for each in json.loads(search("hound", "--json", "--related"))] == ["part", "meaning"]
