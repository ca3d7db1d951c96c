"""Numbers as people type them in a message, and as they are shown."""

import re
import unicodedata
from decimal import ROUND_HALF_UP, Context, Decimal

from text_to_num import alpha2digit

NUMBER = r"(?:\d+(?:\.\d+)?|\.\d+)"
CURRENCY_SIGNS = "$£€¥₹₩₽₺₪₫₱฿₦"
_SCALES = {"k": 3, "grand": 3, "hundred": 2, "thousand": 3, "million": 6, "billion": 9, "bn": 9, "trillion": 12}
_SMALL = {"zero": "0", "one": "1", "two": "2"}
# A price of fuel has three decimals too, but they do not end in a zero.
_GROUPED_BY_POINTS = re.compile(
    r"(?<![\d.,])(?:[1-9]\d{0,2}(?:\.\d{3}){2,}|(?:(?<=€)|(?<=€ )|(?=[\d.]+ ?(?:€|eur)))[1-9]\d{0,2}\.\d\d0)(?![.,]?\d)"
)
_WIDE = Context(prec=80, rounding=ROUND_HALF_UP)
# Digits past these are the calculator's own rounding, as in 1 ÷ 3 × 3.
_TRUSTED = Context(prec=40)


def in_digits(text: str) -> str:
    """Lower-case text with each number spelt one way: "1,250", "1.250,00" and "1.25k" are all 1250, and "½" is 1/2."""
    text = re.sub("[¼-¾⅐-⅞]", lambda found: " " + unicodedata.normalize("NFKC", found[0]).replace("⁄", "/"), text)
    text = _GROUPED_BY_POINTS.sub(lambda found: found[0].replace(".", ""), text)
    text = re.sub(r"(?<![\d.,])\d[\d.,]*\d", lambda found: _plain(found[0]), text)
    text = re.sub(rf"({NUMBER}) ?({'|'.join(_SCALES)})\b(?! (?:and )?\d| in (?:mi|km|[cf]\b))", _scaled, text)
    text = alpha2digit(re.sub(r"\ba (?=hundred|thousand|million|billion)", "one ", text), "en")
    text = re.sub(r"\b(?:zero|one|two)\b", lambda found: _SMALL[found[0]], text)
    return " ".join(re.sub(r"(?<![\d.])(\d+) and a half\b", r"\1.5", text).split())


def numbers_in(text: str) -> set[Decimal]:
    return set(map(Decimal, re.findall(NUMBER, in_digits(text))))


def written(value: Decimal, unit: str = "", places: int = 0) -> str:
    """With at least `places` decimals. A currency sign stands before the number, and any other unit after it."""
    rounded = _rounded(value, unit, places)
    size = rounded.copy_abs()
    digits = (
        f"{size:,f}"
        if not size or -10 < size.adjusted() < 40
        else f"{size:.6e}".replace("e", " × 10^").replace("+", "")
    )
    sign = "-" if rounded < 0 else ""
    if _is_money(unit):
        return f"{sign}{unit}{digits}"
    return f"{sign}{digits}{unit if unit == '%' else ' ' + unit}".rstrip()


def equals(value: Decimal, unit: str = "", places: int = 0) -> str:
    """ "= 2.5", or "≈ 0.3333" where that is not all of it."""
    text = written(value, unit, places)
    is_exact = _rounded(value, unit, places) == _TRUSTED.plus(value) and "^" not in text
    return f"{'=' if is_exact else '≈'} {text}"


def _rounded(value: Decimal, unit: str, places: int) -> Decimal:
    value = _TRUSTED.normalize(value)
    needed = max(0, -int(value.as_tuple().exponent))
    if value.adjusted() >= 40:
        return value
    if _is_money(unit) and needed and value.adjusted() >= -1:
        needed = 2
    elif needed > 10:
        needed = max(places or 4, 3 - value.adjusted())
    return _WIDE.quantize(value, Decimal(1).scaleb(-max(needed, places)))


def _is_money(unit: str) -> bool:
    return bool(unit) and unit[-1] in CURRENCY_SIGNS


def _plain(number: str) -> str:
    if re.fullmatch(r"[1-9]\d{0,2}(?:,\d{3})+(?:\.\d+)?|[1-9]\d?(?:,\d\d)+,\d{3}", number):
        return number.replace(",", "")
    if re.fullmatch(r"\d+,\d\d?|0,\d+|[1-9]\d{0,2}(?:\.\d{3})+,\d+", number):
        return number.replace(".", "").replace(",", ".")
    return number


def _scaled(found: re.Match[str]) -> str:
    return f"{Decimal(found[1]).scaleb(_SCALES[found[2]], _WIDE).normalize(_WIDE):f}"
