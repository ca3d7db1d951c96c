"""What could not be imported, counted and put into words."""

from collections import Counter
from collections.abc import Iterable, Iterator
from typing import TypeVar

from inglenook.plurals import counted
from inglenook.transfer.json_array import Unread
from inglenook.transfer.limits import DOWNLOAD_AGAIN, Damaged
from inglenook.transfer.zips import Member

_T = TypeVar("_T")


class Tally:
    """`told_of` are the files whose damage, if they have any, is in the warnings."""

    def __init__(self, warnings: list[str]) -> None:
        self.warnings = warnings
        self.empty = 0
        self.unreadable = 0
        self.told_of: set[Member] = set()

    def readable(self, member: Member, items: Iterable[_T | Unread], noun: str = "chat") -> Iterator[_T]:
        """Those of a file's items that could be read, as far as the file is whole."""
        faults: Counter[str] = Counter()
        self.told_of.add(member)
        try:
            for item in items:
                if isinstance(item, Unread):
                    faults[item.why] += 1
                else:
                    yield item
        except Damaged as damage:
            remedy = f" Only whole {noun}s are imported. {DOWNLOAD_AGAIN}" if "." not in str(damage) else ""
            self.warnings.append(f"{member.label} is {damage}.{remedy}")
        for why, number in faults.items():
            self.unreadable += number if noun in ("chat", "turn") else 0
            remedy = DOWNLOAD_AGAIN if why == "damaged" else f"That is past the limit for one {noun}."
            self.warnings.append(f"Skipped {counted(number, noun)} in {member.label}: {why}. {remedy}")
