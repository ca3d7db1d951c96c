"""What a spreadsheet's number format adds to a number: a percent sign, a currency or unit, or leading zeros.

Its rounding and its separators are never followed, so a figure stays exact and has one spelling in every country.
That rules out xlformat and ssf, which give the text that Excel shows, rounded and with separators.
"""

import re
from typing import NamedTuple

_BUILT_IN = {9: "0%", 10: "0.00%"}
_TOKEN = re.compile(
    r'"([^"]*)"|\\(.)|\[\$([^]-]*)[^]]*\]|\[[^]<>=]*\]|[_*].|((?i:general)|[#0?](?:[#0?,.]*[#0?])?)|(.)'
)
_SHOWN = re.compile(r"(\D*)(\d(?:[\d.,'’\s]*\d)?)(\D*)")
# Dates, times, fractions, exponents, conditions, text, and numbers that are shown in thousands.
_OTHER_KINDS = "dDmMyYhHsSeE/[@,"
_SIGNS = str.maketrans("", "", "()+-−")


class Look(NamedTuple):
    before: str = ""
    after: str = ""
    scale: int = 1
    digits: int = 0

    def spell(self, value: float) -> str:
        before, after, scale, digits = self
        return f"{'-' * (value < 0)}{before}{plain(abs(value) * scale).zfill(digits)}{after}"


def plain(value: float) -> str:
    """A spreadsheet shows 15 digits, which hides the error in 0.1 + 0.2."""
    return str(int(value)) if value.is_integer() else f"{value:.15g}"


def from_code(number: int, code: str) -> Look | None:
    """By one of Excel's formats. None if it adds nothing, or not the same to numbers above and below zero."""
    looks = {_of_section(section) for section in (code or _BUILT_IN.get(number, "")).split(";")[:2]}
    return looks.pop() if len(looks) == 1 and looks != {Look()} else None


def from_text(value: float, shown: str, is_percent: bool) -> Look | None:
    """By the text that the cell showed. None if that is not the number, as with 1.2k or 1/4."""
    scale = 100 if is_percent else 1
    if not (parts := _SHOWN.fullmatch(shown)):
        return None
    figure = int(re.sub(r"\D", "", parts[2]))
    if not any(abs(figure - abs(value) * scale * 10**places) < 1 for places in range(16)):
        return None
    return _look(parts[1], parts[2], parts[3], scale)


def _of_section(section: str) -> Look | None:
    texts, figures, scale = [""], [], 1
    for quoted, escaped, currency, figure, other in _TOKEN.findall(section):
        if other and other in _OTHER_KINDS:
            return None
        if figure:
            figures.append(figure)
            texts.append("")
        scale = 100 if other == "%" else scale
        texts[-1] += quoted + escaped + currency + other
    return _look(texts[0], figures[0], texts[1], scale) if len(figures) == 1 else None


def _look(before: str, figure: str, after: str, scale: int) -> Look:
    digits = len(figure) if re.fullmatch(r"0\d+", figure) else 0
    return Look(before.translate(_SIGNS).lstrip(), after.translate(_SIGNS).rstrip(), scale, digits)
