import json

import pytest
from typer.testing import CliRunner

from inglenook.assistant import Assistant, InglenookError
from inglenook.cli import ask, chats, interactive_chat, memory, projects
from inglenook.cli.app import app
from tests.conftest import KEY
from tests.support import ScriptedEngine, ScriptedRuntime


def run(*words):
    return json.loads(CliRunner().invoke(app, [*map(str, words), "--json"], catch_exceptions=False).stdout)


@pytest.fixture(autouse=True)
def scripted(tmp_path, monkeypatch):
    for module in (ask, chats, memory, projects, interactive_chat):
        monkeypatch.setattr(
            module, "open_assistant", lambda: Assistant(tmp_path, KEY, ScriptedRuntime(ScriptedEngine()))
        )
    monkeypatch.setattr(ask, "expect_reply", lambda: None)
    monkeypatch.setattr(interactive_chat, "_ensure_model", lambda _: None)


def test_the_terminal_chat_stays_in_its_project_and_the_list_names_it():
    run("projects", "add", "Novel")
    typed = "Remember that I row\n/new\nRemember that I sail\n/memory\n"
    said = CliRunner().invoke(app, ["chat", "--project", "Novel"], input=typed, catch_exceptions=False).stdout
    assert said.count("(in “Novel”)") == 2
    assert [fact["project"] for fact in run("memory", "list")] == ["Novel", "Novel"]


def test_a_project_from_the_command_line(tmp_path):
    assert run("projects", "add", "Novel", "--sealed")["sealed"]
    chat = run("ask", "Remember that my heroine is called Ida", "--project", "novel")["chat"]
    assert "Ida" in run("context", "Hi", "--project", "Novel")["prompt"] and "Ida" not in run("context", "Hi")["prompt"]
    (plot := tmp_path / "plot.txt").write_text("A storm.", encoding="utf-8")
    [file] = run("projects", "attach", "Novel", plot)["files"]
    assert run("projects", "detach", "Novel", file["id"])["files"] == []
    assert run("projects", "edit", "Novel", "--no-sealed", "--instructions", "Be blunt.")["sealed"] is False
    run("projects", "rename", "Novel", "Saga")
    assert run("projects", "archive", "Saga")["archived"]
    assert [each["project"] for each in run("chats", "list")] == ["Saga"]
    [fact] = run("chats", "move", chat)["facts"]
    assert [each["project"] for each in run("chats", "list")] == [None]
    run("chats", "move", chat, "Saga")
    run("projects", "share", fact)
    assert run("projects", "show", "Saga")["facts"] == []
    with pytest.raises(InglenookError, match="1 chat"):
        run("projects", "delete", "Saga")
    run("projects", "delete", "Saga", "--yes")
    assert run("projects", "list") == run("chats", "list") == [] and "Ida" in run("context", "Hi")["prompt"]
