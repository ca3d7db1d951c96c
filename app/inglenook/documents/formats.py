"""Telling what a file is from its first bytes."""

import re

from inglenook.documents.records import DocumentError, locked

_PROSE = "pdf docx txt text md markdown rst tex log csv tsv srt vtt"
_DATA = "json jsonl xml html htm css yaml yml toml ini"
_CODE = "py js jsx ts tsx java kt swift c h cpp hpp cs go rs rb php sql sh ps1"
FILE_PATTERNS = tuple(f"*.{suffix}" for suffix in f"{_PROSE} {_DATA} {_CODE}".split())

_PICTURE = (
    "is a picture, and Inglenook reads only text. Copy the text out of it, or run it through OCR, and attach that"
)
_MEDIA = "is sound or video, and Inglenook reads only text. Attach a transcript instead"
ARCHIVE = "is an archive. Unpack it and attach the files that you need"
_UNREADABLE = (
    (rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|II\*\0|MM\0\*|RIFF....WEBP|BM....\0{4}|....ftyp(hei|mif|avi)", _PICTURE),
    (rb"ID3[\x02-\x04]|OggS\0|fLaC[\0\x80]|RIFF....(WAVE|AVI )|\0...ftyp|\x1aE\xdf\xa3", _MEDIA),
    (rb"\x1f\x8b|7z\xbc\xaf|Rar!\x1a|\xfd7zXZ|BZh\d1AY|\x28\xb5\x2f\xfd|.{257}ustar[\0 ]", ARCHIVE),
    (rb"\{\\rtf", "is in Rich Text Format. Save it as .docx, PDF or plain text, and attach that"),
)
_OLD_OFFICE = b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1"


def is_pdf(data: bytes) -> bool:
    """Readers accept a little rubbish before the header. Text that merely mentions one has no trailer."""
    if data.lstrip().startswith(b"%PDF-"):
        return True
    return b"%PDF-" in data[:1024] and re.search(rb"startxref\s+\d+\s+%%EOF[\s\0]*\Z", data[-1024:]) is not None


def is_zip(data: bytes) -> bool:
    return data.startswith((b"PK\x03\x04", b"PK\x05\x06"))


def refuse_if_unreadable(name: str, data: bytes) -> None:
    if data.startswith(_OLD_OFFICE):
        # Office keeps a password-protected .docx in its old container.
        if "EncryptedPackage".encode("utf-16-le") in data:
            raise locked(name)
        raise refusal(name, "is in an old Office format (.doc, .xls or .ppt). Save it as .docx, CSV or PDF first")
    for signature, reason in _UNREADABLE:
        if re.match(signature, data[:512], re.DOTALL):
            raise refusal(name, reason)


def refusal(name: str, reason: str) -> DocumentError:
    return DocumentError(f"“{name}” {reason}.")
