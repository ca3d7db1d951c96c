"""Making what a caller gives fit to use."""

import re
from collections.abc import Iterable

from inglenook.errors import InglenookError

Ids = int | str | Iterable[int | str]


def storable(text: str) -> str:
    """Without NUL, lone surrogates (bytes that the terminal could not decode) and Windows line ends."""
    return re.sub("[\ud800-\udfff]", "\ufffd", text.replace("\0", "").replace("\r\n", "\n")).strip()


def one_line(text: str) -> str:
    return " ".join(storable(text).split())


def ids_in(given: Ids) -> list[int]:
    """One id or several, as numbers or as text. "12" is one id, and not two."""
    ids = [given] if isinstance(given, int | str | bytes) else list(given)
    if not all(type(each) is int or (isinstance(each, str) and each.strip().isdecimal()) for each in ids):
        raise InglenookError("That is not the id of a memory. Give a number from the list of memories, or several.")
    return [int(each) for each in ids]
