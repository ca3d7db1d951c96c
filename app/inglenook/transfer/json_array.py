"""Reads a JSON array one element at a time.

The standard decoder does the parsing. ijson is not used because it cannot go on after a fault, so one bad
conversation would cost all that follow it; here a bad element costs only itself.
"""

import codecs
import json
import re
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass
from itertools import chain
from typing import Any

from inglenook.transfer.limits import LONGEST_CONVERSATION, Damaged, size_in_words

_DECODER = json.JSONDecoder(strict=False)
_GAP = re.compile(r"[\s,:\ufeff\0\x1a]*")
# Quotes inside strings are escaped, so this is found only between objects.
_NEXT_OBJECT = re.compile(r'[,\[]\s{0,200}(?=\{\s{0,200}")')
_CHAT_KEYS = ("mapping", "chat_messages")
_LONGEST_MATCH = 404
_LONGEST_TOKEN = 16
_MOST_FAULTS_IN_A_ROW = 100


@dataclass(frozen=True)
class Unread:
    """Stands for an element that could not be parsed."""

    why: str


class _Fault(Exception):
    def __init__(self, why: str, at_end: bool = False) -> None:
        self.why, self.at_end = why, at_end


def _as_windows_text(error: UnicodeError) -> tuple[str, int]:
    """Bytes that are not UTF-8 come from an editor that saved in the Windows code page."""
    assert isinstance(error, UnicodeDecodeError)
    if re.match(b"\xed[\xa0-\xbf][\x80-\xbf]", error.object[error.start : error.start + 3]):
        return "\ufffd", error.start + 3
    return error.object[error.start : error.end].decode("cp1252", "replace"), error.end


codecs.register_error("inglenook-windows", _as_windows_text)


def decoded(blocks: Iterable[bytes]) -> Iterator[str]:
    """Text in UTF-8, UTF-16 or UTF-32, with or without a byte-order mark."""
    rest = iter(blocks)
    first = next(rest, b"")
    encoding = json.detect_encoding(first)
    return codecs.iterdecode(chain([first], rest), encoding, "inglenook-windows" if "8" in encoding else "replace")


def elements(blocks: Iterable[bytes], marks: Collection[str] = _CHAT_KEYS) -> Iterator[Any]:
    """The items of an array, of `{"conversations": [...]}`, or one object. Raises `Damaged` if the file ends early.

    After a fault, reading goes on at the next object that has one of the keys in `marks`.
    """
    reader = _Reader(decoded(blocks))
    if not reader.peek():
        raise Damaged("empty")
    while opening := reader.peek():
        if opening not in "[{":
            raise Damaged("damaged")
        reader.skip()
        yield from _items(reader, marks) if opening == "[" else _object(reader, marks)


def _object(reader: "_Reader", marks: Collection[str]) -> Iterator[Any]:
    fields, wrapper = {}, False
    try:
        while (following := reader.peek()) != "}":
            if wrapper and not following:
                return
            key = str(reader.value())
            if reader.peek() == "[" and key == "conversations":
                reader.skip()
                wrapper = True
                yield from _items(reader, marks)
            else:
                fields[key] = reader.value()
    except _Fault as fault:
        raise Damaged("incomplete" if fault.at_end else fault.why) from None
    reader.skip()
    if not wrapper:
        yield fields


def _items(reader: "_Reader", marks: Collection[str]) -> Iterator[Any]:
    while reader.peek() != "]":
        try:
            yield reader.value()
        except _Fault as fault:
            following = _next_item(reader, marks)
            if following is None and fault.at_end:
                raise Damaged("incomplete") from None
            yield Unread(fault.why)
            if following is None:
                return
            yield following
    reader.skip()


def _next_item(reader: "_Reader", marks: Collection[str]) -> Any:
    faults = 0
    while reader.find(_NEXT_OBJECT):
        try:
            found = reader.value()
        except _Fault:
            faults += 1
            if faults > _MOST_FAULTS_IN_A_ROW:
                raise Damaged("damaged") from None
        else:
            if any(mark in found for mark in marks):
                return found
    return None


class _Reader:
    def __init__(self, pieces: Iterator[str]) -> None:
        self._pieces = pieces
        self._text = ""
        self._at = 0
        self._damage: Damaged | None = None

    def peek(self) -> str:
        """The first character of the next value, or nothing at the end."""
        while True:
            gap = _GAP.match(self._text, self._at)
            self._at = gap.end() if gap else self._at
            if self._at < len(self._text):
                return self._text[self._at]
            if not self._read_more():
                if self._damage:
                    raise self._damage
                return ""

    def skip(self) -> None:
        self._at += 1

    def value(self) -> Any:
        while True:
            try:
                found, self._at = _DECODER.raw_decode(self._text, self._at)
            except json.JSONDecodeError as error:
                if error.pos < len(self._text) - _LONGEST_TOKEN and not error.msg.startswith("Unterminated"):
                    raise _Fault("damaged") from None
            except RecursionError:
                raise _Fault("nested hundreds of levels deep") from None
            except ValueError:
                raise _Fault("damaged") from None
            else:
                return found
            if len(self._text) - self._at > LONGEST_CONVERSATION:
                raise _Fault(f"larger than {size_in_words(LONGEST_CONVERSATION)}")
            if not self._read_more():
                raise _Fault("damaged", at_end=True)

    def find(self, pattern: re.Pattern[str]) -> bool:
        while not (found := pattern.search(self._text, self._at)):
            self._at = max(self._at, len(self._text) - _LONGEST_MATCH)
            if not self._read_more():
                self._at = len(self._text)
                return False
        self._at = found.end()
        return True

    def _read_more(self) -> bool:
        """Double the unread text, so that a long value is parsed only a few times."""
        pieces = [self._text[self._at :]]
        wanted = min(len(pieces[0]), LONGEST_CONVERSATION - len(pieces[0]))
        try:
            for piece in self._pieces:
                pieces.append(piece)
                wanted -= len(piece)
                if wanted < 0:
                    break
        except Damaged as damage:
            self._damage = damage
        if len(pieces) == 1:
            return False
        self._text, self._at = "".join(pieces), 0
        return True
