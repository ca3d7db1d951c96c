"""The snapshot's file: a salt, then records sealed with AES-GCM. The first lists the tokens and the segments."""

import hmac
import json
import os
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import partial
from typing import IO

from cryptography.exceptions import InvalidTag
from cryptography.hazmat.primitives.ciphers.aead import AESGCM

from inglenook.engine.interface import Snapshot
from inglenook.engine.native import State
from inglenook.engine.slot import CacheSegment, Stored

MOST_BYTES = 512 * 2**20
_SALT, _LENGTH, _NONCE = 32, 8, 12


class SnapshotWriter:
    """`identity` names whatever the cache depends on besides its tokens. Under another, the file does not open."""

    def __init__(self, file: IO[bytes], key: bytes, identity: str) -> None:
        salt = os.urandom(_SALT)
        self._file, self._cipher = file, _cipher(key, salt, identity)
        self._records = 0
        file.write(salt)

    def begin(self, tokens: Sequence[int], spans: Sequence[tuple[int, int]]) -> None:
        self.add(json.dumps([tokens, spans]).encode())

    def add(self, data: State) -> None:
        """A record's number is its nonce, so records cannot change places."""
        sealed = self._cipher.encrypt(self._records.to_bytes(_NONCE), data, None)
        self._file.write(len(sealed).to_bytes(_LENGTH))
        self._file.write(sealed)
        self._records += 1


@contextmanager
def open_snapshot(snapshot: Snapshot | None, identity: str) -> Iterator[Stored | None]:
    """None if it is missing, stale or damaged. A segment is read when asked for; a damaged one deletes the file."""
    try:
        file = snapshot.path.open("rb") if snapshot else None
    except OSError:
        file = None
    if not (snapshot and file):
        yield None
        return
    with file:
        reader = _Reader(file, snapshot.key, identity)
        yield reader.contents()
    if reader.damaged:
        with suppress(OSError):
            snapshot.path.unlink()


class _Reader:
    def __init__(self, file: IO[bytes], key: bytes, identity: str) -> None:
        self.damaged = False
        self._file, self._key, self._identity = file, key, identity
        self._records: list[tuple[int, int]] = []

    def contents(self) -> Stored | None:
        try:
            self._cipher = _cipher(self._key, self._file.read(_SALT), self._identity)
            self._find_records()
            tokens, spans = json.loads(self._unseal(0))
        except (OSError, InvalidTag, IndexError):
            return None
        if len(self._records) != len(spans) + 1:
            return None
        segments = [
            CacheSegment(start, end, partial(self._segment, number)) for number, (start, end) in enumerate(spans, 1)
        ]
        return Stored(tokens, segments)

    def _find_records(self) -> None:
        size, at = os.fstat(self._file.fileno()).st_size, _SALT
        while 0 < (length := int.from_bytes(self._file.read(_LENGTH))) <= size - at - _LENGTH:
            self._records.append((at + _LENGTH, length))
            at = self._file.seek(at + _LENGTH + length)

    def _segment(self, number: int) -> State | None:
        try:
            return self._unseal(number)
        except (OSError, InvalidTag):
            self.damaged = True
            return None

    def _unseal(self, number: int) -> bytes:
        position, length = self._records[number]
        self._file.seek(position)
        return self._cipher.decrypt(number.to_bytes(_NONCE), self._file.read(length), None)


def _cipher(key: bytes, salt: bytes, identity: str) -> AESGCM:
    return AESGCM(hmac.digest(key, salt + identity.encode(), "sha256"))
