"""What reading a file gives, and the limits on what is read."""

from dataclasses import dataclass

from inglenook.errors import InglenookError

MAX_BYTES = 50 * 2**20
MAX_CHARACTERS = 5_000_000
MAX_PAGES = 2_000

CSV = "text/csv"
TSV = "text/tab-separated-values"


class DocumentError(InglenookError):
    """A file cannot be read as a document."""


@dataclass(frozen=True)
class Page:
    """`number` counts from 1, and is None when the format has no pages."""

    number: int | None
    text: str


@dataclass(frozen=True)
class Document:
    """A file's text. Pages that hold none are left out; `warnings` are sentences for the user on what was not read."""

    name: str
    mime: str
    pages: tuple[Page, ...]
    warnings: tuple[str, ...] = ()

    @property
    def text(self) -> str:
        return "\n\n".join(page.text for page in self.pages)


@dataclass(frozen=True)
class Passage:
    page: int | None
    text: str


def too_large(name: str) -> DocumentError:
    return DocumentError(
        f"“{name}” is larger than {MAX_BYTES >> 20} MB, the most that can be attached. "
        "Split it, or attach only the part that you need."
    )


def too_long(name: str, limit: str = f"{MAX_CHARACTERS:,} characters") -> DocumentError:
    return DocumentError(
        f"“{name}” is too long: it holds more than {limit}. Split it, or attach only the part that you need."
    )


def damaged(name: str) -> DocumentError:
    return DocumentError(f"“{name}” is damaged or incomplete. Download or save it again, then attach the new copy.")


def locked(name: str) -> DocumentError:
    return DocumentError(f"“{name}” is locked with a password. Open it, save a copy without one, and attach that.")
