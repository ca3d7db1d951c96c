"""A sum that a model sets up from a message. It must use the message's numbers, all of them and no others."""

import re
from dataclasses import replace
from decimal import Decimal
from functools import partial

from inglenook.memory.text.patterns import Pattern, any_word
from inglenook.tools.dates.days import ISO, NUMERIC, SPELT
from inglenook.tools.follow_ups import leant_on
from inglenook.tools.numbers import CURRENCY_SIGNS, NUMBER, in_digits, numbers_in
from inglenook.tools.sums.calculator import Sum
from inglenook.tools.sums.questions import spelt_out
from inglenook.tools.sums.vocabulary import PERCENT
from inglenook.tools.tool import Arguments, AskedMessage, BadCall, Function, Offer

_CALCULATE = Function(
    "calculate",
    "It does arithmetic on the message's numbers.",
    {"expression": "[-+*/^()%.0-9 ]{1,80}"},
    (
        ("3 pens at $2.40 and a $5 pad, with 10% off. what do I owe?", ["(3 * 2.40 + 5) * (1 - 0.10)"]),
        ("I read 30 pages a day, how long will 420 take", ["420 / 30"]),
        ("it was 80 and went up 5%, how much now", ["80 * (1 + 0.05)"]),
        ("I'm 40 and walk 3 miles, how much water do I need?", []),
    ),
)
# A small model does better on a longer problem by reasoning its way through.
_MOST_NUMBERS = 5
_WANTS_A_FIGURE = any_word(
    r"how (?:much|many|long|far)|total|altogether|average|percent\w*|work(?:s|ed)? out|calculate|comes? to|add up"
    r"|split|divide|multiply|what(?:'?s| is| does| would| will) (?:that|it|left)|cu[aá]nt[oa]s?|combien|wie ?viele?"
    r"|quant[oiae]s?"
)
_HAS_A_RATE = Pattern(rf"[{CURRENCY_SIGNS}%]|\bper\b|\beach\b|\d [-+*/×÷x] \d")
_WHAT = Pattern(r"\bwhat|\?")
_WANTS_A_SHARE = Pattern(rf"\b(?:what|which|as an?|in|the) {PERCENT}")
# Algebra and puzzles, for which one line of arithmetic is nearly always the wrong one.
_NO_ARITHMETIC = Pattern(
    r"\b\d*[a-z] ?[=^+]|[=^+] ?\d*[a-z]\b|[a-z]\(|\b(?:probabilit|equation|original|older|younger|ages|neither|must"
    r"|guarantee|smallest|largest|fastest|apart|average speed|of the re(?:st|main)|as (?:many|much|old) as)|more than"
)
_NO_AMOUNT = Pattern(rf"\b(?:{ISO}|{NUMERIC}|(?:{SPELT})(?:,? \d{{4}})?|\d\d?:\d\d|\d\d? ?[ap]m|[a-z]+\d+)\b")
# The numbers that a word stands for.
_IMPLIED = {
    r"\b(?:half|halve|double|twice|both|pair|couple|return)": "2 0.5",
    r"\btriple": "3",
    r"\bquarter": "3 4 0.25",
    r"\bdozen": "12",
    r"\b(?:year|annu)": "12 52 365",
    r"\bmonth": "12 30",
    r"\b(?:week|fortnight)": "7 14",
    r"\b(?:hour|min)": "24 60",
    r"\b(?:kilo|kg|km|lit[er])": "1000",
    PERCENT: "1 100",
}
# A percentage is taken off, or put on, only if a word says so.
_MOVES = {
    -1: any_word(
        r"off|discount\w*|sale|less|down|minus|cut|reduc\w+|de(?:creas|duct)\w+|drop\w*|fell|los\w+|left|after"
    ),
    1: any_word(r"up|plus|add\w*|more|with|top|in(?:creas|cl|terest)\w*|r[ao]?i?se\w*|gr[eo]w\w*|tip|vat|tax|service"),
}
_PERIOD = re.compile(r"\b(?:hour|day|week|month|year|annu)")
_PART = any_word("half|halve|double|twice|triple|dozen")


def offer_calculator(asked: AskedMessage) -> Offer[Sum] | None:
    is_asked = _WANTS_A_FIGURE.found_in(asked.text) or (_HAS_A_RATE.found_in(asked.text) and _WHAT.found_in(asked.text))
    if not is_asked or _NO_ARITHMETIC.found_in(asked.text):
        return None
    text = in_digits(asked.text)
    before = in_digits(leant_on(asked)) if len(_amounts(text)) < 2 else ""
    said = f"{before}\n{text}".strip()
    count = len(_amounts(said)) + (len(set(_PERIOD.findall(said.lower()))) > 1 or _PART.found_in(text))
    if not 2 <= count <= _MOST_NUMBERS or not (_amounts(text) or _PERIOD.search(text) or _PART.found_in(text)):
        return None
    # "Each one" holds no number.
    needed = set(_amounts(in_digits(re.sub(r"(?i)\bone\b(?! (?:hundred|thousand|million))", "", asked.text))))
    return Offer(_CALCULATE, said, partial(_read, said.lower(), needed))


def _amounts(text: str) -> list[Decimal]:
    return [*map(Decimal, re.findall(NUMBER, _NO_AMOUNT.compiled.sub("", text)))]


def _read(said: str, needed: set[Decimal], arguments: Arguments) -> list[Sum]:
    expression = arguments["expression"]
    used, rates = numbers_in(expression), set(map(Decimal, re.findall(rf"({NUMBER}) ?{PERCENT}", said)))
    forms = {
        each: {each, *((each / 100, 1 + each / 100, 1 - each / 100, 100 + each, 100 - each) if each in rates else ())}
        for each in _amounts(said)
    }
    implied = {Decimal(each) for word, values in _IMPLIED.items() if re.search(word, said) for each in values.split()}
    # An average divides by a count that nobody gave.
    counts = {Decimal(len(_amounts(said)))} if re.search(r"average|mean", said) else set()
    if strange := used.difference(implied, counts, *forms.values()):
        raise BadCall(f"{min(strange)} is not in the message.")
    if unused := {each for each in needed if not forms.get(each, {each}) & used}:
        raise BadCall(f"That leaves out {min(unused)}.")
    for sign, words in _MOVES.items():
        moved = {each for rate in rates for each in (1 + sign * rate / 100, 100 + sign * rate)} & used - forms.keys()
        is_moved = moved - {each / 100 for each in rates} or re.search(
            rf"\b1 ?[{'+' if sign > 0 else '-'}]", expression
        )
        if rates and is_moved and not words.found_in(said):
            raise BadCall(f"The message {'adds' if sign > 0 else 'takes off'} no percentage.")
    is_share = not rates and _WANTS_A_SHARE.found_in(said) and "/" in expression
    if is_share and 100 not in used:
        expression = f"({expression}) * 100" if re.search("[-+]", expression) else f"{expression} * 100"
    # Here a stroke always divides, and 3/4/5 is not three over four fifths.
    if not (sums := spelt_out(" ".join(in_digits(expression).replace("/", " ÷ ").split()), "")):
        raise BadCall("That is not a sum.")
    return [replace(each, unit="%") for each in sums] if is_share else sums
