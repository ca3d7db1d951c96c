import re
from email.message import EmailMessage
from pathlib import Path

import pytest

from inglenook.citations import page_word
from inglenook.documents import DocumentError, Page, formats, split_passages
from inglenook.memory.prompt.layers.message import pages_text
from inglenook.memory.recall.documents import _PAGE
from tests.documents.samples import WRITTEN, docx, epub, open_document, paragraph, pdf, pptx, read_here, xlsx

RAISED = '<w:rPr><w:vertAlign w:val="superscript"/></w:rPr>'
HEADER = ("Day", "Details", "Out", "In", "Left")


def run(text, properties=""):
    return f'<w:r>{properties}<w:t xml:space="preserve">{text}</w:t></w:r>'


def maths(text):
    return f"<m:r><m:t>{text}</m:t></m:r>"


@pytest.mark.parametrize(
    ("runs", "text"),
    [
        (run("5 × 10") + run("-", RAISED) + run("12", RAISED), "5 × 10⁻¹²"),
        (run("2") + run("n", RAISED) + run("+1", RAISED) + run(" on the 3") + run("rd", RAISED), "2^(n+1) on the 3rd"),
        (run("CO") + run("2", '<w:rPr><w:rStyle w:val="Low"/></w:rPr>'), "CO₂"),
        (run("Monday ", "<w:rPr><w:dstrike/></w:rPr>") + run("Friday"), "[struck out: Monday] Friday"),
        (run("kept", '<w:rPr><w:strike w:val="0"/></w:rPr>'), "kept"),
        (f"<w:moveFrom>{run('old')}</w:moveFrom><w:moveTo>{run('new')}</w:moveTo>", "new"),
        (f"<m:oMath><m:f><m:num>{maths(1)}</m:num><m:den>{maths(8)}</m:den></m:f></m:oMath>", r"$\frac{1}{8}$"),
    ],
)
def test_word_text_keeps_its_meaning(runs, text):
    styles = '<w:style w:type="character" w:styleId="Low"><w:rPr><w:vertAlign w:val="subscript"/></w:rPr></w:style>'
    assert read_here("a.docx", docx(f"<w:p>{runs}</w:p>", styles=styles)).text == text


def test_word_clauses_have_their_numbers_and_keep_them_over_a_page_break():
    levels = "".join(
        f'<w:lvl w:ilvl="{at}"><w:start w:val="{start}"/><w:numFmt w:val="{kind}"/><w:lvlText w:val="{text}"/></w:lvl>'
        for at, (start, kind, text) in enumerate([(4, "upperRoman", "%1."), (1, "lowerLetter", "(%2)")])
    )
    numbering = f'<w:abstractNum w:abstractNumId="0">{levels}</w:abstractNum>'
    numbering += '<w:num w:numId="1"><w:abstractNumId w:val="0"/></w:num>'
    body = "".join(
        f'<w:p><w:pPr><w:numPr><w:ilvl w:val="{at}"/><w:numId w:val="1"/></w:numPr></w:pPr>{text}</w:p>'
        for at, text in [(0, run("Pets")), (1, run("Cats")), (0, run("Keys", "<w:lastRenderedPageBreak/>"))]
    )
    pages = read_here("a.docx", docx(body, numbering=numbering)).pages
    assert pages == (Page(1, "IV. Pets\n  (a) Cats"), Page(2, "V. Keys"))


def test_a_merged_label_fills_its_cells_and_a_merged_figure_is_given_once():
    def cell(text, merge=""):
        return f"<w:tc><w:tcPr>{merge}</w:tcPr>{paragraph(text)}</w:tc>"

    first = cell("North", '<w:vMerge w:val="restart"/>') + cell("70", '<w:gridSpan w:val="2"/>') + cell("a|b")
    second = cell("", "<w:vMerge/>") + cell("1") + cell("2") + cell("3")
    text = read_here("a.docx", docx(f"<w:tbl><w:tr>{first}</w:tr><w:tr>{second}</w:tr></w:tbl>")).text
    assert text == "North | 70 | | a\\|b\nNorth | 1 | 2 | 3"


def test_pictures_are_said_to_be_unread():
    frame = '<draw:frame xmlns:draw="urn:oasis:names:tc:opendocument:xmlns:drawing:1.0">'
    frame += '<draw:image xmlns:xlink="http://www.w3.org/1999/xlink" xlink:href="Pictures/a.png"/></draw:frame>'
    files = {"Pictures/a.png": "pixels"}
    assert "Pictures in" in read_here("a", open_document("text", f"<text:p>Map{frame}</text:p>", **files)).warnings[0]
    with pytest.raises(DocumentError, match="only pictures"):
        read_here("a", open_document("text", f"<text:p>{frame}</text:p>", **files))


def test_a_damaged_part_of_a_word_file_is_named():
    document = read_here("a.docx", docx(paragraph("Body"), footnotes="<w:footnote"))
    assert document.text == "Body" and "footnotes" in document.warnings[0]


def ledger(*rows, right_aligned=True):
    """Figures are set to the right. Helvetica's digits are 0.556 of its size wide."""
    return [
        (x - 5.5 * len(cell) + 70 if right_aligned and cell[0].isdigit() and x > 200 else x, 700 - 14 * y, cell, 10)
        for y, row in enumerate(rows)
        for x, cell in zip((50, 120, 300, 390, 480), row, strict=True)
        if cell
    ]


@pytest.mark.parametrize("sideways", [False, True])
@pytest.mark.parametrize("right_aligned", [False, True])
@pytest.mark.parametrize(
    "rows",
    [
        [HEADER, ("2 June", "Refund", "", "8.00", "108.00")],
        [("2 June", "Tea", "3.00", "", "97.00"), ("3 June", "Wages", "", "1200.00", "1297.00")],
        [HEADER, ("2 June", "Card at", "3.00", "", ""), ("", "the mill", "", "", ""), ("", "Fee", "", "1.00", "98.00")],
    ],
)
def test_a_pdf_table_keeps_its_empty_cells(rows, right_aligned, sideways):
    text = read_here("a.pdf", pdf(ledger(*rows, right_aligned=right_aligned), sideways=sideways)).text
    assert [tuple(cell.strip() for cell in line.split("|")) for line in text.splitlines()] == rows


def test_pdf_prose_lists_and_powers_are_not_tables():
    columns = [(x, 700 - 12 * y, f"{side} {y}", 10) for x, side in ((50, "Left"), (300, "Right")) for y in range(9)]
    listed = [(50, 700, "1.", 10), (80, 700, "Stir", 10), (50, 686, "2.", 10), (80, 686, "Bake", 10)]
    power = [(50, 700, "10", 10), (61.2, 704, "9", 7), (68, 700, "cells", 10)]
    texts = [page.text for page in read_here("a.pdf", pdf(columns, listed, power)).pages]
    assert texts == ["\n".join(each[2] for each in columns), "1. Stir\n2. Bake", "10⁹ cells"]


def test_a_pdf_table_that_is_drawn_a_row_at_a_time_is_not_taken_for_prose():
    prose = [(50, 700 - 14 * y, "The rooms were given out as follows, in no order.", 10) for y in range(6)]
    rows = [(50, 600 - 14 * y, row, 10) for y, row in enumerate(["Ann) -1500 (Loft", "Ian) -1700 (Attic"])]
    assert read_here("a", pdf(prose)).text.splitlines() == [text for _, _, text, _ in prose]
    assert read_here("a", pdf(prose + rows)).text.endswith("order.\nAnn | Loft\nIan | Attic")


def test_a_table_in_small_print_is_not_taken_for_prose_whatever_its_gaps():
    prose = [(50, 700 - 14 * y, "All the rent was paid by 3 May, and the gas by 4 May.", 11) for y in range(9)]
    rows = ["3 May the rent was paid) -%d (460", "4 May the gas was paid) -%d (120"]
    pages = [prose + [(50, 500 - 14 * y, row % gap, 8) for y, row in enumerate(rows)] for gap in range(2000, 6000, 250)]
    for page in read_here("a", pdf(*pages)).pages:
        assert page.text.endswith("\n3 May the rent was paid | 460\n4 May the gas was paid | 120")


@pytest.mark.parametrize(
    ("before", "raised", "after", "text"),
    [
        ("2020.", "1", "", "2020.¹"),
        ("15%", "2", "", "15%²"),
        ("2", "1024", "", "2¹⁰²⁴"),
        ("10", "6", "cells", "10⁶cells"),
        ("10", "–4", ".", "10⁻⁴."),
        ("10", "2.5", "", "10^(2.5)"),
        ("1", "st", "", "1st"),
    ],
)
def test_a_raised_number_in_a_pdf_does_not_join_the_figure_before_it(before, raised, after, text):
    shown = f"{before})] TJ /F 7 Tf 3 Ts [({raised})] TJ /F 10 Tf 0 Ts [({after}"
    assert read_here("a", pdf([(50, 700, shown, 10)])).text.replace(" ", "") == text


@pytest.mark.parametrize("turn", ["0 1 -1 0", "0.7 0.7 -0.7 0.7"])
def test_a_label_that_runs_uphill_has_no_exponent(turn):
    table = [(x, 700 - 14 * y, "Rent", 10) for y in range(4) for x in (50, 200)]
    assert read_here("a", pdf([*table, (0, 0, f")] TJ {turn} 300 300 Tm [(2024", 10)])).text.endswith("\n2024")


def test_a_digit_is_not_taken_for_raised_in_a_font_whose_boxes_hug_each_sign():
    text = read_here("a", (WRITTEN / "digits.pdf").read_bytes()).text
    assert text.startswith("jpeg2000, python3 and gpt-4, not 10⁶ or 10⁻³\n")


def test_every_sheet_is_read_with_its_dates_and_values():
    row = [b' s="1"><v>45658</v>', None, b"><f>0.1+0.2</f><v>0.30000000000000004</v>", b' s="2"><v>1.5</v>', 4e15]
    document = read_here("a.csv", xlsx(Days=[["a\nb", b' s="1"><v>45658.75</v>'], [], row], Bare=[], Sum=[[7]]))
    assert document.pages == (
        Page(1, "Sheet “Days”\na b | 2025-01-01 18:00:00 | | |\n2025-01-01 | | 0.3 | 36:00:00 | 4000000000000000"),
        Page(3, "Sheet “Sum”\n7"),
    )
    assert (page_word(document.mime), document.warnings) == ("sheet", ())


@pytest.mark.parametrize("cell", [b"><f>A1*2</f><v></v>", b"><f>A1*2</f>", b' t="e"><f>1/0</f><v>#DIV/0!</v>'])
def test_a_formula_with_no_value_brings_a_warning(cell):
    assert "no saved value" in read_here("a.xlsx", xlsx(A=[[2, cell]])).warnings[0]


def test_each_passage_of_a_sheet_has_its_name_and_header():
    rows = [["Town, county", "Rain, mm"], *([f"Town {number}, Kent", number] for number in range(60))]
    passages = split_passages(read_here("a.xlsx", xlsx(Bare=[], Rain=rows)), 200)
    assert len(passages) > 5 and sum(passage.text.count("Kent") for passage in passages) == 60
    assert all(each.page == 2 and each.text.startswith("Sheet “Rain”\nTown, county | Rain, mm\n") for each in passages)


def test_open_documents():
    cells = '<table:table-cell office:value-type="date" office:date-value="2024-02-29"/><table:table-cell/>'
    cells += '<table:table-cell office:value-type="float" office:value="12"/>'
    sheet = f'<table:table table:name="Due"><table:table-row>{cells}</table:table-row></table:table>'
    assert read_here("a", open_document("spreadsheet", sheet)).text == "Sheet “Due”\n2024-02-29 | | 12"
    style = '<style:style style:name="T1"><style:text-properties style:text-position="33% 58%"/></style:style>'
    body = '<text:p>40 m<text:span text:style-name="T1">2</text:span> in all</text:p>'
    assert read_here("a", open_document("text", body, style)).text == "40 m² in all"


def test_slides_have_their_numbers_and_a_damaged_one_is_named():
    power = '<a:r><a:t>10</a:t></a:r><a:r><a:rPr baseline="30000"/><a:t>3</a:t></a:r>'
    document = read_here("a", pptx("<a:r><a:t>Opening</a:t></a:r>", "", None, power))
    assert document.pages == (Page(1, "Opening"), Page(4, "10³"))
    assert page_word(document.mime) == "slide" and "slide 3 of" in document.warnings[0]


def test_a_book_follows_its_spine_and_names_what_is_missing():
    document = read_here("a", epub("<p>First&nbsp;day</p>", None, "<p>H<sub>2</sub>O</p>"))
    assert document.text.split() == ["First", "day", "H₂O"] and "section 2 of" in document.warnings[0]


def test_rtf():
    rtf = rb"{\rtf1\ansi\ansicpg1251 {\b \'c4\'e0}, {\i 10}{\super 4} or x\sub 1\nosupersub 5 C:\\i {\strike no}\par}"
    document = read_here("letter.doc", rtf)
    assert (document.text, document.warnings) == ("Да, 10⁴ or x₁5 C:\\i [struck out: no]", ())
    assert "end of" in read_here("letter.doc", rtf[:-20]).warnings[0]


def test_rtf_with_unescaped_text_is_read_as_utf8_or_in_its_code_page():
    rtf = "{\\rtf1\\ansi\\ansicpg1251\\uc2 \\'c4\\'e0, {\\b %s} 5\\par}"
    for text, encoding in (("Zoë 李 😀", "utf-8"), ("Zoë", "utf-8-sig"), ("Ключи", "cp1251")):
        assert read_here("a", (rtf % text).encode(encoding)).text == f"Да, {text} 5"


@pytest.mark.parametrize("name", ["page.html", "statement.xls"])
def test_a_web_page_gives_what_a_browser_shows(name):
    page = (
        '<!DOCTYPE html><meta charset="windows-1252"><title>Shop</title><style>b{}</style><script>a<b</script>'
        "<table><tr><td><p>Crème <del>£4</del><o:p></o:p><p hidden>no<p style='display: none'>no</td><td>"
        "<table><tr><td>a<td><td @x=1>m<sup>2</sup><tr><td colspan=2>7<td>8</table></table></body></html><p>Footer"
    )
    text = read_here(name, page.encode("cp1252")).text
    assert text == "Shop\n\nCrème [struck out: £4]\n\na | | m²\n7 | | 8\n\nFooter"


def test_a_web_page_that_is_named_as_text_stays_source_and_one_with_no_text_is_refused():
    page = "<html><body><script>start()</script></body></html>"
    assert read_here("page.txt", page.encode()).text == page
    with pytest.raises(DocumentError, match="print it to PDF"):
        read_here("page.html", page.encode())
    with pytest.raises(DocumentError, match="is empty"):
        read_here("page.html", b"")


def test_an_email_is_read_with_its_attachments():
    mail, earlier = EmailMessage(), EmailMessage()
    mail["Subject"], mail["From"], earlier["Subject"] = "Grüße", "Zoë <zoe@example.org>", "Before"
    earlier.set_content(b"It is \x805.", "text", "plain", params={"charset": "iso-8859-1"})
    mail.set_content("See the other part.")
    mail.add_alternative("<p>Bis <b>Montag</b></p>", subtype="html", cte="base64")
    mail.add_attachment(xlsx(Costs=[["Tea", 2]]), "application", "octet-stream", filename="costs.xlsx")
    mail.add_attachment(pdf("secret", password="x"), "application", "pdf", filename="pay.pdf")
    mail.add_attachment(earlier)
    document = read_here("no suffix", mail.as_bytes().replace(b": base64", b": base64 "))
    assert document.text.split("\n\n") == [
        "From: Zoë <zoe@example.org>\nSubject: Grüße",
        "Bis Montag",
        "Attachment “costs.xlsx”, sheet 1:\nSheet “Costs”\nTea | 2",
        "Attachment “pay.pdf” could not be read.",
        "Subject: Before",
        "It is €5.",
    ]
    assert len(document.warnings) == 1 and "“pay.pdf” is locked" in document.warnings[0]


def test_no_entity_or_link_is_opened(tmp_path):
    (own := tmp_path / "own.txt").write_text("private words")
    doctype = f'<!DOCTYPE a [<!ENTITY e SYSTEM "{own.as_uri()}">]>'
    page = f'{doctype}<html><body><p>Seen &e;</p><iframe src="{own.as_uri()}"></iframe></body></html>'
    for name, data in (("a.html", page.encode()), ("a.docx", docx(paragraph("Seen &e;"), doctype=doctype))):
        text = read_here(name, data).text
        assert "Seen" in text and "private" not in text


@pytest.mark.parametrize(
    ("page", "text"),
    [
        ("<div>12</div><div>34</div>56", "12\n\n34\n\n56"),
        ("<span><font><div>12</div><div>34</div></font></span>", "12\n\n34"),
        ("<a href=a><div>12</div><div>34</div></a>", "12\n34"),
        ("<dl><dt>Flat 1<dd>200</dl><center>3</center>", "Flat 1\n\n200\n\n3"),
        ("<pre><div>1</div><div>  2<br>3</div></pre>", "1\n  2\n3"),
        ("<title>Menu</title><main><p>Soup</main>", "Menu\n\nSoup"),
        ("<style>.a{text-decoration:line-through}</style><p><span class=a>9</span>", "[struck out: 9]"),
        ("<table><form><tr><td>5<td><div>6</div></tr></form><tr><td>7<td>8</table>", "5 | 6\n7 | 8"),
        ("<table role=presentation><tr><th>1<th>2<tr><td>3<td>4</table>", "1\n\n2\n\n3\n\n4"),
        ("<table><tr><th>A<th>B<th>C<tr><td><table><tr><td>x</table><td><td>5</table>", "A | B | C\nx | | 5"),
        ('<p {a}="1">10<span style="vertical-align: super">6</span>', "10⁶"),
        ("<pre>10<sup>6</sup></pre><p>m<sup>2\n</sup>", "10⁶\n\nm²"),
        ("<p>To<input value=Al><input type=hidden value=x><select><option>a<option selected>b</select>", "To Al b"),
        ("<p><input type=radio checked>Yes<input type=radio>No", "☑ Yes ☐ No"),
    ],
)
def test_a_web_page_loses_and_joins_nothing(page, text):
    assert read_here("a.html", page.encode()).text == text


def test_word_signs_are_spelled_or_said_to_be_unread():
    signs = '<w:t>1</w:t><w:noBreakHyphen/><w:t>2</w:t><w:sym w:font="Symbol" w:char="F06D"/><w:t>g</w:t>'
    document = read_here("a", docx(f"<w:p><w:r>{signs}</w:r></w:p>", footer1=f"<w:p><w:r>{signs}</w:r></w:p>"))
    assert (document.text, document.warnings) == ("1-2μg\n\n1-2μg", ())
    document = read_here("a", docx(paragraph("a", '<w:sym w:font="Webdings" w:char="F021"/>') + "<w:altChunk/>"))
    assert document.text == "\ufffda" and "embeds" in document.warnings[0] and "\ufffd" in document.warnings[1]


def test_deletions_and_comments_are_not_taken_for_the_text():
    rtf = rb"{\rtf1 Pay {\deleted 90}{\revised 80} or \deleted 7\deleted0 6\par}"
    assert read_here("a", rtf).text == "Pay [struck out: 90]80 or [struck out: 7]6"
    body = "<text:p>Pay 8<office:annotation><text:p>5 more?</text:p></office:annotation>0</text:p>"
    assert read_here("a", open_document("text", body)).text == "Pay 80"


def test_a_shared_formula_with_no_value_and_an_ods_error_bring_a_warning():
    cells = '<table:table-cell office:value-type="float" office:value="1"/>'
    cells += '<table:table-cell xmlns:calcext="urn:calcext" calcext:value-type="error"/>'
    sheet = f'<table:table table:name="A"><table:table-row>{cells}</table:table-row></table:table>'
    for data in (open_document("spreadsheet", sheet), xlsx(A=[[1, b'><f t="shared" si="0"/>']])):
        assert "have an error" in read_here("a", data).warnings[0]


@pytest.mark.parametrize(
    ("rest", "ending"),
    [
        ("Content-Type: text/plain; charset=us-ascii\n\nCafé, £5", "Café, £5"),
        ("Content-Type: multipart/mixed; boundary=x\n\n--x\n\nOne\n--x--\n\nIs it Zoë's?", "One\n\nIs it Zoë's?"),
        ("Reply-To: b@example.org\n\nHello", "Reply-To: b@example.org\n\nHello"),
    ],
)
def test_an_untidy_email_is_read_to_its_end(rest, ending):
    assert read_here("a.eml", f"From: a@example.org\n{rest}".encode()).text.endswith(ending)


def test_the_model_is_told_of_slides_and_sheets_by_those_names():
    for data, word in ((pptx(*["<a:r><a:t>a</a:t></a:r>"] * 2), "Slide"), (xlsx(A=[[1]], B=[[2]]), "Sheet")):
        document = read_here("a", data)
        assert f"({word} 2) " in pages_text([(page.number, page.text) for page in document.pages], document.mime)
        assert _PAGE.findall(f"What is on {word.lower()} 2?") == [("2", "")]


def test_no_function_of_anydoc_that_can_upload_is_used():
    source = "".join(path.read_text("utf-8") for path in Path(formats.__file__).parents[1].rglob("*.py"))
    assert set(re.findall(r"anydoc\.([a-z_]+)", source)) == {"to_document", "format_from_bytes"}
    assert "from anydoc" not in source
