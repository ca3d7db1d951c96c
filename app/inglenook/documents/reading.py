"""From a file's bytes to a Document."""

import re
import stat
import unicodedata
from dataclasses import replace
from pathlib import Path, PurePath

from inglenook.documents import formats, tables
from inglenook.documents.decoding import decode
from inglenook.documents.formats import refusal
from inglenook.documents.records import MAX_BYTES, MAX_CHARACTERS, Document, Page, too_large, too_long
from inglenook.work import Work

_LINE_END = re.compile("\r\r?\n|[\r\v\f\x85\u2028\u2029]")
# Colour and control codes, soft hyphens, stray byte-order marks, and lone surrogates from a PDF's font map.
_UNSEEN = re.compile(r"\x1b\[[\d;]*[mK]|[\x00-\x08\x0e-\x1f\x7f-\x9f\xad\ufeff\ud800-\udfff]")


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
            raise too_large(name)
        with path.open("rb") as file:
            return file.read(MAX_BYTES + 1)  # It may be growing.
    except (FileNotFoundError, NotADirectoryError, ValueError):
        raise refusal(name, "was not found. It may have been moved or deleted; choose it again") from None
    except OSError as error:
        remedy = "Check that you may open it and that no other program has it locked"
        raise refusal(name, f"could not be read ({error.strerror}). {remedy}") from None


def read_document(name: str, data: bytes, work: Work | None = None) -> Document:
    """The content decides the format. The name only tells Markdown and tables from other text."""
    name = _printable(name)
    if len(data) > MAX_BYTES:
        raise too_large(name)
    document = _parse(name, data, work or Work())
    if sum(len(page.text) for page in document.pages) > MAX_CHARACTERS:
        raise too_long(name)
    pages = tuple(Page(page.number, text) for page in document.pages if (text := _tidy(page.text)))
    if not pages:
        raise refusal(name, "is empty. Check that it was saved, or choose another file")
    return replace(document, pages=pages)


def _parse(name: str, data: bytes, work: Work) -> Document:
    work.check()
    if formats.is_zip(data):
        from inglenook.documents.docx import read_docx

        return read_docx(name, data, work)
    formats.refuse_if_unreadable(name, data)
    if formats.is_pdf(data):
        from inglenook.documents.pdf import read_pdf

        return read_pdf(name, data, work)
    return _read_text(name, data)


def _read_text(name: str, data: bytes) -> Document:
    decoded = decode(name, data)
    if len(decoded.text) > MAX_CHARACTERS:
        raise too_long(name)
    text, suffix = _tidy(decoded.text), PurePath(name).suffix.lower()
    mime = "text/markdown" if suffix in (".md", ".markdown") else "text/plain"
    if table := tables.recognise(text, suffix):
        mime, text = table
    return Document(name, mime, (Page(None, text),), decoded.warnings)


def _tidy(text: str) -> str:
    """One spelling of line ends and accents, and no blank lines at either end. Indentation stays."""
    text = unicodedata.normalize("NFC", _UNSEEN.sub("", _LINE_END.sub("\n", text))).rstrip()
    first_character = len(text) - len(text.lstrip())
    return text[text.rfind("\n", 0, first_character) + 1 :]


def _printable(name: str) -> str:
    """A file name that is not valid Unicode could be neither shown nor stored."""
    return name.encode("utf-8", "replace").decode()
