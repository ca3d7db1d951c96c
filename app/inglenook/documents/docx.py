"""Opening a Word file's zip and parsing its XML within limits."""

import io
import re
import zipfile
import zlib
from xml.parsers import expat

from inglenook.documents.formats import ARCHIVE, refusal
from inglenook.documents.records import MAX_CHARACTERS, Document, Page, damaged, locked, too_long
from inglenook.documents.word_text import WordText
from inglenook.work import Work

_MIME = "application/vnd.openxmlformats-officedocument.wordprocessingml.document"
_MAX_UNPACKED = 200 * 2**20
_ALWAYS_UNPACKED = 10 * 2**20
_MAX_RATIO = 400
_MAX_DEPTH = 500
_CHUNK = 2**18
_BODY = re.compile(r"word/document\d*\.xml")
_MARGINS = re.compile(r"word/(header|footer)\d*\.xml")
_NOTES = ("word/footnotes.xml", "word/endnotes.xml")
_OTHER_KINDS = {
    "xl/": "is an Excel workbook. Save the sheet as CSV and attach that",
    "ppt/": "is a PowerPoint presentation. Export it as PDF and attach that",
    "content.xml": "is an OpenDocument file. Save it as .docx, CSV or PDF and attach that",
    "META-INF/container.xml": "is an EPUB book. Convert it to PDF or plain text and attach that",
    "Index/Document.iwa": "is a Pages, Numbers or Keynote file. Export it as PDF, Word or CSV and attach that",
}


def read_docx(name: str, data: bytes, work: Work) -> Document:
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            body, *extras = _parts(name, archive)
            pages = _parse(name, archive, body, work).pages()
            # Headers, footers and notes belong to no one page. Sections often repeat the same header.
            around = dict.fromkeys(page.text for part in extras for page in _parse(name, archive, part, work).pages())
    except (zipfile.BadZipFile, zlib.error, expat.ExpatError, EOFError, LookupError, NotImplementedError, ValueError):
        raise damaged(name) from None
    if not any(page.text.strip() for page in pages) and b"word/media/" in data:
        raise refusal(name, "holds only pictures. Run them through text recognition (OCR) and attach the result")
    return Document(name, _MIME, (*pages, Page(None, "\n\n".join(filter(None, around)))))


def _parts(name: str, archive: zipfile.ZipFile) -> list[zipfile.ZipInfo]:
    """The parts that hold text, the body first."""
    names = archive.namelist()
    body = next(filter(_BODY.fullmatch, names), None)
    if body is None:
        kinds = (reason for start, reason in _OTHER_KINDS.items() if any(each.startswith(start) for each in names))
        raise refusal(name, next(kinds, ARCHIVE))
    wanted = [body, *(each for each in _NOTES if each in names), *sorted(set(filter(_MARGINS.fullmatch, names)))]
    parts = [archive.getinfo(each) for each in wanted]
    if any(part.flag_bits & 1 for part in parts):
        raise locked(name)
    # zipfile never inflates past a declared size. It sets no such bound for other methods, which Word does not use.
    if any(part.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED) for part in parts):
        raise damaged(name)
    unpacked = sum(part.file_size for part in parts)
    if unpacked > _MAX_UNPACKED:
        raise too_long(name, f"{_MAX_UNPACKED >> 20} MB once unpacked")
    if unpacked > max(_ALWAYS_UNPACKED, _MAX_RATIO * sum(part.compress_size for part in parts)):
        raise refusal(name, "swells far more than a real document does when unpacked. Ask for it as a PDF instead")
    return parts


def _parse(name: str, archive: zipfile.ZipFile, part: zipfile.ZipInfo, work: Work) -> WordText:
    def refuse_doctype(*_: object) -> None:
        raise damaged(name)  # Word writes none, and entities could expand without end.

    text = WordText()
    parser = expat.ParserCreate(namespace_separator=" ")
    parser.buffer_text = True
    parser.StartDoctypeDeclHandler = refuse_doctype
    parser.StartElementHandler = text.start
    parser.EndElementHandler = text.end
    parser.CharacterDataHandler = text.characters
    with archive.open(part) as file:
        while chunk := file.read(_CHUNK):
            work.check()
            work.report(f"Reading {name}", file.tell(), part.file_size)
            parser.Parse(chunk)
            if text.length > MAX_CHARACTERS:
                raise too_long(name)
            # The parser holds on to every open element, and to the whole of an unfinished tag.
            if text.depth > _MAX_DEPTH or file.tell() - parser.CurrentByteIndex > 16 * _CHUNK:
                raise damaged(name)
    parser.Parse(b"", True)
    return text
