"""The text of a PDF, page by page, with what was typed into its form fields."""

import io
import logging
import unicodedata
from collections.abc import Iterator

from pypdf import PageObject, PasswordType, PdfReader
from pypdf.errors import DependencyError, LimitReachedError
from pypdf.generic import DictionaryObject

from inglenook.documents.formats import refusal
from inglenook.documents.records import MAX_CHARACTERS, MAX_PAGES, Document, Page, damaged, locked, too_long
from inglenook.errors import InglenookError
from inglenook.work import Work

# pypdf's warnings quote the file's contents.
logging.getLogger("pypdf").propagate = False
logging.getLogger("pypdf").addHandler(logging.NullHandler())

_LIGATURES = {code: unicodedata.normalize("NFKC", chr(code)) for code in range(0xFB00, 0xFB07)}
_PRINT_AGAIN = "Open it, print it to a new PDF, and attach that"
_OCR = "Run it through text recognition (OCR) and attach the result"
# Scanners stamp their name or a page number on each picture.
_STAMP_CHARACTERS = 40
_PAGES_NAMED = 8


def read_pdf(name: str, data: bytes, work: Work) -> Document:
    try:
        reader = PdfReader(io.BytesIO(data))
        if reader.is_encrypted and reader.decrypt("") == PasswordType.NOT_DECRYPTED:
            raise locked(name)
        if len(reader.pages) > MAX_PAGES:
            raise too_long(name, f"{MAX_PAGES:,} pages")
        return _read_pages(name, list(reader.pages), work)
    except InglenookError:
        raise
    except (NotImplementedError, DependencyError):
        raise refusal(name, f"is protected or packed in a way that Inglenook cannot read. {_PRINT_AGAIN}") from None
    except LimitReachedError:
        raise refusal(name, f"is damaged, or too complex to read. {_PRINT_AGAIN}") from None
    except Exception:  # A damaged file makes pypdf raise errors of every built-in kind.
        raise damaged(name) from None


def _read_pages(name: str, sources: list[PageObject], work: Work) -> Document:
    pages: list[Page] = []
    scanned: list[int] = []
    broken: list[int] = []
    length = 0
    for number, source in enumerate(sources, 1):
        work.check()
        work.report(f"Reading {name}", number - 1, len(sources))
        try:
            text = "\n".join([_printed_text(source, work), *_filled_fields(source)]).strip()
            if len(text) < _STAMP_CHARACTERS and _has_picture(source):
                scanned.append(number)
        except (InglenookError, LimitReachedError):
            raise
        except Exception:
            broken.append(number)
            continue
        if (length := length + len(text)) > MAX_CHARACTERS:
            raise too_long(name)
        pages.append(Page(number, text))
    if not any(page.text for page in pages if page.number not in scanned):
        if scanned:
            raise refusal(name, f"is a scan: its pages are pictures, not text. {_OCR}")
        if broken or not sources:
            raise damaged(name)
        raise refusal(name, f"has no text in it: its pages are blank, damaged or only drawn. {_OCR}")
    warnings = (*_warning(name, scanned, "Scans and pictures"), *_warning(name, broken, "Damaged parts"))
    return Document(name, "application/pdf", tuple(pages), warnings)


def _printed_text(page: PageObject, work: Work) -> str:
    # One page of a map or a plan can take many seconds, so Cancel is also heard within a page.
    text = page.extract_text(visitor_operand_before=lambda *_: work.check())
    work.check()
    return "\n".join(line.rstrip() for line in text.translate(_LIGATURES).splitlines()).strip()


def _filled_fields(page: PageObject) -> Iterator[str]:
    for reference in page.annotations or ():
        widget = reference.get_object()
        if isinstance(widget, DictionaryObject) and widget.get("/Subtype") == "/Widget":
            value = widget.get_inherited("/V")
            label = widget.get_inherited("/TU") or widget.get_inherited("/T") or "Field"
            if isinstance(value, str) and value.strip() and "/Off" not in (value, widget.get("/AS")):
                yield f"{label}: {value.removeprefix('/')}"


def _has_picture(page: PageObject) -> bool:
    resources = page.get_inherited("/Resources")
    return isinstance(resources, DictionaryObject) and "/XObject" in resources and bool(resources["/XObject"])


def _warning(name: str, numbers: list[int], what: str) -> list[str]:
    if not numbers:
        return []
    named = ", ".join(map(str, numbers[:_PAGES_NAMED]))
    more = f" and {len(numbers) - _PAGES_NAMED} more" if len(numbers) > _PAGES_NAMED else ""
    return [f"{what} on page{'s' if len(numbers) > 1 else ''} {named}{more} of “{name}” could not be read."]
