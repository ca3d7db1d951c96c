"""Claude's export: one zip, or a manifest and a zip for each kind of thing."""

import re
from collections.abc import Iterator
from contextlib import suppress
from functools import cached_property
from pathlib import Path

from inglenook.transfer.export_files import PRIVATE, ExportFiles
from inglenook.transfer.formats.claude import parts
from inglenook.transfer.formats.claude.conversation import read_conversation
from inglenook.transfer.formats.claude.memory import MEMORY_KEYS, memories_by_project
from inglenook.transfer.formats.format import Format
from inglenook.transfer.incoming import IncomingConversation, IncomingMemory, IncomingProject
from inglenook.transfer.json_array import elements
from inglenook.transfer.json_values import Json, as_list, as_object, as_text
from inglenook.transfer.limits import Damaged
from inglenook.transfer.tally import Tally
from inglenook.transfer.zips import Member
from inglenook.vault.incoming import IncomingFile
from inglenook.work import Work

_KEYS = {"projects": ("prompt_template", "docs", "is_starter_project"), "memories": MEMORY_KEYS}
_SIDE_FILE = re.compile(r"(?:^|/)(projects|memories)(?:-\d+)?(?:/[^/]+)?\.json$", re.IGNORECASE)


class Claude(Format):
    service = "Claude"

    def __init__(self, source: ExportFiles, tally: Tally, work: Work) -> None:
        super().__init__(source, tally, work)
        self._newest = 0.0
        self._manifests = {
            member: listed
            for member in [*source.loose, *source.members]
            if (listed := parts.listed_in(member)) is not None
        }
        named = {member: found[1].lower() for member in source.members if (found := _SIDE_FILE.search(member.name))}
        kinds = {member: _kind_of(member, named.get(member, "")) for member in [*source.loose, *named]}
        self._side = {kind: [member for member in kinds if kinds[member] == kind] for kind in _KEYS}
        self.claimed = [*self._manifests, *self._side["projects"], *self._side["memories"]]

    @staticmethod
    def companions(path: Path) -> list[Path]:
        return parts.beside_manifest(path)

    def recognises(self, entry: Json) -> bool:
        return "chat_messages" in entry

    def read(self, entry: Json) -> IncomingConversation | None:
        conversation = read_conversation(entry)
        self._newest = max(self._newest, conversation.chat.updated if conversation else 0)
        return conversation

    def holds_more_than_chats(self) -> bool:
        has_memories = any(self._memories.values())
        return has_memories or any(_kind_of(member) for member in self._side["projects"])

    def projects(self) -> Iterator[IncomingProject]:
        memories = {uid: found for uid, found in self._memories.items() if uid and found}
        for entry in self._entries("projects", "project"):
            if project := _project(entry):
                project.memories = memories.pop(project.uid, [])
                # Every account is given one, which explains how to use Claude.
                if entry.get("is_starter_project") is not True:
                    yield project
        for uid, found in memories.items():
            yield IncomingProject(uid, "Claude project", made_up=True, memories=found)

    def memories(self) -> list[IncomingMemory]:
        return self._memories.get(None, [])

    def note_what_is_missing(self) -> None:
        source = self._source
        unpacked = {kind for kind, members in self._side.items() if members}
        unpacked |= {"conversations"} if set(source.shards) - set(self.claimed) else set()
        if self._manifests:
            listed = [name for names in self._manifests.values() for name in names]
            warning = parts.missing_from(source, listed, unpacked)
        else:
            warning = parts.left_behind(source)
        if warning:
            self._tally.warnings.append(warning)
        if source.ends_early:
            self._tally.warnings.append(source.stops_early("projects and memories"))

    def advice(self) -> str:
        names = {member.base_name for member in [*self._source.members, *self._source.loose]}
        if names and names <= set(PRIVATE) and names & {"users.json", "login_history.json"}:
            return (
                "This part of Claude's export holds only the details of your account. "
                "Choose the part named conversations, or the manifest with every part beside it."
            )
        return ""

    @cached_property
    def _memories(self) -> dict[str | None, list[IncomingMemory]]:
        return memories_by_project(self._entries("memories", "record"), self._newest or None)

    def _entries(self, kind: str, noun: str) -> Iterator[Json]:
        for member in self._side[kind]:
            for entry in self._tally.readable(member, elements(member.blocks(), _KEYS[kind]), noun):
                self._work.check()
                yield as_object(entry)


def _kind_of(member: Member, named: str = "") -> str:
    """Going by its first entry, or by its name if that cannot be read."""
    if member.base_name in PRIVATE:
        return ""
    with suppress(Damaged):
        first: object = next(elements(member.blocks()), {})
        if isinstance(first, dict):
            kinds = (kind for kind, keys in _KEYS.items() if any(key in first for key in keys))
            return next(kinds, named if "uuid" in first else "")
    return named


def _project(entry: Json) -> IncomingProject | None:
    if not (uid := as_text(entry.get("uuid"))):
        return None
    name, instructions, about = (as_text(entry.get(key)).strip() for key in ("name", "prompt_template", "description"))
    files = [
        IncomingFile(
            as_text(doc.get("uuid")) or f"{uid}-{number}",
            as_text(doc.get("filename")).strip() or "Pasted text",
            pages=[(None, text)] if (text := as_text(doc.get("content"))).strip() else [],
        )
        for number, doc in enumerate(map(as_object, as_list(entry.get("docs"))))
        if doc
    ]
    return IncomingProject(
        uid,
        name or "Claude project",
        made_up=not name,
        instructions="\n\n".join(filter(None, [instructions, about and f"About this project: {about}"])),
        files=files,
        archived=bool(entry.get("archived_at")),
    )
