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
