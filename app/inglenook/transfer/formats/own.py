"""Inglenook's own export: ChatGPT's layout, with the extras of `own_format.py`."""

from collections.abc import Iterator
from functools import cached_property

from pydantic import ValidationError

from inglenook.transfer.export_files import ExportFiles
from inglenook.transfer.formats.chatgpt.conversation import read_conversation
from inglenook.transfer.formats.chatgpt.side_files import SideFiles, left_out, side_file
from inglenook.transfer.formats.format import Format
from inglenook.transfer.incoming import IncomingConversation, IncomingMemory, IncomingProject
from inglenook.transfer.json_values import Json, as_object
from inglenook.transfer.own_format import EXTRAS, MEMORY_FILE, MEMORY_FORMAT, ChatExtras, SavedMemory
from inglenook.transfer.tally import Tally
from inglenook.transfer.zips import Member
from inglenook.vault.incoming import IncomingFile
from inglenook.work import Work


class Own(Format):
    service = "Inglenook"

    def __init__(self, source: ExportFiles, tally: Tally, work: Work) -> None:
        super().__init__(source, tally, work)
        for stored in side_file(source, MEMORY_FILE):
            if not self.memory and as_object(stored).get("format") == MEMORY_FORMAT:
                try:
                    self.memory = SavedMemory.model_validate(stored)
                except ValidationError:
                    left_out(source, MEMORY_FILE)

    def recognises(self, entry: Json) -> bool:
        return EXTRAS in entry

    def read(self, entry: Json) -> IncomingConversation | None:
        return read_conversation(entry, self._side, ChatExtras.model_validate(entry[EXTRAS]))

    def holds_more_than_chats(self) -> bool:
        return bool(self.memory)

    def projects(self) -> Iterator[IncomingProject]:
        """Their memories are among `memory`'s facts too, there with their status, history and sources."""
        if not self.memory:
            return
        current = [fact for fact in self.memory.facts if fact.status != "superseded"]
        for saved in self.memory.projects:
            yield IncomingProject(
                saved.uid,
                saved.name,
                instructions=saved.instructions,
                files=[
                    IncomingFile(each.uid, each.name, mime=each.mime, whole=each.whole, pages=each.pages)
                    for each in saved.files
                ],
                memories=[IncomingMemory(fact.text, fact.as_of) for fact in current if fact.project == saved.uid],
                sealed=saved.sealed,
                on_device=saved.on_device,
                archived=saved.archived,
            )

    def file(self, uid: str) -> Member | None:
        return None if uid in self._holding_forgotten else self._side.file(uid)

    @cached_property
    def _holding_forgotten(self) -> set[str]:
        projects = self.memory.projects if self.memory else []
        return {file.uid for project in projects for file in project.files if file.holds_forgotten}

    @cached_property
    def _side(self) -> SideFiles:
        return SideFiles(self._source)
