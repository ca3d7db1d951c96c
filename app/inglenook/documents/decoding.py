"""Bytes to text, for files that do not say how they are encoded."""

import re
from bisect import bisect_left
from itertools import islice

from inglenook.documents.records import refusal

# What people still meet. Every rarer candidate would be one more way to misread a short text.
_ENCODINGS = (
    *("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "utf-32-le", "utf-32-be"),
    *(f"cp{page}" for page in (850, 866, 874, 932, 949, *range(1250, 1258))),
    *("big5hkscs", "euc_jis_2004", "gb18030", "iso2022_jp_2", "iso8859-2", "iso8859-5"),
    *("koi8-r", "koi8-u", "mac-roman"),
)
# So many control characters would make a coloured log look like a binary file.
_COLOURS = re.compile(rb"\x1b\[[\d;]*[mK]")
_BEYOND_ASCII = re.compile(rb"[\x80-\xff]")
_ENOUGH = 256


def encoding_of(data: bytes) -> str | None:
    import chardet

    plain = _COLOURS.sub(b"", data)
    return chardet.detect(plain, max_bytes=_sample(plain), include_encodings=_ENCODINGS, compat_names=False)["encoding"]


def _sample(data: bytes) -> int:
    """chardet rules an encoding out at one bad byte, so it is shown no more than it needs.

    Where the lines before it tell twice as much, that leaves out the last, which another program may have added.
    """
    places = [found.start() for found in islice(_BEYOND_ASCII.finditer(data), _ENOUGH)]
    if len(places) == _ENOUGH:
        return places[-1] + 1
    last_line = data.rfind(b"\n", 0, max(places, default=0)) + 1
    is_told = last_line and 3 * bisect_left(places, last_line) >= 2 * len(places)
    return last_line if is_told and b"\0" not in data else len(data) + 1  # UTF-16 is told by all its zero bytes.


def decode(name: str, data: bytes) -> str:
    if not (encoding := encoding_of(data)):
        raise refusal(name, "is not a text file or a document that Inglenook knows. Export it as PDF or text")
    return data.decode(encoding, "replace")
