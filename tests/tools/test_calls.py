"""What a model may call, and what code refuses of it."""

import pytest

from inglenook.assistant.chat.tool_use import write_call
from inglenook.assistant.models.runtime import Runtime
from inglenook.tools.function_calling import Caller
from inglenook.work import Work
from tests.tools.asking import attached, result
from tests.tools.test_table_questions import SPENDING

PAINT = "Paint is £19 a tin and I need 7. How much?"


class Model:
    """Plays its replies, and then makes no call."""

    def __init__(self, *replies, template=""):
        self.replies, self.asked = list(replies), []
        self.caller = Caller(self.write, template)

    def write(self, system, turns, grammar):
        self.asked.append(turns)
        return self.replies.pop(0) if self.replies else "none"


def called(text, call, *files, **context):
    return result(text, *files, caller=Model(call).caller, **context)


def sum_of(expression):
    return f'calculate(expression="{expression}")'


def query(operation="total", column="Amount", by="", where=""):
    return f'query_table(operation="{operation}", column="{column}", by="{by}", where="{where}")'


@pytest.mark.parametrize(
    ("text", "call", "expected"),
    [
        (PAINT, sum_of("19*7"), "19 × 7 = 133"),
        (PAINT, '<tool_call>\n{"name": "calculate", "arguments": {"expression": "19 * 7"}}', "= 133"),
        ("It was 899 and is 15% off. What is it now?", sum_of("899 * 0.85"), "= 764.15"),
        ("The gym is 38 a month. How much a year?", sum_of("38 * 12"), "= 456"),
        ("I got 21 of the 28 right, what percent is that?", sum_of("21/28"), "= 75%"),
        ("We owe 1.250,50 and are 2. How much each?", sum_of("1250.50 / 2"), "= 625.25"),
        ("There are 50 cakes and 0 guests. How many each?", sum_of("50 / 0"), "divides by zero"),
        ("My exam is on 12 March. How many days until then?", 'time_between(start="March 12", end="today")', "57 days"),
        ("The gig is on 1 May, how long is that?", 'time_between(start="1 may", end="today")', "until Friday 1 May"),
        ("I was born on 4 May 1990. How old am I?", 'time_between(start="4 may 1990", end="today")', "35 years"),
        ("It needs 2 weeks before 9 June. When is that?", 'add_time(start="9 june", time="-2 weeks")', "26 May 2026"),
        ("my recipe says 3 cups, how much is that in ml?", 'convert(quantity="3 cups", to="ml")', "709.76 ml"),
        ("The oven wants 350F, what is that in C?", 'convert(quantity="350 F", to="C")', "176.67"),
    ],
)
def test_a_call_is_run(text, call, expected):
    assert expected in called(text, call)


@pytest.mark.parametrize(
    ("text", "call"),
    [
        (PAINT, "Sure! That comes to £133."),
        (PAINT, 'calculate(expression="19 * 7'),
        (PAINT, 'convert(quantity="19 kg", to="lb")'),
        (PAINT, sum_of("19 * 7 * 12")),
        (PAINT, sum_of("19 * 19")),
        (PAINT, sum_of("133")),
        ("They keep 30% of my 900. How much is that?", sum_of("900 * (1 - 0.30)")),
        ("They keep 30% of my 900. How much is that?", sum_of("900 * 1.3")),
        (PAINT, sum_of("19 7")),
        (PAINT, sum_of("print(19 * 7)")),
        ("My exam is on 12 March. How many days until then?", 'time_between(start="today", end="13 march")'),
        ("My exam is on 12 March. How many days until then?", 'time_between(start="today", end="12 march 2031")'),
        ("I start on 3 March. How many days until 12 March?", 'time_between(start="today", end="12 march")'),
        ("It needs 2 weeks before 9 June. When is that?", 'add_time(start="9 june", time="-2 days")'),
        ("my recipe says 3 cups, how much is that in ml?", 'convert(quantity="3 pints", to="ml")'),
        ("my recipe says 3 cups, how much is that in ml?", 'convert(quantity="4 cups", to="ml")'),
    ],
)
def test_a_call_that_does_not_fit_the_message_is_no_call(text, call):
    model = Model(call)
    assert result(text, caller=model.caller) is None and model.asked


@pytest.mark.parametrize(
    ("text", "call", "expected"),
    [
        ("What's the total, leaving out Aldi?", query(where="not Aldi"), "without Aldi is 2,009.40."),
        ("how much did food set me back in feb", query(where="Food"), "for Food in February 2025 is 42.10."),
        ("how much did I spend on trains", query(where="Travel"), "for Travel is 88.40."),
        ("which category swallows my money?", query("highest", by="Category"), "Rent: 1,800.00."),
        ("how often was the Landlord lucky?", query("count", "Payee"), "is 2."),
        ("what's the damage in total, per colour", query(by="colour"), "no column called “colour”"),
        ("What's the total, leaving out Aldi?", query(where="Aldi"), None),
        ("Here's my spending but skip March. What's the total?", query(where="March"), None),
        ("how much did I spend on petrol", query(), None),
        ("how much did I spend on petrol", query(where="petrol"), None),
        ("what is the total, all told", query(where="Food"), None),
        ("what is the total, all told", query(where="March"), None),
        ("what is the total, all told", query(where="Amount over 50"), None),
        ("what is the total, all told", query(column="Damages"), None),
        ("which category swallows the most?", query("count", by="Category"), None),
        ("total by card holder", query(), "no column called “card holder”"),
        ("total of the top 3", query(), None),
    ],
)
def test_a_call_on_a_table(text, call, expected):
    model = Model(call)
    found = result(text, SPENDING, caller=model.caller)
    assert model.asked and (expected in found if expected else found is None)


def test_spending_is_one_side_of_a_statement():
    bank = attached("a.csv", "Payee,Amount\nWork,900\nAldi,-30\nLidl,-20\n")
    assert called("how much did I spend, all told?", query(), bank).endswith("is 50.")


def test_an_error_gets_one_more_try():
    model = Model(sum_of("19 * 8"), sum_of("19 * 7"))
    assert result(PAINT, caller=model.caller) == "19 × 7 = 133"
    assert model.asked[1][-1].startswith("8 is not in the message.")
    model = Model(sum_of("19 * 8"), sum_of("19 * 9"), sum_of("19 * 7"))
    assert result(PAINT, caller=model.caller) is None and len(model.asked) == 2


def test_a_number_may_come_from_the_message_before():
    assert called("how much is that a year?", sum_of("1150*12"), earlier=["My rent is 1,150 a month"]).endswith(
        "13,800"
    )


@pytest.mark.parametrize(
    "text",
    [
        "6 * 7",
        "I have 2 cats and 3 dogs",
        "How many moons has Jupiter?",
        "What should I cook for 4 on 12 March?",
        "Solve 2x + 3 = 11, how much is x?",
        "Ann is 4 years older than Bo, who is 9. How many years is that?",
        "Write a poem on how much 3 pints at £5 cost",
        "how much did I spend on weekends",
        "how much should I spend on food",
    ],
)
def test_other_messages_never_wait_for_the_model(text):
    model = Model()
    result(text, SPENDING, caller=model.caller)
    assert not model.asked


@pytest.mark.model
@pytest.mark.parametrize("template", ["", "<tool_call>"])
def test_a_real_model_keeps_to_the_grammar(small_model, template):
    engine, replies = Runtime().open(str(small_model), 2048, use_gpu=False).engine, []

    def write(*request):
        replies.append(write_call(engine, Work(), *request))
        return replies[-1]

    try:
        found = result(PAINT, caller=Caller(write, template))
    finally:
        engine.close()
    assert replies[0].startswith(("none", template or 'calculate(expression="'))
    assert found is None or ("19" in found and "7" in found)
