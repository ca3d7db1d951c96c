import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from inglenook.documents import Document, DocumentPassage, Page, read_document, split_passages

ROWS = [f"Town {number},{number},rain" for number in range(40)]


def texts(name, text, size):
    return [passage.text for passage in split_passages(read_document(name, text.encode()), size)]


@settings(derandomize=True, max_examples=300, deadline=None)
@given(st.text('aB1 .\n\t。,"', max_size=300), st.integers(1, 80))
def test_passages_fit_and_cover_everything(text, size):
    prose = split_passages(Document("a", "text/plain", (Page(None, text),)), size)
    assert "".join("".join(passage.text for passage in prose).split()) == "".join(text.split())
    rows = split_passages(Document("a", "text/csv", (Page(None, text),)), size)
    assert sum(passage.text.count("a") for passage in rows) >= text.count("a")
    assert all(0 < len(passage.text) <= size for passage in prose + rows)


@pytest.mark.parametrize(
    "parts",
    [
        ("The first paragraph ends here.", "\n\n", "Short. The second one is rather longer than that."),
        ("We went to the harbour at noon.", " ", "Then Dr. Lee\nand J. Park came, e.g. by boat"),
        ("明天下午三点在会议室开会" * 3 + "。", "", "请大家带上自己的电脑和资料" * 3),
        ("first_line = compute(a, b, c, d, e)", "\n", "    second_line = compute(f, g, h, i, j)"),
    ],
)
def test_cuts_fall_at_the_best_boundary(parts):
    assert texts("a.txt", "".join(parts), 64) == [parts[0], parts[2]]


def test_a_passage_stays_on_its_page():
    document = Document("a", "application/pdf", (Page(1, "One"), Page(3, "Three")))
    assert split_passages(document) == [DocumentPassage(1, "One"), DocumentPassage(3, "Three")]


@pytest.mark.parametrize("name", ["weather.CSV", "weather.txt"])
@pytest.mark.parametrize("delimiter", ",;\t|")
@pytest.mark.parametrize("above", ["", "sep=,\n", "Weather report,,\n,,\n", "Weather report\n\n"])
def test_every_table_passage_starts_with_the_header(name, delimiter, above):
    rows = [row.replace(",", delimiter) for row in ["town,mm,kind", *ROWS, '"Two\nlines, one cell",7,snow']]
    passages = texts(name, above.replace(",", delimiter) + "\n".join(rows), 100)
    if "report" in above:
        assert passages.pop(0).startswith("Weather report")
    headers, bodies = zip(*(passage.split("\n", 1) for passage in passages), strict=True)
    assert set(headers) == {rows[0]} and "\n".join(bodies) == "\n".join(rows[1:])
    assert bodies[-1].endswith(rows[-1])


def test_a_row_of_numbers_is_not_repeated_as_a_header():
    rows = [f"2024-01-{day},{day}.5" for day in range(10, 30)]
    assert "\n".join(texts("log.csv", "\n".join(rows), 60)) == "\n".join(rows)


def test_prose_with_commas_is_no_table():
    assert read_document("poem.txt", b"Slowly, it rose\nQuietly, it fell\nAnd then, it slept").mime == "text/plain"
