"""Reads an export's conversations one at a time, and notes what could not be read."""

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
                    if self.empty > MOST_ENTRIES_BEFORE_A_CHAT and not self._found:
                        raise self._nothing_found()
        except Damaged as damage:
            remedy = f" Only whole chats are imported. {DOWNLOAD_AGAIN}" if "." not in str(damage) else ""
            self.warnings.append(f"{shard.base_name} is {damage}.{remedy}")
        for why, number in faults.items():
            self.unreadable += number
            remedy = f" {DOWNLOAD_AGAIN}" if why == "damaged" else " That is past the limit for one chat."
            self.warnings.append(f"Skipped {counted(number, 'chat')} in {shard.base_name}: {why}.{remedy}")

    def _read(self, element: Any) -> Conversation | Unread | None:
        fields = as_object(element)
        if "chat_messages" in fields and "mapping" not in fields:
            raise TransferError(
                f"{self.name} is an export from Claude, which names its file as ChatGPT does. "
                f"Inglenook reads ChatGPT's exports and its own. {PICK_INSTEAD}"
            )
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
        if missing := [name for name in self.side.listed_shards() if name and name not in present]:
            self.warnings.append(
                f"{self.name} is incomplete: it lacks {', '.join(missing)}. "
                "If the export came in several parts, import the others too; if not, download it again."
            )
        if self.side.has_group_chats():
            self.warnings.append("The export has group chats, in group_chats.json. Inglenook cannot import those.")

    def _nothing_found(self) -> TransferError:
        zips = [member.base_name for member in self._source.members if member.name.lower().endswith(".zip")]
        if self.warnings:
            remedy = " ".join(self.warnings)
        elif zips and not self._source.shards:
            remedy = f"It holds another zip, {zips[0]}. If that is the export, choose it instead."
        else:
            remedy = PICK_INSTEAD
        return TransferError(f"No conversations were found in {self.name}. {remedy}")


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
