"""Parts of a file, packed or not, read in place and in little memory."""

import io
import zlib
from bisect import bisect_right
from typing import IO, Any

from inglenook.transfer.limits import EXPANSION_ALLOWANCE, MB, MOST_EXPANSION, Damaged, TransferError

_PACKED_STEP = 16 * 1024
_BOOKMARK_EVERY = 16 * MB


class Expansion:
    """Counts what one export unpacks to, inner zips included, and refuses it past the limit."""

    def __init__(self, name: str, size: int) -> None:
        self._name = name
        self._left = size * MOST_EXPANSION + EXPANSION_ALLOWANCE

    def expect(self, size: int) -> None:
        if size > self._left:
            raise TransferError(
                f"{self._name} unpacks to more than {MOST_EXPANSION} times its own size, which no real export does. "
                "Download the export again, or unzip it and choose the folder."
            )

    def spend(self, size: int) -> None:
        self.expect(size)
        self._left -= size


class _Part(io.RawIOBase):
    def __init__(self) -> None:
        self._position = 0

    def readable(self) -> bool:
        return True

    def seekable(self) -> bool:
        return True

    def seek(self, offset: int, whence: int = io.SEEK_SET) -> int:
        origin = self._length() if whence == io.SEEK_END else self._position if whence == io.SEEK_CUR else 0
        self._position = max(0, origin + offset)
        return self._position

    def readinto(self, buffer: Any) -> int:
        data = self._read_at(self._position, len(buffer))
        buffer[: len(data)] = data
        self._position += len(data)
        return len(data)

    def _length(self) -> int:
        raise NotImplementedError

    def _read_at(self, position: int, size: int) -> bytes:
        raise NotImplementedError


class Slice(_Part):
    """A run of bytes in another file. Several may share that file."""

    def __init__(self, file: IO[bytes], start: int, length: int) -> None:
        super().__init__()
        self._file, self._start, self._size = file, start, length

    def _length(self) -> int:
        return self._size

    def _read_at(self, position: int, size: int) -> bytes:
        self._file.seek(self._start + position)
        return self._file.read(max(0, min(size, self._size - position)))


class Inflated(_Part):
    """Deflated bytes, ending where they are cut off or damaged.

    `zipfile` starts again from the front at every step back, which for a zip inside a zip would unpack gigabytes
    for each picture. This keeps bookmarks instead.
    """

    def __init__(self, packed: Slice, expansion: Expansion) -> None:
        super().__init__()
        self._packed, self._expansion = packed, expansion
        self._inflater = zlib.decompressobj(-zlib.MAX_WBITS)
        self._bookmarks = [(0, 0, self._inflater.copy())]
        self._block = b""
        self._block_start = 0
        self._furthest = 0

    def _length(self) -> int:
        self._read_at(2**62, 1)
        return self._furthest

    def _read_at(self, position: int, size: int) -> bytes:
        start, packed_at, inflater = self._bookmarks[bisect_right(self._bookmarks, position, key=lambda b: b[0]) - 1]
        if position < self._block_start or start > self._block_start + len(self._block):
            self._block, self._block_start, self._inflater = b"", start, inflater.copy()
            self._packed.seek(packed_at)
        while position >= self._block_start + len(self._block):
            if not self._advance():
                return b""
        offset = position - self._block_start
        return self._block[offset : offset + size]

    def _advance(self) -> bool:
        packed = b"" if self._inflater.eof else self._packed.read(_PACKED_STEP)
        if not packed:
            return False
        self._block_start += len(self._block)
        try:
            self._block = self._inflater.decompress(packed)
        except zlib.error:
            self._block = b""
            self._packed.seek(0, io.SEEK_END)
            return False
        end = self._block_start + len(self._block)
        if end > self._furthest:
            self._expansion.spend(end - self._furthest)
            self._furthest = end
        if end >= self._bookmarks[-1][0] + _BOOKMARK_EVERY:
            self._bookmarks.append((end, self._packed.tell(), self._inflater.copy()))
        return True


class UnreadableMember(_Part):
    """A member that is locked, or packed in a way that is not read here."""

    def __init__(self, why: str) -> None:
        super().__init__()
        self._why = why

    def _length(self) -> int:
        raise Damaged(self._why)

    def _read_at(self, position: int, size: int) -> bytes:
        raise Damaged(self._why)
