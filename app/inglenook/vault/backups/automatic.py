"""The backups that Inglenook makes by itself, and the vaults that restores replaced."""

import json
import os
import re
import shutil
import time
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path

from inglenook.errors import InglenookError
from inglenook.paths import profiles_folder
from inglenook.vault import files, sealing
from inglenook.vault.backups.archive import SUFFIX, write_backup
from inglenook.vault.database import DATABASE_NAME, Database
from inglenook.vault.keys import KeyFile
from inglenook.work import Work

DAY = 86400
KEPT_DAYS = 30
REPLACED, STAGING = "replaced", "restoring-"
_DAILY_DAYS = 7
_STAMP = "%Y-%m-%dT%H%M%SZ"
_CHOSEN, _FORMER = "backup-folder", "former-backup-folders"
_NUMBER = re.compile(r"-n(\d+)-")
_WAIT_SECONDS, _SLACK_SECONDS = 600, 60


@dataclass(frozen=True)
class SavedCopy:
    """An automatic backup or, if `replaced`, the vault as it was before a restore.

    `number` counts the automatic backups, and so orders them even if the clock was wrong.
    """

    path: Path
    made: float
    size: int
    replaced: bool = False
    number: int = 0


def stamp(moment: float) -> str:
    return datetime.fromtimestamp(moment, UTC).strftime(_STAMP)


def newest_first(copies: Iterable[SavedCopy], now: float) -> list[SavedCopy]:
    """Among those that have no number, one that is dated in the future goes last."""
    return sorted(copies, key=lambda copy: (copy.number, copy.made <= now + _SLACK_SECONDS, copy.made), reverse=True)


def thinned(copies: Sequence[SavedCopy], now: float, most_bytes: int) -> list[SavedCopy]:
    """Which to keep, newest first: one a day for a week, then one a week, within the age and size limits."""
    periods: dict[tuple[bool, int], SavedCopy] = {}
    ordered = newest_first(copies, now)
    for copy in reversed(ordered):
        # One that is dated in the future is at least as many days old as there are backups since.
        age = (now - copy.made) / DAY if copy.made <= now else ordered[0].number - copy.number
        if age <= _DAILY_DAYS:
            periods[True, int(copy.made // DAY)] = copy
        elif age <= KEPT_DAYS:
            # The week's first, which stays the same one as the days go by.
            periods.setdefault((False, int(copy.made // (7 * DAY))), copy)
    kept: list[SavedCopy] = []
    for copy in newest_first(periods.values(), now):
        if kept and copy.size + sum(each.size for each in kept) > most_bytes:
            break
        kept.append(copy)
    return kept


class AutomaticBackups:
    """The chosen folder is kept outside the database, because it is needed most when that cannot be read."""

    def __init__(self, profile: Path, key: bytes | None) -> None:
        self._profile, self._key = profile, key
        self.usual_folder = profile / "backups"

    @property
    def folder(self) -> Path:
        chosen = self._key and sealing.read_sealed(self._profile / _CHOSEN, self._key, _CHOSEN)
        return Path(os.fsdecode(chosen)) if chosen else self.usual_folder

    def listed(self) -> list[SavedCopy]:
        """Newest first."""
        paths = [path for folder in {self.folder, self.usual_folder} for path in self._own(folder, f"Z{SUFFIX}")]
        return _dated(paths, replaced=False)

    def replaced(self) -> list[SavedCopy]:
        return _dated(list((self._profile / REPLACED).glob("*Z")), replaced=True)

    def make_before_migrating(self, db: Database) -> None:
        """A backup disk that has gone must not keep the vault shut: only an open vault can choose another."""
        try:
            self.make(db, Work())
        except InglenookError:
            self.make(db, Work(), self.usual_folder)

    def make(self, db: Database, work: Work, folder: Path | None = None) -> None:
        with self._alone("The automatic backup could not be saved"):
            folder = folder or self.folder
            if folder == self.usual_folder:
                folder.mkdir(mode=0o700, exist_ok=True)
            for unfinished in self._own(folder, f"Z{SUFFIX}.*"):
                unfinished.unlink()
            number = 1 + max((copy.number for copy in self.listed()), default=0)
            name = f"{self._prefix()}-n{number}-{stamp(time.time())}{SUFFIX}"
            write_backup(db, KeyFile(self._profile), folder / name, work)

    def thin(self, now: float, most_bytes: int) -> None:
        copies = self.listed()
        with files.explained("An old backup could not be deleted"):
            for copy in set(copies).difference(thinned(copies, now, most_bytes)):
                copy.path.unlink(missing_ok=True)
            for staged in self._profile.glob(f"{STAGING}*"):
                if staged.stat().st_mtime < now - DAY:
                    files.remove(staged)

    def move_to(self, folder: Path | None, work: Work) -> None:
        """None is the usual folder. The backups go along, so that expiry, Wipe and Erase still reach them."""
        folder = folder.expanduser().resolve() if folder else self.usual_folder
        if folder.resolve() == self.usual_folder.resolve():
            folder = self.usual_folder
        else:
            self.refuse_inside_profile(folder)
        with self._alone(f"Backups cannot be kept in {folder}"):
            if not self._key or folder.resolve() == self.folder.resolve():
                return
            folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            files.write(trial := folder / f"{self._prefix()}.trial", b"")
            trial.unlink()
            former, left, leaving = self._former(), self.folder, self._own(self.folder)
            # Both may hold backups if this is cut short.
            self._note_former(former | {left, folder})
            try:
                for done, path in enumerate(leaving):
                    work.check()
                    work.report("Moving the backups", done, len(leaving))
                    with path.open("rb") as source, files.replacing(folder / path.name) as target:
                        shutil.copyfileobj(source, target)
            except BaseException:
                for path in leaving:
                    (folder / path.name).unlink(missing_ok=True)
                self._note_former(former)
                raise
            if folder == self.usual_folder:
                (self._profile / _CHOSEN).unlink(missing_ok=True)
            else:
                files.write(self._profile / _CHOSEN, sealing.seal(self._key, _CHOSEN, os.fsencode(folder)))
            for path in leaving:
                path.unlink()
            # A folder that showed nothing of ours may be on a disk that is not connected.
            self._note_former((former | (set() if leaving else {left})) - {folder})

    def remove_all(self) -> None:
        """Automatic backups, replaced vaults, and whatever an interrupted restore left."""
        with self._alone("The backups could not be deleted"):
            former = self._former()
            found = {folder: self._own(folder) for folder in {self.folder, *former} - {self.usual_folder}}
            ours = [self.usual_folder, self._profile / REPLACED, *self._profile.glob(f"{STAGING}*")]
            for path in (*ours, *(path for paths in found.values() for path in paths)):
                files.remove(path)
            self._note_former({folder for folder in former if not found.get(folder)})
        if unreached := sorted(str(folder) for folder in found if not folder.is_dir()):
            raise InglenookError(
                f"The backups in {' and '.join(unreached)} could not be reached, so they are still there. "
                "Connect that disk and delete them."
            )

    def refuse_inside_profile(self, path: Path) -> None:
        """What lies in a profile's folder is thinned, wiped and erased with that profile."""
        if any(path.resolve().is_relative_to(each.resolve()) for each in (self._profile, profiles_folder())):
            raise InglenookError("That is inside a vault's own folder. Choose a place outside it for backups.")

    def log_path(self, folder: Path) -> Path:
        return folder / f"{self._prefix()}.forgotten"

    def _former(self) -> set[Path]:
        """Folders that were chosen once, and may still hold backups."""
        sealed = self._key and sealing.read_sealed(self._profile / _FORMER, self._key, _FORMER)
        return set(map(Path, json.loads(sealed or "[]")))

    def _note_former(self, folders: set[Path]) -> None:
        if self._key and (names := sorted(map(str, folders - {self.usual_folder}))):
            files.write(self._profile / _FORMER, sealing.seal(self._key, _FORMER, json.dumps(names).encode()))
        else:
            (self._profile / _FORMER).unlink(missing_ok=True)

    def _prefix(self) -> str:
        return f"Inglenook-{sealing.vault_id(self._key or b'')}"

    def _own(self, folder: Path, ending: str = "") -> list[Path]:
        """A chosen folder may hold other vaults' backups. All that is in the usual one is this profile's."""
        with suppress(OSError):
            return list(folder.glob(f"{'' if folder == self.usual_folder else self._prefix()}*{ending}"))
        return []

    @contextmanager
    def _alone(self, failure: str) -> Iterator[None]:
        with files.explained(failure), files.locked(self._profile / "backups.lock", _WAIT_SECONDS, "backing up"):
            yield


def _dated(paths: list[Path], replaced: bool) -> list[SavedCopy]:
    found = []
    for path in paths:
        with suppress(OSError, ValueError):
            made = datetime.strptime(path.stem[-len(stamp(0)) :], _STAMP).replace(tzinfo=UTC).timestamp()
            size, numbered = (path / DATABASE_NAME if replaced else path).stat().st_size, _NUMBER.search(path.name)
            found.append(SavedCopy(path, made, size, replaced, int(numbered[1]) if numbered else 0))
    return newest_first(found, time.time())
