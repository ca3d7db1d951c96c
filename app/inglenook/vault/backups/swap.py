"""Puts a checked vault in the place of a profile's own, so that a crash at any point loses neither.

The new files wait in a folder whose renaming to `restored` decides the matter. The rest can be done again.
"""

import shutil
import time
from pathlib import Path

from inglenook.vault import files
from inglenook.vault.backups.automatic import REPLACED, stamp
from inglenook.vault.database import DATABASE_FILES, DATABASE_NAME
from inglenook.vault.keys.storage import COPIES, copy_key_files

_READY, _PREVIOUS = "restored", "previous"


def swap_in(staged: Path, profile: Path) -> None:
    """Nobody may have the vault open. If `staged` has no key file, the profile keeps its own."""
    (staged / _PREVIOUS).mkdir(mode=0o700)
    copy_key_files(profile, staged / _PREVIOUS)
    staged.rename(profile / _READY)
    files.sync_folder(profile)
    finish_swap(profile)


def swap_is_unfinished(profile: Path) -> bool:
    return (profile / _READY).is_dir()


def finish_swap(profile: Path) -> None:
    ready = profile / _READY
    if (ready / DATABASE_NAME).exists():
        _move(DATABASE_FILES, profile, ready / _PREVIOUS)
        # The model's saved cache may hold what the restored vault never knew.
        for cache in profile.glob("snapshot-*"):
            files.remove(cache)
        _move((*COPIES, DATABASE_NAME), ready, profile)
    if (ready / _PREVIOUS / DATABASE_NAME).exists():
        (profile / REPLACED).mkdir(mode=0o700, exist_ok=True)
        moment = time.time()
        while (kept := profile / REPLACED / stamp(moment)).exists():
            moment += 1
        (ready / _PREVIOUS).rename(kept)
    shutil.rmtree(ready)


def _move(names: tuple[str, ...], source: Path, target: Path) -> None:
    for name in names:
        if (source / name).exists():
            (source / name).replace(target / name)
    files.sync_folder(target)
