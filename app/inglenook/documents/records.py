"""What reading a file gives, and the limits on what is read."""

from collections.abc import Sequence
from dataclasses import dataclass

from inglenook.citations import page_word
from inglenook.errors import InglenookError

MAX_BYTES = 50 * 2**20
MAX_CHARACTERS = 5_000_000
MAX_TABLE_CHARACTERS = 10_000_000
MAX_PAGES = 2_000
MAX_SCANS = 100
MAX_PIXELS = 80_000_000
MAX_UNPACKED_MB = 200
MAX_MEMORY = 2**30
MAX_SECONDS = 120
"""For a file, and again for each picture or scanned page in it."""
MAX_MINUTES = 30

CSV = "text/csv"
TSV = "text/tab-separated-values"
SPLIT = "Split it, or attach only the part that you need"
_PAGES_NAMED = 8


class DocumentError(InglenookError):
    """A file cannot be read as a document."""


@dataclass(frozen=True)
class Page:
    """`number` counts pages, sheets or slides from 1, and is None when the format has none."""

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

    @property
    def is_table(self) -> bool:
        return self.mime in (CSV, TSV) or page_word(self.mime) == "sheet"


@dataclass(frozen=True)
class DocumentPassage:
    page: int | None
    text: str


def refusal(name: str, reason: str) -> DocumentError:
    return DocumentError(f"“{name}” {reason}.")


def check_length(name: str, length: int, limit: int, unit: str) -> None:
    if length > limit:
        raise refusal(name, f"is too long: it holds more than {limit:,} {unit}. {SPLIT}")


def check_text(name: str, characters: int, is_table: bool = False) -> None:
    check_length(name, characters, MAX_TABLE_CHARACTERS if is_table else MAX_CHARACTERS, "characters")


def damaged(name: str) -> DocumentError:
    return refusal(name, "is damaged or incomplete. Download or save it again, then attach the new copy")


def locked(name: str) -> DocumentError:
    return refusal(name, "is locked with a password. Open it, save a copy without one, and attach that")


def naming(sentence: str, word: str, numbers: Sequence[int]) -> tuple[str, ...]:
    """A warning in which the first `{}` becomes “pages 2, 5”, or none if there are no numbers."""
    named = ", ".join(map(str, numbers[:_PAGES_NAMED]))
    more = f" and {len(numbers) - _PAGES_NAMED} more" if len(numbers) > _PAGES_NAMED else ""
    return (sentence.replace("{}", f"{word}{'s' if len(numbers) > 1 else ''} {named}{more}", 1),) if numbers else ()
