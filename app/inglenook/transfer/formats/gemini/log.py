"""Reads one activity log as chats, without holding it in memory.

A chat's turns may lie anywhere in the log. So it is read once to find where they are, and again to collect them.
"""

import math
from collections import defaultdict
from collections.abc import Callable, Iterator, Set
from contextlib import suppress
from itertools import islice

from inglenook.plurals import counted
from inglenook.transfer.formats.gemini.boilerplate import Boilerplate, canvas
from inglenook.transfer.formats.gemini.conversation import read_conversation
from inglenook.transfer.formats.gemini.grouping import LogPosition, group
from inglenook.transfer.formats.gemini.records import ActivityRecord, Parse
from inglenook.transfer.incoming import IncomingConversation
from inglenook.transfer.json_array import Unread
from inglenook.transfer.limits import MB, Damaged
from inglenook.transfer.tally import Tally
from inglenook.transfer.zips import Member
from inglenook.work import Work

_SAMPLE = 500
# The text of the chats being collected at once. One that does not fit waits for another reading.
_MOST_HELD = 16 * MB


class Log:
    def __init__(self, member: Member, parse: Parse, tally: Tally, work: Work) -> None:
        self._member, self._parse, self._tally, self._work = member, parse, tally, work
        self._wording = Boilerplate([record for _, record in islice(self._again(), _SAMPLE)])

    def conversations(
        self, step: str, known: Set[str], note_file: Callable[[str, str], None]
    ) -> Iterator[IncomingConversation]:
        chats = self._survey(known)
        total = left = len(chats)
        while chats:
            for uid, records in self._collect(chats):
                self._work.check()
                self._work.report(step, total - len(chats), total)
                yield read_conversation(uid, records, self._wording, note_file)
            if len(chats) == left:
                self._tally.warnings.append(f"{self._member.label} changed while it was being read. Import it again.")
                return
            left = len(chats)

    def _survey(self, known: Set[str]) -> dict[str, list[LogPosition]]:
        turns: list[LogPosition] = []
        canvases: list[LogPosition] = []
        shared: dict[tuple[str, ...], tuple[str, ...]] = {}
        time, undated = None, 0
        records = self._tally.readable(self._member, self._parse(self._blocks("Sorting turns into chats")), "turn")
        for position, record in enumerate(records):
            prompt = self._wording.prompt(record) if record else None
            if not record or not (prompt or (canvas(record) if prompt is None else record.uploads or record.replies)):
                self._tally.empty += 1
            elif time := record.time or time:
                size = len(record.title) + sum(map(len, record.replies))
                uids = tuple(record.chats)
                place = LogPosition(math.floor(time), position, shared.setdefault(uids, uids), size)
                (canvases if prompt is None else turns).append(place)
            else:
                undated += 1
        if undated:
            self._tally.unreadable += undated
            self._tally.warnings.append(
                f"Skipped {counted(undated, 'turn')} in {self._member.label}: the date could not be read. "
                "Ask Google Takeout for My Activity again, as JSON."
            )
        chats = group(turns, canvases, known)
        placed = {place.position for places in chats.values() for place in places} if canvases else set()
        self._tally.empty += sum(place.position not in placed for place in canvases)
        return chats

    def _collect(self, chats: dict[str, list[LogPosition]]) -> Iterator[tuple[str, list[tuple[int, ActivityRecord]]]]:
        """One reading. Each chat is given, and taken out of `chats`, as soon as it is whole."""
        beginning: dict[int, list[str]] = defaultdict(list)
        for uid, places in chats.items():
            beginning[min(place.position for place in places)].append(uid)
        wanted: dict[int, list[str]] = defaultdict(list)
        held: dict[str, dict[int, ActivityRecord]] = {}
        size = 0
        for position, record in self._again():
            for uid in beginning.pop(position, ()):
                needs = sum(place.size for place in chats[uid])
                if not held or size + needs <= _MOST_HELD:
                    held[uid], size = {}, size + needs
                    for place in chats[uid]:
                        wanted[place.position].append(uid)
            for uid in wanted.pop(position, ()):
                held[uid][position] = record
                if len(held[uid]) == len(chats[uid]):
                    places, records = chats.pop(uid), held.pop(uid)
                    size -= sum(place.size for place in places)
                    yield uid, [(place.time, records[place.position]) for place in places]

    def _again(self) -> Iterator[tuple[int, ActivityRecord]]:
        """The survey tells of any damage."""
        with suppress(Damaged):
            readable = (record for record in self._parse(self._blocks()) if not isinstance(record, Unread))
            yield from ((position, record) for position, record in enumerate(readable) if record)

    def _blocks(self, step: str = "") -> Iterator[bytes]:
        done = 0
        for block in self._member.blocks():
            self._work.check()
            if step:
                self._work.report(step, min(done, self._member.size), self._member.size)
            done += len(block)
            yield block
