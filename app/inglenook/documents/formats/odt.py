"""OpenDocument text, through anydoc."""

from lxml import etree

from inglenook.documents.records import Document
from inglenook.documents.rich_text import DOWN, LEVEL, UP, RichText
from inglenook.documents.zip_package import Package, attribute
from inglenook.work import Work

_MIME = "application/vnd.oasis.opendocument.text"


def read_package(package: Package, work: Work) -> Document:
    content = package.xml("content.xml")
    etree.strip_elements(content, "{*}annotation", with_tail=False)  # A comment would run into the sentence.
    positions = {
        attribute(style, "name"): attribute(style.find("{*}text-properties"), "text-position").partition(" ")[0]
        for root in (package.xml("styles.xml"), content)
        for style in root.iter("{*}style")
    }
    for span in content.iter("{*}span"):
        # “super”, “sub”, or a percentage of the line's height.
        if (position := positions.get(attribute(span, "style-name"), "").strip("0%")) and span.find("{*}note") is None:
            span.text = (DOWN if position.startswith(("sub", "-")) else UP) + (span.text or "")
            span.tail = LEVEL + (span.tail or "")
    package.change("content.xml", content)
    return RichText(package.name, package.changed(), "odt").document(_MIME, package.warnings)
