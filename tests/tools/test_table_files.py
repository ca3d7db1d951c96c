"""Tables as people really save them."""

from decimal import Decimal

import pytest

from inglenook.documents import Document, Page
from inglenook.errors import Cancelled
from inglenook.tools import dispatch
from inglenook.tools.tables.cells import amount_in
from inglenook.tools.tool import AskedMessage, Attached
from inglenook.work import Work
from tests.documents.samples import WRITTEN, read_here
from tests.tools.asking import NOW, attached, result, working


def book(*sheets):
    pages = tuple(Page(number, text) for number, text in enumerate(sheets, 1))
    return attached("book.xlsx", Document("book.xlsx", "application/vnd.ms-excel", pages))


def pdf(*texts):
    return attached("bill.pdf", Document("bill.pdf", "application/pdf", tuple(map(Page, range(1, 9), texts))))


@pytest.mark.parametrize(
    ("cell", "value"),
    {
        "$1,234.50": "1234.5",
        "1.234,50 €": "1234.5",
        "1 234,5": "1234.5",
        "CHF 1'234.50": "1234.5",
        "₹1,23,456": "123456",
        "(45.00)": "-45",
        "($45)": "-45",
        "$ (45)": "-45",
        "-£3": "-3",
        "£-3": "-3",
        "−3": "-3",
        "45,00-": "-45",
        "12,-": "12",
        "15%": "15",
        "1e-05": "0.00001",
        "0,125": "0.125",
        "£1.2m": "1200000",
        "$45k": "45000",
        "￥１，２０４．５": "1204.5",
    }.items(),
)
def test_a_cell_is_read_as_its_number(cell, value):
    assert amount_in(cell).value == Decimal(value)


@pytest.mark.parametrize(
    "cell", ["01.03.2025", "2025-03-01", "10-15", "555 0199", "A1", "1:30", "(45", "1.2.3", "3 pears"]
)
def test_other_cells_are_no_numbers(cell):
    assert amount_in(cell) is None


@pytest.mark.parametrize(
    ("text", "total"),
    [
        ('Item,Cost\nRent,"$1,200.00"\nFood,$310.25\nRefund,($10.25)\n', "$1,500.00"),
        ("Item;Cost\nRent;1.200\nFood;310,25\nRefund;-10,25\n", "1,500.00"),
        ("Item;Cost\nRent;1.200\nFood;300\n", "1,500"),
        ("Item,Cost\nRent,1.200\nFood,0.300\n", "1.5"),
        ("Item\tCost\nRent\t1\u00a0200,00 €\nFood\t300,00 €\n", "€1,500.00"),
        ("House budget,\nMade in May,\n,\nItem,Cost\nRent,1200\nFood,300\n,\nTotal,1500\n", "1,500"),
        ("Account,12345\nItem,Cost\nRent,1200\nFood,300\n", "1,500"),
        ("Item,Cost\nRent,1000\nGas,200\nSubtotal,1200\nFood,300\nFood total,300\nGRAND TOTAL:,1500\n", "1,500"),
        ("Item,Cost\nTotal,1500\nRent,1200\nFood,300\n", "1,500"),
        ("Item,Cost\nRent,1200\nFood,300\n,1500\n", "1,500"),
        ("Item,Cost\nRent,1200\nFood,300\nTotal,1400\nAverage,750\nPrices are from last May,\n", "1,500"),
        ("Item,Cost\nRent,1200\nItem,Cost\nFood,300\n", "1,500"),
        ("Item,Cost\nTotal Wine,1200\nFood,300\n", "1,500"),
        ("Day,Payee,Cost\n2025-01-02,Total,1200\n2025-01-03,Aldi,300\n", "1,500"),
        ("Item,Cost,,\nRent,1200,Total,1500\nFood,300,,\n", "1,500"),
        ("Item,Cost\nRent,1200\nGas,n/a\nWater,\nFood,300\n", "1,500"),
        ("Rent,1200\nFood,300\n", "1,500"),
        ("Cost\n1200\n300\n", "1,500"),
        ("Item,Qty,Price\nChair,4,300\nLamp,2,150\n", "1,500"),
        ("ID,Year,Item,Amount,Balance\n1,2024,Rent,1200,8800\n2,2025,Food,300,8500\n", "1,500"),
    ],
)
def test_the_total_is_that_of_the_records(text, total):
    found = result("what's the total?", attached("costs.csv", text))
    assert found.split(" is ")[1].split(" (")[0].rstrip(".") == total, found


def test_what_was_left_out_is_told():
    steps = working("total cost", attached("a.csv", "Item,Cost\nRent,12\nGas,ask Bo\nFood,3\nTotal,15\n")).steps
    assert "(Total 15)" in steps and "no number in 1 row: “ask Bo”" in steps


def test_currencies_are_never_added_together():
    assert "mixes $ and €" in result("total", attached("a.csv", "Item,Cost\nRent,$12\nFood,€3\n"))
    found = result("total", attached("a.csv", "Item,Cost,Currency\nRent,12,USD\nFood,3,EUR\nGas,1,USD\n"))
    assert found == "The total Cost by Currency:\nUSD: 13\nEUR: 3"


@pytest.mark.parametrize(
    ("cells", "found"),
    [
        (["48 m²", "72,5 m²"], "is 120.5 m²."),
        (["500 sq ft", "1,250 sq ft"], "is 1,750 sq ft."),
        (["1 night", "3 nights", "2 nights"], "is 6 nights."),
        (["1 hour", "2 hours", "3"], "is 6 hours."),
        (["£1.2m", "£900,000"], "is £2,100,000."),
        (["48 m²", "72 m²", "500 sq ft"], "mixes m² and sq ft"),
        (["12k", "15k", "900"], "mixes k and bare numbers"),
        (["30.00", "45.00 CR"], "mixes CR and bare numbers"),
        (["£30.00", "£45.00 CR"], "mixes £ and £ CR"),
        (["$30 USD", "$45 CAD"], "mixes CAD and USD"),
    ],
)
def test_a_unit_is_kept_and_never_added_to_another(cells, found):
    rows = "".join(f"{name}\t{cell}\n" for name, cell in zip(("Attic", "Loft", "Mews"), cells, strict=False))
    assert found in result("total size", attached("a.tsv", f"Flat\tSize\n{rows}"))


@pytest.mark.parametrize("cells", [("4th", "5th"), ("9 am", "10 am"), ("3 May", "4 May"), ("3A", "4A")])
def test_places_times_and_seats_are_no_units(cells):
    assert result("total slot", attached("a.csv", "Name,Slot\nAnn,{}\nBob,{}\n".format(*cells))) is None


def test_mixed_units_are_neither_compared_nor_multiplied():
    file = attached("a.csv", "Item,Qty,Price\nRice,500 g,£2\nOats,2 kg,£1\n")
    assert "mixes g and kg" in result("how many items with qty over 100", file)
    assert "mixes g and kg" in result("total cost", file)


def test_what_is_struck_out_is_left_out_and_told():
    file = attached("flats.xlsx", read_here("flats.xlsx", (WRITTEN / "struck.xlsx").read_bytes()))
    area, rent = working("total area", file), working("total rent", file)
    assert (area.result, rent.result) == ("The total Area is 180 m².", "The total Rent is 1,500.")
    assert "Cellar" in area.steps and "no number in 1 row: “[struck out: 950.5]”" in rent.steps


def test_figures_from_a_picture_come_with_a_caution():
    photo = Document("a.png", "image/png", (Page(None, "Item | Cost\nTea | 2\nBun | 3"),))
    assert "read from a picture" in working("total cost", attached("a.png", photo)).steps


def test_spending_is_not_netted_against_income():
    signed = attached("bank.csv", "Payee,Amount\nEmployer,2000\nLandlord,-900\nAldi,-50\n")
    assert result("how much did I spend?", signed).endswith("is 950.")
    assert "900 (Landlord)" in result("biggest expense", signed)
    assert result("total", signed).endswith("1,050 (positive 2,000, negative -950).")
    sided = attached("bank.csv", "Payee,Debit,Credit,Balance\nEmployer,,2000,2000\nLandlord,900,,1100\nAldi,50,,1050\n")
    assert result("how much did I spend?", sided) == "The total Debit is 950."
    typed = attached("bank.csv", "Type,Amount\nIncome,2000\nExpense,900\nExpense,50\n")
    assert result("how much did I spend?", typed) is None
    assert result("total expenses", typed).endswith("is 950.")
    parted = attached(
        "a.csv", "Item,Amount\nPay,2000\nTips,9\nTotal income,2009\nRent,900\nGas,5\nTotal expenses,905\n"
    )
    assert result("total expenses", parted) is None


def test_the_order_of_day_and_month_comes_from_the_column():
    rows = "Date,Cost\n03/04/2025,1\n04/03/2025,20\n"
    assert result("total in March", attached("a.csv", rows + "25/03/2025,300\n")).endswith("is 320.")
    assert result("total in March", attached("a.csv", rows + "03/25/2025,300\n")).endswith("is 301.")
    assert result("total in March", attached("a.csv", rows)) is None


def test_a_month_of_several_years_is_shown_for_each():
    found = result("total in March", attached("a.csv", "Date,Cost\n3 Mar 2024,1\n9 Mar 2025,20\n1 May 2025,300\n"))
    assert "March 2024: 1\nMarch 2025: 20" in found


def test_a_merged_label_holds_for_the_rows_below_it():
    merged = book("Sheet “A”\nRoom | Item | Cost\nHall | Rug | 5\n| Lamp | 7\nDen | Desk | 90\n| Chair | 30")
    assert result("total for the hall", merged).endswith("is 12.")


def test_sheets_alike_are_one_table_and_others_are_chosen_by_their_columns():
    file = book(
        "Sheet “Jan”\nItem | Cost\nRent | 900\nFood | 80\nTotal | 980",
        "Sheet “Feb”\nItem | Cost\nRent | 900\nFood | 60",
        "Sheet “Old” (hidden)\nItem | Cost\nRent | 7",
        "Sheet “Runs”\nRoute | Miles\nPark | 3\nRiver | 5",
    )
    assert result("total cost", file) == "The total Cost by Sheet:\nJan: 980\nFeb: 960\nAll together: 1,940"
    assert result("total cost in February", file).endswith("is 960.")
    assert "Food: 140" in result("total cost by item", file)
    assert result("total miles", file) == result("total on the runs sheet", file) == "The total Miles is 8."


def test_a_second_table_on_a_sheet_is_not_added_to_the_first():
    file = book("Sheet “A”\nItem | Cost\nRent | 900\nFood | 80\nTotal | 980\nCategory | Budget\nHome | 1000\nFun | 50")
    assert result("total cost", file) == "The total Cost is 980."


def test_a_table_in_a_document_is_followed_over_its_pages():
    first = "Your bill\nItem | Hours | Amount\nPlanning | 2 | £100\nDigging | 5 | £250\nPage 1"
    for second in ("Planting | 1 | £50\nTotal | | £400", "Item | Hours | Amount\nPlanting | 1 | £50"):
        assert result("total amount", pdf(first, second)) == "The total Amount is £400."
    assert result("total amount", pdf(first, "Planting | £50\nWeeding | £20")) is None


def test_the_second_line_of_a_printed_cell_is_no_record_and_is_not_overlooked():
    bill = pdf("Payee | Amount\nTesco Express | 5\nCard payment to | 20\nTesco Extra |\nAldi | 300")
    assert result("how many rows?", bill).endswith("is 3.")
    assert result("total at Aldi", bill).endswith("is 300.")
    assert result("total at Tesco", bill) is None


def test_a_markdown_table_is_read():
    file = attached(
        "notes.md", "# Trip\n\n| Leg | Km |\n|---|--:|\n| Out | 120 |\n| Back | 135 |\n| **Total** | 255 |\n"
    )
    assert result("total km", file) == "The total Km is 255."


def test_every_one_of_many_rows_counts_and_many_groups_are_cut_short():
    rows = "".join(f"Shop {at % 40},{at}.25\n" for at in range(5000))
    file = attached("big.csv", f"Shop,Amount\n{rows}")
    assert result("total", file) == "The total Amount is 12,498,750.00."
    assert result("total by shop", file).endswith("and 10 more\nAll together: 12,498,750.00")


def test_an_ordinary_message_reads_no_file():
    file = Attached("a.csv", 1, lambda: "Item,Cost\nRent,1", lambda work: pytest.fail("It was read."))
    for text in ("Write a poem", "How many moons has Mars?", "and then?"):
        assert result(text, file, earlier=["Look"]) is None


def test_a_run_is_bounded_and_can_be_stopped(monkeypatch):
    wide = attached("wide.csv", "Cost" + ",x" * 3000 + "\n" + "1,2\n" * 2000)
    assert "more than 5,000,000 cells" in result("total", wide)
    file, stopped = attached("a.csv", "Item,Cost\nRent,1\n"), Work()
    stopped.cancel()
    with pytest.raises(Cancelled):
        dispatch.work_out(AskedMessage("total", NOW, (), [file], stopped))
    monkeypatch.setattr(dispatch, "MOST_SECONDS", 0)
    assert "not worked out" in result("total", file)


@pytest.mark.parametrize(
    ("content", "expected"),
    [
        ("Item,Cost\nA,$1,200.00\nB,$20.00\nC,$5.00", "is $1,225.00."),
        ("Item,Cost\nA,12,50\nB,20,10\nC,5,00", "is 37.60."),
        ("Item,Qty,Cost\nA,2,100,500\nB,1,20\nC,1,5", "a comma too many"),
        ("Item,Cost\nA,10\nB,20\nOverall,30", "is 30."),
        ("Item,Shop,Cost\nA,Aldi,10\nB,Lidl,20\nThe damage,,30", "is 30."),
        ("Item,Cost\nA,10\nB,20\nC,30", "is 60."),
    ],
)
def test_a_file_typed_by_hand(content, expected):
    assert expected in result("total cost", attached("a.csv", content))
