"""Finds the conversions that a message asks for."""

import re
from fractions import Fraction

from inglenook.memory.text.patterns import Pattern
from inglenook.tools.clauses import WHAT_IS, Clause
from inglenook.tools.numbers import NUMBER, in_digits
from inglenook.tools.tool import AskedMessage
from inglenook.tools.units.converting import Conversion
from inglenook.tools.units.names import SMALLER, units_named

_AMOUNT = rf"-?(?:\d+ )?\d+/[1-9]\d*|-?{NUMBER}"
_NAME = r"""[a-zµμ°'"][a-zµμ°²³/. ]*?[23]?"""
_QUANTITY = (
    rf"(?P<amount>{_AMOUNT}) ?(?:of an? |an? )?(?P<unit>{_NAME})"
    rf"(?: ?(?:and )?(?P<more>{NUMBER}) ?(?P<small>{_NAME})??)??"
    r"(?: of [a-z]+(?: [a-z]+)??)??"
)
_TO = rf"(?P<to>{_NAME})(?: and (?:inches|pounds|lbs|ounces|oz|minutes|days))?"
_HOW = r"how (?:much|far|long|tall|hot|fast|big)(?: is|'?s)"
_LEAD = rf"(?:and )?(?:(?:{WHAT_IS}|what about|what|convert|change|turn|{_HOW}) )?"
_FORMS = (
    Pattern(rf"{_LEAD}{_QUANTITY}(?: (?:is|equals?|be|converted))? (?:in|to|into|as|->|→|=) {_TO}"),
    Pattern(rf"{_LEAD}{_QUANTITY} (?:is|are|equals?|=) (?:how (?:many|much)|what|\?)(?: in)? {_TO}"),
    Pattern(
        rf"(?:and )?how (?:many|much) {_TO}(?: (?:are|is|r))?(?: there)? "
        rf"(?:in|is|are|to|per|make(?: up)?|equals?) {_QUANTITY}"
    ),
)
_SPOKEN = {
    r"\b(?:a )?half(?: of)?(?: an?)? ": "1/2 ",
    r"\b(?:a|1) quarter(?: of)?(?: an?)? ": "1/4 ",
    r"\b(?:a|1) (?:third|3rd)(?: of)?(?: an?)? ": "1/3 ",
    r"\b(?:minus|negative) (?=\d)|−": "-",
    r"[”″]|''": '"',
    # Only here, since "10 minutes in an hour" asks nothing.
    r"^((?:and )?how (?:many|much) .* (?:in|is|to|make|make up)) an? ": r"\1 1 ",
    rf"^({WHAT_IS}|convert|how much is) an? ": r"\1 1 ",
}
# Eight ounces of flour are a weight, and fill nearly two cups.
WEIGHT_AS_VOLUME = Pattern(
    r"^(?=.*(?:cups?|spoons?|tb?sps?|ml|lit(?:er|re)s?)\b).*(?<!fl )(?<!fluid )(?:oz|ounces?) of "
    r"(?!water|milk|juice|oil|cream|wine|beer|coffee|tea|stock|broth|liquid)"
)
_JOINS = Pattern(r"\b(?:in|to|into|as|many|much)\b|[=>→]")


def conversions_in(asked: AskedMessage) -> list[Conversion]:
    return asked.read_each(_conversions)


def _conversions(clause: Clause) -> list[Conversion]:
    """One for each way to take it, as with American and British pints."""
    if not _JOINS.found_in(clause.core) or len(clause.core) > 100 or WEIGHT_AS_VOLUME.found_in(clause.core):
        return []
    text = in_digits(re.sub(r"(?<=\d)k(?= (?:in|to) miles)", " km", clause.core))
    for pattern, plain in _SPOKEN.items():
        text = re.sub(pattern, plain, text)
    if not re.search(r"\d", text):
        return []
    return next((found for form in _FORMS if (parts := form.compiled.fullmatch(text)) and (found := _read(parts))), [])


def _read(found: re.Match[str]) -> list[Conversion]:
    amount = sum(float(Fraction(each)) for each in found["amount"].lstrip("-").split())
    amount *= -1 if found["amount"].startswith("-") else 1
    pairs = [
        (unit, to)
        for unit in units_named(found["unit"])
        for to in units_named(found["to"])
        if unit.kind == to.kind and unit != to and (amount >= 0 or unit.kind == "temperature")
    ]
    # Ounces are a weight unless the other unit is a volume, and one system is taken for both sides if it can be.
    pairs = [pair for pair in pairs if pair[0].system == pair[1].system] or pairs
    if len(units_named(found["unit"])) > 1 and units_named(found["unit"]) == units_named(found["to"]):
        return []
    if not found["more"]:
        return [Conversion(((amount, unit),), to) for unit, to in pairs]
    return [
        Conversion(((amount, unit), (float(found["more"]), smaller)), to)
        for unit, to in pairs
        if (smaller := SMALLER.get(unit.plural)) and (not found["small"] or smaller in units_named(found["small"]))
    ]
