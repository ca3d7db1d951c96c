"""PowerPoint presentations, through anydoc."""

import re

from lxml import etree

from inglenook.documents.records import MAX_PAGES, Document, Page, check_length, damaged, naming
from inglenook.documents.rich_text import DOWN, LEVEL, NEW_PAGE, UP, RichText
from inglenook.documents.zip_package import Element, Package, attribute
from inglenook.work import Work

_MIME = "application/vnd.openxmlformats-officedocument.presentationml.presentation"


def read_package(package: Package, work: Work) -> Document:
    name, paths = package.name, _slides(package)
    check_length(name, len(paths), MAX_PAGES, "slides")
    for number, path in enumerate(paths, 1):
        _mark(slide := package.xml(path), number)
        package.change(path, slide)
    text = RichText(name, package.changed(), "pptx")
    _, *parts = re.split(rf"{NEW_PAGE}(\d+){NEW_PAGE}", text.body)
    slides = dict(zip(map(int, parts[::2]), parts[1::2], strict=True))
    if not slides:
        raise damaged(name)
    lost = [number for number in range(1, len(paths) + 1) if number not in slides]
    warnings = naming(f"Damaged parts on {{}} of “{name}” could not be read.", "slide", lost) or package.warnings
    return text.document(_MIME, warnings, (Page(*slide) for slide in slides.items()))


def _slides(package: Package) -> list[str]:
    """In the order in which they are shown."""
    targets = package.targets("ppt", "presentation.xml")
    listed = package.xml("ppt/presentation.xml").findall("{*}sldIdLst/{*}sldId")
    return [targets.get(str(value), "") for each in listed for key, value in each.items() if str(key).endswith("}id")]


def _mark(slide: Element, number: int) -> None:
    for run in slide.iter("{*}r"):
        baseline = attribute(run.find("{*}rPr"), "baseline")
        if baseline.strip("0%") and (text := run.find("{*}t")) is not None:
            text.text = f"{DOWN if baseline.startswith('-') else UP}{text.text or ''}{LEVEL}"
    if (shapes := slide.find("{*}cSld/{*}spTree")) is not None:
        p, a = shapes.tag.removesuffix("spTree"), "{http://schemas.openxmlformats.org/drawingml/2006/main}"
        shapes.insert(0, inner := etree.Element(f"{p}sp"))
        for tag in (f"{p}txBody", f"{a}p", f"{a}r", f"{a}t"):
            inner = etree.SubElement(inner, tag)
        inner.text = f"{NEW_PAGE}{number}{NEW_PAGE}"
