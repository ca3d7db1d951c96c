"""Bytes to text, for files that do not say how they are encoded."""

import codecs
import re
from typing import NamedTuple

from inglenook.documents.formats import refusal
from inglenook.documents.records import MAX_CHARACTERS, too_long

# UTF-32's little-endian mark begins with UTF-16's, so it goes first.
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
# What people still meet. Every rarer candidate would be one more way to misread a short text.
_LEGACY = (
    *(f"cp{page}" for page in (850, 866, 874, 932, 949, *range(1250, 1258))),
    *("big5hkscs", "euc_jis_2004", "gb18030", "iso8859-2", "iso8859-5", "koi8-r", "koi8-u", "mac-roman"),
)
_SAMPLE = 64 * 1024
_CONTROL = re.compile("[\x00-\x06\x0e-\x19\x1c-\x1f]")  # Logs have bells, backspaces and escapes.
_BINARY = "is not a text file, a PDF or a Word document. Save or export it as one of those, and attach that"


class Decoded(NamedTuple):
    text: str
    warnings: tuple[str, ...] = ()


def decode(name: str, data: bytes) -> Decoded:
    if len(data) > 4 * MAX_CHARACTERS + 4:
        raise too_long(name)
    encoding = _marked_encoding(data) or _wide_encoding(data) or _narrow_encoding(data.rstrip(b"\0"))
    if encoding is None or _is_binary((text := data.decode(encoding, "replace").rstrip("\0"))[:_SAMPLE]):
        raise refusal(name, _BINARY)
    if "\ufffd" in text and text.count("\ufffd") > data.decode(encoding, "ignore").count("\ufffd"):
        advice = "and are shown as �. If they matter, save it as UTF-8 and attach it again."
        return Decoded(text, (f"Some characters in “{name}” could not be read {advice}",))
    return Decoded(text)


def _is_binary(sample: str) -> bool:
    return len(_CONTROL.findall(sample)) > 1 + len(sample) // 100


def _marked_encoding(data: bytes) -> str | None:
    return next((encoding for mark, encoding in _MARKS if data.startswith(mark)), None)


def _wide_encoding(data: bytes) -> str | None:
    """UTF-16 or UTF-32 with no mark. Its spaces, digits and line ends put zero bytes at regular places."""
    sample = data[:_SAMPLE]
    if b"\0" not in sample.rstrip(b"\0"):
        return None
    # Narrow text with a stray zero byte also decodes, as Chinese, but its spaces and line ends vanish on the way.
    best, most = None, (sample.count(b" ") + sample.count(b"\n")) // 3
    for encoding in ("utf-32-le", "utf-32-be", "utf-16-le", "utf-16-be"):
        try:
            text = codecs.getincrementaldecoder(encoding)().decode(sample)
        except UnicodeDecodeError:
            continue
        visible = "".join(text.split())
        plain = len(re.findall("[\t-\r -~]", text))
        if plain > most and sum(not each.isprintable() for each in visible) <= len(text) // 50:
            best, most = encoding, plain
    return best


def _narrow_encoding(data: bytes) -> str | None:
    if _is_binary(data[:_SAMPLE].decode("latin-1")):
        return None
    if b"\x1b$B" in data and data.isascii():
        return "iso2022_jp_ext"
    as_utf8 = data.decode("utf-8", "replace")
    broken = as_utf8.count("\ufffd") - data.count("\ufffd".encode())
    whole = len(as_utf8) - len(as_utf8.encode("ascii", "ignore")) - broken
    if whole >= 4 * broken:  # Other encodings seldom form valid sequences, so a few broken ones are only damage.
        return "utf-8"
    return _legacy_encoding(data)


def _legacy_encoding(data: bytes) -> str | None:
    import chardet

    # Only lines with something beyond ASCII say anything, and they may come late in the file.
    telling = b"\n".join(line for line in data.splitlines() if not line.isascii())
    start = max(0, len(telling) - len(telling.lstrip(bytes(range(128)))) - 200)
    sample = telling[start : start + _SAMPLE].replace(b"\0", b"")
    return chardet.detect(sample, include_encodings=_LEGACY, compat_names=False)["encoding"]
