"""Get models during setup. Unlike its neighbours, this runs inside .venv.

prefetch.py download|finish app|tests ID...

`download` needs no llama.cpp, so it runs while that compiles; `finish` converts what was downloaded. The ID `chat`
stands for a chat model that is already here, or else the one recommended for this computer.
"""

import runpy
import sys
from pathlib import Path

from inglenook import paths
from inglenook.errors import InglenookError
from inglenook.models.library import ModelLibrary
from inglenook.work import Progress, Work


def folder_of(owner: str) -> Path:
    if owner == "tests":
        return Path(runpy.run_path(str(Path(__file__).parents[1] / "tests" / "kept_models.py"))["KEPT_MODELS"])
    return paths.models_folder()


class Printer:
    """Prints a line whenever the step or its percentage changes."""

    def __init__(self) -> None:
        self._last = ""

    def __call__(self, progress: Progress) -> None:
        line = progress.step + (f" {100 * progress.done // progress.total}%" if progress.total else "")
        if line != self._last:
            self._last = line
            print(line, flush=True)


def main(stage: str, owner: str, *models: str) -> None:
    library = ModelLibrary(folder_of(owner))
    get = library.download if stage == "download" else library.fetch
    try:
        for model in models:
            get(library.usual().id if model == "chat" else model, Work(Printer()))
    except InglenookError as error:
        sys.exit(str(error))


if __name__ == "__main__":
    main(*sys.argv[1:])
