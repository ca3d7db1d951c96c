import io
import logging
import os
import random
import struct

import pytest

from inglenook.documents import DocumentError, Page, read_document, read_file
from inglenook.documents.records import MAX_BYTES, MAX_CHARACTERS, MAX_PAGES, MAX_SCANS
from inglenook.errors import Cancelled
from inglenook.work import Work
from tests.documents.samples import (
    SCAN,
    docx,
    epub,
    open_document,
    paragraph,
    pdf,
    pptx,
    read_here,
    table,
    xlsx,
    zipped,
)

OLD_OFFICE = b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1" + bytes(512)
RENDERED, ASKED = "<w:lastRenderedPageBreak/>", '<w:br w:type="page"/>'
TEXTS = {
    "cp1252": "Le café coûte 3 € — “très cher”, dit Zoë.\nÀ bientôt, et merci pour le dîner.",
    "cp1250": "Jutro rano pojedziemy pociągiem do Łodzi.\nProszę wziąć ciepłą kurtkę i coś do jedzenia.",
    "iso8859_2": "Proszę wziąć ciepłą kurtkę i coś do jedzenia.\nŚniadanie jest o ósmej, a później pójdą nad jezioro.",
    "cp1251": "Завтра утром мы поедем на дачу.\nНе забудьте взять ключи и тёплые вещи.",
    "koi8_r": "Поезд отправляется в семь часов вечера.\nБилеты лежат на столе в кухне.",
    "cp1253": "Αύριο το πρωί θα πάμε στην αγορά.\nΜην ξεχάσεις τα κλειδιά.",
    "cp932": "明日の会議は午後三時からです。\n資料①を忘れないでください。",
    "gbk": "明天下午三点在会议室开会。\n请大家带上自己的电脑和资料。",
    "big5": "明天下午三點在會議室開會。\n請大家帶上自己的電腦和資料。",
    "cp949": "내일 오후 세 시에 회의가 있습니다.\n자료를 꼭 가져오세요.",
}


@pytest.mark.parametrize("legacy", TEXTS)
def test_every_encoding_gives_the_same_text(legacy):
    text = TEXTS[legacy]
    for encoding in (legacy, "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "utf-32-be"):
        document = read_document("note.txt", text.replace("\n", "\r\n").encode(encoding))
        assert (document.text, document.warnings) == (text, ()), encoding


@pytest.mark.parametrize(
    "saved",
    [
        "Zoë paid for all of us.\r\rThe end",
        "Zoë paid for all of us.\r\r\n\r\r\nThe end\x1a",
        "\x1b[32mZoë\x1b[0m paid for all of us.\n\nThe end",
        "Zoe\u0308 paid for all of us.\n\nThe end" + "\0" * 500,
    ],
)
def test_what_other_programs_leave_in_text_is_dropped(saved):
    assert read_document("note.txt", saved.encode()).text == "Zoë paid for all of us.\n\nThe end"


def test_a_log_with_colours_and_a_stray_zero_byte_is_text():
    log = "\x1b[32mINFO\x1b[0m Zoë signed in\n" * 20
    assert read_document("app.log", f"{log}\0{log}".encode()).text == "\n".join(["INFO Zoë signed in"] * 40)


def test_an_accent_late_in_a_long_file_is_read():
    text = "Plain words on a line.\n" * 20_000 + "We met at the café, and it cost £4."
    assert read_document("diary.txt", text.encode("cp1252")).text == text


def test_cut_off_utf8_is_read_with_a_warning():
    document = read_document("note.txt", TEXTS["gbk"].encode()[:-1])
    assert document.text == TEXTS["gbk"][:-1] + "\ufffd" and "could not be read" in document.warnings[0]


@pytest.mark.parametrize(
    "text", ["    indented()\n\n\n\tagain", "BMW and ID3 tags", "A PDF starts with %PDF-1.7.", "x"]
)
def test_text_stays_as_it_is(text):
    assert read_document("odd.pdf", f"\n{text}\n".encode()).pages == (Page(None, text),)


def test_a_pdf_keeps_its_page_numbers_and_names_those_with_no_text():
    document = read_document("lease.txt", pdf("Rent is 900 €", "", SCAN, "No pets", field=("Tenant", "Zoë")))
    assert document.pages == (Page(1, "Rent is 900 €\nTenant: Zoë"), Page(4, "No pets"))
    assert document.mime == "application/pdf" and "pages 2, 3 of" in document.warnings[0]


def test_a_pdf_that_opens_without_a_password_is_read():
    assert read_document("bill.pdf", pdf("Total 42", password="")).text == "Total 42"


def test_word_paragraphs_tables_and_notes_come_in_order():
    box = f"<w:txbxContent>{paragraph('Boxed')}</w:txbxContent>"
    body = (
        "<w:p><w:pPr><w:tabs><w:tab/></w:tabs></w:pPr><w:r><w:t>Fish &amp; </w:t></w:r><w:del><w:r><w:tab/>"
        '<w:delText>rice</w:delText></w:r></w:del><w:ins><w:r><w:t>chips</w:t><w:footnoteReference w:id="2"/></w:r>'
        f"</w:ins></w:p>{table(('Item', 'Note', 'Price'), ('Cod', '', '9'))}"
        f'<w:p><w:r><mc:AlternateContent><mc:Choice Requires="w"><w:drawing>{box}</w:drawing></mc:Choice>'
        f"<mc:Fallback><w:pict>{box}</w:pict></mc:Fallback></mc:AlternateContent></w:r></w:p>"
    )
    notes = f'<w:footnote w:type="separator" w:id="0"/><w:footnote w:id="2">{paragraph("Fridays")}</w:footnote>'
    document = read_document("menu", docx(body, footnotes=notes, header1=paragraph("Menu"), header2=paragraph("Menu")))
    assert document.text == "Fish & chips[1]\n\nItem | Note | Price\nCod | | 9\n\nBoxed\n\n[1] Fridays\n\nMenu"
    assert {page.number for page in document.pages} == {None}


@pytest.mark.parametrize(
    "second",
    [
        paragraph("b | c", ASKED),
        paragraph("b | c", RENDERED),
        f"<w:p><w:r>{ASKED}</w:r></w:p>" + paragraph("b | c", RENDERED),
        table(("b", "c"), before=RENDERED),
    ],
)
def test_a_word_page_break_counts_once(second):
    assert read_document("a.docx", docx(paragraph("a") + second)).pages == (Page(1, "a"), Page(2, "b | c"))


def claiming_a_gigabyte(archive):
    size_field = archive.rindex(b"PK\x01\x02") + 24
    return archive[:size_field] + struct.pack("<I", 2**30) + archive[size_field + 4 :]


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: b" \r\n", "empty"),
        (lambda: docx(""), "empty"),
        (lambda: pdf(SCAN, SCAN), "no text.*cannot see"),
        (lambda: pdf(""), "no text"),
        (lambda: pdf("secret", password="open sesame"), "password"),
        (lambda: pdf("words")[:300], "damaged"),
        (lambda: pdf(*[""] * (MAX_PAGES + 1)), "2,000 pages"),
        (lambda: docx(paragraph("words"))[:-30], "damaged"),
        (lambda: docx("<w:p>" * 100_000 + "</w:p>" * 100_000), "damaged"),
        (lambda: zipped({"word/document.xml": '<!DOCTYPE a [<!ENTITY b "c">]><t>&b;</t>'}), "damaged"),
        (lambda: docx(paragraph("a" * (MAX_CHARACTERS + 1))), "too long"),
        (lambda: claiming_a_gigabyte(docx("")), "once unpacked"),
        (lambda: zipped({"xl/workbook.xml": ""}), "damaged"),
        (lambda: open_document("text", "", manifest="<encryption-data/>"), "password"),
        (lambda: open_document("presentation", ""), r"\.pptx or PDF"),
        (lambda: epub("a", encryption='<a><CipherReference URI="b/9%20a.xhtml"/></a>'), "copy-protected"),
        (lambda: b"From: a@example.org\nMIME-Version: 1.0\nContent-Type: multipart/encrypted\n\n", "encrypted"),
        (lambda: zipped({"notes.txt": "hello"}), "archive"),
        (lambda: OLD_OFFICE, "damaged"),
        (lambda: OLD_OFFICE + "EncryptedPackage".encode("utf-16-le"), "password"),
        (lambda: b"\x89PNG\r\n\x1a\n", "damaged"),
        (lambda: b"\0\0\0\x18ftypheic" + bytes(40), "HEIC.*JPEG"),
        (lambda: pdf(*[SCAN] * (MAX_SCANS + 1)), "100 scanned pages"),
        (lambda: random.Random(1).randbytes(5000), "not a text file"),
        (lambda: b"\x7fELF\x02\x01\x01" + bytes(200) + b"main", "not a text file"),
        (lambda: b"a" * (MAX_CHARACTERS + 1), "too long"),
    ],
)
def test_a_refusal_names_the_file_and_the_cause(make, cause):
    with pytest.raises(DocumentError, match=f"“notes.txt”.*{cause}"):
        read_here("notes.txt", make())


@pytest.mark.parametrize(
    "whole",
    [
        pdf("one", "two"),
        docx(paragraph("one") + table("ab")),
        xlsx(A=[[1]]),
        pptx("<a:r><a:t>a</a:t></a:r>"),
        epub("a"),
    ],
    ids=["pdf", "docx", "xlsx", "pptx", "epub"],
)
def test_damage_anywhere_is_read_or_refused_and_never_logged(whole, monkeypatch):
    chance, refused = random.Random(2), 0
    monkeypatch.setattr(logging.root, "handlers", [logging.StreamHandler(log := io.StringIO())])
    for _ in range(150):
        data = bytearray(whole)
        data[chance.randrange(len(data))] = chance.randrange(256)
        try:
            assert read_here("file", bytes(data)).text.encode()
        except DocumentError:
            refused += 1
    assert 0 < refused < 150 and not log.getvalue()


def test_reading_reports_progress_and_can_be_cancelled():
    seen = []

    def cancel_on_the_second_page(progress):
        seen.append((progress.done, progress.total))
        if progress.done == 1:
            work.cancel()

    work = Work(cancel_on_the_second_page)
    with pytest.raises(Cancelled):
        read_document("a.pdf", pdf("a", "b", "c"), work)
    assert seen == [(0, 3), (1, 3)]


def test_read_file_says_what_is_wrong_with_a_path(tmp_path):
    (path := tmp_path / "Zoë.txt").write_bytes(b"hello")
    assert read_file(path) == b"hello"
    with pytest.raises(DocumentError, match="50 MB"):
        read_document("notes.txt", bytes(MAX_BYTES + 1))
    os.truncate(path, MAX_BYTES + 1)
    for wrong, cause in ((path, "50 MB"), (tmp_path, "folder"), (tmp_path / "gone", "not found")):
        with pytest.raises(DocumentError, match=cause):
            read_file(wrong)
