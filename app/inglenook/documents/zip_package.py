"""The zip inside an office file or a book: its limits, its XML, and a changed copy of it in memory."""

import io
import posixpath
import re
import zipfile
import zlib
from collections.abc import Mapping

from lxml import etree

from inglenook.documents.records import MAX_UNPACKED_MB, check_length, damaged, locked

Element = etree._Element
_NOT_TEXT = re.compile(r"(?i).*\.(png|jpe?g|gif|tiff?|bmp|webp|[ew]mf|mp[34]|m4[av]|mov|wav|[ot]tf|woff2?|odttf)")


class Package:
    def __init__(self, name: str, data: bytes) -> None:
        self.name, self.data = name, data
        self._zip = zipfile.ZipFile(io.BytesIO(data))
        self._parts = {each.filename: each for each in self._zip.infolist() if not _NOT_TEXT.fullmatch(each.filename)}
        self._changed: dict[str, bytes] = {}
        self._broken: list[str] = []

    @property
    def warnings(self) -> tuple[str, ...]:
        parts = ", ".join(dict.fromkeys(self._broken))
        return (f"These parts of “{self.name}” are damaged and could not be read: {parts}.",) if parts else ()

    def check_limits(self) -> None:
        if any(each.flag_bits & 1 for each in self._parts.values()):
            raise locked(self.name)
        # zipfile never inflates past a declared size. It sets no such bound for other methods, which no office uses.
        if any(each.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED) for each in self._parts.values()):
            raise damaged(self.name)
        megabytes = sum(each.file_size for each in self._parts.values()) >> 20
        check_length(self.name, megabytes, MAX_UNPACKED_MB, "MB once unpacked")

    def named(self, pattern: str) -> list[str]:
        return sorted(filter(re.compile(pattern).fullmatch, self._parts))

    def part(self, path: str) -> bytes:
        """Empty if it is absent or damaged."""
        try:
            return self._zip.read(self._parts[path]) if path in self._parts else b""
        except (zipfile.BadZipFile, zlib.error, EOFError):
            self._broken.append(path)
            return b""

    def xml(self, path: str) -> Element:
        """An empty element if it is absent or damaged."""
        try:
            return parsed(self.part(path))
        except etree.XMLSyntaxError:
            self._broken += [path] if path in self._parts else []
            return etree.Element("absent")

    def targets(self, folder: str, part: str) -> dict[str, str]:
        """The paths of the parts that an Office part refers to, by id."""
        links = self.xml(f"{folder}/_rels/{part}.rels")
        return {each.get("Id", ""): joined(folder, each.get("Target", "")) for each in links}

    def change(self, path: str, content: Element | bytes) -> None:
        self._changed[path] = content if isinstance(content, bytes) else etree.tostring(content, encoding="utf-8")

    def changed(self, compression: int = zipfile.ZIP_STORED) -> bytes:
        """The file with its changes. Its pictures are still listed, but empty."""
        return packed({path: self._changed.get(path) or self.part(path) for path in self._zip.namelist()}, compression)


def joined(folder: str, path: str) -> str:
    return posixpath.normpath(posixpath.join(folder, path)).lstrip("/")


def parsed(xml: bytes) -> Element:
    """No entity is expanded, and nothing is fetched."""
    root = etree.fromstring(xml, etree.XMLParser(resolve_entities=False, no_network=True, load_dtd=False))
    etree.strip_elements(root, etree.Entity, with_tail=False)
    return root


def packed(parts: Mapping[str, bytes], compression: int = zipfile.ZIP_STORED) -> bytes:
    with zipfile.ZipFile(output := io.BytesIO(), "w", compression, compresslevel=1) as archive:
        for path, content in parts.items():
            archive.writestr(path, content)
    return output.getvalue()


def attribute(element: Element | None, name: str) -> str:
    """By its name in any namespace, since strict Office files have their own."""
    pairs = () if element is None else element.items()
    return next((str(value) for key, value in pairs if str(key).rpartition("}")[2] == name), "")
