"""Opens whatever the user picked, zips, folders or single files, as a list of members."""

import os
import re
from collections.abc import Iterator, Sequence
from contextlib import ExitStack
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path
from typing import IO

from inglenook.transfer.json_array import decoded
from inglenook.transfer.json_values import as_text
from inglenook.transfer.limits import DOWNLOAD_AGAIN, PICK_INSTEAD, Damaged, TransferError
from inglenook.transfer.streams import Expansion
from inglenook.transfer.zips import Listing, Member, is_zip, list_members
from inglenook.work import Work

# These hold details of the account, and are never opened.
PRIVATE = ("user.json", "user_settings.json", "ads.json", "users.json", "login_history.json")

_SHARD = re.compile(r"conversations(-\d+)?\.json", re.IGNORECASE)
_INNER_ZIP = re.compile(r"(conversations|files|(projects|memories|takeout|data-.*-batch)-\d).*\.zip", re.IGNORECASE)
_OPENINGS = ("zip", "[", "{", "<")
_OTHER_KINDS = {
    b"%PDF": "a PDF document",
    b"\x89PNG": "a picture",
    b"\xff\xd8\xff": "a picture",
    b"\x1f\x8b": "a gzip archive that must be unpacked first",
    b"Rar!": "a RAR archive that must be unpacked first",
    b"7z\xbc\xaf": "a 7-Zip archive that must be unpacked first",
}


@dataclass
class ExportFiles:
    """`shards` are the JSON files that may hold chats, and `pages` the web pages that were chosen.

    `uploads` are the members of `Files*.zip`, where a conversations.json is only something the user uploaded.
    `parts` are the names of the zips that were opened.
    """

    name: str
    paths: Sequence[Path]
    size: int = 0
    shards: list[Member] = field(default_factory=list)
    pages: list[Member] = field(default_factory=list)
    members: list[Member] = field(default_factory=list)
    uploads: list[Member] = field(default_factory=list)
    parts: list[str] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)
    recovered: bool = False
    ends_early: bool = False

    def members_of(self, listing: Listing) -> list[Member]:
        """Notes how whole that zip is."""
        self.recovered |= listing.recovered
        self.ends_early |= listing.ends_early
        return listing.members

    @property
    def loose(self) -> list[Member]:
        """The files that were chosen by themselves, and whose names do not say what they are."""
        return [*self.pages, *(shard for shard in self.shards if not _SHARD.fullmatch(shard.base_name))]

    def stops_early(self, missing: str) -> str:
        return (
            f"{self.name} is incomplete: it stops before the end of the zip, so {missing} may be missing. "
            f"{DOWNLOAD_AGAIN}"
        )


def open_source(paths: Sequence[Path], closing: ExitStack, work: Work) -> ExportFiles:
    """Among several files, one that is no export costs only itself."""
    several = len(paths) > 1
    source = ExportFiles(_name_of(paths[0]) + (f" and {len(paths) - 1} more" if several else ""), paths)
    for path in paths:
        if several and not (path.is_dir() or path.stat().st_size):
            source.warnings.append(f"{_name_of(path)} is empty. {DOWNLOAD_AGAIN}")
            source.parts.append(_name_of(path))
        elif not several or path.is_dir() or _opening(path) in _OPENINGS:
            _add(source, path, _name_of(path) if several else "", closing, work)
        else:
            source.warnings.append(f"{_name_of(path)} is not part of an export, so it was left out.")
    named = (each for each in source.members if _SHARD.fullmatch(each.base_name))
    source.shards += sorted(named, key=lambda member: (member.within, member.name))
    return source


def _name_of(path: Path) -> str:
    return as_text(path.resolve().name or str(path))


def _add(source: ExportFiles, path: Path, within: str, closing: ExitStack, work: Work) -> None:
    name = _name_of(path)
    if path.is_dir():
        members = list(_in_folder(path, work))
        size = sum(member.size for member in members)
        expansion = Expansion(name, size)
    else:
        size, opening = path.stat().st_size, _opening(path)
        if opening not in _OPENINGS:
            raise _refusal(path, opening)
        members, expansion = [], Expansion(name, size)
        if opening == "zip":
            members = source.members_of(list_members(closing.enter_context(path.open("rb")), expansion, work))
            source.parts.append(name)
        else:
            (source.pages if opening == "<" else source.shards).append(Member(name, size, partial(_open, path)))
    source.size += size
    for member in _without_litter(members):
        if _INNER_ZIP.fullmatch(member.base_name):
            _add_inner_zip(source, member, closing.enter_context(member.open()), expansion, work)
        else:
            source.members.append(replace(member, within=within) if within else member)


def _add_inner_zip(source: ExportFiles, inner: Member, file: IO[bytes], expansion: Expansion, work: Work) -> None:
    source.parts.append(inner.base_name)
    try:
        members = _without_litter(source.members_of(list_members(file, expansion, work)))
    except Damaged as damage:
        source.warnings.append(f"{inner.base_name} is {damage}.")
        return
    if inner.cut or not (members or is_zip(_head(file))):
        source.warnings.append(f"{inner.base_name} is incomplete. {DOWNLOAD_AGAIN}")
    members = [replace(member, within=inner.base_name) for member in members]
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


def _opening(path: Path) -> str:
    """The file's first character, or "zip"."""
    if not path.is_file():
        raise TransferError(f"{_name_of(path)} is not an ordinary file. {PICK_INSTEAD}")
    with path.open("rb") as file:
        head = file.read(4096)
    if is_zip(head):
        return "zip"
    return "".join(decoded([head])).lstrip("\ufeff \t\r\n")[:1] or ("[" if len(head) == 4096 else "")


def _refusal(path: Path, opening: str) -> TransferError:
    name = _name_of(path)
    if not opening:
        return TransferError(f"{name} is empty, so its download may not have finished. Download the export again.")
    with path.open("rb") as file:
        head = file.read(4)
    kind = next((f"{kind}, " for start, kind in _OTHER_KINDS.items() if head.startswith(start)), "")
    return TransferError(f"{name} is {kind}not an export of chats. {PICK_INSTEAD}")
