"""Where a server is, and the key that it wants. Nothing here opens a connection."""

import ipaddress
import re
from dataclasses import dataclass, field
from urllib.parse import urlsplit

from inglenook.errors import InglenookError

_LONGEST_ADDRESS, _LONGEST_KEY = 500, 8000
_SCHEME = re.compile(r"\s*https?://", re.IGNORECASE)
_HOST = re.compile(r"[\w-]{1,63}(?:\.[\w-]{1,63})*\.?|[\da-f.]*:[\da-f:.]+")
_CALL = re.compile(r"(?:/chat/completions|/models)$")


def is_address(choice: str) -> bool:
    """Rather than a catalog id or a file's path."""
    return bool(_SCHEME.match(choice))


@dataclass(frozen=True)
class Endpoint:
    """`address` is what the API's paths are added to."""

    address: str
    key: str = field(default="", repr=False)

    @classmethod
    def typed(cls, address: str, key: str = "") -> "Endpoint":
        """From what people paste. No error quotes it, since the key may be in the wrong field."""
        return cls(_address(address.strip()), _key(key.strip()))

    @property
    def host(self) -> str:
        """With its port, if it names one."""
        return urlsplit(self.address).netloc

    @property
    def root(self) -> str:
        """Where the server's own API is, beside OpenAI's."""
        return self.address.removesuffix("/v1")

    @property
    def is_exposed(self) -> bool:
        """Whether what is sent crosses a network unencrypted."""
        parts = urlsplit(self.address)
        return parts.scheme == "http" and not _is_this_computer(parts.hostname or "")


def _address(text: str) -> str:
    try:
        parts = urlsplit(text if "://" in text else f"http://{text}")
        sound = parts.port != 0 and parts.scheme in ("http", "https") and _HOST.fullmatch(parts.hostname or "")
    except ValueError:
        sound = False
    if not sound or len(text) > _LONGEST_ADDRESS or " " in text or not text.isprintable():
        raise InglenookError("That is not a server’s address. Give one like http://localhost:8080/v1.")
    if "@" in parts.netloc or parts.query:
        raise InglenookError("The address may hold no password and nothing after a “?”. Give the key by itself.")
    return f"{parts.scheme}://{parts.netloc.lower()}{_CALL.sub('', parts.path.rstrip('/')) or '/v1'}"


def _key(text: str) -> str:
    key = re.sub(r"(?i)^bearer +", "", text)
    if len(key) > _LONGEST_KEY or not (key.isascii() and key.isprintable()):
        raise InglenookError(
            "That cannot be a key, which is one line of plain letters, digits and signs. Copy it again."
        )
    return key


def _is_this_computer(host: str) -> bool:
    try:
        address = ipaddress.ip_address(host)
    except ValueError:
        return host == "localhost"
    return address.is_loopback or address.is_unspecified
