"""Bytes to text, for files that do not say how they are encoded."""

import re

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


def encoding_of(data: bytes) -> str | None:
    import chardet

    plain = _COLOURS.sub(b"", data)
    return chardet.detect(plain, max_bytes=len(data) + 1, include_encodings=_ENCODINGS, compat_names=False)["encoding"]


def decode(name: str, data: bytes) -> str:
    if not (encoding := encoding_of(data)):
        raise refusal(name, "is not a text file or a document that Inglenook knows. Export it as PDF or text")
    return data.decode(encoding, "replace")
