"""The profile's snapshots: the model's cache of the stable layers, sealed, so that a restart need not read them."""

import hmac
import os
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from inglenook.engine.interface import Snapshot


class Snapshots:
    """A snapshot's name and key depend on the vault's generation, so none from before a forgetting is ever opened."""

    def __init__(self, folder: Path, key: bytes) -> None:
        self._folder = folder
        self._key = hmac.digest(key, b"inglenook snapshot", "sha256")

    def current(self, generation: int, project_id: int | None) -> Snapshot:
        name = f"{generation}.project-{project_id}" if project_id else str(generation)
        return Snapshot(self._folder / f"snapshot-{name}.sealed", hmac.digest(self._key, name.encode(), "sha256"))

    def unfinished(self, generation: int) -> Path:
        return self._folder / f"snapshot-{generation}.{os.getpid()}.part"

    def commit(self, generation: int, project_id: int | None, projects: Iterable[int]) -> None:
        """Put the unfinished file in the current one's place. Of the projects' snapshots, those of `projects` stay."""
        with suppress(OSError):
            self.unfinished(generation).replace(self.current(generation, project_id).path)
        destroy_snapshots(self._folder, tuple(self.current(generation, each).path.name for each in (None, *projects)))

    def destroy(self, except_generation: int | None = None) -> None:
        destroy_snapshots(self._folder, keep=(f"snapshot-{except_generation}.",))


def destroy_snapshots(folder: Path, keep: tuple[str, ...] = ()) -> None:
    """All whose names start with none of `keep`. One that Windows holds open goes at the next start."""
    for path in folder.glob("snapshot-*"):
        if not path.name.startswith(keep):
            with suppress(OSError):
                path.unlink()
