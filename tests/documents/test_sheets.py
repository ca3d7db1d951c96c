"""The files in `written/` are as LibreOffice 7.4 saves them."""

import zipfile
from io import BytesIO

import pytest

from inglenook.documents import split_passages
from inglenook.documents.number_formats import from_text
from tests.documents.samples import WRITTEN, read_here, xlsx, zipped


def changed(book, change):
    with zipfile.ZipFile(BytesIO(book)) as archive:
        return zipped({name: change(name, archive.read(name)) for name in archive.namelist()})


@pytest.mark.parametrize("suffix", ["xlsx", "xls", "ods"])
def test_a_number_keeps_its_unit_and_its_exact_value(suffix):
    _, _, first, second = read_here("a", (WRITTEN / f"sheet.{suffix}").read_bytes()).text.splitlines()
    assert first.startswith("Crème | 15% | 02134 | 1200.5€ | 2.5 kg | 2025-03-20 | 09:30:00 | 36:15:00 | TRUE |")
    assert second.startswith("Tea | 7.5% | 90210 | 2401€ | | 2025-03-21 | | | FALSE |")
    assert second.endswith("#DIV/0!") if suffix == "xls" else first.endswith("| 10⁶ cells [struck out: old] new")


@pytest.mark.parametrize(
    ("code", "value", "text"),
    [
        ("0.0%", 0.07, "7%"),
        ("0%;[Red]-0%", -1.255, "-125.5%"),
        ("0&quot;%&quot;", 15, "15%"),
        ("[$CHF-807]\\ #,##0.00", 1234.567, "CHF 1234.567"),
        ("_(&quot;$&quot;* #,##0.00_);_(&quot;$&quot;* \\(#,##0.00\\);_(&quot;$&quot;* &quot;-&quot;??_)", -5, "-$5"),
        ("General&quot; &lt;m&gt;&quot;", 3, "3 <m>"),
        ("000000", 42, "000042"),
        ("#,##0,&quot;k&quot;", 12000, "12000"),
        ("[&gt;999]0&quot; t&quot;;0&quot; kg&quot;", 5, "5"),
        ("0&quot; CR&quot;;0&quot; DR&quot;", -5, "-5"),
        ("0.00E+00", 1500, "1500"),
        ("# ?/?", 0.75, "0.75"),
        ("yyyy&quot;-0&quot;m", 45658, "2025-01-01"),
    ],
)
def test_a_format_adds_only_what_is_sure(code, value, text):
    cells = [b' s="4"><v>%a</v>' % value, b' s="4" t="n"><f>A1</f><v>%a</v>' % value, b' s="4" t="b"><v>1</v>']
    assert read_here("a", xlsx(money=code, A=[cells])).text.splitlines()[1] == f"{text} | {text} | TRUE"


@pytest.mark.parametrize(
    ("value", "shown", "text"),
    [(-1234.5, "-1.234,50 €", "-1234.5 €"), (12000.0, "12k", None), (0.25, "1/4", None), (7.0, "007", "007")],
)
def test_a_format_is_told_from_the_text_that_was_shown(value, shown, text):
    look = from_text(value, shown, is_percent=False)
    assert (look and look.spell(value)) == text


def test_a_text_in_a_cell_with_a_number_format_stays_text():
    book = xlsx(shared=True, A=[["Rate", b' s="3" t="s"><v>0</v>', b' t="s" s="3"><v>0</v>', b' s="3"><v>1</v>']])
    assert read_here("a", book).text.endswith("Rate | Rate | Rate | 100%")


def test_under_a_row_that_groups_columns_the_columns_own_names_are_repeated():
    rows = [["Who", None, "Sums"], ["Name", "Town", "Paid"], *(["Ann", "Ayr", number] for number in range(40))]
    first, *others = split_passages(read_here("a", xlsx(A=rows)), 120)
    assert first.text == "Who | | Sums" and others
    assert all(each.text.startswith("Sheet “A”\nName | Town | Paid\n") for each in others)


def test_true_is_not_taken_for_one_nor_false_for_zero():
    cells = [1, b' t="b"><v>1</v>', b' t="b"><v>0</v>', 0, None, None, " a |  b ", 1]
    assert read_here("a", xlsx(A=[cells])).text.endswith("\n1 | TRUE | FALSE | 0 | | | a \\| b | 1")


@pytest.mark.parametrize(
    "cells",
    [
        {1: "1", -20: "-20", 4e15: "4000000000000000"},
        {0.1 + 0.2: "0.3", 7: "7", 1e-7: "1e-07"},
        {0.5: "0.5", 4e15: "4000000000000000"},
        {"100%": "100%", "a|b": "a\\|b"},
        {"a": "a", "b   c ": "b c"},
        {"a": "a", "b\nc": "b c"},
    ],
)
def test_a_column_of_one_kind_is_spelled_as_its_cells_would_be(cells):
    text = read_here("a", xlsx(shared=True, A=[[cell, None, 1] for cell in cells])).text
    assert text.splitlines()[1:] == [f"{each} | | 1" for each in cells.values()]


def test_a_prefix_on_the_xml_changes_nothing():
    def prefixed(name, xml):
        marked = xml.replace(b"<", b"<x:").replace(b"<x:/", b"</x:").replace(b"xmlns=", b"xmlns:x=")
        return marked if "worksheets/" in name else xml

    assert read_here("a", changed(xlsx(A=[[b' s="3"><v>0.15</v>']]), prefixed)).text.endswith("15%")


def test_a_sheet_that_cannot_be_unpacked_is_named():
    book = bytearray(xlsx(A=[[1]], B=[[2]]))
    book[book.index(b"xl/worksheets/B.xml") + 40] ^= 0xFF
    document = read_here("a", bytes(book))
    assert document.text == "Sheet “A”\n1" and "sheet 2" in document.warnings[0]


def test_an_old_workbook_whose_formats_cannot_be_read_says_so(monkeypatch):
    monkeypatch.setattr("xlrd.open_workbook", lambda **_: 1 / 0)
    document = read_here("a", (WRITTEN / "sheet.xls").read_bytes())
    assert "Crème | 0.15" in document.text and "Number formats" in document.warnings[0]


@pytest.mark.parametrize("suffix", ["xlsx", "xls", "ods"])
def test_a_cell_that_is_struck_as_a_whole_is_marked(suffix):
    plain, sheet = read_here("a", (WRITTEN / f"struck.{suffix}").read_bytes()).pages
    assert plain.text == "Sheet “Plain”\nFlats"
    assert sheet.text.splitlines()[2:5] == [
        "Attic | 48 m² | 700 | 20 | 2025-03-20 | [struck out: £900] £850",
        " ".join(f"[struck out: {each}] |" for each in ("Cellar", "30 m²", 500, 500, "2025-04-01")),
        "Loft | 72 m² | [struck out: 950.5] | 25 | 2025-05-02 | Cellar",
    ]


def test_excel_strikes_the_start_of_a_text_through_the_cells_own_font():
    def with_font(name, xml):
        fonts = b"<fonts><font/><font><strike/></font></fonts><numFmts>"
        return xml.replace(b"<numFmts>", fonts).replace(b'<xf numFmtId="9"/>', b'<xf numFmtId="9" fontId="1"/>')

    runs = "<r><t>£900</t></r><r><rPr><b/></rPr><t>£850</t></r>"
    book = xlsx(shared=True, A=[[runs, b' s="3" t="s"><v>0</v>', b' s="3"><v>0</v>']])
    assert read_here("a", changed(book, with_font)).text.endswith(
        "£900£850 | [struck out: £900]£850 | [struck out: 0%]"
    )


def test_raised_and_struck_text_is_marked_where_a_script_keeps_it_in_the_sheet():
    runs = '<r><t>10</t></r><r><rPr><vertAlign val="superscript"/></rPr><t>6</t></r>'
    runs += "<r><rPr><strike/></rPr><t>£9</t></r>"
    book = xlsx(A=[["Plain", f' t="inlineStr"><is>{runs}</is>'.encode(), 1]])
    assert read_here("a", book).text.endswith("Plain | 10⁶[struck out: £9] | 1")
