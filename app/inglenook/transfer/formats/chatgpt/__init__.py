"""ChatGPT's export."""

import re
from collections.abc import Iterator
from functools import cached_property

from inglenook.transfer.export_files import ExportFiles
from inglenook.transfer.formats.chatgpt.conversation import read_conversation
from inglenook.transfer.formats.chatgpt.side_files import SideFiles
from inglenook.transfer.formats.format import Format
from inglenook.transfer.incoming import IncomingConversation, IncomingMemory, IncomingProject
from inglenook.transfer.json_values import Json
from inglenook.transfer.tally import Tally
from inglenook.transfer.zips import Member
from inglenook.work import Work

_NUMBERED = re.compile(r"conversations-([0-9]{1,3})\.json")


class ChatGPT(Format):
    service = "ChatGPT"

    def __init__(self, source: ExportFiles, tally: Tally, work: Work) -> None:
        super().__init__(source, tally, work)
        self._projects_begun: dict[str, float] = {}

    def recognises(self, entry: Json) -> bool:
        return "mapping" in entry

    def read(self, entry: Json) -> IncomingConversation | None:
        conversation = read_conversation(entry, self._side)
        if conversation and (uid := conversation.chat.project_uid):
            started = conversation.chat.started
            self._projects_begun[uid] = min(started, self._projects_begun.get(uid, started))
        return conversation

    def projects(self) -> Iterator[IncomingProject]:
        """An export holds only their ids. A chat's title is not used as a name, since forgetting would not reach it."""
        for number, uid in enumerate(sorted(self._projects_begun, key=self._projects_begun.__getitem__), 1):
            yield IncomingProject(uid, f"ChatGPT project {number}", made_up=True)

    def memories(self) -> list[IncomingMemory]:
        return self._side.summaries()

    def file(self, uid: str) -> Member | None:
        return self._side.file(uid)

    def note_what_is_missing(self) -> None:
        source, warnings = self._source, self._tally.warnings
        present = {shard.base_name for shard in source.shards}
        listed = self._side.listed_shards()
        expected = listed or (_numbered_up_to(present) if source.recovered else [])
        if missing := [name for name in expected if name and name not in present]:
            warnings.append(
                f"{source.name} is incomplete: it lacks {', '.join(missing)}. "
                "If the export came in several parts, import the others too; if not, download it again."
            )
        elif source.ends_early and not listed and present != {"conversations.json"}:
            warnings.append(source.stops_early("later chats"))
        if self._side.has_group_chats():
            warnings.append("The export has group chats, in group_chats.json. Inglenook cannot import those.")

    @cached_property
    def _side(self) -> SideFiles:
        return SideFiles(self._source)


def _numbered_up_to(shards: set[str]) -> list[str]:
    """The shards' names with the gaps filled. One part of an export may begin at any number."""
    digits = [found[1] for name in shards if (found := _NUMBERED.fullmatch(name))]
    if not digits:
        return []
    numbers, width = [int(each) for each in digits], min(map(len, digits))
    first = 0 if min(numbers) == 1 and width > 1 else min(numbers)
    return [f"conversations-{number:0{width}}.json" for number in range(first, max(numbers) + 1)]
