"""The models of the offline edition."""

import os
import shutil
from pathlib import Path

import platformdirs

from bootstrap.console import SetupError, StatusLine
from inglenook.errors import InglenookError
from inglenook.models.bundled import CHECKSUM_SUFFIX
from inglenook.models.catalog import EMBEDDER, RANKER, READER, STARTER
from inglenook.models.library import ModelLibrary
from inglenook.work import Progress, Work
from release.project import BUILD, checksum_line, fresh


def gather() -> Path:
    """Returns a folder of the models, each with its checksum. They are downloaded once and kept between builds."""
    kept = os.environ.get("INGLENOOK_MODELS") or platformdirs.user_cache_path("inglenook-models")
    library, folder, status = ModelLibrary(Path(kept).expanduser()), fresh(BUILD / "models"), StatusLine()

    def show(progress: Progress) -> None:
        status.show(f"{progress.step} {progress.done / max(progress.total, 1):.0%}")

    for model in (STARTER, EMBEDDER, RANKER, READER):
        try:
            path = library.fetch(model, Work(show))
        except InglenookError as error:
            raise SetupError(f"{error} To build without the models, add --edition small.") from error
        finally:
            status.clear()
        copy = shutil.copyfile(path, folder / path.name)
        copy.with_suffix(CHECKSUM_SUFFIX).write_bytes(checksum_line(copy).encode())
    return folder
