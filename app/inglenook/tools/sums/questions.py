"""Finds the sums that a message asks for. A clause is one only if every word of it is part of the sum."""

import re
from dataclasses import replace
from decimal import Decimal

from inglenook.memory.text.patterns import Pattern
from inglenook.tools.clauses import WHAT_IS, Clause
from inglenook.tools.numbers import CURRENCY_SIGNS, NUMBER, in_digits, written
from inglenook.tools.sums.calculator import Sum, is_arithmetic
from inglenook.tools.sums.vocabulary import PERCENT, SIGNS, WORDINGS
from inglenook.tools.tool import AskedMessage
from inglenook.tools.units.names import units_named

_LONGEST_CHAIN = 6
_ORDER = Pattern(
    r"(?:and )?(?:calc(?:ulate)?|compute|work out|figure out|solve|evaluate|how much(?: is|'?s| are)) ?:? "
)
_LEAD = Pattern(
    rf"(?:and )?(?:what do (?:you|i) get (?:if|when) (?:you|i)|{WHAT_IS}|i need|what about|what|find"
    r"|(?:now )?do) (?:the (?:answer|result|value) (?:to|of) )?|and "
)
_TAIL = Pattern(r" ?(?:=|\bequals?|\bis|\bmakes?|\bcomes? to)(?: ?(?:what|how much))?$")
_COUNTED = Pattern(r"(?<=\d) ?(?:dollars?|bucks|pounds?|quid|euros?|usd|gbp|eur)\b")
# What is typed without a word, and so may be something else.
_MAYBE_NO_SUM = Pattern(rf"{NUMBER}(?:(?: ?[-–] ?|[/x]){NUMBER})+|\(\d+\) ?[\d -]+|\d+!")
_NO_SUM = Pattern(
    r"\d{1,4}([-/])\d\d?\1\d{1,4}|(?:\d{1,4}[- ]|\(\d{2,5}\) ?)*\d{3}[-–]\d{4}|\d+(?:-\d+){2,}|\(\d+\) ?[\d -]+"
    r"|(?:19|20)\d\d[-–/]\d\d|\d\d?/(?:19|20)\d\d|24/7(?:/365)?|9/11|7[-/]11|20/[2-4]0|50/50|60/40|70/30|80/20|90/10"
    r"|1[0-8]\d/[6-9]\d|[24]x4|24x7"
)
_SCREEN = Pattern(r"\d{3,4} ?x ?(?:480|600|720|768|800|900|1024|1080|1200|1440|2160)")
_PARTS = {"half": 2, "halves": 2, "third": 3, "quarter": 4}
_LIST = Pattern(
    r"(?:the )?(?:(?P<mean>average|avg|mean)|sum|total|add)(?: up| together)?(?: of)?"
    r"(?: these(?: numbers)?)?(?: up)?:? (?P<numbers>(?:[-\d.,&+ ]|and)+?)(?: together)?"
)
_GOES_ON = Pattern(r"(?:then )?(?=(?:plus|minus|times|divided? by|multiplied by|[+*×÷/]) ?[\d.]+%?$)")
_THAT = Pattern(r"\b(?:that|it)\b")


def sums_in(asked: AskedMessage) -> list[Sum]:
    return asked.read_each(lambda clause: _sums(clause, opens_chat=not asked.earlier) or _continued(clause, asked))


def _sums(clause: Clause, opens_chat: bool) -> list[Sum]:
    text = clause.core
    signs = set(text) & set(CURRENCY_SIGNS)
    if len(signs) > 1:
        return []
    unit = "".join(signs)
    text, ordered = _ORDER.compiled.subn("", text, 1) if _ORDER.opens(text) else (text, 0)
    # "What about 3-1?" makes a suggestion, and later in a chat "8/10?" makes a guess.
    is_question = clause.is_question and "what about" not in text and (opens_chat or text.startswith("w"))
    text = _LEAD.compiled.sub("", text, 1) if _LEAD.opens(text) else text
    text, equated = _TAIL.compiled.subn("", text)
    digits = _COUNTED.compiled.sub("", in_digits(text).replace(unit, "")).strip()
    listed = _listed(text, unit)
    # Money divided by money is a plain number.
    if unit and re.search(rf"(?:[/÷]|divided by|over|times does) ?(?:[{unit}]|[\d.,]+ ?[{unit}])", text):
        unit = ""
    # A part of 250 g is in grams too, which a product of lengths is not.
    if (part := re.fullmatch(rf"(.* of {NUMBER}) ?([a-z]+)", digits)) and units_named(part[2]) and not unit:
        digits, unit = part[1], part[2]
    if not re.search(r"\d", digits):
        return []
    if _MAYBE_NO_SUM.covers(digits) and not _is_meant(digits, bool(ordered or equated), is_question, opens_chat):
        return []
    if _SCREEN.covers(digits) and not (ordered or equated or is_question):
        return []
    return listed or _worded(digits, unit) or spelt_out(" ".join(digits.split()), unit)


def _is_meant(text: str, is_ordered: bool, is_question: bool, opens_chat: bool) -> bool:
    """Whether "144/12" or "90-35" is a sum, and not a date, a phone number, a score, a size or a range."""
    if is_ordered:
        return not re.fullmatch(r"\d{4}-\d\d-\d\d|\d\d?/\d\d?/\d{4}", text)
    if _NO_SUM.covers(text):
        return False
    first, *others = map(float, re.findall(NUMBER, text))
    if re.search("[-–]", text):
        return (
            (first > others[0] or " " in text)
            if is_question
            else opens_chat and " " in text and first > max(31, *others)
        )
    # Later in a chat it may answer a question, and a small one is as likely a day or a mark out of ten.
    return is_question or (opens_chat and bool(others) and ("x" in text or first > max(31, *others)))


def _listed(text: str, unit: str) -> list[Sum]:
    """Commas part the numbers, unless something else does."""
    is_parted = re.search(r"\d,? (?:and )?[-\d]|\+", text.replace(unit, "")) or text.count(",") < 2
    text = in_digits(text if is_parted else text.replace(",", " ")).replace(unit, "")
    found = _LIST.compiled.fullmatch(_COUNTED.compiled.sub("", " ".join(text.split())))
    numbers = re.split(r"(?:,? (?:and |[&+] )?|\+)", found["numbers"]) if found else []
    if not found or len(numbers) < 2 or not all(re.fullmatch(f"-?{NUMBER}", each) for each in numbers):
        return []
    added = " + ".join(numbers)
    expression = f"({added}) ÷ {len(numbers)}" if found["mean"] else added
    title = f"The average of {_grouped(', '.join(numbers))}" if found["mean"] else _grouped(added)
    return [Sum(expression, title, unit)] if is_arithmetic(expression) else []


def _worded(text: str, unit: str) -> list[Sum]:
    for wording in WORDINGS:
        if found := wording.match(text):
            parts = found | {name.upper(): unit + _grouped(found[name]) for name in "ab"}
            sums = [
                Sum(expression.format(**parts), title.format(**parts), wording.unit or unit)
                for title, expression in wording.results.items()
            ]
            return sums if is_arithmetic(sums[0].expression) else []
    return []


def spelt_out(text: str, unit: str) -> list[Sum]:
    of_something = re.fullmatch(rf"({NUMBER}) ?{PERCENT} of ({NUMBER})", text)
    text = re.sub(
        r"\b(?:(\d+)|an?)?[ -]?\b(half|halves|third|quarter|\d+(?=(?:rd|th)s?\b))(?:rd|th)?s? of\b", _part_of, text
    )
    text = re.sub(r"(?<![\d./])(\d+) (\d+/\d+)\b", r"(\1 + \2)", text)
    has_fractions = bool(re.search(r"(?<![\d.])\d\d?/\d\d?\b", text)) and "." not in text
    # A fraction is one number: ¾ ÷ ½ is not 3 ÷ 4 ÷ 1 ÷ 2.
    text = re.sub(r"(divided by|÷| / |power of) ?(\d+/\d+)\b(?![./])", r"\1 (\2)", text)
    text = re.sub(r"(?<=\d)(/\d+) of\b", r"\1 ×", text)
    for pattern, sign in SIGNS.items():
        text = re.sub(pattern, sign, text)
    expression = text.replace("/", "÷")
    if not re.fullmatch(r"(?:[-\d.+×÷^%!()√∛ ]|mod)+", expression) or not is_arithmetic(expression):
        return []
    if re.fullmatch(r"[\d. ]+%(?: ?[-+][\d. ]+%)+", expression):
        return [Sum(expression.replace("%", ""), _spaced(text), "%")]
    title = f"{of_something[1]}% of {written(Decimal(of_something[2]), unit)}" if of_something else _spaced(text)
    return [Sum(expression, title if has_fractions else title.replace("/", " ÷ "), unit, has_fractions)]


def _continued(clause: Clause, asked: AskedMessage) -> list[Sum]:
    """ "Divide that by 4", after a message that asked for one sum."""
    text = _LEAD.compiled.sub("", clause.core, 1) if _LEAD.opens(clause.core) else clause.core
    text = _GOES_ON.compiled.sub("that ", text, 1) if _GOES_ON.opens(text) else text
    if clause.rest or not asked.earlier or len(_THAT.compiled.findall(text)) != 1:
        return []
    stand_in = "987654321"
    sums = _sums(Clause(_THAT.compiled.sub(stand_in, text), "", clause.is_question), opens_chat=False)
    *earlier, last = asked.earlier[-_LONGEST_CHAIN:]
    before = sums_in(replace(asked, text=last, earlier=earlier)) if sums and len(last) <= 200 else []
    if len(before) != 1 or before[0].unit == "%":
        return []
    return [
        Sum(
            each.expression.replace(stand_in, f"({before[0].expression})"),
            re.sub(f"{stand_in}|{_grouped(stand_in)}", f"({before[0].title})", each.title),
            each.unit or before[0].unit,
        )
        for each in sums
    ]


def _part_of(found: re.Match[str]) -> str:
    return f" {found[1] or 1}/{_PARTS.get(found[2], found[2])} ×"


def _spaced(expression: str) -> str:
    tight = expression.replace(" / ", "÷").replace(" ", "")
    return _grouped(re.sub(r"(?<=[\d%!)])([-+×÷^]|mod)", r" \1 ", tight))


def _grouped(text: str) -> str:
    return re.sub(r"(?<![\d.])\d{4,}", lambda found: f"{int(found[0]):,}", text)
