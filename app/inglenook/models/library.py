"""The models folder: what is in it, what could be, and getting it there."""

import errno
import shutil
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from inglenook.errors import InglenookError
from inglenook.models.bundled import BundledModel, bundled_model
from inglenook.models.catalog import RECOMMENDED, STARTER, CatalogEntry, catalog
from inglenook.models.errors import DownloadFailed, ModelDamaged, ModelMissing, NotAChatModel, SourceRefused, WrongFile
from inglenook.models.gguf_header import read_header
from inglenook.models.memory_fit import suits_memory
from inglenook.work import Work

__all__ = ["DownloadFailed", "ModelLibrary", "ModelMissing", "ModelOffer", "SourceRefused"]

_SPARE_DISK = 100_000_000

Warn = Callable[[str], None]


@dataclass(frozen=True)
class ModelOffer:
    """A chat model as it is shown to the user. Sizes are in bytes. A `bundled` one came with the app."""

    id: str
    name: str
    about: str
    licence: str
    size: int
    download_size: int
    installed: bool
    fits: bool
    recommended: bool
    bundled: bool = False


class ModelLibrary:
    """A model in the folder goes before one that came with the app."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder

    def offers(self) -> list[ModelOffer]:
        """The chat models, the starter first."""
        entries = [self._as_begun(entry) for entry in catalog().values() if entry.role == "chat"]
        best = RECOMMENDED if suits_memory(catalog()[RECOMMENDED]) else STARTER
        return [
            ModelOffer(
                id=entry.id,
                name=entry.name,
                about=entry.about,
                licence=entry.licence,
                size=self._size(entry),
                download_size=entry.download_size,
                installed=self.installed(entry.id),
                fits=suits_memory(entry),
                recommended=entry.id == best,
                bundled=self.is_bundled(entry.id),
            )
            for entry in entries
        ]

    def usual(self) -> ModelOffer:
        """The chat model to get when none is named: one that is here, or else the recommended one."""
        return max(reversed(self.offers()), key=lambda offer: (offer.installed, offer.recommended, offer.fits))

    def installed(self, model_id: str) -> bool:
        bundled = self._bundled(model_id)
        return not bundled.damaged if bundled else self._is_downloaded(model_id)

    def is_bundled(self, model_id: str) -> bool:
        return self._bundled(model_id) is not None

    def expected(self, model_id: str) -> bool:
        """It is installed, or else it came with the app and `locate` says what is wrong with it."""
        return self._is_downloaded(model_id) or bundled_model(model_id) is not None

    def locate(self, id_or_path: str) -> Path:
        """The file of an installed catalog model, or of the user's own."""
        if bundled := self._bundled(id_or_path):
            return bundled.locate()
        if self._is_downloaded(id_or_path):
            return self._path(id_or_path)
        if id_or_path in catalog():
            raise ModelMissing(
                f"{catalog()[id_or_path].name} is not on this computer yet. "
                f"Download it in Settings, or run: inglenook models get {id_or_path}"
            )
        try:
            path = Path(id_or_path).expanduser().absolute()
            if id_or_path.strip() and path.exists():
                return path
        except (OSError, RuntimeError):  # A name that no file can have, or the home of an unknown user.
            pass
        raise ModelMissing(
            f"There is no model or file called “{id_or_path}”. If it was moved, choose it again in Settings; "
            "otherwise pick one from: inglenook models list"
        )

    def fetch(self, model_id: str, work: Work | None = None, warn: Warn | None = None) -> Path:
        """Download, verify and convert a model, unless it is here and whole. `warn` is told if the download grows."""
        return self._obtain(_entry(model_id), work or Work(), warn, install=True)

    def download(self, model_id: str, work: Work | None = None) -> None:
        """Only the network's part of `fetch`, which needs no llama.cpp. A later `fetch` finishes offline."""
        self._obtain(_entry(model_id), work or Work(), None, install=False)

    def remove(self, model_id: str) -> None:
        """Delete a catalog model and any unfinished download of it."""
        entry = _entry(model_id)
        bundled = self._bundled(model_id)
        with self._exclusive(entry, work=None):
            self._path(entry.id).unlink(missing_ok=True)
            shutil.rmtree(self._staging(entry), ignore_errors=True)
        if bundled:
            raise bundled.not_removable()

    def _path(self, model_id: str) -> Path:
        return self.folder / f"{model_id}.gguf"

    def _is_downloaded(self, model_id: str) -> bool:
        return model_id in catalog() and self._path(model_id).is_file()

    def _bundled(self, model_id: str) -> BundledModel | None:
        return None if self._is_downloaded(model_id) else bundled_model(model_id)

    def _staging(self, entry: CatalogEntry) -> Path:
        return self.folder / f"{entry.id}.download"

    def _as_begun(self, entry: CatalogEntry) -> CatalogEntry:
        """A download that has gone over to the fallback carries on there."""
        has_gone_over = entry.fallback and (self._staging(entry) / entry.fallback.files[0].name).is_file()
        return entry.from_fallback() if has_gone_over else entry

    def _size(self, entry: CatalogEntry) -> int:
        """Only its file tells which of two sources a model came from."""
        with suppress(OSError):
            if entry.fallback:
                return self._path(entry.id).stat().st_size
        return entry.size

    def _is_whole(self, entry: CatalogEntry) -> bool:
        try:
            read_header(self._path(entry.id))
        except (ModelMissing, ModelDamaged, NotAChatModel):
            return False
        return True

    def _obtain(self, entry: CatalogEntry, work: Work, warn: Warn | None, install: bool) -> Path:
        if bundled := self._bundled(entry.id):
            with suppress(ModelDamaged):
                bundled.verify(work)
                return bundled.path
        if not self._is_whole(entry):
            with self._exclusive(entry, work):
                if not self._is_whole(entry):  # Whoever we waited for may have fetched it.
                    entry = self._download_either(self._as_begun(entry), work, warn)
                    if install:
                        self._install(entry, work)
        return self._path(entry.id)

    @contextmanager
    def _exclusive(self, entry: CatalogEntry, work: Work | None) -> Iterator[None]:
        """Keep other processes off this model's files, waiting if there is `work`, and explain disk errors."""
        from filelock import FileLock, Timeout

        lock = FileLock(self.folder / f".{entry.id}.lock")
        try:
            self.folder.mkdir(parents=True, exist_ok=True)
            while not lock.is_locked:
                try:
                    lock.acquire(timeout=0.2)
                except Timeout:
                    if work is None:
                        raise InglenookError(f"{entry.name} is being downloaded. Cancel that first.") from None
                    work.check()
                    work.report(f"Waiting for another download of {entry.name}")
            yield
        except OSError as error:
            remedy = "Free some space" if error.errno == errno.ENOSPC else "Check that you may write there"
            raise DownloadFailed(
                f"The models folder {self.folder} could not be changed: {error.strerror}. {remedy} and try again."
            ) from error
        finally:
            lock.release()

    def _download_either(self, entry: CatalogEntry, work: Work, warn: Warn | None) -> CatalogEntry:
        """Returns the entry with the source that served."""
        try:
            self._download(entry, work)
        except (SourceRefused, WrongFile) as error:
            if not entry.fallback:
                raise
            shutil.rmtree(self._staging(entry), ignore_errors=True)
            entry = entry.from_fallback()
            if warn:
                fault = "was refused" if isinstance(error, SourceRefused) else "does not match its checksum"
                warn(
                    f"The ready-made {entry.name} {fault}, so it is made here from its publisher's files. "
                    f"That is a {entry.download_size / 1e9:.1f} GB download, and {entry.size / 1e9:.1f} GB is kept."
                )
            self._download(entry, work)
        return entry

    def _download(self, entry: CatalogEntry, work: Work) -> None:
        from inglenook.models.download import download_file

        def report(earlier: int, received: int) -> None:
            work.check()
            work.report(f"Downloading {entry.name}", earlier + received, entry.download_size)

        staging = self._staging(entry)
        self._require_room(entry)
        staging.mkdir(exist_ok=True)
        done = 0
        try:
            for file in entry.files:
                report(done, 0)
                download_file(entry, file, staging, partial(report, done), work)
                done += file.size
        finally:
            if not _bytes_in(staging):
                shutil.rmtree(staging)

    def _require_room(self, entry: CatalogEntry) -> None:
        converted = entry.size if entry.quantisation else 0
        needed = entry.download_size + converted + _SPARE_DISK - _bytes_in(self._staging(entry))
        free = shutil.disk_usage(self.folder).free
        if free < needed:
            raise DownloadFailed(
                f"Getting {entry.name} needs {needed / 1e9:.1f} GB of disk space in {self.folder}, "
                f"and {free / 1e9:.1f} GB is free. Free some space and try again."
            )

    def _install(self, entry: CatalogEntry, work: Work) -> None:
        staging = self._staging(entry)
        ready = staging / entry.files[0].name
        if entry.quantisation:
            from inglenook.models.convert import convert

            ready = staging / "converted.gguf"
            convert(entry, staging, ready, work)
        ready.replace(self._path(entry.id))
        shutil.rmtree(staging)


def _entry(model_id: str) -> CatalogEntry:
    if model_id not in catalog():
        known = ", ".join(entry.id for entry in catalog().values() if entry.role != "test")
        raise ModelMissing(f"There is no model called “{model_id}” in the catalog. Choose one of: {known}.")
    return catalog()[model_id]


def _bytes_in(folder: Path) -> int:
    return sum(file.stat().st_size for file in folder.glob("*"))
