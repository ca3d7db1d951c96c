"""From a file's bytes to a Document."""

import stat
from pathlib import Path

from inglenook.documents import formats
from inglenook.documents.records import MAX_BYTES, SPLIT, Document, refusal
from inglenook.work import Work

_TOO_LARGE = f"is larger than {MAX_BYTES >> 20} MB, the most that can be attached. {SPLIT}"


def read_file(path: Path | str) -> bytes:
    path = Path(path)
    name = _printable(path.name or str(path))
    try:
        status = path.stat()
        if stat.S_ISDIR(status.st_mode):
            raise refusal(name, "is a folder. Attach the files in it instead")
        if not stat.S_ISREG(status.st_mode):
            raise refusal(name, "is a device or a pipe. Save its contents to a file and attach that")
        if status.st_size > MAX_BYTES:
            raise refusal(name, _TOO_LARGE)
        with path.open("rb") as file:
            return file.read(MAX_BYTES + 1)  # It may be growing.
    except (FileNotFoundError, NotADirectoryError, ValueError):
        raise refusal(name, "was not found. It may have been moved or deleted; choose it again") from None
    except OSError as error:
        remedy = "Check that you may open it and that no other program has it locked"
        raise refusal(name, f"could not be read ({error.strerror}). {remedy}") from None


def read_document(name: str, data: bytes, work: Work | None = None, *, recognise: bool = True) -> Document:
    """The content decides the format; the name only tells one kind of text from another. `recognise` is for scans."""
    name, work = _printable(name), work or Work()
    if len(data) > MAX_BYTES:
        raise refusal(name, _TOO_LARGE)
    work.check()
    if formats.kind_of(name, data) == "text":
        return formats.read(name, data, work)
    from inglenook.documents.process import read_apart

    return read_apart(name, data, recognise, work)


def _printable(name: str) -> str:
    """A file name that is not valid Unicode could be neither shown nor stored."""
    return name.encode("utf-8", "replace").decode()
