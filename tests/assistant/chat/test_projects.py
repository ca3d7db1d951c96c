"""What is said in a project stays in it, and a sealed one sees nothing from outside."""

import time

import pytest

from inglenook.assistant import Assistant, File, InglenookError, NotFound, Options
from tests.conftest import KEY
from tests.support import ScriptedEngine, ScriptedReader, ScriptedRuntime, prompt_text
from tests.transfer import claude
from tests.transfer.exports import conversation, saved, zipped

QUESTIONS = (
    "Hello there.",
    "What did I tell you about my accordion?",
    "What did we talk about today?",
    "What does the file say about the harbour?",
)


def tell(assistant, reader, marker, project_id=None):
    """Says a marker in each way that memory can keep it. Returns the chat."""
    said = reader.learns(f"My boat is called {marker}fact.", f"The user's boat is called {marker}fact.")
    chat_id = assistant.send(f"I took my accordion to {marker}said for mending.", project_id=project_id).chat_id
    assistant.send(said, chat_id)
    assistant.send(f"Remember that my locker is in {marker}asked.", chat_id)
    learn(assistant)
    return chat_id


def learn(assistant):
    assistant.open_chat(None)
    assistant.learning.run()


def shown(assistant, project_id=None):
    return "\n".join(assistant.context(text, project_id=project_id).prompt for text in QUESTIONS)


def everything(marker):
    return [f"{marker}{way}" for way in ("fact", "asked", "said")]


def fill(assistant, reader, name, sealed=False):
    project = assistant.projects.add(name, sealed, f"Sign as {name}rule.")
    assistant.projects.add_file(project.id, File.from_bytes("map.txt", f"The harbour is {name}file.".encode()))
    return project.id, tell(assistant, reader, name, project.id)


def test_markers_cross_no_wall(assistant, reader, engine):
    assistant.change_settings(about_user="I am Outerabout.", instructions="Say Outerhow.", traits_line="Outertrait")
    tell(assistant, reader, "Outer")
    (novel, _), (health, _) = fill(assistant, reader, "Quill"), fill(assistant, reader, "Vellum", sealed=True)
    for project_id, markers in ((None, ["Outer"]), (novel, ["Outer", "Quill"]), (health, ["Vellum"])):
        prompts, before = shown(assistant, project_id), len(engine.requests)
        assert all(word in prompts for marker in markers for word in everything(marker))
        assert not project_id or all(markers[-1] + way in prompts for way in ("rule", "file"))
        replies = [
            assistant.send(text, project_id=project_id).text for text in (*QUESTIONS, "What do you know about me?")
        ]
        replies.append(assistant.send("Forget that.", project_id=project_id).text)
        prompts += " ".join([*replies, *map(prompt_text, engine.requests[before:])])
        assert not [marker for marker in {"Outer", "Quill", "Vellum"} - set(markers) if marker in prompts]
    lasting = assistant._parts.assemblers.for_project(None).lasting_layers()[0]
    assert "Outerfact" in lasting and "Quill" not in lasting and "Vellum" not in lasting


def test_recall_alone_keeps_to_its_scope(assistant, reader):
    assistant.change_settings(layers_off={"summaries", "facts"})
    project = assistant.projects.add("Music").id
    assistant.send("I took my accordion to Quillsaid for mending.", project_id=project)
    assert "Quillsaid" in shown(assistant, project) and "Quillsaid" not in shown(assistant)


def test_a_project_neither_ends_nor_repeats_a_general_fact(assistant, reader):
    [paris] = assistant.facts.add("The user lives in Paris.")
    project = assistant.projects.add("Novel").id
    assistant.send(reader.learns("I moved to Oslo.", "The user lives in Oslo.", ends=paris.text), project_id=project)
    assistant.facts.add(paris.text, project_id=project)
    learn(assistant)
    assert [fact.project_id for fact in assistant.facts.listed("active")] == [None, project, project]
    assert assistant.facts.doubts() == [] and assistant.context("Hi", project_id=project).prompt.count("in Paris") == 1


def test_moving_a_chat_moves_what_it_alone_taught(assistant, reader):
    chat_id, project = tell(assistant, reader, "Quill"), assistant.projects.add("Novel", sealed=True).id
    assistant.facts.add("The user's boat is called Quillfact.")
    notice = assistant.projects.move_chat(chat_id, project)
    assert "1 memory" in notice.text and "Quillasked" in notice.facts[0].text
    assert "Quillasked" not in shown(assistant) and "Quillsaid" not in shown(assistant)
    assert "Quillfact" in shown(assistant) and "Quillasked" in shown(assistant, project)
    assistant.facts.make_general(notice.facts[0].id)
    assert "Quillasked" in shown(assistant)
    assistant.projects.move_chat(chat_id, None)
    assert assistant.projects.move_chat(chat_id, project).facts == ()


def test_a_moved_chat_gives_back_what_it_had_replaced(assistant, reader):
    [paris] = assistant.facts.add("The user lives in Paris.")
    said = reader.learns("I moved to Oslo.", "The user lives in Oslo.", ends=paris.text)
    chat_id = assistant.send(said).chat_id
    learn(assistant)
    assistant.send(reader.learns("Now Bergen.", "The user lives in Bergen.", ends="The user lives in Oslo."), chat_id)
    learn(assistant)
    assert "Paris" not in shown(assistant)
    assistant.projects.move_chat(chat_id, assistant.projects.add("Novel").id)
    learn(assistant)
    assert "Paris" in shown(assistant) and "Oslo" not in shown(assistant) and "Bergen" not in shown(assistant)
    reader.learns("", "The user lives in Bergen.", ends=paris.text)
    assistant.projects.move_chat(chat_id, None)
    learn(assistant)
    assert [doubt.fact.id for doubt in assistant.facts.doubts()] == [paris.id]


@pytest.mark.parametrize("notes", [(), ("The user lives in Oslo.",)])
def test_a_moved_chat_leaves_no_question_behind(assistant, reader, notes):
    [paris] = assistant.facts.add("The user lives in Paris.")
    chat_id = assistant.send(reader.learns("I left Paris.", *notes, ends=paris.text, chance=0.6)).chat_id
    learn(assistant)
    assert assistant.facts.doubts()
    assistant.projects.move_chat(chat_id, assistant.projects.add("Novel").id)
    assert assistant.facts.doubts() == []


def test_a_fact_that_was_known_twice_is_told_once_and_forgotten_whole(assistant):
    project = assistant.projects.add("Novel").id
    general, _ = (assistant.facts.add("The user is left-handed.", project_id=at)[0] for at in (None, project))
    assistant.projects.delete(project, keep_chats=True)
    assert assistant.context("Hi").prompt.count("left-handed") == 1
    assistant.facts.forget(general.id)
    assert assistant.facts.listed() == []


def test_habits_are_counted_outside_projects_only(assistant):
    assistant.send("Hi", project_id=assistant.projects.add("Health").id)
    assert assistant._parts.vault.messages.usage(0, time.time() + 1).days_active == 0


def test_the_table_tool_reads_a_projects_file_when_a_question_points_to_it(assistant):
    project = assistant.projects.add("House").id
    rows = "".join(f"{kind},{n}\n" for n in range(1, 201) for kind in ("Rent", "Food"))
    assistant.projects.add_file(project, File.from_bytes("costs.csv", f"Category,Amount\n{rows}".encode()))

    def worked(text, at=project):
        return "".join(each.text for each in assistant.send(text, project_id=at).notices if each.kind == "working")

    assert "20,100" in worked("What is the total amount for rent?")
    assert not worked("What is the total amount for rent?", None) and not worked("What is the average height?")


@pytest.mark.parametrize(
    ("text", "is_meant"),
    [
        ("Summarise lease.txt", True),
        ("Give me an overview of the lease.", True),
        ("Summarise the document.", True),
        ("Summarise this text: the lease ends in May.", False),
        ("Summarise our chat.", False),
    ],
)
def test_a_projects_file_is_summarised_whole(assistant, engine, text, is_meant):
    project = assistant.projects.add("House").id
    assistant.projects.add_file(project, File.from_bytes("lease.txt", b"Rent is due. " * 600 + b"Signed Zorblat."))
    for place in (None, project):
        assistant.send(text, project_id=place)
        read = " ".join(prompt_text(each) for each in engine.requests if each.slot == "document")
        assert ("Zorblat" in read) == (is_meant and place == project)


def test_the_chat_that_holds_a_file_is_nowhere_to_be_seen(assistant, tmp_path):
    project = assistant.projects.add("Novel").id
    assistant.projects.add_file(project, File.from_bytes("map.txt", b"The harbour is deep."))
    assistant.change_settings(history="memories_only")
    learn(assistant)
    chats, [file] = assistant.chats, assistant.projects.files(project)
    assert chats.listed() == chats.search("file", related=True) == chats.search("harbour", related=True) == []
    assert chats.count() == assistant.transfer.export_to(tmp_path / "all.zip").chats == 0
    assert assistant.memory.summaries() == []
    for act in (chats.get, chats.delete, assistant.transfer.chat_as_markdown):
        with pytest.raises(NotFound):
            act(file.chat_id)


def test_what_was_forgotten_in_a_file_stays_so_after_an_export(assistant, tmp_path):
    project = assistant.projects.add("Novel", instructions="Never mention Zorblat.").id
    assistant.projects.add_file(project, File.from_bytes("map.txt", b"The harbour is Zorblat. The harbour is deep."))
    assert "The instructions of “Novel” may" in assistant.facts.forget_about("Zorblat").text
    assistant.projects.change(project, instructions="")
    assistant.transfer.export_to(export := tmp_path / "all.zip")
    with Assistant(tmp_path / "other", KEY, ScriptedRuntime(ScriptedEngine(), ScriptedReader())) as other:
        other.transfer.import_from(export)
        project = other.projects.named("Novel").id
        assert "is deep" in shown(other, project) and "Zorblat" not in shown(other, project)
        assert other.projects.files(project)[0].size == 0


def test_undoing_a_grouping_leaves_a_chat_that_went_on_in_the_project(assistant, tmp_path):
    for extras in ({}, {"gizmo_id": "g-p-1"}):
        report = assistant.transfer.import_from(saved(tmp_path, [conversation(uid, "Hi", **extras) for uid in "ab"]))
    [project] = assistant.projects.listed()
    chat_id = assistant.send("Remember that my locker is in Quill.", assistant.projects.chats(project.id)[0].id).chat_id
    assistant.transfer.undo(report.import_id)
    assert [chat.id for chat in assistant.projects.chats(project.id)] == [chat_id] and "Quill" not in shown(assistant)


def test_a_claude_project_keeps_its_description_and_needs_no_name(assistant, tmp_path):
    shed = {**claude.project("p", "", "Use metric units."), "description": "A garden shed."}
    assistant.transfer.import_from(saved(tmp_path, zipped({"projects.json": [shed]})))
    assert assistant.projects.listed()[0].instructions == "Use metric units.\n\nAbout this project: A garden shed."


def test_forgetting_reaches_every_project(assistant):
    project = assistant.projects.add("Novel", sealed=True).id
    assistant.projects.add_file(project, File.from_bytes("map.txt", b"The harbour is Zorblat. The harbour is deep."))
    assistant.send("Remember that my accordion is called Zorblat.", project_id=project)
    [general] = assistant.facts.add("The user's accordion is called Zorblat.")
    assistant.facts.forget(general.id)
    assert "Zorblat" not in shown(assistant, project) and "is deep" in shown(assistant, project)


@pytest.mark.parametrize("keep", [True, False])
def test_deleting_a_project(assistant, reader, keep):
    project, _ = fill(assistant, reader, "Quill")
    assert assistant.projects.holdings(project).summary == "1 chat, 2 memories and 1 file"
    assistant.projects.delete(project, keep_chats=keep)
    assert (assistant.chats.count(), len(assistant.facts.listed())) == ((1, 2) if keep else (0, 0))
    assert [word in shown(assistant) for word in everything("Quill")] == [keep] * 3
    assert assistant._parts.vault.db.value("SELECT count(*) FROM attachments") == 0


def test_a_wipe_leaves_a_project_its_files(assistant, reader):
    project, _ = fill(assistant, reader, "Quill")
    assistant.memory.wipe()
    assert "Quillfile" in shown(assistant, project) and "Quillfact" not in shown(assistant, project)


def test_bad_names_are_refused(assistant):
    assistant.projects.add("Novel")
    for name, why in ((" novel ", "already"), (" ", "between"), ("x" * 101, "between")):
        with pytest.raises(InglenookError, match=why):
            assistant.projects.add(name)
    with pytest.raises(NotFound, match="Poems"):
        assistant.projects.named("Poems")


def test_projects_survive_an_export_and_go_with_its_undoing(assistant, reader, tmp_path):
    fill(assistant, reader, "Quill", sealed=True)
    assistant.transfer.export_to(export := tmp_path / "all.zip")
    assert assistant.transfer.import_from(export).import_id is None
    with Assistant(tmp_path / "other", KEY, ScriptedRuntime(ScriptedEngine(), ScriptedReader())) as other:
        report = other.transfer.import_from(export)
        assert other.transfer.import_from(export).import_id is None
        project = other.projects.named("Quill")
        assert project.sealed and other.projects.holdings(project.id).summary == "1 chat, 2 memories and 1 file"
        assert b"".join(other.chats.attachment_content(other.projects.files(project.id)[0].id)).endswith(b"Quillfile.")
        assert all(word in shown(other, project.id) for word in [*everything("Quill"), "Quillrule", "Quillfile"])
        assert "Quill" not in shown(other)
        assert other.transfer.undo(report.import_id).removed == 1
        assert other.projects.listed() == [] and other._parts.vault.db.value("SELECT count(*) FROM chats") == 0


def test_earlier_imports_are_grouped_once(assistant, tmp_path):
    def bring(**extras):
        chats = [conversation(uid, "Hi", **extras) for uid in "ab"]
        return assistant.transfer.import_from(saved(tmp_path, zipped({"conversations.json": chats})))

    bring()
    assistant.transfer.undo(bring(gizmo_id="g-p-1").import_id)
    assert assistant.projects.listed() == [] and len(assistant.projects.chats(None)) == 2
    assert bring(gizmo_id="g-p-1").projects == 1
    project = assistant.projects.change(assistant.projects.named("ChatGPT project 1").id, name="Shed")
    assistant.projects.move_chat(assistant.projects.chats(project.id)[0].id, None)
    assert bring(gizmo_id="g-p-1").import_id is None
    assert assistant.projects.listed() == [project] and len(assistant.projects.chats(project.id)) == 1
    assistant.projects.delete(project.id, keep_chats=True)
    assert bring(gizmo_id="g-p-1").import_id is None and assistant.projects.listed() == []


def test_claudes_project_brings_instructions_files_and_suggestions(assistant, tmp_path):
    memory = {"conversations_memory": "The roof is felt.", "project_memories": {"p": "The roof is felt."}}
    shed = claude.project("p", "Shed", "Use metric units.", plan="The harbour has four walls.")
    export = saved(tmp_path, zipped({"projects.json": [shed], "memories.json": [memory]}))
    assistant.transfer.import_from(export)
    project = assistant.projects.named("Shed").id
    assert "metric" in shown(assistant, project) and "four walls" in shown(assistant, project)
    assert {fact.project_id for fact in assistant.transfer.shortlist().facts} == {None, project}
    assistant.projects.remove_file(project, assistant.projects.files(project)[0].id)
    assert assistant.transfer.import_from(export).import_id is None and "four walls" not in shown(assistant, project)


def test_each_project_keeps_its_own_cache(folder, small_model, monkeypatch):
    monkeypatch.setenv("INGLENOOK_MODEL", str(small_model))
    with Assistant(folder, KEY) as assistant:
        assistant.change_settings(layers_off={"summaries", "recall"})
        one, two = (assistant.projects.add(name, sealed=True).id for name in ("Quill", "Vellum"))
        for project, marker in ((one, "Quill"), (two, "Vellum")):
            assistant.facts.add(*(f"{marker} number {n} is blue." for n in range(12)), project_id=project)
        facts = next(each.tokens for each in assistant.context("Hi", project_id=one).layers if each.name == "facts")
        first, other, back = (assistant.send("Hi", project_id=at, options=Options(1)) for at in (one, two, one))
        assert first.reused_tokens == 0
        assert other.prompt_tokens - other.reused_tokens > facts / 2 > back.prompt_tokens - back.reused_tokens
