"""Small files of each format, built in memory."""

import io
import zipfile
from pathlib import Path

from pypdf import PdfWriter
from pypdf.generic import ContentStream, DictionaryObject, NameObject, StreamObject, TextStringObject

from inglenook.documents import formats
from inglenook.work import Work

SCAN = object()
WRITTEN = Path(__file__).parent / "written"
OPEN_XML = "http://schemas.openxmlformats.org"
OFFICE = f"{OPEN_XML}/officeDocument/2006/relationships"
NAMESPACES = (
    'xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main" '
    'xmlns:m="http://schemas.openxmlformats.org/officeDocument/2006/math" '
    'xmlns:mc="http://schemas.openxmlformats.org/markup-compatibility/2006"'
)


def read_here(name, data):
    """Without the cost of starting a process."""
    return formats.read(name, data, Work())


def dictionary(kind=DictionaryObject, **entries):
    made = kind()
    made.update({NameObject(f"/{k}"): NameObject(v) if type(v) is str else v for k, v in entries.items()})
    return made


def pdf(*pages, password=None, field=None, sideways=False):
    writer = PdfWriter()
    font = dictionary(Type="/Font", Subtype="/Type1", BaseFont="/Helvetica", Encoding="/WinAnsiEncoding")
    for text in pages:
        page, content = writer.add_blank_page(842, 842), ContentStream(None, writer)
        if text is SCAN:
            picture = writer._add_object(dictionary(StreamObject, Subtype="/Image"))
            page.update(dictionary(Resources=dictionary(XObject=dictionary(Im=picture))))
            content.set_data(b"/Im Do")
        else:
            page.update(dictionary(Resources=dictionary(Font=dictionary(F=font))))
            runs = [(72, 720, text, 12)] if isinstance(text, str) else text
            shown = (b"BT /F %d Tf %f %f Td [(%s)] TJ ET " % (size, x, y, s.encode("cp1252")) for x, y, s, size in runs)
            content.set_data((b"0 1 -1 0 842 0 cm " if sideways else b"") + b"".join(shown))
        page.replace_contents(content)
    if field:
        label, value = map(TextStringObject, field)
        writer.add_annotation(0, dictionary(Subtype="/Widget", FT="/Tx", T=label, V=value))
    if password is not None:
        writer.encrypt(password, "the owner's", algorithm="AES-128")
    writer.write(output := io.BytesIO())
    return output.getvalue()


def zipped(files):
    with zipfile.ZipFile(output := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return output.getvalue()


def docx(body, doctype="", **parts):
    files = {"word/_rels/document.xml.rels": relationships(*((name, f"{name}.xml") for name in parts))}
    parts["document"] = f"<w:body>{body}</w:body>"
    files |= {f"word/{name}.xml": f"{doctype}<w:{name} {NAMESPACES}>{xml}</w:{name}>" for name, xml in parts.items()}
    return zipped(files | {"_rels/.rels": relationships(("officeDocument", "word/document.xml"))})


def relationships(*targets):
    each = (f'<Relationship Id="r{at}" Type="{OFFICE}/{kind}" Target="{to}"/>' for at, (kind, to) in enumerate(targets))
    return f'<Relationships xmlns="{OPEN_XML}/package/2006/relationships">{"".join(each)}</Relationships>'


def pptx(*slides):
    """A slide is its runs, or None for a damaged one. They are stored last first, as after reordering."""
    spaces = f'xmlns:p="{OPEN_XML}/presentationml/2006/main" xmlns:a="{OPEN_XML}/drawingml/2006/main"'
    paths = [f"slides/slide{len(slides) - at}.xml" for at in range(len(slides))]
    ids = "".join(f'<p:sldId id="{256 + at}" r:id="r{at}"/>' for at in range(len(slides)))
    listing = f'<p:presentation {spaces} xmlns:r="{OFFICE}"><p:sldIdLst>{ids}</p:sldIdLst></p:presentation>'
    files = {
        "_rels/.rels": relationships(("officeDocument", "ppt/presentation.xml")),
        "ppt/presentation.xml": listing,
        "ppt/_rels/presentation.xml.rels": relationships(*(("slide", path) for path in paths)),
    }
    for path, runs in zip(paths, slides, strict=True):
        shapes = f"<p:cSld><p:spTree><p:sp><p:txBody><a:p>{runs}</a:p></p:txBody></p:sp></p:spTree></p:cSld>"
        files[f"ppt/{path}"] = "<p:sl" if runs is None else f"<p:sld {spaces}>{shapes}</p:sld>"
    return zipped(files)


def xlsx(shared=False, money="&quot;£&quot;#,##0.00", **sheets):
    """A cell is a text, a number, None, or the end of its own XML. With `shared`, texts are kept as Excel keeps them.

    Style 1 is a date, 2 a duration, 3 a percentage, and 4 has the format `money`.
    """
    strings = {}

    def cell(place, value):
        if isinstance(value, bytes):
            return f'<c r="{place}"{value.decode()}</c>'
        if isinstance(value, str) and shared:
            return f'<c r="{place}" t="s"><v>{strings.setdefault(value, len(strings))}</v></c>'
        if isinstance(value, str):
            return f'<c r="{place}" t="inlineStr"><is><t>{value}</t></is></c>'
        return "" if value is None else f'<c r="{place}"><v>{value}</v></c>'

    space = f'xmlns="{OPEN_XML}/spreadsheetml/2006/main" xmlns:r="{OFFICE}"'
    names = "".join(f'<sheet name="{name}" sheetId="{at + 1}" r:id="r{at}"/>' for at, name in enumerate(sheets))
    styles = "".join(f'<xf numFmtId="{number}"/>' for number in (0, 14, 46, 9, 164))
    codes = f'<numFmts><numFmt numFmtId="164" formatCode="{money}"/></numFmts>'
    files = {
        "_rels/.rels": relationships(("officeDocument", "xl/workbook.xml")),
        "xl/workbook.xml": f"<workbook {space}><sheets>{names}</sheets></workbook>",
        "xl/_rels/workbook.xml.rels": relationships(*(("worksheet", f"worksheets/{name}.xml") for name in sheets)),
        "xl/styles.xml": f"<styleSheet {space}>{codes}<cellXfs>{styles}</cellXfs></styleSheet>",
    }
    for name, rows in sheets.items():
        cells = ("".join(cell(f"{chr(65 + x)}{y}", v) for x, v in enumerate(row)) for y, row in enumerate(rows, 1))
        data = "".join(f'<row r="{y}">{each}</row>' for y, each in enumerate(cells, 1))
        files[f"xl/worksheets/{name}.xml"] = f"<worksheet {space}><sheetData>{data}</sheetData></worksheet>"
    if shared:
        items = "".join(f"<si>{text if text.startswith('<r>') else f'<t>{text}</t>'}</si>" for text in strings)
        files["xl/sharedStrings.xml"] = f"<sst {space}>{items}</sst>"
    return zipped(files)


def open_document(kind, body, styles="", manifest="", **files):
    names = ("office", "text", "style", "table")
    spaces = " ".join(f'xmlns:{each}="urn:oasis:names:tc:opendocument:xmlns:{each}:1.0"' for each in names)
    content = (
        f"<office:document-content {spaces}><office:automatic-styles>{styles}</office:automatic-styles>"
        f"<office:body><office:{kind}>{body}</office:{kind}></office:body></office:document-content>"
    )
    mime = f"application/vnd.oasis.opendocument.{kind}"
    return zipped({"mimetype": mime, "content.xml": content, "META-INF/manifest.xml": f"<a>{manifest}</a>", **files})


def epub(*chapters, **more):
    """A chapter that is None is listed but missing."""
    order = range(len(chapters))
    items = "".join(f'<item id="c{at}" href="{9 - at}%20a.xhtml" media-type="application/xhtml+xml"/>' for at in order)
    spine = "".join(f'<itemref idref="c{at}"/>' for at in order)
    files = {
        "META-INF/container.xml": '<container><rootfiles><rootfile full-path="b/c.opf"/></rootfiles></container>',
        "b/c.opf": f"<package><manifest>{items}</manifest><spine>{spine}</spine></package>",
    }
    files |= {f"b/{9 - at} a.xhtml": f"<html><body>{text}</body></html>" for at, text in enumerate(chapters) if text}
    return zipped(files | {f"META-INF/{name}.xml": xml for name, xml in more.items()})


def paragraph(text, before=""):
    return f"<w:p><w:r>{before}<w:t>{text}</w:t></w:r></w:p>"


def table(*rows, before=""):
    cells = ("".join(f"<w:tc>{paragraph(cell, before) if cell else '<w:p/>'}</w:tc>" for cell in row) for row in rows)
    return f"<w:tbl>{''.join(f'<w:tr>{row}</w:tr>' for row in cells)}</w:tbl>"
