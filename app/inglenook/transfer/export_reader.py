"""Reads an export's conversations one at a time, in whichever format they are."""

from collections.abc import Iterator, Sequence, Set
from contextlib import ExitStack, contextmanager
from pathlib import Path

from inglenook.transfer.export_files import ExportFiles, open_source
from inglenook.transfer.formats import FORMATS
from inglenook.transfer.formats.chatgpt import ChatGPT
from inglenook.transfer.formats.format import Format
from inglenook.transfer.incoming import IncomingConversation, IncomingMemory, IncomingProject
from inglenook.transfer.json_array import Unread, elements
from inglenook.transfer.json_values import as_object
from inglenook.transfer.limits import DOWNLOAD_AGAIN, MOST_ENTRIES_BEFORE_A_CHAT, PICK_INSTEAD, TransferError
from inglenook.transfer.tally import Tally
from inglenook.transfer.zips import Member
from inglenook.work import Work


class ExportReader:
    """Read `conversations` to the end before asking for anything else but `memory`."""

    def __init__(self, source: ExportFiles, work: Work) -> None:
        self.name, self.size, self.warnings = source.name, source.size, source.warnings
        self.tally = Tally(self.warnings)
        self._formats = [kind(source, self.tally, work) for kind in FORMATS]
        self.memory = next((each.memory for each in self._formats if each.memory), None)
        self._met = {each for each in self._formats if each.claimed or each.memory}
        claimed = {member for each in self._formats for member in each.claimed}
        self._shards = [shard for shard in source.shards if shard not in claimed]
        self._source = source
        self._work = work
        self._bytes_read = 0
        self._found = False

    @property
    def services(self) -> tuple[str, ...]:
        """Where the export came from. A folder may hold several."""
        return tuple(each.service for each in self._in_use)

    def conversations(self, step: str, known: Set[str] = frozenset()) -> Iterator[IncomingConversation]:
        """Raises `TransferError` at the end if there was nothing to import."""
        for shard in self._shards:
            yield from self.tally.readable(shard, self._in_shard(shard, step))
        for each in self._formats:
            for conversation in each.claimed_conversations(step, known):
                self._found = True
                yield conversation
        self._note_what_is_missing()
        if not self._found and not any(each.holds_more_than_chats() for each in self._formats):
            raise self._nothing_found()

    def projects(self) -> Iterator[IncomingProject]:
        """One at a time, since each comes with the text of its files."""
        for each in self._in_use:
            yield from each.projects()

    def memories(self) -> list[IncomingMemory]:
        return [memory for each in self._in_use for memory in each.memories()]

    def file(self, uid: str) -> Member | None:
        return next((member for each in self._in_use if (member := each.file(uid))), None)

    @property
    def _in_use(self) -> list[Format]:
        return [each for each in self._formats if each in self._met]

    def _in_shard(self, shard: Member, step: str) -> Iterator[IncomingConversation | Unread]:
        for element in elements(self._blocks(shard, step)):
            self._work.check()
            if read := element if isinstance(element, Unread) else self._read(element):
                self._found |= isinstance(read, IncomingConversation)
                yield read
            else:
                self.tally.empty += 1
            if not self._found and self.tally.empty > MOST_ENTRIES_BEFORE_A_CHAT:
                raise self._nothing_found()

    def _read(self, element: object) -> IncomingConversation | Unread | None:
        entry = as_object(element)
        for each in self._formats:
            if each.recognises(entry):
                self._met.add(each)
                try:
                    return each.read(entry)
                except ValueError:
                    return Unread("damaged")
        return None

    def _blocks(self, shard: Member, step: str) -> Iterator[bytes]:
        total = sum(each.size for each in self._shards)
        for block in shard.blocks():
            self._work.check()
            self._work.report(step, min(self._bytes_read, total), total)
            self._bytes_read += len(block)
            yield block

    def _note_what_is_missing(self) -> None:
        for member in [*self._source.members, *self._source.uploads]:
            if member.cut and member not in self.tally.told_of:
                where = f" inside {member.base_name}" if member.name else ""
                self.warnings.append(
                    f"{member.within or self.name} is incomplete: it is cut off{where}. {DOWNLOAD_AGAIN}"
                )
        # With no chat to go by, a list of the missing shards may still be there.
        for each in self._in_use or [each for each in self._formats if isinstance(each, ChatGPT)]:
            each.note_what_is_missing()

    def _nothing_found(self) -> TransferError:
        source = self._source
        zips = [member.base_name for member in source.members if member.name.lower().endswith(".zip")]
        advice = next((said for each in self._formats if (said := each.advice())), "")
        if self.warnings:
            remedy = " ".join(self.warnings if self._shards or self._met else [*self.warnings, advice or PICK_INSTEAD])
        elif advice:
            remedy = advice
        elif source.pages:
            page = source.pages[0].name
            return TransferError(
                f"{page} is a web page for reading in a browser, and cannot be imported. {PICK_INSTEAD}"
            )
        elif zips and not source.shards:
            remedy = f"It holds another zip, {zips[0]}. If that is the export, choose it instead."
        else:
            remedy = PICK_INSTEAD
        return TransferError(f"No conversations were found in {self.name}. {remedy}")


@contextmanager
def open_export(paths: Sequence[Path], work: Work) -> Iterator[ExportReader]:
    """Several paths are the parts of one export."""
    if not paths:
        raise TransferError(f"No file was given. {PICK_INSTEAD}")
    try:
        with ExitStack() as closing:
            companions = [other for path in paths for kind in FORMATS for other in kind.companions(path)]
            parts = {path.resolve(): path for path in [*paths, *companions]}
            yield ExportReader(open_source(list(parts.values()), closing, work), work)
    except OSError as error:
        raise TransferError(
            f"{error.filename or paths[0]} could not be read: {error.strerror or error}. "
            "Check that it is there and has finished downloading, then choose it again."
        ) from error
