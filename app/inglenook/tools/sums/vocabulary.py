"""The English for arithmetic."""

import re
from dataclasses import dataclass

from inglenook.tools.numbers import NUMBER

PERCENT = r"(?:%|per ?cent(?:age)?)"
SIGNS = {
    r"\bper ?cent\b|\bpct\b": "%",
    r"\b(?:to|raised to)(?: the)? power(?: of)?\b|\*\*": "^",
    r"\bto the (\d+)(?:st|nd|rd|th)(?: power)?\b": r"^\1",
    r"\bsquared\b|²": "^2",
    r"\bcubed\b|³": "^3",
    r"(?:\bthe )?\b(?:(?:square|sq) ?root|sqrt)(?: of)?": "√",
    r"(?:\bthe )?\bcubed? root(?: of)?": "∛",
    r"(?:\bthe )?\bfactorial of (\d+)": r"\1!",
    r"\bfactorial\b": "!",
    r"\bmod(?:ulo)?\b": "mod",
    r"\bplus\b|\badded to\b|(?<=\d )add\b": "+",
    r"\bminus\b|\btake away\b|(?<=\d )(?:less|subtract)\b|\bnegative\b|[−–]": "-",
    r"\btimes(?: by)?\b|\bmultipl(?:ied|y) by\b|(?<![a-z])x(?![a-z])|[*·]": "×",
    r"\bd[ie]vided?(?: by)?\b|\bover\b": "÷",
    r"^(?:double|twice) ([\d.]+)$": r"2 × \1",
    r"^triple ([\d.]+)$": r"3 × \1",
    r"(?<=%) ?of\b": " ×",
    r"(?<=[\d)])\(": " × (",
}
_SLOTS = {
    "<a>": rf"(?P<a>-?{NUMBER})",
    "<b>": rf"(?P<b>-?{NUMBER})",
    "<extra>": r"(?P<extra>vat|(?:sales )?tax|gst|tip|service(?: charge)?|markup)",
    "<heads>": r"(?: (?:people|friends|ways|of us|persons|guests))?",
    "%": rf" ?{PERCENT}",
}


@dataclass(frozen=True)
class SumWording:
    """`results` maps a title to its expression. In a title, {A} is {a} with its currency."""

    results: dict[str, str]
    forms: tuple[str, ...]
    unit: str = ""

    def match(self, text: str) -> dict[str, str] | None:
        patterns = (re.sub("|".join(_SLOTS), lambda slot: _SLOTS[slot[0]], form) for form in self.forms)
        return next((found.groupdict() for pattern in patterns if (found := re.fullmatch(pattern, text))), None)


WORDINGS = (
    SumWording(
        {"{a}% off {B}": "{b} - {a}%"},
        (
            "(?:take |an? )?<a>% (?:off(?: of)?|discount (?:on|off|from)) <b>",
            "<b> (?:with|after|at) (?:an? )?<a>% (?:off|discount)",
        ),
    ),
    SumWording(
        {"{a}% {extra} on {B}": "{b} × {a}%", "{B} with the {extra}": "{b} + {a}%"},
        ("(?:an? |the )?<a>% <extra> (?:on|for|of) (?:an? )?<b>(?: (?:bill|meal|check))?",),
    ),
    SumWording(
        {"{B} + {a}%": "{b} + {a}%"},
        (
            "(?:increase|raise) <b> by <a>%",
            "<b> increased by <a>%",
            "add (?:an? )?<a>%(?: <extra>)? (?:on)?to <b>",
            r"<b> ?(?:\+|plus|with) ?(?:an? )?<a>% <extra>",
            "(?:an? )?<a>% (?:more than|(?:increase|raise|rise) on) <b>",
        ),
    ),
    SumWording(
        {"{B} - {a}%": "{b} - {a}%"},
        ("(?:decrease|reduce|cut) <b> by <a>%", "<a>% less than <b>", "<b> (?:decreased|reduced) by <a>%"),
    ),
    SumWording(
        {"{A} out of {B}": "{a} ÷ {b} × 100"},
        (
            "<a> is what % of <b>",
            "% of <b> is <a>",
            "% is <a> (?:out )?of <b>",
            "<a> as an? % of <b>",
            "<a>(?: out of | ?/ ?)<b> (?:as an?|as|in|to|is what) %",
        ),
        "%",
    ),
    SumWording(
        {"The change from {A} to {B}": "({b} - {a}) ÷ {a} × 100"},
        ("(?:the )?% (?:change|increase|decrease|rise|drop|growth)(?: is it)? from (?!-)<a> to <b>",),
        "%",
    ),
    SumWording(
        {"{A} ÷ {b}": "{a} ÷ {b}"},
        (
            "(?:split|share|divide) (?:an? )?<a>(?: bill)?(?: (?:between|among|by))? <b><heads>",
            "<a> (?:split|shared|divided)(?: (?:between|among|by))? <b><heads>",
            "how many times does <b> (?:go|fit) into <a>",
        ),
    ),
    SumWording({"{A} × {b}": "{a} × {b}"}, ("multiply <a> (?:by|and|with) <b>", "(?:the )?product of <a> and <b>")),
    SumWording({"{A} + {B}": "{a} + {b}"}, ("add <b> to <a>",)),
    SumWording({"{A} - {B}": "{a} - {b}"}, ("(?:subtract|take) <b> (?:away )?from <a>",)),
)
