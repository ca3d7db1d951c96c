"""Making typed text fit to store."""

import re


def storable(text: str) -> str:
    """Without NUL, lone surrogates (bytes that the terminal could not decode) and Windows line ends."""
    return re.sub("[\ud800-\udfff]", "\ufffd", text.replace("\0", "").replace("\r\n", "\n")).strip()


def one_line(text: str) -> str:
    return " ".join(storable(text).split())


def counted(number: int, noun: str, plural: str = "") -> str:
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"
