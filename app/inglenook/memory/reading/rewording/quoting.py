"""Quotations, capitals and full stops."""

import re

from inglenook.memory.text.folding import folded, straightened
from inglenook.memory.text.languages import LANGUAGES, in_any

# Lengths are bounded so that a stray opening mark costs little in a huge text.
QUOTATION = re.compile(
    r"""("[^"\n]{1,400}"|“[^”\n]{1,400}”|„[^“”"\n]{1,400}[“”"]|«[^»\n]{1,400}»|`[^`\n]{1,400}`"""
    r"""|(?<!\w)['‘][^\s'’](?:[^'’\n]|(?<=\w)['’](?=\w)){0,200}['’](?!\w))"""
)
_ATTRIBUTED = re.compile(in_any(lambda language: re.escape(language.attribution).replace(r"\{\}", "(.+)")))
# Words that address the user in a language whose verbs we cannot change.
_ADDRESS = "Said to the user: “{}”."
_ADDRESSED = re.compile(re.escape(_ADDRESS).replace(r"\{\}", "(.+)"))
_LEAD_IN = re.compile(r"^… \w+ ")


def attributed(clause: str, code: str) -> str:
    """A statement in the first person as a quotation of the user. Any other needs none."""
    language, clause = LANGUAGES[code], straightened(clause).rstrip(".! ")
    personal = language.requests.personal.found_in(folded(QUOTATION.sub("", clause)))
    return language.attribution.format(capitalised(clause)) if personal else clause


def unattributed(fact_text: str) -> str:
    """The words that a fact quotes, or else the fact."""
    return _LEAD_IN.sub("", own_words(fact_text)) or address_in(fact_text) or fact_text


def own_words(fact_text: str) -> str:
    """What the fact quotes the user as saying, if anything."""
    found = _ATTRIBUTED.match(fact_text)
    return "".join(found.groups("")) if found else ""


def as_address(clause: str) -> str:
    return _ADDRESS.format(capitalised(clause.rstrip(".! ")))


def address_in(fact_text: str) -> str:
    """The reverse of `as_address`, or nothing."""
    found = _ADDRESSED.fullmatch(fact_text)
    return found[1] if found else ""


def capitalised(text: str) -> str:
    """Leaves alone an opening such as "iPhone" or an address, whose spelling matters."""
    first = text.split(" ", 1)[0]
    if re.search(r"[A-Z@/_]|\.\w", first[1:]):
        return text
    return text[:1].upper() + text[1:]


def finished(text: str) -> str:
    text = capitalised(text.rstrip(" !"))
    return text if re.search(r"[.?…。][\"”“»']?$", text[-2:]) else f"{text}."
