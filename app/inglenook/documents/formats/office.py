"""Tells what is inside a zip, or inside Office's old container, which also holds any newer file that has a password."""

import re
from importlib import import_module
from types import ModuleType

from inglenook.documents.formats import ARCHIVE, by_suffix
from inglenook.documents.records import Document, damaged, locked, refusal
from inglenook.documents.zip_package import Package
from inglenook.work import Work

_BY_PART = {
    r"word/document\d*\.xml": "word",
    r"xl/workbook\.(xml|bin)": "xlsx",
    r"ppt/presentation\.xml": "slides",
    r"META-INF/container\.xml": "epub",
}
_OPEN_DOCUMENT = {b"text": "odt", b"spreadsheet": "ods"}


def read(name: str, data: bytes, work: Work) -> Document:
    work.report(f"Reading {name}")
    if not data.startswith(b"PK"):
        return _read_old(name, data, work)
    kind = _kind(package := Package(name, data))
    package.check_limits()
    document: Document = _adapter(kind).read_package(package, work)
    return document


def _adapter(kind: str) -> ModuleType:
    return import_module(f"{__package__}.{kind}")


def _kind(package: Package) -> str:
    for part, kind in _BY_PART.items():
        if package.named(part):
            return kind
    if found := re.search(rb"opendocument\.([a-z]+)", package.part("mimetype")):
        if b"encryption-data" in package.part("META-INF/manifest.xml"):
            raise locked(package.name)
        if found[1] in _OPEN_DOCUMENT:
            return _OPEN_DOCUMENT[found[1]]
    if (named := by_suffix.adapter_for(package.name)) and hasattr(_adapter(named), "read_package"):
        return named
    if found:
        raise refusal(package.name, "is an OpenDocument presentation or drawing. Save it as .pptx or PDF first")
    if package.named(r"Index/Document\.iwa"):
        raise refusal(package.name, "is a Pages, Numbers or Keynote file. Export it as PDF, Word or Excel first")
    raise refusal(package.name, ARCHIVE)


def _read_old(name: str, data: bytes, work: Work) -> Document:
    import anydoc

    kind = anydoc.format_from_bytes(data)
    if kind == "xlsx":
        from inglenook.documents.formats import xls

        return xls.read(name, data, work)
    if kind in ("doc", "ppt"):
        raise refusal(name, f"is in an old Office format (.{kind}). Save it as .{kind}x or PDF first")
    if "__substg1.0_".encode("utf-16-le") in data:
        raise refusal(name, "is an Outlook message. Save it as .eml or PDF first")
    raise (locked if "EncryptedPackage".encode("utf-16-le") in data else damaged)(name)
