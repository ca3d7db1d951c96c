"""Word documents, through anydoc."""

import re

from lxml import etree

from inglenook.documents.formats.word_lists import follow_restarts
from inglenook.documents.records import Document, Page, damaged
from inglenook.documents.rich_text import ASKED_PAGE, DOWN, LEVEL, NEW_PAGE, UP, RichText
from inglenook.documents.zip_package import Element, Package, attribute
from inglenook.work import Work

_MIME = "application/vnd.openxmlformats-officedocument.wordprocessingml.document"
_SHIFTS = {"superscript": UP, "subscript": DOWN}
# The Symbol font's Greek and common signs, and Wingdings' boxes and ticks, by the low byte of their codes.
_SYMBOLS = {
    "Symbol": {code: chr(code) for code in b" !#%&()+,./0123456789:;<=>?[]_{|}\xb0\xb1"}
    | dict(zip(b"abcdefghijklmnopqrstuvwxyz", "αβχδεφγηιϕκλμνοπθρστυϖωξψζ", strict=True))
    | dict(zip(b"ABCDEFGHIJKLMNOPQRSTUVWXYZ", "ΑΒΧΔΕΦΓΗΙϑΚΛΜΝΟΠΘΡΣΤΥςΩΞΨΖ", strict=True))
    | dict(zip(b"-\xa2\xa3\xa5\xac\xae\xb3\xb4\xb7\xb8\xb9\xbb\xd6\xd7", "−′≤∞←→≥×•÷≠≈√⋅", strict=True)),
    "Wingdings": dict(zip(b"o\xa8\xe0\xfb\xfc\xfd\xfe", "☐☐→✗✓☒☑", strict=True)),
}
_ALIGNMENT = "{*}rPr/{*}vertAlign"
# Word records where it last broke pages, and so marks an asked-for break twice. Other writers mark only those.
_PAGE_BREAK = re.compile(rf"{ASKED_PAGE}(?:\s*{NEW_PAGE})?|{NEW_PAGE}")


def read_package(package: Package, work: Work) -> Document:
    styles = package.xml("word/styles.xml").iter("{*}style")
    alignments = {attribute(style, "styleId"): attribute(style.find(_ALIGNMENT), "val") for style in styles}
    warnings: tuple[str, ...] = ()
    for path in package.named(r"word/(document\d*|footnotes|endnotes)\.xml"):
        root = package.xml(path)
        if root.find("{*}body") is None and "document" in path:
            raise damaged(package.name)
        if root.find(".//{*}altChunk") is not None:
            warnings = (f"Text that “{package.name}” embeds from another file was not read. Save it again in Word.",)
        _spell_signs(root)
        _mark_shifts(root, alignments)
        _mark_pages(root)
        follow_restarts(package, root)
        package.change(path, root)
    text = RichText(package.name, package.changed(), "docx")
    texts = _PAGE_BREAK.split(text.body)
    pages = [Page(number if len(texts) > 1 else None, each.strip()) for number, each in enumerate(texts, 1)]
    # Notes, headers and footers belong to no one page.
    around = Page(None, "\n\n".join(filter(None, [text.notes, *_margins(package)])))
    return text.document(_MIME, warnings + package.warnings, (*pages, around))


def _spell_signs(root: Element) -> None:
    """anydoc drops them, which would make 5 μg into 5 g and 1-2 into 12."""
    for each in list(root.iter("{*}sym", "{*}noBreakHyphen")):
        space, _, name = each.tag.rpartition("}")
        code = int(attribute(each, "char")[-2:] or "0", 16)
        sign = _SYMBOLS.get(attribute(each, "font"), {}).get(code, "\ufffd") if name == "sym" else "-"
        each.clear()
        each.tag, each.text = f"{space}}}t", sign


def _mark_shifts(root: Element, alignments: dict[str, str]) -> None:
    for run in root.iter("{*}r"):
        style = attribute(run.find("{*}rPr/{*}rStyle"), "val")
        if mark := _SHIFTS.get(attribute(run.find(_ALIGNMENT), "val") or alignments.get(style, "")):
            for text in run.findall("{*}t"):
                text.text = f"{mark}{text.text or ''}{LEVEL}"


def _mark_pages(root: Element) -> None:
    first = root.find("{*}body/{*}p")
    for each in list(root.iter("{*}lastRenderedPageBreak", "{*}br", "{*}pageBreakBefore")):
        space, _, name = each.tag.rpartition("}")
        if name == "lastRenderedPageBreak" or attribute(each, "type") == "page":
            each.clear()
            each.tag, each.text = f"{space}}}t", ASKED_PAGE if name == "br" else NEW_PAGE
        elif name == "pageBreakBefore" and attribute(each, "val") not in ("0", "false", "off"):
            properties = next(each.iterancestors())
            if properties.getparent() is not first:
                properties.addnext(run := etree.Element(f"{space}}}r"))
                etree.SubElement(run, f"{space}}}t").text = ASKED_PAGE


def _margins(package: Package) -> list[str]:
    """Headers and footers, which anydoc leaves out. Sections often repeat the same one."""
    roots = [package.xml(path) for path in package.named(r"word/(header|footer)\d*\.xml")]
    for root in roots:
        _spell_signs(root)
    paragraphs = (p for root in roots for p in root.iter("{*}p"))
    lines = ("".join(run.text or " " for run in each.iter("{*}t", "{*}tab")).strip() for each in paragraphs)
    return list(dict.fromkeys(lines))
