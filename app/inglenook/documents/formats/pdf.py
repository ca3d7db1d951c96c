"""The text of a PDF through PDFium, page by page, with what was typed into its form fields."""

import ctypes
from collections.abc import Callable, Iterator
from contextlib import closing, suppress

import pypdfium2 as pdfium
import pypdfium2.raw as raw

from inglenook.documents import ocr
from inglenook.documents.formats.pdf_scans import has_large_pictures, is_scanned, read_scan
from inglenook.documents.formats.pdf_text import page_text
from inglenook.documents.records import (
    MAX_PAGES,
    MAX_SCANS,
    Document,
    Page,
    check_length,
    check_text,
    damaged,
    locked,
    naming,
    refusal,
)
from inglenook.work import Work

_TYPED_PAGE_CHARACTERS = 100
_SCREENSHOT = "If they hold text that matters, paste a screenshot of it."


def read(name: str, data: bytes, work: Work) -> Document:
    try:
        pdf = pdfium.PdfDocument(data)
    except pdfium.PdfiumError as error:
        if error.err_code == raw.FPDF_ERR_SECURITY:
            raise refusal(name, "is protected in a way that Inglenook cannot read. Print it to a new PDF") from None
        raise (locked if error.err_code == raw.FPDF_ERR_PASSWORD else damaged)(name) from None
    with closing(pdf):
        check_length(name, len(pdf), MAX_PAGES, "pages")
        pdf.init_forms()
        return _read_pages(name, pdf, b"/Image" in data, work)


def _read_pages(name: str, pdf: pdfium.PdfDocument, has_pictures: bool, work: Work) -> Document:
    """`has_pictures` saves going through all that is drawn on each full page."""
    texts, scanned, illustrated, length = {}, [], [], 0
    for number in range(1, len(pdf) + 1):
        if not (number - 1) % (len(pdf) // 50 + 1):  # Each report wakes the app.
            work.report(f"Reading {name}", number - 1, len(pdf))
        texts[number] = ""
        # It is named with the blank ones: PDFium takes most damaged pages for blank.
        with suppress(pdfium.PdfiumError), closing(pdf[number - 1]) as page:
            letters = page.get_textpage()
            texts[number] = "\n".join([page_text(letters), *_filled_fields(pdf, page)]).strip()
            if is_scanned(page, letters, texts[number]):
                scanned.append(number)
            elif has_pictures and has_large_pictures(page, letters):
                illustrated.append(number)
        check_text(name, length := length + len(texts[number]))
    if length < _TYPED_PAGE_CHARACTERS * len(texts):
        check_length(name, len(scanned), MAX_SCANS, "scanned pages")
    skipped = scanned if len(scanned) > MAX_SCANS or not ocr.wanted.get() else []
    recognised, unclear = [], []
    for number in [] if skipped else scanned:
        with suppress(pdfium.PdfiumError), closing(pdf[number - 1]) as page:
            text, in_doubt = read_scan(page, texts[number], ocr.step(name, number, len(pdf)), work)
            texts[number] = f"{texts[number]}\n{text}".strip()
            recognised += [number] * bool(text)
            unclear += [number] * in_doubt
    if not any(texts.values()):
        blank = refusal(name, "has no text: its pages are blank or damaged. Download or save it again")
        raise ocr.no_text(name, bool(unclear)) if scanned else blank
    bare = [number for number, text in texts.items() if not text and number not in skipped + unclear]
    too_many = (
        f"Pictures on {{}} of “{name}” were not read, as over {MAX_SCANS} pages have them. Split it if they matter."
    )
    warnings = (
        *ocr.cautions(name, recognised, unclear),
        *naming(too_many, "page", skipped),
        *naming(f"Large pictures on {{}} of “{name}” were not read. {_SCREENSHOT}", "page", illustrated),
        *naming(f"There is no text on {{}} of “{name}”, which may be blank, a picture or damaged.", "page", bare),
    )
    return Document(name, "application/pdf", tuple(Page(*page) for page in texts.items()), warnings)


def _filled_fields(pdf: pdfium.PdfDocument, page: pdfium.PdfPage) -> Iterator[str]:
    form = pdf.formenv
    for at in range(raw.FPDFPage_GetAnnotCount(page)):
        field = raw.FPDFPage_GetAnnot(page, at)
        if raw.FPDFAnnot_GetSubtype(field) == raw.FPDF_ANNOT_WIDGET:
            # Only the form knows what a field inherits, but merging files often loses the form.
            own = {key: _string(raw.FPDFAnnot_GetStringValue, field, key) for key in (b"V", b"TU", b"T", b"AS")}
            value = _string(raw.FPDFAnnot_GetFormFieldValue, form, field) or own[b"V"]
            label = _string(raw.FPDFAnnot_GetFormFieldAlternateName, form, field) or own[b"TU"]
            label = label or _string(raw.FPDFAnnot_GetFormFieldName, form, field) or own[b"T"] or "Field"
            if value.strip() and "Off" not in (value, own[b"AS"]):
                yield f"{label}: {value}"
        raw.FPDFPage_CloseAnnot(field)


def _string(get: Callable[..., int], *arguments: object) -> str:
    buffer = (ctypes.c_ushort * (get(*arguments, None, 0) // 2))()
    get(*arguments, buffer, ctypes.sizeof(buffer))
    return bytes(buffer).decode("utf-16-le", "replace").rstrip("\0")
