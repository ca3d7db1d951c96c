"""What goes to a server and what never does, with a mock on loopback."""

import re
import threading
import zipfile

import pytest

from inglenook.assistant import (
    Assistant,
    Cancelled,
    ConsentNeeded,
    File,
    InglenookError,
    ModelMissing,
    Profile,
    ReplyFailed,
    ServerFailed,
    expect_reply,
)
from inglenook.assistant.models import preloading
from inglenook.memory.reading.tuned import ForeignLanguage
from inglenook.transfer.importer import Importer
from tests.conftest import KEY, PASSPHRASE
from tests.mock_server import Status, Stream
from tests.support import ScriptedReader, ScriptedRuntime, add_chat, decrypted_pages, prompt_text, until
from tests.tools.test_calls import PAINT

SECRET = "sk-plover-7"
LONG = "We talked about the harbour wall and the tides. " * 12


@pytest.fixture
def served(assistant, server):
    server.key = SECRET
    assistant.servers.agree(assistant.servers.use(server.address, SECRET).address)
    return assistant


def without_local_model(folder, reader=None):
    runtime = ScriptedRuntime(None, reader or ScriptedReader())
    runtime.for_this_run = ""
    runtime.open = super(ScriptedRuntime, runtime).open
    return Assistant(folder, KEY, runtime)


def overflow(assistant, **where):
    chat_id = assistant.send(LONG, **where).chat_id
    for _ in range(9):
        assistant.send(LONG, chat_id)
    return chat_id


def test_it_remembers_and_forgets_with_no_local_model(folder, server):
    with without_local_model(folder) as assistant:
        assistant.models.use(server.address)
        assistant.send("Remember that my kayak is called Sorrel")
        assistant.learning.run()
    with without_local_model(folder) as assistant:
        assert assistant.models.active().context_size == 8192
        reply = assistant.send("What is 12 * 14?")
        assert reply.text == "12 × 14 = 168.\n\nVery well."
        assert (reply.reused_tokens, reply.message.model) == (70, "heron (server)")
        assert "Sorrel" in server.chats[-1]["messages"][0]["content"]
        assistant.send("Forget my kayak")
        assistant.send("Forget the zeppelin")
        server.received.clear()
        assistant.send("Suggest a name for my kayak.")
        assert server.chats and "Sorrel" not in server.everything_seen()
        with pytest.raises(ModelMissing):
            assistant.servers.use_local()
        assert assistant.servers.in_use()
        with pytest.raises(ModelMissing, match="stays on this computer"):
            assistant.send("Hello", project_id=assistant.projects.add("Clinic", on_device=True).id)


def test_the_server_is_asked_for_a_tool_call_and_prose_is_no_call(served, server, engine):
    server.replies = ["Let me see, that is a lot of paint."]
    reply = served.send(PAINT)
    assert "grammar" in server.chats[0] and not engine.requests
    assert (reply.text, reply.message.working) == ("Very well.", "")


def test_nothing_is_sent_or_stored_before_the_user_agrees(assistant, server, other_server):
    earlier = assistant.send("Hello")
    assistant.servers.ask_first()
    assistant.servers.use(server.address)
    for ask in (lambda: assistant.send("Hi"), lambda: assistant.regenerate(earlier.message.id)):
        with pytest.raises(ConsentNeeded, match=f"{server.host}.*forgetting cannot reach"):
            ask()
    assert not server.chats and len(assistant.chats.listed()) == 1
    assistant.servers.agree(server.address)
    assert assistant.send("Hi").text and len(server.chats) == 1
    assistant.servers.use(other_server.address)
    with pytest.raises(ConsentNeeded):
        assistant.send("Hi")


def test_a_script_is_told_once_before_its_first_message(assistant, server):
    told = []
    assistant.subscribe(lambda event: getattr(event, "kind", "") == "warning" and told.append(len(server.chats)))
    assistant.models.use(server.address)
    assistant.send("One")
    assistant.send("Two")
    assert told == [0]


def test_each_request_begins_as_the_one_before_it(served, server):
    served.send("Remember that I keep bees")
    chat_id = None
    for text in ("Hello", "Tell me of hives", "And of honey", "And of wax"):
        chat_id = served.send(text, chat_id).chat_id
    before, last = (body["messages"] for body in server.chats[-2:])
    assert last[: len(before) - 1] == before[:-1] and len(last) == len(before) + 2


def test_a_draft_is_never_sent(served, server, engine):
    served.start()
    served.typing("A thought that I may not send.")
    until(lambda: not served._warmer.busy)
    assert "thought" not in server.everything_seen() and not engine.requests


def test_nothing_of_a_project_on_the_device_reaches_the_server(assistant, server, engine, reader):
    assistant.change_settings(context_size=1024, model="scripted")
    assistant.servers.agree(assistant.servers.use(server.address).address)
    clinic = assistant.projects.add("Clinic", instructions="Speak of quillwort.", on_device=True).id
    assistant.projects.add_file(clinic, File.from_bytes("notes.txt", b"Quillwort grows in the ward. " * 300))
    assistant.send("Remember that my patient grows quillwort", project_id=clinic)
    assistant.send("Summarise notes.txt", project_id=clinic)
    assistant.send(PAINT, project_id=clinic)
    assistant.send("Is quillwort a fern?", project_id=clinic, temporary=True)
    chat_id = overflow(assistant, project_id=clinic)
    assistant.learning.run()
    assert assistant.memory.recap(chat_id) and not server.chats
    assert "quillwort" in prompt_text(engine.requests[0]).lower()

    general = assistant.send("What does my patient grow in the ward? What did we say of ferns?").chat_id
    assistant.send("What do you remember about me?", general)
    assistant.undo(assistant.send("Forget my patient", general).notices[0].undo)
    assistant.send("What grows there?", general)
    assert server.chats and not re.search("(?i)quillwort|harbour", server.everything_seen())
    assert "sent to your server" in assistant.projects.move_chat(chat_id, None).text
    assert "sent to your server" in assistant.projects.delete(clinic, keep_chats=True).text


def test_an_export_keeps_a_project_on_the_device_and_holds_no_key(served, tmp_path):
    served.send("Hello")
    served.projects.add("Clinic", on_device=True)
    served.transfer.export_to(tmp_path / "out.zip")
    with zipfile.ZipFile(tmp_path / "out.zip") as export:
        assert not any(SECRET.encode() in export.read(name) for name in export.namelist())
    with without_local_model(tmp_path / "other") as other:
        other.transfer.import_from(tmp_path / "out.zip")
        assert other.projects.named("Clinic").on_device and not other.servers.saved()


def test_an_import_that_is_stopped_leaves_a_projects_chats_on_the_device(assistant, tmp_path, monkeypatch):
    def stop(*_):
        raise Cancelled

    assistant.send("Hello", project_id=assistant.projects.add("Clinic", on_device=True).id)
    assistant.transfer.export_to(tmp_path / "out.zip")
    monkeypatch.setattr(Importer, "_store_projects", stop)
    with without_local_model(tmp_path / "other") as other:
        assert other.transfer.import_from(tmp_path / "out.zip").cancelled
        [project] = other.projects.listed()
        assert project.on_device and other.projects.chats(project.id)


def test_a_restore_brings_back_no_server_and_no_leave_to_send(server, tmp_path):
    with Profile().create(PASSPHRASE)[0] as assistant:
        assistant.servers.agree(assistant.servers.use(server.address, SECRET).address)
        clinic = assistant.projects.add("Clinic").id
        backup = assistant.backups.save_to(tmp_path)
        assistant.projects.change(clinic, on_device=True)
        assistant.servers.remove()
        ready = assistant.backups.restorer().prepare(backup)
    with Profile().open(key := ready.finish()) as assistant:
        assert not assistant.servers.saved() and assistant.projects.get(clinic).on_device
        assert SECRET.encode() not in decrypted_pages(assistant.folder, key)

    elsewhere = Profile(tmp_path / "new computer")
    with elsewhere.open(elsewhere.restorer().prepare(backup, PASSPHRASE).finish()) as assistant:
        assistant.servers.ask_first()
        with pytest.raises(ConsentNeeded):
            assistant.send("Hello")
        assert assistant.servers.in_use().has_key and not server.chats


def test_the_head_start_goes_to_whichever_answered_last(server, monkeypatch):
    def started():
        calls.clear()
        expect_reply()
        for thread in threading.enumerate():
            if thread.name == "importing":
                thread.join()
        return calls

    calls = []
    monkeypatch.setattr(preloading, "start_engine_early", lambda: calls.append("engine"))
    monkeypatch.setattr(preloading, "_import_client", lambda: calls.append("client"))
    assert started() == ["engine"]
    with without_local_model(Profile().folder) as assistant:
        assistant.servers.use(server.address)
    assert started() == ["client"]
    monkeypatch.setenv("INGLENOOK_MODEL", "smollm2-135m")
    assert started() == ["engine"]
    monkeypatch.delenv("INGLENOOK_MODEL")
    with without_local_model(Profile().folder) as assistant:
        assistant.servers.remove()
    assert started() == ["engine"]


def test_the_key_is_shown_nowhere_goes_to_one_address_and_can_be_deleted(served, server, other_server, folder):
    assert SECRET not in f"{served.settings()} {served.servers.saved()} {served.models.active()} {served.context('Hi')}"
    assert served.servers.test(server.address) and served.servers.test(other_server.address)
    assert SECRET not in other_server.everything_seen()
    assert SECRET.encode() in decrypted_pages(folder, KEY)
    served.servers.remove()
    assert SECRET.encode() not in decrypted_pages(folder, KEY) and not served.servers.in_use()


def test_the_reader_and_forgetting_use_only_the_local_model(assistant, server, engine, reader, vault):
    assistant.change_settings(model="scripted")
    assistant.servers.agree(assistant.servers.use(server.address).address)
    assistant.send("Remember that I keep bees")
    reader.notes["Mam psa."] = ForeignLanguage()
    add_chat(vault, "Mam psa.")
    assistant.learning.run()
    assistant.send("Forget the zeppelin")
    assert {"learning-translate", "command"} <= {request.slot for request in engine.requests}
    assert not server.chats


def test_a_server_sums_up_only_its_own_chats_and_its_fault_stops_no_learning(folder, server, reader, assistant):
    assistant.change_settings(context_size=1024)
    old = overflow(assistant)
    assistant.close()
    with without_local_model(folder, reader) as assistant:
        assistant.servers.agree(assistant.servers.use(server.address, context_size=1024).address)
        assistant.learning.run()
        assert not server.chats and not assistant.memory.recap(old)
        new = overflow(assistant)
        assistant.send(reader.learns("I keep bees.", "The user keeps bees."))
        server.replies = [Status(500)]
        assistant.learning.run()
        assert assistant.facts.listed("active") and not assistant.memory.recap(new)
    with without_local_model(folder, reader) as assistant:
        assistant.learning.run()
        assert assistant.memory.recap(new) and not assistant.memory.recap(old)


def test_a_cut_reply_is_kept_and_can_be_continued_or_asked_of_the_local_model(assistant, server, engine):
    assistant.change_settings(model="scripted")
    assistant.models.use(server.address)
    server.replies = [Stream(["Tides turn.", " I have"], "cut"), " a table."]
    with pytest.raises(ReplyFailed, match="was cut") as caught:
        assistant.send("Tell me of tides")
    asked, partial = assistant.chats.messages(caught.value.chat_id)
    assert (asked.text, partial.text, partial.status) == ("Tell me of tides", "Tides turn. I have", "interrupted")
    assert assistant.continue_reply(partial.id).text == "Tides turn. I have a table."
    assistant.servers.use_local()
    assert assistant.regenerate(asked.id).message.model == "Scripted" and len(server.chats) == 2
    assert assistant.servers.resume() == assistant.servers.in_use()


def test_a_refusal_that_tells_the_true_context_is_heeded(served, server):
    chat_id = overflow(served)
    fault = {"type": "exceed_context_size_error", "n_prompt_tokens": 1500, "n_ctx": 1024}
    server.replies = [Status(400, {"error": fault})]
    assert served.send("And then?", chat_id).text == "Very well."
    refused, taken = (body["messages"] for body in server.chats[-2:])
    assert len(taken) < len(refused) and served.servers.saved().context_size == 1024


def test_a_context_that_nothing_fits_is_named(served, server):
    server.replies = [Status(400, {"error": {"message": "Context length exceeded"}})] * 4
    with pytest.raises(ReplyFailed, match=r"too small\. Start the server with a larger one"):
        served.send("Hello")


def test_a_bad_choice_changes_nothing(served, server):
    before = served.servers.saved()
    with pytest.raises(ServerFailed, match="did not accept the key"):
        served.servers.use(server.address, "another")
    with pytest.raises(ServerFailed, match="heron, wren"):
        served.servers.use(server.address, model="owl")
    with pytest.raises(InglenookError, match="between 1,024"):
        served.servers.use(server.address, context_size=5)
    server.pages["/v1/models"] = {"data": [{"id": "heron", "max_model_len": 256}]}
    with pytest.raises(InglenookError, match="too small"):
        served.servers.use(server.address)
    assert served.servers.saved() == before
