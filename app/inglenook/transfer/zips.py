"""Lists a zip's members, from its directory or, when that is missing or wrong, from the front.

zipfile reads only from the directory at the end, so it gives nothing of a download that was cut short.
"""

import io
import re
import struct
import zipfile
import zlib
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from typing import IO, NamedTuple

from inglenook.transfer.limits import MB, Damaged
from inglenook.transfer.streams import Expansion, Inflated, Slice, UnreadableMember
from inglenook.work import Work

_MEMBER = b"PK\x03\x04"
_RECORD = re.compile(b"PK(?:\x03\x04|\x01\x02)")
_HEADER = struct.Struct("<4s2xHH4xLLLHH")
_LOCKED, _SIZES_FOLLOW = 0x1, 0x8
_WRAP = 2**32
# Sizes that follow the data come with or without a signature, in 32 or 64 bits.
_DESCRIPTORS = tuple(struct.Struct(layout) for layout in ("<4xLLL", "<4xLQQ", "<LLL", "<LQQ"))


@dataclass(frozen=True)
class Member:
    """A file in an export. Its name is a label, and is never used as a path. `within` names the part that holds it."""

    name: str
    size: int
    open: Callable[[], IO[bytes]]
    crc: int | None = None
    cut: bool = False
    within: str = ""

    @property
    def label(self) -> str:
        return f"{self.base_name} in {self.within}" if self.within else self.base_name

    @property
    def base_name(self) -> str:
        return self.name.rpartition("/")[2]

    def blocks(self) -> Iterator[bytes]:
        """Its bytes. Raises `Damaged` after the last if they are not what was packed."""
        crc = 0
        with self.open() as file:
            while block := file.read(MB):
                crc = zlib.crc32(block, crc)
                yield block
        if self.cut:
            raise Damaged("incomplete")
        if self.crc not in (None, crc):
            raise Damaged("damaged")


class _Entry(NamedTuple):
    name: str
    flags: int
    method: int
    start: int
    crc: int
    packed: int
    size: int
    cut: bool = False


class Listing(NamedTuple):
    """`recovered`: there was no usable directory. `ends_early`: nor does one begin after the last whole member."""

    members: list[Member]
    recovered: bool
    ends_early: bool


def is_zip(head: bytes) -> bool:
    return head.startswith((_MEMBER, b"PK\x05\x06", b"PK\x07\x08"))


def list_members(file: IO[bytes], expansion: Expansion, work: Work) -> Listing:
    listed = list(_from_directory(file, work))
    entries = _repaired(file, listed, work) if listed else list(_from_front(file, work))
    expansion.expect(sum(entry.size for entry in entries))
    members = [
        Member(entry.name.replace("\\", "/"), entry.size, partial(_open, file, entry, expansion), entry.crc, entry.cut)
        for entry in entries
        if not entry.name.endswith(("/", "\\"))
    ]
    return Listing(members, not listed, not listed and bool(entries) and _nothing_follows(file, entries[-1], work))


def _nothing_follows(file: IO[bytes], last: _Entry, work: Work) -> bool:
    return not last.cut and next(_records(file, last.start + last.packed, work)) >= file.seek(0, io.SEEK_END)


def _open(file: IO[bytes], entry: _Entry, expansion: Expansion) -> IO[bytes]:
    packed = Slice(file, entry.start, entry.packed)
    if entry.flags & _LOCKED:
        return io.BufferedReader(UnreadableMember("protected by a password. Unzip the export and choose the folder"))
    if entry.method == zipfile.ZIP_STORED:
        return io.BufferedReader(packed)
    if entry.method == zipfile.ZIP_DEFLATED:
        return io.BufferedReader(Inflated(packed, expansion))
    return io.BufferedReader(UnreadableMember("packed in an unusual way. Unzip the export and choose the folder"))


def _repaired(file: IO[bytes], listed: list[_Entry], work: Work) -> list[_Entry]:
    """What the directory has lost is sought from the front. A member that is lost to both is listed as cut."""
    if not any(entry.cut for entry in listed):
        return listed
    found = {_comparable(entry.name): entry for entry in _from_front(file, work)}
    return [found.get(_comparable(entry.name), entry) if entry.cut else entry for entry in listed]


def _from_directory(file: IO[bytes], work: Work) -> Iterator[_Entry]:
    """Nothing unless the directory accounts for the zip from its first byte on."""
    try:
        with zipfile.ZipFile(file) as archive:
            infos = sorted(archive.infolist(), key=lambda info: info.header_offset)
    except (zipfile.BadZipFile, ValueError, NotImplementedError, OSError):
        return
    # A zip that is cut off just after an inner zip shows that zip's directory.
    if not infos or infos[0].header_offset != 0:
        return
    end, length = 0, file.seek(0, io.SEEK_END)
    for info in infos:
        work.check()
        entry = _local_header(file, info.header_offset) if end <= info.header_offset < length else None
        if entry and _comparable(entry.name) == _comparable(info.orig_filename):
            yield entry._replace(crc=info.CRC, packed=info.compress_size, size=info.file_size)
            end = entry.start + info.compress_size
        else:
            yield _lost(info.filename)


def _lost(name: str) -> _Entry:
    return _Entry(name, 0, zipfile.ZIP_STORED, 0, 0, 0, 0, cut=True)


def _comparable(name: str) -> bytes:
    """The directory's names may have been decoded another way than the headers'."""
    return name.encode("ascii", "ignore")


def _from_front(file: IO[bytes], work: Work) -> Iterator[_Entry]:
    length = file.seek(0, io.SEEK_END)
    position = 0
    while position < length:
        work.report("Looking through the zip", position, length)
        position = next(_records(file, position, work))
        entry = _local_header(file, position)
        if not entry:
            file.seek(position)
            if file.read(4) == _MEMBER:
                yield _lost("")
            return
        if entry.flags & _SIZES_FOLLOW:
            entry = _with_following_sizes(file, entry, length, work)
        position = entry.start + entry.packed
        yield entry._replace(cut=True) if position > length else entry


def _local_header(file: IO[bytes], position: int) -> _Entry | None:
    file.seek(position)
    header = file.read(_HEADER.size)
    if len(header) < _HEADER.size or not header.startswith(_MEMBER):
        return None
    _, flags, method, crc, packed, size, name_length, extra_length = _HEADER.unpack(header)
    name = file.read(name_length).decode("utf-8", "replace")
    extra = file.read(extra_length)
    while len(extra) >= 20 and _WRAP - 1 in (packed, size):
        kind, length, wide_size, wide_packed = struct.unpack_from("<HHQQ", extra)
        if kind == 1:
            size, packed = wide_size, wide_packed
        extra = extra[4 + length :]
    return _Entry(name, flags, method, position + _HEADER.size + name_length + extra_length, crc, packed, size)


def _with_following_sizes(file: IO[bytes], entry: _Entry, length: int, work: Work) -> _Entry:
    """The member ends before the first record that follows a true statement of its length."""
    for end in _records(file, entry.start, work):
        for layout in _DESCRIPTORS:
            distance = end - layout.size - entry.start
            if distance >= 0:
                file.seek(end - layout.size)
                crc, packed, size = layout.unpack(file.read(layout.size))
                if packed in (distance, distance % _WRAP):
                    return entry._replace(crc=crc, packed=distance, size=size)
    return entry._replace(packed=length - entry.start, size=length - entry.start, cut=True)


def _records(file: IO[bytes], position: int, work: Work) -> Iterator[int]:
    """Each place from here on where a member or the directory may begin, and then the end of the file."""
    step = 4096
    while True:
        work.check()
        file.seek(position)
        block = file.read(step + 3)
        yield from (position + found.start() for found in _RECORD.finditer(block))
        if len(block) < step + 3:
            yield position + len(block)
            return
        position += step
        step = min(step * 4, MB)
