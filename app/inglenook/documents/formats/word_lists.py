"""Lists in a Word file that begin again.

A restart is a new list number that shares the old one's definition. Word and LibreOffice often give it to the first
paragraph only, and count on from there. anydoc counts each list number apart, so the paragraphs that follow get it too.
"""

from collections import defaultdict

from lxml import etree

from inglenook.documents.zip_package import Element, Package, attribute


def follow_restarts(package: Package, root: Element) -> None:
    lists = {attribute(each, "numId"): each for each in package.xml("word/numbering.xml").iterfind("{*}num")}
    restarts = {
        number: {attribute(start.getparent(), "ilvl") for start in each.iter("{*}startOverride")}
        for number, each in lists.items()
        if each.find("{*}lvlOverride/*") is not None
    }
    styles = {attribute(each, "styleId"): each.find("{*}pPr/{*}numPr") for each in package.xml("word/styles.xml")}
    # For each definition, the list number that took over at each level.
    taken_over: dict[str, dict[str, str]] = defaultdict(dict)
    for properties in root.iterfind(".//{*}p/{*}pPr") if restarts else ():
        own, styled = properties.find("{*}numPr"), styles.get(_value(properties, "pStyle"))
        number = _value(own, "numId") or _value(styled, "numId")
        level = _value(own, "ilvl") or _value(styled, "ilvl") or "0"
        if number not in lists:
            continue
        current = taken_over[_value(lists[number], "abstractNumId")]
        for deeper in [each for each in current if each > level]:
            del current[deeper]
        if level in restarts.get(number, ()):
            current[level] = number
        elif current and number not in restarts:
            _renumber(properties, level, current[max(current)])


def _renumber(properties: Element, level: str, number: str) -> None:
    space = properties.tag.removesuffix("pPr")
    etree.strip_elements(properties, "{*}numPr")
    numbering = etree.SubElement(properties, f"{space}numPr")
    for name, value in (("ilvl", level), ("numId", number)):
        etree.SubElement(numbering, space + name, {f"{space}val": value})


def _value(parent: Element | None, name: str) -> str:
    return "" if parent is None else attribute(parent.find("{*}" + name), "val")
