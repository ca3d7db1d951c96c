"""A format is one new file, written as docs/architecture.md says."""

import io
import re
import sys
import textwrap
import zipfile
from pathlib import Path

import pytest

from inglenook.documents import FILE_PATTERNS, DocumentError
from inglenook.documents.formats import by_suffix
from tests.documents.samples import pdf, read_here

ZIPPED = """
from inglenook.documents.records import Document, Page

def read_package(package, work):
    return Document(package.name, "application/zip", (Page(None, package.part("notes.txt").decode()),))
"""


@pytest.fixture
def add_module(tmp_path, monkeypatch):
    monkeypatch.setattr(by_suffix, "__path__", [str(tmp_path), *by_suffix.__path__])
    yield lambda name, source: (tmp_path / name).write_text(source, encoding="utf-8")
    for path in tmp_path.glob("*.py"):
        sys.modules.pop(f"{by_suffix.__name__}.{path.stem}", None)


def zipped(**parts):
    with zipfile.ZipFile(data := io.BytesIO(), "w") as archive:
        for name, text in parts.items():
            archive.writestr(f"{name}.txt", text)
    return data.getvalue()


def test_the_example_in_the_architecture_page_works_as_written(add_module):
    page = (Path(__file__).parents[2] / "docs" / "architecture.md").read_text(encoding="utf-8")
    add_module("vcf_vcard.py", textwrap.dedent(re.search(r"(?s)```python\n(.*?)```", page)[1]))
    card = "BEGIN:VCARD\r\nFN:Zoë Park\r\nEND:VCARD\r\n".encode()
    assert read_here("Friends.VCF", card).text == read_here("friends.vcard", card).text == "Zoë Park"
    with pytest.raises(DocumentError, match="holds no contacts"):
        read_here("friends.vcf", b"BEGIN:VCARD")
    with pytest.raises(DocumentError, match="is an archive"):
        read_here("friends.vcf", zipped(notes="FN:Zoë"))
    assert read_here("friends.vcf", pdf("Really a PDF")).mime == "application/pdf"


def test_a_format_that_is_a_zip_is_given_the_package(add_module):
    add_module("notes.py", ZIPPED)
    assert read_here("trip.notes", zipped(notes="Pack the tent")).text == "Pack the tent"
    with pytest.raises(DocumentError, match="is damaged"):
        read_here("trip.notes", b"not a zip")


def test_the_file_dialog_offers_each_suffix_that_has_a_module():
    assert {"*.eml", *(f"*.{suffix}" for suffix in by_suffix.adapters())} <= set(FILE_PATTERNS)
