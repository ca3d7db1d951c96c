import io
import os
import re
import shutil
import struct
import subprocess
import sys
import zlib
from email.message import EmailMessage

import numpy as np
import pytest
from PIL import ExifTags, Image, ImageDraw, ImageOps
from pypdf import PdfReader, PdfWriter

from inglenook.documents import DocumentError, Page, formats, read_document
from inglenook.documents.ocr import line_detection, networks
from inglenook.documents.records import MAX_SCANS
from inglenook.errors import Cancelled
from inglenook.work import Work
from tests.documents.pictures import drawn, saved, spoiled
from tests.documents.samples import SCAN, pdf, read_here
from tests.safety.namespaces import own_namespace

WORDS = "Zoë owes 48,50 €"


def note(text=WORDS, **options):
    return drawn([text], (200, 56), 16, **options)


def joined(*files, over=None):
    """The PDFs' pages in one, the last with the text `over` it."""
    writer = PdfWriter()
    for file in files:
        writer.append(io.BytesIO(file))
    if over:
        writer.pages[-1].merge_page(PdfReader(io.BytesIO(pdf(over))).pages[0])
    writer.write(output := io.BytesIO())
    return output.getvalue()


@pytest.fixture(autouse=True)
def small_pages(monkeypatch):
    monkeypatch.setattr("inglenook.documents.formats.pdf_scans._FEWEST_PIXELS", 0)
    monkeypatch.setattr("inglenook.documents.formats.pdf_scans._DOTS_A_POINT", 1.5)


@pytest.mark.parametrize(
    ("kind", "make"),
    [
        *((kind, note) for kind in ("PNG", "JPEG", "WEBP", "GIF", "BMP", "TIFF", "AVIF")),
        ("JPEG", lambda: note().convert("CMYK")),
        ("PNG", lambda: note(mode="RGBA", paper=(0, 0, 0, 0))),
        ("PNG", lambda: note(mode="RGBA", paper=(255, 255, 255, 0), ink="white")),
        ("PNG", lambda: Image.fromarray(np.asarray(note(ink="gray").convert("L")).astype(np.uint16) * 257)),
        *(("PNG", lambda turn=turn: note().rotate(turn, expand=True)) for turn in (90, 180, 270)),
    ],
)
def test_a_picture_reads_the_same_however_it_is_saved(kind, make):
    document = read_here("note.txt", saved(make(), kind))
    assert (document.pages, document.mime) == ((Page(None, WORDS),), f"image/{kind.lower()}")
    assert len(document.warnings) == 1 and "only the text" in document.warnings[0]


def test_a_photo_is_turned_and_mirrored_as_its_exif_says():
    (exif := Image.Exif())[ExifTags.Base.Orientation] = 5
    assert read_here("a", saved(note().transpose(Image.Transpose.TRANSPOSE), "JPEG", exif=exif)).text == WORDS


@pytest.mark.parametrize("degrees", [-9, 97])
def test_a_crooked_photo_of_a_table_keeps_its_rows_and_empty_cells(degrees):
    rows = [("Name", "Paid", "Due"), ("Imogen", "", "7.25"), ("Rafiq", "130.00", ""), ("Jy", "9.10", "62.00")]
    table = drawn([list(zip((0.05, 0.45, 0.8), row, strict=True)) for row in rows], (480, 150), 18)
    (exif := Image.Exif())[ExifTags.Base.Orientation] = 6
    photo = spoiled(table, degrees, 8, 0.5, 0.3, 0.06).transpose(Image.Transpose.ROTATE_90)
    text = read_here("a", saved(photo, "JPEG", exif=exif)).text
    assert text == "Name | Paid | Due\nImogen | | 7.25\nRafiq | 130.00 |\nJy | 9.10 | 62.00"


def test_columns_of_prose_are_read_one_after_the_other():
    left, right = ([f"The {side} column goes on, {at}" for at in range(4)] for side in ("first", "other"))
    page = drawn([[(0.03, one), (0.53, two)] for one, two in zip(left, right, strict=True)], (480, 110), 13)
    assert read_here("a", saved(page)).text.splitlines() == [*left, "", *right]


def test_small_print_across_tiles_is_found_by_a_closer_look(monkeypatch):
    monkeypatch.setattr(line_detection, "_FIRST_PIXELS", 2_000)
    monkeypatch.setattr(networks, "_TILE", 64)
    assert read_here("a", saved(note())).text == WORDS


def test_a_script_that_cannot_be_read_is_marked_and_not_guessed():
    document = read_here("a", saved(drawn(["Gate code 5512", "Ключи лежат под ковриком"], (300, 80), 16)))
    assert document.text == "Gate code 5512\n[unreadable]" and "could not be made out" in document.warnings[1]


def test_a_picture_with_no_text_gets_a_plain_sentence():
    view = ImageOps.colorize(Image.linear_gradient("L"), "skyblue", "darkgreen")
    ImageDraw.Draw(view).ellipse((40, 30, 100, 90), "gold")
    with pytest.raises(DocumentError, match=r"“hill\.jpg” has no text .* cannot see pictures\. Describe"):
        read_here("hill.jpg", saved(view, "JPEG"))


def test_a_scanners_tiff_has_pages():
    blank = Image.new("RGB", (60, 60), "white")
    document = read_here("a", saved(note(), "TIFF", save_all=True, append_images=[blank, note("Last page")]))
    assert document.pages == (Page(1, WORDS), Page(3, "Last page"))
    assert "pages 1, 3 of" in document.warnings[0] and "No text was found on page 2" in document.warnings[1]


def claiming(width, height):
    png = saved(note())
    header = b"IHDR" + struct.pack(">II", width, height) + png[24:29]
    return png[:12] + header + struct.pack(">I", zlib.crc32(header)) + png[33:]


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: claiming(9_000, 9_000), "80 million pixels"),
        (lambda: claiming(90_000, 90_000), "80 million pixels"),
        (lambda: saved(note(), "TIFF", save_all=True, append_images=[note()] * MAX_SCANS), "100 scanned pages"),
        (lambda: saved(note(), "JPEG")[:-400], "damaged"),
    ],
)
def test_a_bad_picture_is_refused_before_any_recognition(make, cause):
    with pytest.raises(DocumentError, match=cause):
        formats.read("a", make(), Work(pytest.fail))


def test_only_the_scanned_pages_of_a_pdf_are_recognised():
    steps = []
    document = formats.read("a", joined(pdf("Typed"), saved(note(), "PDF"), pdf("Also")), Work(steps.append))
    assert document.pages == (Page(1, "Typed"), Page(2, WORDS), Page(3, "Also"))
    assert document.warnings == ("Text on page 2 of “a” was read from pictures. Check names and figures.",)
    assert {each.step for each in steps} == {"Reading a", "Recognising page 2 of 3 of a"}


def test_a_stamp_does_not_hide_the_scan_under_it_and_is_read_once():
    stamp = "Received by the county registry on 4 May at noon"
    scan = joined(saved(drawn([WORDS], (320, 100), 16), "PDF"), over=[(10, 15, stamp, 12)])
    assert read_here("a", scan).text == f"{stamp}\n{WORDS}"


def test_a_scan_that_has_its_text_already_is_not_recognised():
    layer = [(5, 45 - 4 * at, "Thirty characters of its text.", 3) for at in range(10)]
    document = read_here("a", joined(saved(note(), "PDF"), over=layer))
    assert "Zoë" not in document.text and not document.warnings


def test_a_large_picture_on_a_full_page_is_said_to_be_unread():
    prose = [(5, 48 - at, "Fifty characters of a long page, and a few more too", 1) for at in range(40)]
    page = PdfWriter(clone_from=io.BytesIO(pdf(prose)))
    page.pages[0].merge_transformed_page(PdfReader(io.BytesIO(saved(note(), "PDF"))).pages[0], (4, 0, 0, 6, 0, 300))
    page.write(output := io.BytesIO())
    document = read_here("a", output.getvalue())
    assert "Zoë" not in document.text and document.warnings[0].startswith("Large pictures on page 1 ")


@pytest.mark.parametrize("confidence", [0.6, 0.8])
def test_a_doubtful_figure_in_a_cell_brings_a_warning(monkeypatch, confidence):
    def doubting(line):
        reading = networks.read_line(line)
        return reading._replace(confidence=confidence) if reading.text == "7" else reading

    monkeypatch.setattr("inglenook.documents.ocr.recognising.read_line", doubting)
    picture = drawn([[(0.05, "Boxes of blue tiles"), (0.85, "7")]], (260, 56), 16)
    assert "could not be made out" in read_here("a", saved(picture)).warnings[1]


def test_a_typed_pdf_with_too_many_scans_is_read_without_them():
    document = read_here("a", pdf(*["word " * 50] * MAX_SCANS, *[SCAN] * (MAX_SCANS + 1)))
    assert len(document.pages) == MAX_SCANS and "Pictures on pages 101, 102" in document.warnings[0]


def test_an_import_does_not_wait_for_recognition():
    assert read_document("a", joined(pdf("Typed"), saved(note(), "PDF")), recognise=False).text == "Typed"


def test_a_picture_attached_to_an_email_is_read():
    mail = EmailMessage()
    mail["Subject"] = "Bill"
    mail.add_attachment(saved(note()), "image", "png", filename="bill.png")
    assert f"Attachment “bill.png”:\n{WORDS}" in read_here("a.eml", mail.as_bytes()).text


def test_recognition_can_be_cancelled():
    work = Work(lambda progress: "Recognising" in progress.step and work.cancel())
    with pytest.raises(Cancelled):
        read_document("a.png", saved(note()), work)


@pytest.mark.skipif(not shutil.which("strace"), reason="needs strace")
def test_recognition_writes_no_file_and_opens_no_socket(tmp_path):
    code = "import sys, inglenook.documents as d; print(d.read_document('a', sys.stdin.buffer.read()).text)"
    watch = ["strace", "--follow-forks", "-qq", "--trace=socket,open,openat,creat,mkdir", "-o", tmp_path / "trace"]
    environment = {key: value for key, value in os.environ.items() if key in ("PATH", "PYTHONPATH")}
    environment |= {"HOME": str(tmp_path), "PYTHONDONTWRITEBYTECODE": "1", "PYTHONUTF8": "1"}
    command = [*own_namespace("--net"), *watch, sys.executable, "-c", code]
    done = subprocess.run(command, input=saved(note(), "TIFF"), env=environment, capture_output=True)
    assert done.stdout.decode().strip() == WORDS, done.stderr
    calls = (tmp_path / "trace").read_text(encoding="utf-8").splitlines()
    assert any("rec_small.onnx" in call for call in calls)
    assert [
        call
        for call in calls
        if re.search(r"socket\(|creat\(|mkdir\(|O_WRONLY|O_RDWR", call)
        and "/dev/null" not in call
        and "/proc/self/" not in call
    ] == []
