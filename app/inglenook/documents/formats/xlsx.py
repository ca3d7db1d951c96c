"""Excel workbooks. calamine gives bare values, so what a cell's format adds is first written into the cell."""

import io
import re
from dataclasses import replace
from functools import cache, partial
from html import escape

from lxml import etree

from inglenook.documents.formats.sheets import NO_VALUES, OWN_FONT, Struck, read_workbook, with_struck
from inglenook.documents.formats.struck_cells import has_line, struck_in_xlsx
from inglenook.documents.normalising import shifted, struck
from inglenook.documents.number_formats import Look, from_code
from inglenook.documents.records import Document
from inglenook.documents.zip_package import Element, Package, attribute, parsed
from inglenook.work import Work

_MIME = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"
_STRINGS = "xl/sharedStrings.xml"
# A script writes formulas without working them out. One whose value is an empty text is marked as text.
_NO_VALUE = re.compile(rb'<c (?![^>]*t="str")[^>]*><f[^<]*+(?:</f>)?(?:<v ?/>|<v></v>)?</c>')
# A script may also keep a cell's text in the sheet itself.
_INLINE_RUNS = re.compile(rb"<is>\s*+<r>(?:[^<]++|<(?!/?is>))*+</is>")
# A cell's place, its style, what stands between that and its value, and the value. `x` is the file's XML prefix.
_NUMBER_CELL = (
    rb'(<%(x)sc(?: r="[^"]*+")?+)(?: t="n")?+ s="(%(styles)s)"(?: t="n")?+'
    rb'((?: (?:r|cm|vm)="\w+")*+>\s*+(?:<%(x)sf[^<]*+(?:</%(x)sf>\s*+)?)?<%(x)sv>)(-?[\d.][-+.\deE]*+)(?=<)'
)


def read_package(package: Package, work: Work) -> Document:
    looks, lacks_values = _looks(package), False
    for path in package.named(r"xl/worksheets/[^/]*\.xml"):
        xml = package.part(path)
        lacks_values = lacks_values or b' t="e' in xml or bool(b"><f" in xml and _NO_VALUE.search(xml))
        if b"rPr>" in xml:
            xml = _INLINE_RUNS.sub(lambda found: _with_runs_marked(parsed(found[0])), xml)
        package.change(path, _as_shown(xml, looks))
    _mark_shared(package, places := struck_in_xlsx(package))
    document = read_workbook(package.name, _MIME, package.changed(), work, partial(with_struck, places))
    warnings = document.warnings or package.warnings
    return replace(document, warnings=warnings + (NO_VALUES.format(package.name),) * lacks_values)


def _looks(package: Package) -> dict[bytes, Look]:
    """By the number of a cell's style, and as XML spells them."""
    styles = package.xml("xl/styles.xml")
    codes = {each.get("numFmtId"): each.get("formatCode", "") for each in styles.iterfind("{*}numFmts/{*}numFmt")}
    numbers = (each.get("numFmtId", "0") for each in styles.iterfind("{*}cellXfs/{*}xf"))
    looks = (from_code(int(number), codes.get(number, "")) for number in numbers)
    return {
        b"%d" % at: look._replace(before=escape(look.before), after=escape(look.after))
        for at, look in enumerate(looks)
        if look
    }


def _as_shown(xml: bytes, looks: dict[bytes, Look]) -> bytes:
    """The XML is too large to parse twice. A number's cell becomes one of text."""
    if not looks or not re.search(b' s="(%s)"' % b"|".join(looks), xml):
        return xml
    spelled = cache(lambda style, value: looks[style].spell(float(value)).encode())
    prefix = found[1] if (found := re.search(rb"<(\w+:)worksheet", xml[:1000])) else b""
    parts = re.split(_NUMBER_CELL % {b"x": prefix, b"styles": b"|".join(looks)}, xml)
    parts[4::5] = map(spelled, parts[2::5], parts[4::5])
    parts[2::5] = [b' t="str"'] * len(parts[2::5])
    (output := io.BytesIO()).writelines(parts)  # Joining a million parts takes twice the time and memory.
    return output.getvalue()


def _mark_shared(package: Package, places: Struck) -> None:
    package.change(_STRINGS, xml := package.part(_STRINGS))
    if places or b"vertAlign" in xml or b"strike" in xml:
        package.change(_STRINGS, _with_runs_marked(package.xml(_STRINGS)))


def _with_runs_marked(strings: Element) -> bytes:
    """Raised, lowered and struck parts of a cell's text."""
    for run in strings.iter("{*}r"):
        if (font := run.find("{*}rPr")) is not None and (text := run.find("{*}t")) is not None and text.text:
            shift = attribute(font.find("{*}vertAlign"), "val")
            part = shifted(text.text, up=shift == "superscript") if shift.endswith("script") else text.text
            text.text = OWN_FONT + (struck(part) if has_line(font) else part) + OWN_FONT
    return etree.tostring(strings, encoding="utf-8")
