"""What is read before the user asks for it, and what stays cached through a forgetting."""

import pytest

from inglenook.assistant import Assistant, Work
from inglenook.assistant.background.snapshot_refresher import MOST_PROJECTS
from inglenook.engine.interface import Priority
from tests.assistant.background.test_warming import BRIEF, snapshots, until
from tests.conftest import KEY
from tests.support import prompt_text


def prefetched(assistant, engine, idle):
    engine.requests.clear()
    assistant._parts.prefetcher.prefetch(Work(), idle)
    assert all(request.priority == Priority.BACKGROUND for request in engine.requests)
    return {request.slot: prompt_text(request) for request in engine.requests}


def test_between_messages_the_next_chat_is_read_and_when_idle_the_last_two_as_well(assistant, engine):
    chats = [assistant.send(f"Explain {subject}.").chat_id for subject in ("tides", "knots", "glue", "frost")]
    assistant.open_chat(chats[-1])
    read = prefetched(assistant, engine, idle=False)
    assert list(read) == ["chat:new"]
    assert "frost" in read["chat:new"]
    assert list(prefetched(assistant, engine, idle=True)) == [f"chat:{chats[2]}", f"chat:{chats[1]}"]
    assert not prefetched(assistant, engine, idle=True)
    assistant.send("Go on.", chats[-1])
    assert list(prefetched(assistant, engine, idle=True)) == ["chat:new"]


def test_the_open_chats_project_may_have_gone(assistant, engine):
    project = assistant.projects.add("Boat")
    assistant.open_chat(None, temporary=True, project_id=project.id)
    assistant.send("Hello", temporary=True, project_id=project.id)
    assistant._parts.vault.db.run("DELETE FROM projects")
    assert not prefetched(assistant, engine, idle=True)


def test_nothing_is_read_on_a_guess_while_on_battery(assistant, engine, monkeypatch):
    assistant.send("Hello")
    for on_battery in (True, False):
        monkeypatch.setattr("inglenook.assistant.background.scheduler.on_battery", lambda on=on_battery: on)
        while assistant._parts.scheduler._step():
            pass
        assert any(request.priority == Priority.BACKGROUND for request in engine.requests) != on_battery


def test_background_work_waits_for_a_lull_in_the_typing(assistant, monkeypatch):
    waits, woken = [], assistant._parts.events.woken
    monkeypatch.setattr("inglenook.assistant.background.scheduler.LULL_SECONDS", 600)
    monkeypatch.setattr(woken, "wait", lambda seconds, wait=woken.wait: waits.append(seconds) or wait(0.01))
    assistant.send("Hello")
    assistant.typing("And")
    assistant.learning.start()
    until(lambda: len(waits) > 2)
    assert assistant.learning.queue().own_chats
    monkeypatch.setattr("inglenook.assistant.background.scheduler.LULL_SECONDS", 0)
    assistant.open_chat(None)
    until(lambda: not assistant.learning.queue().own_chats)


def test_only_the_most_recent_projects_have_snapshots_and_a_forgetting_destroys_them_all(assistant, engine, folder):
    [fact] = assistant.facts.add("The user rows.")
    for number in range(MOST_PROJECTS + 2):
        project = assistant.projects.add(f"Boat {number}", instructions=f"This is about boat {number}.")
        assistant.send("Hello", project_id=project.id)
        assistant.learning.run()
        assert any(f"about boat {number}" in prompt_text(request) for request in engine.snapshots)
        assert len(snapshots(folder)) == 1 + min(number + 1, MOST_PROJECTS)
    assistant.facts.forget([fact.id])
    assert not snapshots(folder)


def test_what_is_kept_through_a_forgetting_is_built_without_what_was_forgotten(assistant, engine):
    assistant.facts.add("The user rows.", "The user's kayak is called Sorrel.")
    chat_id = assistant.send("Is Sorrel a good name for my kayak?").chat_id
    assistant.facts.forget_about("Sorrel")
    assert [request.slot for request in engine.kept] == [f"chat:{chat_id}", "chat:new"]
    assert all("rows" in text and "Sorrel" not in text for text in map(prompt_text, engine.kept))


def test_nothing_of_a_deleted_chat_is_kept(assistant, engine):
    chat_id = assistant.send("Where can I hide a kayak?").chat_id
    assistant.chats.delete(chat_id)
    assistant._parts.undo.lapse_all()
    assert [request.slot for request in engine.kept] == ["chat:new"]
    assert "kayak" not in prompt_text(*engine.kept)


@pytest.mark.model
def test_with_the_real_model_a_project_starts_from_its_own_snapshot(folder, small_model, monkeypatch):
    monkeypatch.setenv("INGLENOOK_MODEL", str(small_model))
    for least in (0, 100):
        with Assistant(folder, KEY) as assistant:
            project = assistant.projects.listed() or [assistant.projects.add("Boat", instructions="Be nautical. " * 30)]
            reused = assistant.send("Hi", project_id=project[0].id, options=BRIEF).reused_tokens
            assert reused > least if least else not reused
