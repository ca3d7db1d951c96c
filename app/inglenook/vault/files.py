"""Files beside the database: private, replaced whole, and locked against other processes."""

import contextlib
import os
import shutil
import sys
import time
from collections.abc import Iterator
from pathlib import Path
from typing import IO

from inglenook.errors import InglenookError


def draft_of(path: Path) -> Path:
    return path.with_name(f"{path.name}.unfinished")


@contextlib.contextmanager
def replacing(path: Path, draft: Path | None = None) -> Iterator[IO[bytes]]:
    """A new file, its owner's alone, that takes the name only once all of it is on the disk.

    The atomicwrites package is no longer kept up, and its draft has a random name that an erasure could not look for.
    """
    draft = draft or draft_of(path)
    draft.unlink(missing_ok=True)
    try:
        with open(draft, "xb", opener=lambda name, flags: os.open(name, flags, 0o600)) as file:
            yield file
            file.flush()
            sync(file.fileno())
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
    sync_folder(path.parent)


def write(path: Path, data: bytes) -> None:
    with replacing(path) as file:
        file.write(data)


def remove(path: Path) -> None:
    """A file or a whole folder, if it is there."""
    if path.is_dir() and not path.is_symlink():
        shutil.rmtree(path)
    else:
        path.unlink(missing_ok=True)


def sync(descriptor: int) -> None:
    os.fsync(descriptor)
    if sys.platform == "darwin":  # There, that gets no further than the drive's own cache.
        import fcntl

        with contextlib.suppress(OSError):  # Network disks and some external ones cannot do more.
            fcntl.fcntl(descriptor, fcntl.F_FULLFSYNC)


def sync_folder(folder: Path) -> None:
    with contextlib.suppress(OSError):  # Windows and some network disks cannot sync a folder.
        handle = os.open(folder, os.O_RDONLY)
        try:
            sync(handle)
        finally:
            os.close(handle)


@contextlib.contextmanager
def explained(what: str) -> Iterator[None]:
    """Puts a failure of the disk into words. `what` begins the sentence: "The backup could not be saved"."""
    try:
        yield
    except OSError as error:
        raise InglenookError(
            f"{what} ({error.strerror or error}). "
            "Check that the disk is connected and has room, and that you may write to the folder, then try again."
        ) from error


@contextlib.contextmanager
def locked(path: Path, wait: float, busy: str) -> Iterator[None]:
    """Keeps other processes out. The lock dies with its holder."""
    from filelock import FileLock, Timeout

    try:
        with FileLock(path, timeout=wait, mode=0o600):
            yield
    except Timeout:
        raise InglenookError(f"Another copy of Inglenook is {busy}. Let it finish, then try again.") from None


def zip_date() -> tuple[int, int, int, int, int, int]:
    """Now, or the nearest that a zip can hold: a computer whose clock has lost its battery believes that it is 1970."""
    return min(max(time.localtime()[:6], (1980, 1, 1, 0, 0, 0)), (2107, 12, 31, 0, 0, 0))
