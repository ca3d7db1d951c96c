"""Reading an attached file into passages. Nothing here writes to disk or logs."""

from inglenook.documents.records import Document, DocumentError, Page, Passage

__all__ = ["Document", "DocumentError", "Page", "Passage"]
