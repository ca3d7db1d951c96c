"""The profile's snapshot: the model's cache of the stable layers, sealed, so that a restart need not read them."""

import hmac
import os
from contextlib import suppress
from pathlib import Path

from inglenook.engine.interface import Snapshot


class Snapshots:
    """A snapshot's name and key depend on the vault's generation, so none from before a forgetting is ever opened."""

    def __init__(self, folder: Path, key: bytes) -> None:
        self._folder = folder
        self._key = hmac.digest(key, b"inglenook snapshot", "sha256")

    def current(self, generation: int) -> Snapshot:
        key = hmac.digest(self._key, str(generation).encode(), "sha256")
        return Snapshot(self._folder / f"snapshot-{generation}.sealed", key)

    def unfinished(self, generation: int) -> Path:
        return self._folder / f"snapshot-{generation}.{os.getpid()}.part"

    def commit(self, generation: int) -> None:
        """Put the unfinished file in the current one's place."""
        path = self.current(generation).path
        with suppress(OSError):
            self.unfinished(generation).replace(path)
        destroy_snapshots(self._folder, keep=path.name)

    def destroy(self, except_generation: int | None = None) -> None:
        destroy_snapshots(self._folder, keep=f"snapshot-{except_generation}.")


def destroy_snapshots(folder: Path, keep: str | None = None) -> None:
    """All, or those whose names do not start with `keep`. One that Windows holds open goes at the next start."""
    for path in folder.glob("snapshot-*"):
        if not (keep and path.name.startswith(keep)):
            with suppress(OSError):
                path.unlink()
