"""Small PDF and Word files, built in memory."""

import io
import zipfile

from pypdf import PdfWriter
from pypdf.generic import ContentStream, DictionaryObject, NameObject, StreamObject, TextStringObject

SCAN = object()
NAMESPACES = (
    'xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main" '
    'xmlns:mc="http://schemas.openxmlformats.org/markup-compatibility/2006"'
)


def dictionary(kind=DictionaryObject, **entries):
    made = kind()
    made.update({NameObject(f"/{k}"): NameObject(v) if type(v) is str else v for k, v in entries.items()})
    return made


def pdf(*pages, password=None, field=None):
    writer = PdfWriter()
    font = dictionary(Type="/Font", Subtype="/Type1", BaseFont="/Helvetica", Encoding="/WinAnsiEncoding")
    for text in pages:
        page, content = writer.add_blank_page(595, 842), ContentStream(None, writer)
        if text is SCAN:
            picture = writer._add_object(dictionary(StreamObject, Subtype="/Image"))
            page.update(dictionary(Resources=dictionary(XObject=dictionary(Im=picture))))
            content.set_data(b"/Im Do")
        else:
            page.update(dictionary(Resources=dictionary(Font=dictionary(F=font))))
            content.set_data(b"BT /F 12 Tf 72 720 Td (%s) Tj ET" % text.encode("cp1252"))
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


def docx(body, **parts):
    parts["document"] = f"<w:body>{body}</w:body>"
    return zipped({f"word/{name}.xml": f"<w:part {NAMESPACES}>{xml}</w:part>" for name, xml in parts.items()})


def paragraph(text, before=""):
    return f"<w:p><w:r>{before}<w:t>{text}</w:t></w:r></w:p>"


def table(*rows, before=""):
    cells = ("".join(f"<w:tc>{paragraph(cell, before) if cell else '<w:p/>'}</w:tc>" for cell in row) for row in rows)
    return f"<w:tbl>{''.join(f'<w:tr>{row}</w:tr>' for row in cells)}</w:tbl>"
