"""What `ExportReader` asks of each format."""

from collections.abc import Iterator, Set
from pathlib import Path
from typing import ClassVar

from inglenook.transfer.export_files import ExportFiles
from inglenook.transfer.incoming import IncomingConversation, IncomingMemory, IncomingProject
from inglenook.transfer.json_values import Json
from inglenook.transfer.own_format import SavedMemory
from inglenook.transfer.tally import Tally
from inglenook.transfer.zips import Member
from inglenook.work import Work


class Format:
    """Several services call their file `conversations.json`, so each entry there goes to the format that `recognises`
    it. Any other file is `claimed` whole, when the format is made.

    `projects`, `memories`, `file` and `note_what_is_missing` are asked only once every chat has been read.
    """

    service: ClassVar[str]

    def __init__(self, source: ExportFiles, tally: Tally, work: Work) -> None:
        self._source, self._tally, self._work = source, tally, work
        self.claimed: list[Member] = []
        self.memory: SavedMemory | None = None
        """Only our own exports have one. It is restored as it was, where `memories` are offered for review."""

    @staticmethod
    def companions(path: Path) -> list[Path]:
        """The files that the chosen one stands for."""
        return []

    def recognises(self, entry: Json) -> bool:
        return False

    def read(self, entry: Json) -> IncomingConversation | None:
        """None when it has nothing to show. Raises ValueError when it is not valid."""
        return None

    def claimed_conversations(self, step: str, known: Set[str]) -> Iterator[IncomingConversation]:
        """`known` are the ids of the chats that are here, or were."""
        return iter(())

    def holds_more_than_chats(self) -> bool:
        return False

    def projects(self) -> Iterator[IncomingProject]:
        return iter(())

    def memories(self) -> list[IncomingMemory]:
        """Those of the account, which belong to no chat and no project."""
        return []

    def file(self, uid: str) -> Member | None:
        return None

    def note_what_is_missing(self) -> None:
        """Add to the warnings."""

    def advice(self) -> str:
        """What to get instead, if the source came from this service and has nothing to import."""
        return ""
