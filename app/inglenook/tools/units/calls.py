"""A conversion that a model picks out of a message."""

import re
from functools import partial

from inglenook.memory.text.patterns import Pattern
from inglenook.tools.follow_ups import leant_on
from inglenook.tools.numbers import in_digits, numbers_in
from inglenook.tools.tool import WORDS, Arguments, AskedMessage, BadCall, Function, Offer
from inglenook.tools.units.converting import Conversion
from inglenook.tools.units.names import UNITS, Unit
from inglenook.tools.units.questions import WEIGHT_AS_VOLUME, conversions_in

_CONVERT = Function(
    "convert",
    "It gives a quantity in another unit.",
    {"quantity": WORDS, "to": WORDS},
    (
        ("my case weighs 23 kg, the airline wants pounds. what's that?", ["23 kg", "pounds"]),
        ("how many miles should I run to get ready for 10 km?", []),
    ),
)
_ASKS = Pattern(r"\?|\b(?:what|how|convert|need)")
_NAMES = Pattern(r"(?<![a-z'’])(?:" + "|".join(f"(?:{typed})(?![a-z²³/])" for typed, _ in UNITS) + ")")


def offer_converter(asked: AskedMessage) -> Offer[Conversion] | None:
    """For a message with one quantity and another unit of its kind. A length of time is mostly part of a sum."""
    if not _ASKS.found_in(asked.text):
        return None
    text = in_digits(asked.text)
    said = text if numbers_in(text) else f"{in_digits(leant_on(asked))}\n{text}".strip()
    if not 1 <= len(numbers_in(said)) <= 2 or WEIGHT_AS_VOLUME.found_in(said):
        return None
    given, wanted = _units(said, after_a_number=True), _units(text, after_a_number=False)
    if not any(one.kind == other.kind != "time" for one in given for other in wanted - given):
        return None
    return Offer(_CONVERT, said, partial(_read, asked, said, given, wanted))


def _units(text: str, after_a_number: bool) -> set[Unit]:
    names = [
        found[0].lower()
        for found in _NAMES.compiled.finditer(text)
        if bool(re.search(r"\d ?$", text[: found.start()])) == after_a_number and found[0] != "in"
    ]
    return {
        unit
        for typed, unit in UNITS
        for name in names
        if re.fullmatch(typed, name) and (after_a_number or name.isalpha())
    }


def _read(
    asked: AskedMessage, said: str, given: set[Unit], wanted: set[Unit], arguments: Arguments
) -> list[Conversion]:
    if numbers_in(arguments["quantity"]) - numbers_in(said) or numbers_in(asked.text) - numbers_in(
        arguments["quantity"]
    ):
        raise BadCall("The quantity is not the message's.")
    found = conversions_in(AskedMessage(f"{arguments['quantity']} in {arguments['to']}", asked.now))
    if not (found := [each for each in found if each.parts[0][1] in given and each.to in wanted]):
        raise BadCall("Those are not the message's units.")
    return found
