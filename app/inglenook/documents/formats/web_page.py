"""The visible text of a web page. lxml mends it, and anydoc reads it as a book of one chapter."""

import re

from lxml import etree

from inglenook.documents.decoding import decode
from inglenook.documents.html_rewriting import mend, raised_classes, with_shifts_marked
from inglenook.documents.records import Document, Page, refusal
from inglenook.documents.rich_text import RichText
from inglenook.documents.zip_package import Element, packed
from inglenook.work import Work

_BOOK = {
    "META-INF/container.xml": b'<container><rootfiles><rootfile full-path="book.opf"/></rootfiles></container>',
    "book.opf": b'<package><manifest><item id="a" href="page.xhtml" media-type="application/xhtml+xml"/></manifest>'
    b'<spine><itemref idref="a"/></spine></package>',
}
_NAME = re.compile(r"[a-z][a-z0-9-]*")


def read(name: str, data: bytes, work: Work) -> Document:
    text = visible_text(name, decode(name, data))
    if not text.strip():
        raise refusal(name, "is a web page with no text of its own. Open it in a browser and print it to PDF")
    return Document(name, "text/html", (Page(None, text),))


def visible_text(name: str, html: str) -> str:
    parser = etree.HTMLParser(encoding="utf-8", remove_comments=True, remove_pis=True, no_network=True, huge_tree=True)
    # Browsers read on past the closing tags, where mailing lists put their footers.
    root = etree.fromstring(b"<html>" + re.sub(r"(?i)</(body|html)\s*>", "", html).encode(), parser)
    title = " ".join((root.findtext("head/title") or "").split())
    # With no <body> tag, lxml leaves the elements that HTML 4 lacked in the head. So all of it becomes the body.
    for element in list(root.iter(etree.Element)):
        _mend_names(element)
    mend(root, raised_classes("".join(each.text or "" for each in root.iter("style"))))
    root.tag = "body"
    page = with_shifts_marked(b"<html>%s</html>" % etree.tostring(root, encoding="utf-8"))
    text = RichText(name, packed({**_BOOK, "page.xhtml": page}), "epub")
    return "\n\n".join(filter(None, ["" if text.body.startswith(title) else title, text.body, text.notes]))


def _mend_names(element: Element) -> None:
    if not all(_NAME.fullmatch(str(key)) and key != "xmlns" for key in element.attrib):
        kept = [(key, value) for key, value in element.items() if _NAME.fullmatch(str(key)) and key != "xmlns"]
        element.attrib.clear()
        element.attrib.update(kept)
    if not _NAME.fullmatch(element.tag):  # Such as Word's <o:p>.
        element.tag = "span"
