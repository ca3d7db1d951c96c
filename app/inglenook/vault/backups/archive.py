"""A backup is an uncompressed zip of the key file and the encrypted database."""

import json
import os
import time
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO

from inglenook.errors import InglenookError
from inglenook.vault import files
from inglenook.vault.database import DATABASE_NAME, Database
from inglenook.vault.keys import KeyFile
from inglenook.vault.keys.storage import copy_key_files
from inglenook.work import Work

SUFFIX = ".inglenook"
"""How the name of a backup's file ends."""
_FORMAT = 1
_ABOUT, _KEYS = "backup.json", "keys"
_SMALL_BYTES = 64 * 1024
_BLOCK_BYTES = 1 << 20


class BadBackup(InglenookError):
    """The file is not a backup that can be restored."""


def damaged(path: Path) -> BadBackup:
    return BadBackup(f"The backup {path.name} is damaged or was cut off, so nothing was changed. Choose another one.")


def may_be_replaced(path: Path) -> bool:
    """A new backup takes the place of an older one or an empty file, and of nothing else."""
    if not path.is_file():
        return not path.exists()
    if path.suffix == SUFFIX or not path.stat().st_size:
        return True
    with suppress(BadBackup):
        return bool(Backup(path))
    return False


def write_backup(db: Database, keys: KeyFile, path: Path, work: Work) -> None:
    """Every page is decrypted on the way, so a damaged vault fails here and never displaces a good backup."""
    pages = path.with_name(f"{path.name}.unfinished-copy")
    with files.explained(f"The backup could not be saved in {path.parent}"):
        try:
            files.write(pages, b"")
            db.copy_to(pages, work)
            with files.replacing(path) as file, zipfile.ZipFile(file, "w") as archive:
                archive.writestr(
                    zipfile.ZipInfo(_ABOUT, files.zip_date()), json.dumps({"format": _FORMAT, "made": time.time()})
                )
                archive.writestr(zipfile.ZipInfo(_KEYS, files.zip_date()), keys.portable())
                entry = zipfile.ZipInfo(DATABASE_NAME, files.zip_date())
                with pages.open("rb") as source, archive.open(entry, "w", force_zip64=True) as target:
                    _copy(source, target, pages.stat().st_size, "Writing the backup", work)
        finally:
            pages.unlink(missing_ok=True)


class Backup:
    """A backup file, or the folder of a vault that a restore replaced."""

    def __init__(self, path: Path) -> None:
        self.path = path
        if path.is_dir() and (path / DATABASE_NAME).is_file():
            self.made = (path / DATABASE_NAME).stat().st_mtime
            return
        with self._member(_ABOUT) as (about, _):
            values = json.loads(about.read(_SMALL_BYTES))
            if values["format"] > _FORMAT:
                raise BadBackup("This backup was made by a newer Inglenook. Install the newest version to restore it.")
            self.made = min(max(0.0, float(values["made"])), time.time())

    def unpack_keys(self, folder: Path) -> None:
        if self.path.is_dir():
            copy_key_files(self.path, folder)
            return
        with self._member(_KEYS) as (source, _):
            data = source.read(_SMALL_BYTES)
        files.write(folder / _KEYS, data)

    def unpack_database(self, folder: Path, work: Work) -> None:
        log = f"{DATABASE_NAME}-wal"
        for name in (DATABASE_NAME, log) if (self.path / log).is_file() else (DATABASE_NAME,):
            with self._member(name) as (source, size), files.replacing(folder / name) as target:
                _copy(source, target, size, "Reading the backup", work)

    @contextmanager
    def _member(self, name: str) -> Iterator[tuple[IO[bytes], int]]:
        if (self.path / DATABASE_NAME).is_file():
            with self._open(self.path / name) as file:
                yield file, os.fstat(file.fileno()).st_size
            return
        with self._open(self.path) as file:
            if _ABOUT.encode() not in file.read(64):
                raise BadBackup(
                    f"{self.path.name} is not an Inglenook backup. Choose a file that ends in {SUFFIX}; "
                    "for an export of chats, use Import instead."
                )
            try:
                with zipfile.ZipFile(file) as archive:
                    entry = archive.getinfo(name)
                    # Ours are never compressed, so nothing can unpack to more than the file's own size.
                    if entry.compress_type != zipfile.ZIP_STORED or entry.header_offset < 0:
                        raise damaged(self.path)
                    with archive.open(entry) as member:
                        yield member, entry.file_size
            except (zipfile.BadZipFile, zlib.error, EOFError, LookupError, RuntimeError, TypeError, ValueError):
                raise damaged(self.path) from None

    def _open(self, path: Path) -> IO[bytes]:
        try:
            return path.open("rb")
        except OSError as error:
            raise BadBackup(f"The backup {path} could not be read ({error.strerror}). Choose another file.") from error


def _copy(source: IO[bytes], target: IO[bytes], size: int, step: str, work: Work) -> None:
    done = 0
    while block := source.read(_BLOCK_BYTES):
        work.check()
        done += target.write(block)
        work.report(step, done, size)
