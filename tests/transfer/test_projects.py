"""The projects that each format yields."""

import pytest

from inglenook.transfer.export_reader import open_export
from inglenook.transfer.incoming import IncomingMemory, IncomingProject
from inglenook.transfer.own_format import MEMORY_FORMAT
from inglenook.vault.incoming import IncomingFile
from inglenook.work import Work
from tests.transfer import claude
from tests.transfer.exports import T0, conversation, saved, zipped


@pytest.fixture
def read(tmp_path):
    def run(members):
        with open_export([saved(tmp_path, zipped(members))], Work()) as reader:
            chats = {each.chat.uid: each.chat.project_uid for each in reader.conversations("Reading")}
            projects = list(reader.projects())
            stored = {file.uid: reader.file(file.uid) for project in projects for file in project.files}
            assert reader.warnings == []
            return chats, projects, {uid: b"".join(member.blocks()) for uid, member in stored.items() if member}

    return run


def test_chatgpts_projects_are_numbered_by_age_and_custom_gpts_are_none(read):
    chats = [
        conversation("a", "Hi", gizmo_id="g-p-new", gizmo_type="snorlax", start=T0 + 500),
        conversation("b", "Hi", conversation_template_id="g-p-old"),
        conversation("c", "Hi", gizmo_id="g-p-old", start=T0 + 900),
        conversation("d", "Hi", gizmo_id="g-cook", conversation_template_id="g-cook", gizmo_type="gpt"),
    ]
    assert read({"conversations.json": chats})[:2] == (
        {"a": "g-p-new", "b": "g-p-old", "c": "g-p-old", "d": None},
        [IncomingProject(uid, f"ChatGPT project {n}", made_up=True) for n, uid in enumerate(["g-p-old", "g-p-new"], 1)],
    )


SHED = claude.project("p", "Shed", "Use metric units.", plan="Four walls")
STARTER = {**claude.project("s", "How to use Claude"), "is_starter_project": True}


@pytest.mark.parametrize(
    "layout", [{"projects.json": [STARTER, SHED]}, {"projects/s.json": STARTER, "projects/p.json": SHED}]
)
def test_claudes_projects_have_instructions_files_and_memories(layout, read):
    memory = {"project_memories": {"p": "**Purpose**\n\nThe roof is felt.", "q": "The boat leaks."}}
    chats = [claude.chat("a", "Hi"), claude.chat("b", "Hi", project_uuid="p")]
    plan = IncomingFile("p-plan", "plan.md", pages=[(None, "Four walls")])
    roof, boat = IncomingMemory("The roof is felt.", T0 + 1), IncomingMemory("The boat leaks.", T0 + 1)
    assert read({"conversations.json": chats, "memories.json": [memory], **layout})[:2] == (
        {"a": None, "b": "p"},
        [
            IncomingProject("p", "Shed", instructions="Use metric units.", files=[plan], memories=[roof]),
            IncomingProject("q", "Claude project", made_up=True, memories=[boat]),
        ],
    )


def test_claudes_projects_can_come_without_chats(read):
    chats, projects, _ = read({"projects/p.json": SHED})
    assert (chats, [project.name for project in projects]) == ({}, ["Shed"])


def test_our_own_projects_come_with_their_settings_and_bytes(read):
    file = {"uid": "file-AAAAAA", "name": "plot.txt", "mime": "text/plain", "pages": [[None, "A storm"]]}
    fact = {"status": "active", "origin": "hand", "created": T0, "as_of": T0}
    memory = {
        "format": MEMORY_FORMAT,
        "projects": [{"uid": "n", "name": "Novel", "instructions": "Be blunt.", "sealed": True, "files": [file]}],
        "facts": [{"id": 1, "text": "Ida sails.", "project": "n", **fact}, {"id": 2, "text": "Rows.", **fact}],
    }
    chats = [conversation("a", "Hi", inglenook={"project": "n"}), conversation("b", "Hi", inglenook={})]
    plot = IncomingFile("file-AAAAAA", "plot.txt", mime="text/plain", pages=[(None, "A storm")])
    ida = IncomingMemory("Ida sails.", T0)
    assert read({"conversations.json": chats, "memory.json": memory, "file-AAAAAA-plot.txt": b"A storm"}) == (
        {"a": "n", "b": None},
        [IncomingProject("n", "Novel", instructions="Be blunt.", files=[plot], memories=[ida], sealed=True)],
        {"file-AAAAAA": b"A storm"},
    )
