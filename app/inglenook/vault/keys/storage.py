"""The key file on disk: one line of JSON and its checksum, kept twice and replaced atomically."""

import contextlib
import hashlib
import os
from collections.abc import Iterator
from pathlib import Path

from pydantic import Field, ValidationError

from inglenook.errors import InglenookError
from inglenook.vault import files
from inglenook.vault.keys.errors import KeyFileDamaged, KeyFileTooNew
from inglenook.vault.keys.key_slots import KeyRecord, KeySlot, Way

FORMAT = 1
COPIES = ("keys", "keys.spare")
_MAX_BYTES = 64 * 1024
_LOCK_SECONDS = 60


class _Header(KeyRecord):
    format: int = FORMAT


class KeyFileContents(_Header):
    key_check: bytes
    ways: dict[Way, KeySlot] = Field(min_length=1)
    suspended: bytes | None = None
    """While the vault is locked, the keychain's slot is here, sealed with the vault's key."""

    def with_ways(self, ways: dict[Way, KeySlot]) -> "KeyFileContents":
        return self.model_copy(update={"ways": ways})


class Storage:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.copies = [folder / name for name in COPIES]

    @property
    def exists(self) -> bool:
        return any(os.path.lexists(path) for path in self.copies)

    @contextlib.contextmanager
    def locked(self, wait: float = _LOCK_SECONDS) -> Iterator[None]:
        """Keep other processes out for a change, and put a failure of the disk into words."""
        with files.explained(f"The key file in {self.folder} could not be changed"):
            self.folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            with files.locked(self.folder / "keys.lock", wait, "changing this vault's keys"):
                yield

    def read(self) -> KeyFileContents:
        """The first copy that is whole."""
        stored = [_bytes_of(path) for path in self.copies]
        for data in stored:
            if data and (contents := _decode(data)):
                return contents
        if stored == [None, None]:
            raise KeyFileDamaged(
                f"The key file in {self.folder} could not be read. Check that the folder is yours, then try again."
            )
        raise KeyFileDamaged(
            f"The key file and its spare in {self.folder} are both damaged. Your chats are untouched. "
            "Put back the file named “keys” from any copy of that folder, or restore a backup."
        )

    def write(self, contents: KeyFileContents) -> None:
        """Call with the lock held. The main copy goes last, so a change counts only once both have it."""
        data = encode(contents)
        for path in reversed(self.copies):
            files.write(path, data)

    def mend(self) -> None:
        """Make the two copies agree again after damage or an interrupted change, if the folder allows it now."""
        if len({_bytes_of(path) for path in self.copies}) > 1:
            with contextlib.suppress(InglenookError), self.locked(wait=0):
                self.write(self.read())

    def delete(self) -> None:
        for path in self.copies:
            path.unlink(missing_ok=True)
            files.draft_of(path).unlink(missing_ok=True)


def copy_key_files(source: Path, target: Path) -> None:
    """As they are, whole or not."""
    for name in COPIES:
        if data := _bytes_of(source / name):
            files.write(target / name, data)


def encode(contents: KeyFileContents) -> bytes:
    body = contents.model_dump_json(exclude_none=True).encode()
    return body + b"\n" + _checksum(body) + b"\n"


def _decode(data: bytes) -> KeyFileContents | None:
    lines = data.removeprefix(b"\xef\xbb\xbf").strip().splitlines()  # An editor may add a BOM or change line ends.
    if len(lines) != 2 or _checksum(lines[0]) != lines[1]:
        return None
    try:
        if _Header.model_validate_json(lines[0]).format > FORMAT:
            raise KeyFileTooNew("This vault's key file is from a newer Inglenook. Update Inglenook to open it.")
        return KeyFileContents.model_validate_json(lines[0])
    except ValidationError:
        return None


def _checksum(body: bytes) -> bytes:
    return hashlib.sha256(body).hexdigest().encode()


def _bytes_of(path: Path) -> bytes | None:
    try:
        with path.open("rb") as file:
            return file.read(_MAX_BYTES)
    except OSError:
        return None
