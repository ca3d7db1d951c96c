"""Plain text, Markdown, code, CSV and TSV."""

from pathlib import PurePath

from inglenook.documents import tables
from inglenook.documents.decoding import decode
from inglenook.documents.normalising import tidy
from inglenook.documents.records import Document, Page, check_text
from inglenook.work import Work


def read(name: str, data: bytes, work: Work) -> Document:
    text, suffix = decode(name, data), PurePath(name).suffix.lower()
    mime = "text/markdown" if suffix in (".md", ".markdown") else "text/plain"
    check_text(name, len(text), is_table=True)
    if table := tables.recognise(tidy(text), suffix):
        mime, text = table
    return Document(name, mime, (Page(None, text),))
