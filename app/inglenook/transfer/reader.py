"""Reads an export's conversations one at a time, and notes what could not be read."""

import re
from collections import Counter
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Any

from inglenook.transfer.conversation import Conversation, read_conversation
from inglenook.transfer.elements import Unread, elements
from inglenook.transfer.limits import DOWNLOAD_AGAIN, MOST_ENTRIES_BEFORE_A_CHAT, PICK_INSTEAD, Damaged, TransferError
from inglenook.transfer.records import counted
from inglenook.transfer.side_files import SideFiles
from inglenook.transfer.source import Source, open_source
from inglenook.transfer.values import as_object
from inglenook.transfer.zips import Member
from inglenook.work import Work

_FROM_CLAUDE = "from Claude, which Inglenook cannot import"
_REMEDIES = {"damaged": f" {DOWNLOAD_AGAIN}", _FROM_CLAUDE: ""}
_NUMBERED = re.compile(r"conversations-([0-9]{1,3})\.json")


class ExportReader:
    def __init__(self, source: Source, work: Work) -> None:
        self.name, self.size, self.warnings = source.name, source.size, source.warnings
        self.side = SideFiles(source.members, source.uploads, self.warnings)
        self.memory = self.side.own_memory()
        self.empty = 0
        self.unreadable = 0
        self._source = source
        self._work = work
        self._bytes_read = 0
        self._found = False
        self._from_claude = False

    def conversations(self, step: str) -> Iterator[Conversation]:
        """Raises `TransferError` at the end if there was nothing to import."""
        for shard in self._source.shards:
            for conversation in self._in_shard(shard, step):
                self._found = True
                yield conversation
        self._note_what_is_missing()
        if not self._found and not self.memory:
            raise self._nothing_found()

    def _in_shard(self, shard: Member, step: str) -> Iterator[Conversation]:
        faults: Counter[str] = Counter()
        try:
            for element in elements(self._blocks(shard, step)):
                self._work.check()
                read = element if isinstance(element, Unread) else self._read(element)
                if isinstance(read, Unread):
                    faults[read.why] += 1
                elif read:
                    yield read
                else:
                    self.empty += 1
                if not self._found and self.empty + faults[_FROM_CLAUDE] > MOST_ENTRIES_BEFORE_A_CHAT:
                    raise self._nothing_found()
        except Damaged as damage:
            remedy = f" Only whole chats are imported. {DOWNLOAD_AGAIN}" if "." not in str(damage) else ""
            self.warnings.append(f"{shard.base_name} is {damage}.{remedy}")
        for why, number in faults.items():
            self.unreadable += number
            remedy = _REMEDIES.get(why, " That is past the limit for one chat.")
            self.warnings.append(f"Skipped {counted(number, 'chat')} in {shard.base_name}: {why}.{remedy}")

    def _read(self, element: Any) -> Conversation | Unread | None:
        fields = as_object(element)
        if "chat_messages" in fields and "mapping" not in fields:
            self._from_claude = True
            return Unread(_FROM_CLAUDE)
        try:
            return read_conversation(fields, self.side)
        except ValueError:
            return Unread("damaged")

    def _blocks(self, shard: Member, step: str) -> Iterator[bytes]:
        total = sum(each.size for each in self._source.shards)
        for block in shard.blocks():
            self._work.check()
            self._work.report(step, min(self._bytes_read, total), total)
            self._bytes_read += len(block)
            yield block

    def _note_what_is_missing(self) -> None:
        present = {shard.base_name for shard in self._source.shards}
        listed = self.side.listed_shards()
        expected = listed or (_numbered_up_to(present) if self._source.recovered else [])
        if missing := [name for name in expected if name and name not in present]:
            self.warnings.append(
                f"{self.name} is incomplete: it lacks {', '.join(missing)}. "
                "If the export came in several parts, import the others too; if not, download it again."
            )
        elif self._source.ends_early and not listed and present != {"conversations.json"}:
            self.warnings.append(
                f"{self.name} is incomplete: it stops before the end of the zip, so later chats may be missing. "
                f"{DOWNLOAD_AGAIN}"
            )
        if self.side.has_group_chats():
            self.warnings.append("The export has group chats, in group_chats.json. Inglenook cannot import those.")

    def _nothing_found(self) -> TransferError:
        if self._from_claude:
            return TransferError(
                f"{self.name} is an export from Claude, which names its file as ChatGPT does. "
                f"Inglenook reads ChatGPT's exports and its own. {PICK_INSTEAD}"
            )
        zips = [member.base_name for member in self._source.members if member.name.lower().endswith(".zip")]
        if self.warnings:
            remedy = " ".join(self.warnings if self._source.shards else [*self.warnings, PICK_INSTEAD])
        elif zips and not self._source.shards:
            remedy = f"It holds another zip, {zips[0]}. If that is the export, choose it instead."
        else:
            remedy = PICK_INSTEAD
        return TransferError(f"No conversations were found in {self.name}. {remedy}")


def _numbered_up_to(shards: set[str]) -> list[str]:
    """The shards' names with the gaps filled. One part of an export may begin at any number."""
    digits = [found[1] for name in shards if (found := _NUMBERED.fullmatch(name))]
    if not digits:
        return []
    numbers, width = [int(each) for each in digits], min(map(len, digits))
    first = 0 if min(numbers) == 1 and width > 1 else min(numbers)
    return [f"conversations-{number:0{width}}.json" for number in range(first, max(numbers) + 1)]


@contextmanager
def open_export(path: Path, work: Work) -> Iterator[ExportReader]:
    try:
        with ExitStack() as closing:
            yield ExportReader(open_source(path, closing, work), work)
    except OSError as error:
        raise TransferError(
            f"{error.filename or path} could not be read: {error.strerror or error}. "
            "Check that it is there and has finished downloading, then choose it again."
        ) from error
