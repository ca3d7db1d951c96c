"""Rich Text Format, through anydoc."""

import re

from inglenook.documents.decoding import encoding_of
from inglenook.documents.records import Document
from inglenook.documents.rich_text import RichText
from inglenook.work import Work

# Only a parser can tell where raised text ends, so it is passed off as italic, and lowered text as bold. Real italic
# and bold become a word that means nothing. Each keeps its length, since binary data is counted in bytes.
_SWAPS = {rb"\i": rb"\z", rb"\b": rb"\z", rb"\super": rb"\i0001", rb"\sub": rb"\b01", rb"\nosupersub": rb"\i0\b000000"}
_SWAPS |= {rb"\deleted": rb"\strike1", rb"\deleted0": rb"\strike00"}  # anydoc takes a tracked deletion for text.
_SWAPPED = re.compile(rb"\\\\|\\(?:i|b|super|sub|nosupersub|deleted0?)(?![a-zA-Z])")


def read(name: str, data: bytes, work: Work) -> Document:
    swapped = _SWAPPED.sub(lambda word: _SWAPS.get(word[0], word[0]), data[data.index(b"{") :])
    if b"\\listtext" in data:  # Each item's number as it was shown, which is surer than its list's definition.
        swapped = re.sub(rb"(?<!\\)\\ls(?=\d)", rb"\\zz", swapped)
    if encoding_of(data) in ("utf-8", "utf-8-sig"):  # Scripts and editors write it, whatever code page is named.
        swapped = re.sub(rb"[\x80-\xff]+", _escaped, swapped)
    bare = re.sub(rb"\\[\\{}]", b"", data)
    is_cut = bare.count(b"{") > bare.count(b"}") and b"\\bin" not in data
    warnings = (f"The end of “{name}” is missing. Download or save it again if that matters.",) * is_cut
    return RichText(name, swapped, "rtf", slant_is_shift=True).document("application/rtf", warnings)


def _escaped(found: re.Match[bytes]) -> bytes:
    units = memoryview(found[0].decode(errors="replace").encode("utf-16")).cast("h")[1:]
    return rb"{\uc0%s}" % b"".join(rb"\u%d " % unit for unit in units)
