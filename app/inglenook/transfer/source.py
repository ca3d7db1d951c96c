"""Opens whatever the user picked, a zip, a folder or a JSON file, as a list of members."""

import os
import re
from collections.abc import Iterator
from contextlib import ExitStack
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import IO

from inglenook.transfer.elements import decoded
from inglenook.transfer.limits import DOWNLOAD_AGAIN, PICK_INSTEAD, Damaged, TransferError
from inglenook.transfer.streams import Expansion
from inglenook.transfer.values import as_text
from inglenook.transfer.zips import Listing, Member, is_zip, list_members
from inglenook.work import Work

_SHARD = re.compile(r"conversations(-\d+)?\.json", re.IGNORECASE)
_INNER_ZIP = re.compile(r"(conversations|files).*\.zip", re.IGNORECASE)
_OTHER_KINDS = {
    b"%PDF": "a PDF document",
    b"\x89PNG": "a picture",
    b"\xff\xd8\xff": "a picture",
    b"\x1f\x8b": "a gzip archive that must be unpacked first",
    b"Rar!": "a RAR archive that must be unpacked first",
    b"7z\xbc\xaf": "a 7-Zip archive that must be unpacked first",
}


@dataclass
class Source:
    """`uploads` are the members of `Files*.zip`, where a conversations.json is only something the user uploaded."""

    name: str
    size: int
    shards: list[Member] = field(default_factory=list)
    members: list[Member] = field(default_factory=list)
    uploads: list[Member] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)
    recovered: bool = False
    ends_early: bool = False

    def members_of(self, listing: Listing) -> list[Member]:
        """Notes how whole that zip is."""
        self.recovered |= listing.recovered
        self.ends_early |= listing.ends_early
        return listing.members


def open_source(path: Path, closing: ExitStack, work: Work) -> Source:
    name = as_text(path.resolve().name or str(path))
    if path.is_dir():
        members = list(_in_folder(path, work))
        source = Source(name, sum(member.size for member in members))
        expansion = Expansion(name, source.size)
    else:
        source = Source(name, path.stat().st_size)
        if not path.is_file():
            raise TransferError(f"{name} is not an ordinary file. {PICK_INSTEAD}")
        file = closing.enter_context(path.open("rb"))
        head = file.read(4096)
        if not is_zip(head):
            _refuse_unless_json(name, head)
            source.shards = [Member(name, source.size, partial(_open, path))]
            return source
        expansion = Expansion(name, source.size)
        members = source.members_of(list_members(file, expansion, work))
    for member in _without_litter(members):
        if _INNER_ZIP.fullmatch(member.base_name):
            _add_inner_zip(source, member, closing.enter_context(member.open()), expansion, work)
        else:
            source.members.append(member)
    source.shards = sorted((each for each in source.members if _SHARD.fullmatch(each.base_name)), key=lambda m: m.name)
    for member in [*source.members, *source.uploads]:
        if member.cut and member not in source.shards:
            where = f" inside {member.base_name}" if member.name else ""
            source.warnings.append(f"{name} is incomplete: it is cut off{where}. {DOWNLOAD_AGAIN}")
    return source


def _add_inner_zip(source: Source, inner: Member, file: IO[bytes], expansion: Expansion, work: Work) -> None:
    try:
        members = _without_litter(source.members_of(list_members(file, expansion, work)))
    except Damaged as damage:
        source.warnings.append(f"{inner.base_name} is {damage}.")
        return
    if inner.cut or not (members or is_zip(_head(file))):
        source.warnings.append(f"{inner.base_name} is incomplete. {DOWNLOAD_AGAIN}")
    (source.uploads if inner.base_name.lower().startswith("files") else source.members).extend(members)


def _head(file: IO[bytes]) -> bytes:
    file.seek(0)
    return file.read(4)


def _without_litter(members: list[Member]) -> list[Member]:
    return [member for member in members if "__MACOSX" not in member.name.split("/")]


def _open(path: Path) -> IO[bytes]:
    return path.open("rb")


def _in_folder(folder: Path, work: Work) -> Iterator[Member]:
    for parent, _, names in os.walk(folder):
        work.check()
        for path in sorted(Path(parent, name) for name in names):
            if path.is_file():
                yield Member(as_text(path.relative_to(folder).as_posix()), path.stat().st_size, partial(_open, path))


def _refuse_unless_json(name: str, head: bytes) -> None:
    opening = "".join(decoded([head])).lstrip("\ufeff \t\r\n")[:1]
    if opening in ("[", "{") or (not opening and len(head) == 4096):
        return
    if not opening:
        raise TransferError(f"{name} is empty, so its download may not have finished. Download the export again.")
    if opening == "<":
        raise TransferError(f"{name} is a web page for reading in a browser, and cannot be imported. {PICK_INSTEAD}")
    kind = next((f"{kind}, " for start, kind in _OTHER_KINDS.items() if head.startswith(start)), "")
    raise TransferError(f"{name} is {kind}not a ChatGPT export. {PICK_INSTEAD}")
