"""Gemini's chats, which Google Takeout keeps as a log under My Activity."""

import re
from collections.abc import Iterator, Set
from contextlib import suppress
from functools import partial
from pathlib import PurePosixPath
from unicodedata import normalize

from inglenook.transfer.export_files import PRIVATE, ExportFiles
from inglenook.transfer.formats.format import Format
from inglenook.transfer.formats.gemini.records import GEMINI, Parse, from_json, from_page
from inglenook.transfer.incoming import IncomingConversation
from inglenook.transfer.json_array import decoded
from inglenook.transfer.limits import Damaged
from inglenook.transfer.tally import Tally
from inglenook.transfer.zips import Member
from inglenook.work import Work

# A page opens with some 140,000 characters of styles.
_HEAD_BYTES = 800_000
_MOST_LOOKED_INTO = 200
_JSON_LOG = re.compile(r'"(?:header|products)"\s*:[\s\[]*"[^"]{0,60}(?:Gemini|Bard)|"safeHtmlItem"\s*:')
_PAGE_LOG = re.compile(r"""class=["']?header-cell(?:[^<>]*>[^<>]*<){1,2}?[^<>]*>[^<>]*(?:Gemini|Bard)""", re.IGNORECASE)
_ANY_LOG = re.compile(r"""(?<!\\)"activityControls"\s*:|"products"\s*:\s*\[|class=["']?outer-cell""")
_CHATS = re.compile(r'"(?:mapping|chat_messages)"\s*:')
_TAKEOUT = re.compile(r"takeout\b|archive_browser\.html", re.IGNORECASE)
_WHERE = (
    "Gemini's chats are not under Gemini in Google Takeout. At takeout.google.com, select only My Activity, and under "
    "“All activity data included” only Gemini Apps. If the export came as several zips, choose them all."
)


class Gemini(Format):
    service = "Gemini"

    def __init__(self, source: ExportFiles, tally: Tally, work: Work) -> None:
        super().__init__(source, tally, work)
        self._logs: dict[Member, Parse] = {}
        self._files: dict[str, Member] = {}
        self._other_activity = False
        for member in _candidates(source):
            work.check()
            head = _head(member)
            is_page = head.lstrip("\ufeff \t\r\n").startswith("<")
            found = (_PAGE_LOG if is_page else _JSON_LOG).search(head)
            if found and not _CHATS.search(head, 0, found.start()):
                self._logs[member] = from_page if is_page else from_json
            self._other_activity |= bool(_ANY_LOG.search(head))
        self.claimed = list(self._logs)

    def claimed_conversations(self, step: str, known: Set[str]) -> Iterator[IncomingConversation]:
        for member, parse in self._logs.items():
            # Here, so that the other formats do not pay for loading the converter.
            from inglenook.transfer.formats.gemini.log import Log

            note_file = partial(self._note_file, _beside(member, self._source.members))
            yield from Log(member, parse, self._tally, self._work).conversations(step, known, note_file)

    def file(self, uid: str) -> Member | None:
        return self._files.get(uid)

    def advice(self) -> str:
        source = self._source
        if self._logs:
            return (
                "Its Gemini activity holds no prompts. Google keeps them only while Keep Activity is on in Gemini's "
                "settings. Check that you exported the right account."
            )
        names = [source.name, *(member.name for member in source.members)]
        if self._other_activity or any(_TAKEOUT.match(name) for name in names):
            return f"It is from Google Takeout, but has no Gemini activity. {_WHERE}"
        return ""

    def _note_file(self, beside: dict[str, Member], uid: str, stored: str) -> None:
        """Google may store a picture with another ending than the log gives it."""
        path = PurePosixPath(normalize("NFC", stored))
        if member := beside.get(path.name) or beside.get(path.stem):
            self._files[uid] = member


def _candidates(source: ExportFiles) -> list[Member]:
    """Every name follows the account's language, but the folder's still has "Gemini" in it."""
    files = [member for member in source.members if member.name.lower().endswith((".json", ".html", ".htm"))]
    named = [member for member in files if GEMINI.search(member.name.rpartition("/")[0])]
    likely = sorted(named or ([] if source.shards else files), key=lambda member: member.size, reverse=True)
    return [member for member in [*source.loose, *likely[:_MOST_LOOKED_INTO]] if member.base_name not in PRIVATE]


def _head(member: Member) -> str:
    with suppress(Damaged), member.open() as file:
        return "".join(decoded([file.read(_HEAD_BYTES)]))
    return ""


def _beside(log: Member, members: list[Member]) -> dict[str, Member]:
    """The other files in the log's folder, by their names with and without the ending."""
    folder = log.name.rpartition("/")[0]
    paths = {
        PurePosixPath(normalize("NFC", member.base_name)): member
        for member in members
        if member.name.rpartition("/")[0] == folder and member != log and member.base_name not in PRIVATE
    }
    return {path.stem: member for path, member in paths.items()} | {path.name: member for path, member in paths.items()}
