"""Reading an attached file into passages. Nothing here writes to disk or logs."""

from inglenook.documents.formats import FILE_PATTERNS
from inglenook.documents.passages import split_passages
from inglenook.documents.reading import read_document, read_file
from inglenook.documents.records import Document, DocumentError, DocumentPassage, Page

__all__ = [
    "FILE_PATTERNS",
    "Document",
    "DocumentError",
    "DocumentPassage",
    "Page",
    "read_document",
    "read_file",
    "split_passages",
]
