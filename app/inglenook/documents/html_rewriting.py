"""Rewrites the HTML of a web page or a book, so that anydoc loses and joins nothing that a browser shows."""

import re
from collections.abc import Mapping

from lxml import etree

from inglenook.documents.rich_text import DOWN, LEVEL, UP
from inglenook.documents.zip_package import Element

_UNSEEN = ("script", "template", "noscript", "svg", "iframe", "title")
_BLOCKS = re.compile(
    "address|article|aside|body|center|dd|details|dialog|div|dl|dt|fieldset|figcaption|figure|footer|form|head|header"
    "|hgroup|legend|main|menu|nav|section|summary"
)
_TABLE_PARTS = ("table", "thead", "tbody", "tfoot", "tr", "td", "th")
_LISTS = ("ol", "ul")
# Text is moved off the line by name, or is made smaller and moved by a length.
_MOVED = r"(?is)vertical-align\s*:\s*%s|\A(?=.*font-size)(?=.*relative).*(?<![\w-])top\s*:\s*%s0?\.[2-9]\d*em"
_SHIFTS = {tag: re.compile(_MOVED % (tag, sign)) for tag, sign in (("sup", "-"), ("sub", ""))}
_SHIFTED = re.compile(rb"(?s)(<su([pb])(?:\s[^<>]*)?(?<!/)>)(.{0,500}?)(?=</su\2>)")
_HIDDEN = re.compile(r"(?i)display\s*:\s*none")


def raised_classes(css: str) -> dict[str, str]:
    """The classes that a style sheet raises or lowers, each with the tag that does the same."""
    rules = (rule.rpartition("{") for rule in re.sub(r"(?s)/\*.*?\*/", "", css).split("}"))
    return {
        found[1]: tag
        for selectors, _, style in rules
        if (tag := _shift(style))
        for selector in re.split("[,{;]", selectors)
        if (found := re.fullmatch(r"(?:span)?\.([\w-]+)", selector.strip()))
    }


def mend(root: Element, classes: Mapping[str, str]) -> None:
    for element in list(root.iter("{}*")):
        _mend(element, classes)
    etree.strip_elements(root, *_UNSEEN, with_tail=False)
    etree.strip_tags(root, "wrapper")
    for element in list(root.iter(*_LISTS)):
        _gather_items(element)


def with_shifts_marked(xhtml: bytes) -> bytes:
    marks = {b"p": ord(UP), b"b": ord(DOWN)}
    return _SHIFTED.sub(lambda found: b"%s&#%d;%s&#%d;" % (found[1], marks[found[2]], found[3], ord(LEVEL)), xhtml)


def _shift(style: str) -> str:
    return next((tag for tag, pattern in _SHIFTS.items() if pattern.search(style)), "")


def _gather_items(items: Element) -> None:
    """anydoc drops whatever stands in a list but in none of its items, as a deeper list often does."""
    if items.find("li") is None:
        items.tag = "div"
        return
    item = None
    for child in list(items):
        if child.tag == "li":
            item = child
        elif item is None:
            items.addprevious(child)
        else:
            item.append(child)


def _mend(element: Element, classes: Mapping[str, str]) -> None:
    style = element.get("style", "")
    if element.tag not in ("html", "body") and (element.get("hidden") is not None or _HIDDEN.search(style)):
        element.tag = _UNSEEN[0]
    elif element.tag == "span" and (shift := _shift(style) or _by_class(element, classes)):
        element.tag = shift
    elif element.tag not in (*_LISTS, "li") and any(each.tag == "li" for each in element):
        element.tag = "wrapper" if list(element.iterancestors(*_LISTS)) else element.tag
    elif element.tag in ("input", "select", "textarea", "button"):
        _show_field(element)
    elif element.tag == "table" and _is_layout(element):
        for part in [each for each in element.iter(*_TABLE_PARTS[1:]) if next(each.iterancestors("table")) is element]:
            part.tag = "div"
        element.tag = "div"
    elif element.tag not in (*_TABLE_PARTS, *_UNSEEN) and any(each.tag in _TABLE_PARTS[1:] for each in element):
        element.tag = "wrapper"  # Such as a form around rows, which anydoc would drop with them.
    if element.tag in ("div", "br") and list(element.iterancestors("pre")):
        element.tag, element.tail = "span", "\n" + (element.tail or "")  # anydoc takes only the text of a <pre>.
    elif _BLOCKS.fullmatch(element.tag):
        # anydoc runs these into their neighbours unless they hold a paragraph.
        element.insert(0, opening := etree.Element("p"))
        element.tag, element.text, opening.tail = "div", None, element.text
        etree.SubElement(element, "p")


def _by_class(element: Element, classes: Mapping[str, str]) -> str:
    return next((classes[name] for name in element.get("class", "").split() if name in classes), "")


def _is_layout(table: Element) -> bool:
    has_headings = table.find("tr/th") is not None or table.find("*/tr/th") is not None
    return table.get("role") == "presentation" or (table.find(".//table") is not None and not has_headings)


def _show_field(field: Element) -> None:
    kind = field.get("type", "").lower()
    if field.tag == "select":
        options = list(field.iter("option"))
        chosen = [each for each in options if each.get("selected") is not None] or options[:1]
        field.text = ", ".join(each.text or "" for each in chosen)
        del field[:]
    elif kind in ("checkbox", "radio"):
        field.text = "☐" if field.get("checked") is None else "☑"
    elif field.tag == "input" and kind not in ("hidden", "password"):
        field.text = field.get("value")
    field.tag, field.text, field.tail = "span", f" {field.text or ''}", f" {field.tail or ''}"
