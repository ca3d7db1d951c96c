"""The `memory` commands that go with the reader, over a scripted one."""

import json

import pytest
from typer.testing import CliRunner

from inglenook.assistant import Assistant, NotFound
from inglenook.cli import forgetting_review, interactive_chat, memory
from inglenook.cli.app import app
from inglenook.memory.forgetting.filter import filter_of
from inglenook.memory.reading.reader import ReaderFailed
from inglenook.vault.records import NewFact
from tests.conftest import KEY
from tests.support import UNSURE, ScriptedEngine, ScriptedReader, ScriptedRuntime, add_chat, add_garbled, note

SKODA, KIA, TRADED = "The user drives a Skoda.", "The user drives a Kia.", "got a Kia"


@pytest.fixture
def reader():
    return ScriptedReader()


@pytest.fixture
def run(tmp_path, monkeypatch, reader):
    def opened():
        return Assistant(tmp_path / "profile", KEY, ScriptedRuntime(ScriptedEngine(), reader))

    def run(*args):
        done = CliRunner().invoke(app, ["memory", *map(str, args)], catch_exceptions=False)
        return json.loads(done.stdout) if "--json" in args else done

    monkeypatch.setattr(memory, "open_assistant", opened)
    return run


@pytest.fixture
def traded(vault, reader):
    """Fact 1, and an unread message that may end it."""
    vault.facts.add(NewFact(SKODA, "learned", as_of=1000))
    add_chat(vault, reader.learns(TRADED, KIA, ends=SKODA, chance=UNSURE))


def statuses(run):
    return [fact["status"] for fact in run("list", "--json")]


def test_learn_asks_and_questions_lists_it_until_it_is_answered(run, traded):
    assert (run("questions", "--json"), run("questions").stderr) == ([], "There are no questions.\n")
    assert f"Is this still true? {SKODA} (inglenook memory answer 1 yes|no)" in run("learn").stdout
    [question] = run("questions", "--json")
    assert [question[key] for key in ("id", "text", "reason", "said")] == [1, SKODA, "changed", TRADED]
    assert f"You said: “{TRADED}”" in run("questions").stdout
    assert run("answer", 1, "no").stdout == f"No longer true: {SKODA}\n"
    assert (statuses(run), run("questions", "--json")) == (["superseded", "active"], [])


def test_learn_keeps_its_json_and_yes_keeps_the_fact(run, traded):
    learned = run("learn", "--json")
    assert ([fact["text"] for fact in learned.pop("learned")], learned) == ([KIA], {"warnings": [], "older_chats": 0})
    assert run("answer", 1, "maybe").exit_code == 2
    assert run("answer", 1, "yes", "--json") == {"id": 1, "kept": True}
    assert statuses(run) == ["active", "active"]
    with pytest.raises(NotFound, match="no open question"):
        run("answer", 1, "no")


@pytest.mark.parametrize(("successor", "cause"), [(2, [f"Newer: {KIA}"]), (None, [])])
def test_a_question_with_no_message_shows_what_cause_it_has(run, vault, successor, cause):
    run("add", SKODA, KIA)
    vault.doubts.add(1, "changed", 1000, None, successor)
    assert [line.strip() for line in run("questions").stdout.splitlines()[1:]] == cause


def test_approving_all_also_settles_changes_and_leaves_what_may_be_misread(run, vault, reader, traded):
    add_garbled(vault, "I am all ears", "The user is all ears.")
    add_chat(vault, reader.learns("bees, sort of", note("The user keeps bees.", UNSURE)))
    assert "memory questions" in run("learn", "--reread").stderr
    done = run("approve", "--all")
    assert "The user keeps bees." in done.stdout and f"No longer true: {SKODA}" in done.stderr
    assert statuses(run) == ["superseded", "active", "active", "active"]
    assert [question["reason"] for question in run("questions", "--json")] == ["misread"]


def test_rereading_is_offered_until_it_is_done_and_approval_says_what_it_ends(run, vault, reader):
    add_garbled(vault, reader.learns("nurse here", "The user is a nurse."), "The user nurse here, tired.")
    assert "--reread" in run("learn").stderr
    [correction] = run("learn", "--reread", "--json")["learned"]
    assert (correction["text"], correction["status"]) == ("The user is a nurse.", "proposed")
    assert "--reread" not in run("learn").stderr
    assert "No longer true: The user nurse here, tired." in run("approve", correction["id"]).stderr
    assert statuses(run) == ["superseded", "active"]


def test_learn_says_why_nothing_is_learned(run, reader, traded):
    reader.fault = ReaderFailed("It writes nonsense.")
    assert run("learn", "--json") == {"learned": [], "warnings": ["It writes nonsense."], "older_chats": 0}


def test_a_topic_is_forgotten_and_reviewed(run, vault):
    (said,) = add_chat(vault, "Ned rang. He wants the piano back.")
    where = {"chat": said.chat_id, "message": said.id}
    assert run("forget", "--about", "ned", "--review", "--json") == {
        "removed": [],
        "kept": [],
        "hidden": [where | {"text": "Ned rang."}],
        "near": [where | {"text": "He wants the piano back."}],
    }
    assert run("forget").exit_code == 2


@pytest.mark.parametrize(("typed", "left"), [("7\n1\n\n", ""), ("1\nundo\n", "Ned rang. He wants the piano back.")])
def test_a_review_in_a_terminal_hides_more_and_undoes(run, vault, monkeypatch, typed, left):
    monkeypatch.setattr(forgetting_review, "interactive", lambda: True)
    (said,) = add_chat(vault, "Ned rang. He wants the piano back.")
    done = CliRunner().invoke(app, ["memory", "forget", "--about", "Ned", "--review"], input=typed)
    assert "Hid 2 mentions in 1 chat." in done.output
    assert filter_of(vault).message(vault.messages.get(said.id)) == left


@pytest.mark.parametrize("undoing", ["/undo\n", "/review\nundo\n"])
def test_a_chat_has_nothing_to_review_once_it_is_undone(run, vault, monkeypatch, undoing):
    monkeypatch.setattr(forgetting_review, "interactive", lambda: True)
    monkeypatch.setattr(interactive_chat, "open_assistant", memory.open_assistant)
    monkeypatch.setattr(interactive_chat, "_ensure_model", lambda _: None)
    add_chat(vault, "Ned rang.")
    told = CliRunner().invoke(app, ["chat"], input=f"Forget Ned\n{undoing}/review\n/undo\n").output
    assert told.index("Undone.") < told.index("nothing to review") < told.index("nothing to undo")
