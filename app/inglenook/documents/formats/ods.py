"""OpenDocument spreadsheets. calamine gives bare values, so what a cell's format adds is first written into the cell.

The XML is too large to parse twice, so it is changed as text.
"""

import re
from dataclasses import replace
from functools import lru_cache, partial
from html import escape, unescape
from zipfile import ZIP_DEFLATED

from inglenook.documents.formats.sheets import NO_VALUES, OWN_FONT, read_workbook, with_struck
from inglenook.documents.formats.struck_cells import ODS_LINE, struck_in_ods
from inglenook.documents.normalising import shifted, struck
from inglenook.documents.number_formats import from_text
from inglenook.documents.records import Document
from inglenook.documents.zip_package import Package
from inglenook.work import Work

_MIME = "application/vnd.oasis.opendocument.spreadsheet"
# A number's type, its value, and the text that was shown, unless that is only a figure.
_NUMBER = re.compile(
    rb'office:value-type="(float|percentage|currency)"(?: office:currency="\w*")? office:value="([^"]++)"'
    rb"(?=[^<>]*+>\s*+(?:<office:annotation(?s:.*?)</office:annotation>\s*+)?+"
    rb"<text:p>(?!-?(?!0\d)[\d.,]++<)((?:[^<]++|<text:s\b[^>]*>)++)</text:p>)"
)
# calamine leaves a day or more as it is written.
_DURATION = re.compile(
    rb'office:value-type="time" office:time-value="(-?)PT(?!(?<!-PT)(?:[01]\d|2[0-3])H)(\d+)H(\d\d)M(\d\d)[^"]*"'
)
_TEXT_STYLE = re.compile(rb'style:name="([^"]+)" style:family="text">\s*<style:text-properties([^>]*)>')
_SPAN = re.compile(rb'<text:span text:style-name="([^"]+)">((?:[^<]++|<text:s\b[^>]*>)++)')
_AS_TEXT = b'office:value-type="string" office:string-value="%s"'


def read_package(package: Package, work: Work) -> Document:
    lacks_values = b':value-type="error"' in (xml := package.part("content.xml"))
    rows_of = partial(with_struck, struck_in_ods(package, xml))
    xml = _DURATION.sub(lambda found: _AS_TEXT % (b"%s%s:%s:%s" % found.groups()), xml)
    xml = _with_looks(xml)
    package.change("content.xml", xml := _with_spans_marked(xml))
    # calamine makes copies of the file, and this XML is several times the size of Excel's.
    document = read_workbook(package.name, _MIME, package.changed(ZIP_DEFLATED), work, rows_of)
    return replace(document, warnings=document.warnings + (NO_VALUES.format(package.name),) * lacks_values)


def _with_looks(xml: bytes) -> bytes:
    @lru_cache(4096)
    def as_text(kind: bytes, value: bytes, shown: bytes) -> bytes | None:
        text = unescape(re.sub("<[^>]*>", " ", shown.decode(errors="replace")))
        look = from_text(float(value), text, kind == b"percentage")
        return _AS_TEXT % escape(look.spell(float(value))).encode() if look else None

    return _NUMBER.sub(lambda found: as_text(*found.groups()) or found[0], xml)


def _with_spans_marked(xml: bytes) -> bytes:
    """Raised, lowered and struck parts of a cell's text."""
    styles = dict(_TEXT_STYLE.findall(xml, 0, xml.find(b"<office:body")))

    def marked(span: re.Match[bytes]) -> bytes:
        style, text = styles.get(span[1], b""), span[2].decode(errors="replace")
        if position := re.search(rb'text-position="(sub|-|super|[1-9])', style):
            text = shifted(text, up=position[1] not in (b"sub", b"-"))
        if b"line-through" in style:
            text = OWN_FONT + (struck(text) if ODS_LINE.search(style) else text) + OWN_FONT
        return b"<text:span>" + text.encode()

    return _SPAN.sub(marked, xml) if styles else xml
