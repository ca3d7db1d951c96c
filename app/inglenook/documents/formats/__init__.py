"""One adapter for each kind of file. Each has `read(name, data, work)` and is imported when first needed."""

import re
from dataclasses import replace
from importlib import import_module
from pathlib import PurePath

from inglenook.documents.formats import by_suffix
from inglenook.documents.normalising import tidy
from inglenook.documents.records import Document, Page, check_text, damaged, refusal
from inglenook.errors import InglenookError
from inglenook.work import Work

_DOCUMENTS = "pdf docx odt rtf epub pptx xlsx xlsm xls ods html htm xhtml"
_PICTURES = "png jpg jpeg jfif webp gif bmp tif tiff avif"
_PROSE = "txt text md markdown rst tex log csv tsv"
_CODE = "json jsonl xml css yaml yml toml ini py js jsx ts tsx java kt swift c h cpp hpp cs go rs rb php sql sh ps1"
_SUFFIXES = [*_DOCUMENTS.split(), *by_suffix.adapters(), *f"{_PICTURES} {_PROSE} {_CODE}".split()]
FILE_PATTERNS = tuple(f"*.{suffix}" for suffix in dict.fromkeys(_SUFFIXES))
"""The files that can be attached, as patterns such as `*.pdf` for a file dialog."""

_HEIC = "is a HEIC photo, which Inglenook cannot open. Export it as JPEG, or paste a screenshot of it"
_MEDIA = "is sound or video, and Inglenook reads only text. Attach a transcript instead"
ARCHIVE = "is an archive. Unpack it and attach the files that you need"
_UNREADABLE = (
    (rb"\0...ftyp(hei|hev|mif|msf)", _HEIC),
    (rb"ID3[\x02-\x04]|OggS\0|fLaC[\0\x80]|RIFF....(WAVE|AVI )|\0...ftyp(?!avi[fs])|\x1aE\xdf\xa3", _MEDIA),
    (rb"\x1f\x8b|7z\xbc\xaf|Rar!\x1a|\xfd7zXZ|BZh\d1AY|\x28\xb5\x2f\xfd|.{257}ustar[\0 ]", ARCHIVE),
)
_SIGNATURES = (
    (rb"(?s)\x89PNG|\xff\xd8\xff|GIF8[79]a|II\*\0|MM\0\*|RIFF....WEBP|BM....\0{4}|\0...ftypavi[fs]", "picture"),
    (rb"PK\x03\x04|PK\x05\x06|\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1", "office"),
    (rb"(\xef\xbb\xbf)?\s*\{\\rtf", "rtf"),
    (rb"\s*%PDF-", "pdf"),
)
_HEADERS = re.compile(rb"(?:From .*\n)?(?:[!-9;-~]+:.*\n(?:[ \t].*\n)*+)++")
_WEB_PAGE = re.compile(rb"(?is)\W*?(?:(?:<\?xml.*?>|<!--.*?-->)\s*)*+<(?:!doctype html|html|head|meta|table)\b")


def kind_of(name: str, data: bytes) -> str:
    """The adapter's module."""
    for signature, reason in _UNREADABLE:
        if re.match(signature, data[:512], re.DOTALL):
            raise refusal(name, reason)
    for signature, kind in _SIGNATURES:
        if re.match(signature, data):
            return kind
    # Readers accept a little rubbish before a PDF's header. Text that merely mentions one has no trailer.
    if b"%PDF-" in data[:1024] and re.search(rb"startxref\s+\d+\s+%%EOF[\s\0]*\Z", data[-1024:]):
        return "pdf"
    if adapter := by_suffix.adapter_for(name):
        return adapter
    suffix = PurePath(name).suffix.lower()[1:]
    headers = _HEADERS.match(data[:100_000])
    if headers and re.search(rb"(?im)^(mime-version|message-id):", headers[0]):
        return "by_suffix.eml"
    is_source = suffix in f"{_PROSE} {_CODE}".split()
    if (suffix in ("html", "htm", "xhtml") and data.strip()) or (
        not is_source and _WEB_PAGE.match(data[:2048].replace(b"\0", b""))
    ):
        return "web_page"
    return "text"


def read(name: str, data: bytes, work: Work) -> Document:
    """In this process, with no cap on memory or time."""
    adapter = import_module(f"{__name__}.{kind_of(name, data)}")
    try:
        document: Document = adapter.read(name, data, work)
    except (InglenookError, ImportError, MemoryError):
        raise
    except Exception:  # A damaged file makes the libraries raise errors of every kind.
        raise damaged(name) from None
    check_text(name, sum(len(page.text) for page in document.pages), document.is_table)
    pages = tuple(Page(page.number, text) for page in document.pages if (text := tidy(page.text)))
    if not pages:
        raise refusal(name, "is empty. Check that it was saved, or choose another file")
    warnings = document.warnings
    if any("\ufffd" in page.text for page in pages):
        advice = "If they matter, save it again, as UTF-8 if it is text, and attach that."
        warnings += (f"Some characters in “{name}” could not be read and are shown as �. {advice}",)
    return replace(document, pages=pages, warnings=warnings)
