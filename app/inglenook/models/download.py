"""Downloading one pinned file: resumed, verified, and only when asked for.

huggingface_hub is not used, because it has no call that cancels a download, and it would not check our pinned SHA-256.
urllib3's retries do not resume a body that was cut off.
"""

import hashlib
import math
import os
import re
import ssl
import time
from collections.abc import Callable
from contextlib import suppress
from http import HTTPStatus
from pathlib import Path
from typing import Any

import requests
import truststore
from requests.adapters import HTTPAdapter
from urllib3 import Retry
from urllib3.exceptions import InvalidHeader

from inglenook.models.catalog import CatalogEntry, SourceFile
from inglenook.models.errors import DownloadFailed, SourceRefused, WrongFile
from inglenook.work import Work

_CHUNK = 1 << 18
_TIMEOUTS = (15, 60)
_RETRY_PAUSES = (0.2, 1.0)
# For a server that limits requests and does not say for how long; and twice the five minutes of Hugging Face's limits.
_BUSY_PAUSE, _LONGEST_PAUSE = 20.0, 600.0
_REFUSALS = {401, 403, 404, 410, 451}

OnBytes = Callable[[int], None]


def download_file(entry: CatalogEntry, file: SourceFile, folder: Path, on_bytes: OnBytes, work: Work) -> None:
    """Put the file in `folder`, where it has its own name only once verified. `on_bytes` may raise to cancel."""
    target = folder / file.name
    if target.is_file() and target.stat().st_size == file.size:
        return
    transfer = _Download(entry, file, folder / f"{file.name}.part", on_bytes, work)
    transfer.run()
    transfer.partial.replace(target)


class _SystemTrust(HTTPAdapter):
    """Trusts the system's certificates as well as certifi's. That is where a company puts its proxy's."""

    def build_connection_pool_key_attributes(self, *arguments: Any, **named: Any) -> Any:
        host, pool = super().build_connection_pool_key_attributes(*arguments, **named)
        return host, {**pool, "ssl_context": truststore.SSLContext(ssl.PROTOCOL_TLS_CLIENT)}


class _Download:
    def __init__(self, entry: CatalogEntry, file: SourceFile, partial: Path, on_bytes: OnBytes, work: Work) -> None:
        self.partial = partial
        self._name = entry.name
        self._file = file
        self._on_bytes, self._work = on_bytes, work
        endpoint = (os.environ.get("HF_ENDPOINT") or "https://huggingface.co").rstrip("/")
        self._url = f"{endpoint}/{entry.repository}/resolve/{entry.revision}/{file.name}"
        self._digest = hashlib.sha256()
        self._size = 0

    def run(self) -> None:
        self._read_what_is_here()
        self._receive_with_retries()
        if self._digest.hexdigest() != self._file.sha256:
            raise self._discarded()

    def _discarded(self) -> WrongFile:
        self.partial.unlink()
        return WrongFile(
            f"The download of {self._name} does not match its checksum, so it was discarded. "
            "Try again, on another network if this one has a sign-in page."
        )

    def _read_what_is_here(self) -> None:
        self.partial.touch()
        with self.partial.open("rb") as stored:
            while chunk := stored.read(_CHUNK):
                self._count(chunk)

    def _count(self, chunk: bytes) -> None:
        self._digest.update(chunk)
        self._size += len(chunk)
        self._on_bytes(min(self._size, self._file.size))

    def _receive_with_retries(self) -> None:
        """Go on for as long as attempts get further; give up after a few that do not."""
        failures, furthest = 0, self._size
        while self._size < self._file.size:
            try:
                self._receive()
            except requests.RequestException as error:
                failures = 0 if self._size > furthest else failures + 1
                furthest = max(furthest, self._size)
                if failures > len(_RETRY_PAUSES):
                    raise self._unreachable(error) from error
                self._on_bytes(self._size)
                self._wait(_asked_pause(error.response))
                time.sleep(_RETRY_PAUSES[failures - 1] if failures else 0)

    def _wait(self, seconds: float) -> None:
        if seconds > _LONGEST_PAUSE:
            raise DownloadFailed(
                f"{self._name} could not be downloaded: the server asks us to wait. "
                f"Try again in {math.ceil(seconds / 60)} minutes; it will carry on where it stopped."
            )
        until = time.monotonic() + seconds
        while (left := until - time.monotonic()) > 0:
            self._work.report(f"The server is busy. Trying again after {math.ceil(seconds)} seconds")
            self._work.check()
            time.sleep(min(left, 0.2))

    def _unreachable(self, error: requests.RequestException) -> DownloadFailed:
        if isinstance(error, requests.HTTPError):
            cause = "the server is having trouble. Try again in a while"
        elif isinstance(error, requests.exceptions.SSLError):
            cause = "the connection is not secure. Check this computer's date and any network sign-in, and try again"
        else:
            cause = "the server could not be reached. Check your internet connection and try again"
        return DownloadFailed(f"{self._name} could not be downloaded: {cause}; it will carry on where it stopped.")

    def _receive(self) -> None:
        headers = {"User-Agent": "Inglenook", "Accept-Encoding": "identity"}
        if self._size:
            headers["Range"] = f"bytes={self._size}-"
        session = requests.Session()
        session.mount("https://", _SystemTrust())
        with session, session.get(self._url, headers=headers, stream=True, timeout=_TIMEOUTS) as response:
            if response.status_code in _REFUSALS:
                raise SourceRefused(
                    f"The server refused to hand out {self._name} (HTTP {response.status_code}). "
                    "Choose another model, or a GGUF file of your own."
                )
            if response.status_code == HTTPStatus.REQUESTED_RANGE_NOT_SATISFIABLE:  # Its file is shorter than ours.
                raise self._discarded()
            response.raise_for_status()
            if response.status_code != HTTPStatus.PARTIAL_CONTENT:
                self._start_over(response)
            self._store(response)
        if self._size < self._file.size:
            raise requests.ConnectionError("The response ended early.")

    def _start_over(self, response: requests.Response) -> None:
        """The server sends the whole file. A sign-in page in its place must not cost us what we have."""
        if response.headers.get("Content-Type", "").startswith("text/html"):
            raise DownloadFailed(
                f"A web page came in place of {self._name}. Sign in to this network in your browser and try again."
            )
        self.partial.write_bytes(b"")
        self._digest, self._size = hashlib.sha256(), 0

    def _store(self, response: requests.Response) -> None:
        with self.partial.open("ab") as stored:
            for chunk in response.iter_content(_CHUNK):
                stored.write(chunk)
                self._count(chunk)
                if self._size > self._file.size:
                    break
            stored.flush()
            os.fsync(stored.fileno())


def _asked_pause(response: requests.Response | None) -> float:
    """Seconds, from `Retry-After`, or from the `t` of `RateLimit`, which Hugging Face sends with every answer."""
    if response is None:
        return 0
    with suppress(InvalidHeader):
        return Retry().parse_retry_after(response.headers.get("Retry-After", ""))
    if response.status_code != HTTPStatus.TOO_MANY_REQUESTS:
        return 0
    reset = re.search(r";\s*t=(\d{1,9})", response.headers.get("RateLimit", ""))
    return int(reset[1]) if reset else _BUSY_PAUSE
