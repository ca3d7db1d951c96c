"""EPUB books, through anydoc."""

import re
from html.entities import name2codepoint
from urllib.parse import unquote

from lxml import etree

from inglenook.documents.html_rewriting import mend, raised_classes, with_shifts_marked
from inglenook.documents.records import Document, naming, refusal
from inglenook.documents.rich_text import RichText
from inglenook.documents.zip_package import Package, attribute, joined, parsed
from inglenook.work import Work

_ENTITY = re.compile(rb"&(\w+);")


def read_package(package: Package, work: Work) -> Document:
    name, chapters = package.name, _chapters(package)
    encrypted = package.xml("META-INF/encryption.xml").iter("{*}CipherReference")
    if {unquote(attribute(each, "URI")) for each in encrypted} & set(chapters):
        raise refusal(name, "is copy-protected (DRM). Attach a copy without protection, or paste the part you need")
    classes = raised_classes(b"".join(map(package.part, package.named(r".*\.css"))).decode(errors="replace"))
    lost = []
    for number, path in enumerate(chapters, 1):
        if chapter := package.part(path):
            package.change(path, with_shifts_marked(_mended(chapter, classes)))
        else:
            lost.append(number)
    warnings = naming(f"Damaged or missing text in {{}} of “{name}” could not be read.", "section", lost)
    return RichText(name, package.changed(), "epub").document("application/epub+zip", warnings)


def _mended(chapter: bytes, classes: dict[str, str]) -> bytes:
    """A chapter that is not sound XML is left for anydoc to make what it can of."""
    plain = _ENTITY.sub(
        lambda found: b"&#%d;" % code if (code := name2codepoint.get(found[1].decode())) else found[0], chapter
    )
    try:
        root = parsed(re.sub(rb"""xmlns=["']http://www.w3.org/1999/xhtml["']""", b"", plain))
    except etree.XMLSyntaxError:
        return chapter
    for body in root.iterfind("body"):
        mend(body, classes | raised_classes("".join(each.text or "" for each in root.iter("style"))))
        body.tag = "body"
    return etree.tostring(root, encoding="utf-8")


def _chapters(package: Package) -> list[str]:
    path = attribute(package.xml("META-INF/container.xml").find(".//{*}rootfile"), "full-path")
    book = package.xml(path)
    files = {item.get("id"): unquote(item.get("href", "")) for item in book.iter("{*}item")}
    return [joined(path.rpartition("/")[0], files.get(each.get("idref"), "")) for each in book.iter("{*}itemref")]
