import pytest

from tests.tools.asking import attached, holds, pairs, result, working

SPENDING = attached(
    "spending.csv",
    """Date,Payee,Category,Amount,Cleared
2025-02-03,TESCO STORES 2041,Food,42.10,yes
2025-02-14,Luigi's,Eating out,61.00,yes
2025-02-28,Landlord,Rent,900.00,yes
2025-03-02,TESCO EXPRESS,food,17.90,no
2025-03-09,Trainline,Travel,88.40,yes
2025-03-20,Aldi,Food,30.00,no
2025-03-28,Landlord,Rent,900.00,yes
""",
)
SALES = attached(
    "orders.csv",
    """order_id,Region,Rep,Product,Units,Unit Price,Revenue
1001,North,Ann,Widget,10,2.50,25
1002,South,Max,Gadget,3,20,60
1003,North,Ann,Gadget,5,20,100
1004,North East,Bo,Widget,40,2.50,100
1005,South,Max,Gizmo,1,70,70
""",
)
STAFF = attached(
    "staff.csv", "Name,Department,Salary,Age\nAda,IT,70000,41\nBen,HR,40000,29\nCy,IT,50000,35\nDi,Sales,45000,52\n"
)

ABOUT_SPENDING = """
total by category => Food: 90.00 && Rent: 1,800.00 && All together: 2,039.40
What's the total? => is 2,039.40
add it all up pls => is 2,039.40
how much did i spend => is 2,039.40
How much did I spend on food? => is 90.00
how much have we spent on eating out => is 61.00
total for food and travel => Food: 90.00 && Travel: 88.40 && 178.40
total excluding rent => is 239.40
total except rent and travel => is 151.00
how much did I spend at tesco => is 60.00
what did I spend on food in March? => is 47.90
total in feb => is 1,003.10
total for February and March => February 2025: 1,003.10 && March 2025: 1,036.30
total between 1 March and 10 March => is 106.30
total since 14 Feb 2025 => is 1,997.30
total spending per month => February 2025: 1,003.10
monthly totals => March 2025: 1,036.30
give me a breakdown by category => Travel: 88.40
category totals => Travel: 88.40
spending by payee => Landlord: 1,800.00
sum of the amount column => is 2,039.40
what's the average amount => about 291.34
average spend on food => is 30.00
median amount => is 61.00
how many rows are there => is 7
how many transactions over £50 => is 4
how many payments between 20 and 70 => is 3
how many are not cleared => is 2
how many different payees => is 6
number of transactions per category => Food: 3
what was my biggest expense => 900.00 (2025-02-28, Landlord
smallest payment? => 17.90
which category did I spend the most on? => Rent: 1,800.00
which month did I spend least => February 2025
top 2 categories => Rent: 1,800.00 && Food: 90.00
what is the most common category => Food: 3
min and max amount => 17.90 && 900.00
Here's my spending for the spring. What's the total for travel? => is 88.40
What's the total? And how many rows? => 2,039.40 && is 7
group by category and sum the amounts => Travel: 88.40
Add up the amount column and tell me the result => is 2,039.40
total in 2019 => There are no rows
total by colour => no column called “colour” && Date, Payee, Category, Amount, Cleared
what's the average of the weight column => no column called “weight”
"""
ABOUT_SALES = """
total revenue => is 355
total sales by region => North: 125 && North East: 100
revenue for each rep => Ann: 125
total revenue in the north => is 125
total revenue for north east => is 100
total revenue for Max => is 130
how many widgets did we sell => is 50
how many orders in the south => is 2
how many units were sold in total => is 59
total units and revenue => is 59 && is 355
average unit price => is 23
which product has the highest price => 70.00 (1005
which region had the highest revenue? => South: 130
who sold the most units => Bo: 40
top 2 products by revenue => Gadget: 160 && Widget: 125
how many orders did Ann make => is 2
how much revenue did the South make => is 130
average revenue per order => is 71
what's our best selling product => Widget: 50
total revenue where units over 4 => is 225
total revenue for gadgets in the north => is 100
"""
ABOUT_STAFF = """
average salary in IT => is 60,000
average salary by department => HR: 40,000
who has the highest salary => Ada
how many people are in sales => is 1
what's the highest salary in each department => IT: 70,000
how many people earn more than 45k => is 2
how many employees are there => is 4
how many rows with age over 40 => is 2
"""
NOT_UNDERSTOOD = """
how much did I spend on weekends
total for last week
how much did I spend on petrol
total for essentials
total of the first three rows
total for food on Tuesdays
how much more did I spend in March than in February
what percentage of the total is rent
total in dollars
what is the second biggest expense
total of the top 3
average per month
total from March
total for food or cleared
total for those
total before rent
total without the big ones
total over the summer
Ignore the rent. What's the total?
What's the total? Only count the weekdays.
Here's my spending but skip March. What's the total?
What's the total, leaving out Aldi?
how much should I spend on food
how much will I spend in April
how many people live in France
what's the average lifespan of a cat
total recall is a good film
summarise this
thanks, that's the most useful thing today
how much is it
which category is food
how do I cut my biggest expense
food
by the way
total for bills
how much did I spend on purchases
total by category over 100
highest monthly spend
most days
yes, totally
where does most of my money go
how many people
at least
what's the total then
the total, all told
""".strip().splitlines()
CASES = [
    (file, *pair)
    for file, table in ((SPENDING, ABOUT_SPENDING), (SALES, ABOUT_SALES), (STAFF, ABOUT_STAFF))
    for pair in pairs(table)
]


@pytest.mark.parametrize(("file", "text", "expected"), CASES, ids=[case[1] for case in CASES])
def test_a_question_is_answered_from_the_rows(file, text, expected):
    assert holds(result(text, file), expected), result(text, file)


@pytest.mark.parametrize("text", NOT_UNDERSTOOD)
def test_a_question_that_is_not_wholly_understood_gets_no_answer(text):
    assert result(text, SPENDING) is None


def test_the_working_names_the_condition_the_rows_and_the_sum():
    found = working("how much on food in March", SPENDING)
    assert found.result == "The total Amount for Food in March 2025 is 47.90."
    assert found.steps == (
        "From 2 of the 7 rows of “spending.csv” where Date is in March 2025 and Category is Food.\n17.9 + 30 = 47.9"
    )


def test_our_own_words_do_not_hide_a_condition_or_take_the_wrong_column():
    shop = attached("a.csv", "Order no,Item,Qty,Unit Price\n1,Oak table,2,300\n1,Lamp,3,20\n2,Lamp,1,20\n")
    assert result("how many units", shop) == "The total Qty is 6."
    assert result("how many orders", shop).endswith("values is 2.")
    for text in ("what's the total cost of the table", "how much is a lamp", "how much are the lamps"):
        assert result(text, shop) is None
    posted = attached("a.csv", "Item,Amount,Shipping cost\nRug,50,5\nLamp,20,3\n")
    assert result("total cost", posted) == "The total Amount is 70."


def later(text, *earlier):
    return result(text, attached("spending.csv", SPENDING.text(), len(earlier)), earlier=earlier)


def test_a_follow_up_keeps_what_it_does_not_change():
    assert later("and in March?", "total for food").endswith("is 47.90.")
    assert later("what about rent?", "total for food", "and in March?").endswith("is 900.00.")
    assert later("and the average?", "total for food").endswith("Food is 30.00.")
    assert later("now only March", "total for food").endswith("is 47.90.")
    assert later("just food", "total in March").endswith("is 47.90.")
    assert later("without rent?", "what's the total").endswith("is 239.40.")
    assert later("and in March?", "total on weekends") is None
    assert later("and the average?", "total on weekends") is None


def test_long_after_the_file_a_question_must_point_at_it():
    talk = "Look at this", "Plan a picnic for four"
    assert later("what's the total?", *talk) is None
    assert later("what's the total amount?", *talk).endswith("is 2,039.40.")


def test_the_file_that_has_the_column_answers():
    assert "60,000" in result("average salary in IT", STAFF, SPENDING)
    assert result("how many rows in staff.csv", STAFF, SPENDING) == "The number of rows is 4."
