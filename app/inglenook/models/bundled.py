"""The models that the offline edition installs beside the app. They are read where they lie and never changed."""

import hashlib
from contextlib import suppress
from pathlib import Path

from inglenook.errors import InglenookError
from inglenook.models.catalog import catalog
from inglenook.models.errors import ModelDamaged
from inglenook.models.gguf_header import read_header
from inglenook.paths import installation, models_folder
from inglenook.work import Work

FOLDER = "models"
CHECKSUM_SUFFIX = ".sha256"
_CHUNK = 2**22


class BundledModel:
    """Reading it whole takes seconds, so the verdict is kept, in the user's models folder, until the file changes."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._name = catalog()[path.stem].name
        self._verdict = models_folder() / f".{path.stem}.checked"

    @property
    def damaged(self) -> bool:
        """As far as can be told at once."""
        try:
            if (sound := self._known_sound()) is None:
                read_header(self.path)
        except (InglenookError, OSError):
            return True
        return sound is False

    def locate(self) -> Path:
        if self.damaged:
            raise self._error()
        return self.path

    def verify(self, work: Work) -> None:
        """Raises `ModelDamaged` unless the file is as it was packed."""
        self.locate()
        try:
            if self._known_sound():
                return
            identity = self._identity()
            sound = self._digest(work) == self._expected()
        except OSError as error:
            raise self._error() from error
        with suppress(OSError):
            self._verdict.parent.mkdir(parents=True, exist_ok=True)
            self._verdict.write_text(f"{'sound' if sound else 'damaged'} {identity}", encoding="utf-8")
        if not sound:
            raise self._error()

    def not_removable(self) -> InglenookError:
        if self.damaged:
            return InglenookError(f"A model that came with Inglenook cannot be removed. {self._error()}")
        return InglenookError(
            f"{self._name} came with Inglenook, and goes only with it. "
            "To free its space, uninstall Inglenook and install the small edition; your chats stay."
        )

    def _expected(self) -> str:
        listed = self.path.with_suffix(CHECKSUM_SUFFIX).read_text(encoding="utf-8", errors="replace")
        return listed.partition(" ")[0]

    def _identity(self) -> str:
        found = self.path.stat()
        return f"{self._expected()} {found.st_size} {found.st_ino} {found.st_mtime_ns} {found.st_ctime_ns}"

    def _known_sound(self) -> bool | None:
        """None if the file has not been checked as it is now."""
        identity, said = self._identity(), ""
        with suppress(OSError):
            said = self._verdict.read_text(encoding="utf-8", errors="replace")
        return {f"sound {identity}": True, f"damaged {identity}": False}.get(said)

    def _digest(self, work: Work) -> str:
        digest, size = hashlib.sha256(), self.path.stat().st_size
        with self.path.open("rb") as file:
            while chunk := file.read(_CHUNK):
                work.check()
                digest.update(chunk)
                work.report(f"Checking {self._name}", file.tell(), size)
        return digest.hexdigest()

    def _error(self) -> ModelDamaged:
        return ModelDamaged(
            f"{self._name}, which came with Inglenook, is {'damaged' if self.path.exists() else 'missing'} "
            f"({self.path}). Install Inglenook again, which keeps your chats, or download the model in Settings "
            f"or with: inglenook models get {self.path.stem}"
        )


def bundled_model(model_id: str) -> BundledModel | None:
    """None unless this edition is meant to have it."""
    if model_id not in catalog() or not (installed := installation()):
        return None
    path = installed / FOLDER / f"{model_id}.gguf"
    return BundledModel(path) if path.with_suffix(CHECKSUM_SUFFIX).exists() or path.exists() else None


def check_model_file(path: Path, work: Work) -> None:
    """Before a load: the file may have gone or changed since it was chosen, and this names the cause."""
    if (bundled := bundled_model(path.stem)) and bundled.path == path:
        bundled.verify(work)
    else:
        read_header(path)
