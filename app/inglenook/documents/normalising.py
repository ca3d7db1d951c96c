"""One spelling for the text of every format."""

import re
import unicodedata
from collections.abc import Iterable

_LINE_ENDS = "\r\v\f\x85\u2028\u2029"
# Those, colour and control codes, soft hyphens, stray byte-order marks, and lone surrogates from a PDF's font map.
# A pattern that begins with one set of characters is searched for several times as fast as a choice of two.
_UNTIDY = re.compile(
    r"[\x00-\x08\x0b-\x1f\x7f-\x9f\xad\u2028\u2029\ufeff\ud800-\udfff](?:(?<=\r)\r?\n|(?<=\x1b)\[[\d;]*[mK])?"
)
_RAISED = str.maketrans("0123456789+-−", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻")
_LOWERED = str.maketrans("0123456789+-−", "₀₁₂₃₄₅₆₇₈₉₊₋₋")
_SAME_WHEN_RAISED = re.compile(r"st|nd|rd|th|[\W_]*")


def tidy(text: str) -> str:
    """One spelling of line ends and accents, and no blank lines at either end. Indentation stays."""
    text = unicodedata.normalize("NFC", _UNTIDY.sub(lambda found: "\n" * (found[0][0] in _LINE_ENDS), text)).rstrip()
    first_character = len(text) - len(text.lstrip())
    return text[text.rfind("\n", 0, first_character) + 1 :]


def row(cells: Iterable[str]) -> str:
    """A table's row on one line, with a bar between its cells and the empty ones kept."""
    return " ".join(" | ".join([cell.replace("|", "\\|") for cell in cells]).split())


def struck(text: str, around: str = " ") -> str:
    """Struck-out text. Characters in `around` stay outside the brackets."""
    return text.replace(core, f"[struck out: {core}]") if (core := text.strip(around)) else text


def shifted(text: str, up: bool) -> str:
    """Raised or lowered text: 10⁶, H₂O, x^(n+1)."""
    core = text.strip()
    if re.fullmatch("[-−+]?[0-9]+[-−+]?|[-−+]", core):
        return text.translate(_RAISED if up else _LOWERED)
    if _SAME_WHEN_RAISED.fullmatch(core):
        return text
    return text.replace(core, f"{'^' if up else '_'}({core})")
