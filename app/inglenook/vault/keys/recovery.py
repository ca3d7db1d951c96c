"""Recovery codes: 120 random bits in Crockford's base 32, which survives handwriting.

The standard library's base 32 has another alphabet. A code is only compared and never decoded, so it needs no codec.
"""

import secrets
import unicodedata

_ALPHABET = "0123456789ABCDEFGHJKMNPQRSTVWXYZ"
_LOOKALIKES = str.maketrans("OIL", "011")
_GROUPS, _GROUP_SIZE = 6, 4


def new_code() -> str:
    return "-".join("".join(secrets.choice(_ALPHABET) for _ in range(_GROUP_SIZE)) for _ in range(_GROUPS))


def canonical(text: str) -> str:
    """The code's letters and digits, however it was cased, spaced or hyphenated."""
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKC", text))).upper().translate(_LOOKALIKES)


def looks_like_code(text: str) -> bool:
    code = canonical(text)
    return len(code) == _GROUPS * _GROUP_SIZE and set(code) <= set(_ALPHABET)
