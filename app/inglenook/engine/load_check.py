"""Asking llama.cpp whether it can load a file, without reading the weights."""

from collections.abc import Iterable
from contextlib import ExitStack, closing, suppress
from pathlib import Path

from inglenook import __version__
from inglenook.engine import tasks
from inglenook.engine.process import ChildProcess
from inglenook.errors import InglenookError
from inglenook.models.gguf_header import read_header
from inglenook.paths import models_folder


def loadable(paths: Iterable[Path]) -> set[Path]:
    """Each file takes a moment, so its verdict is kept in the models folder until Inglenook is updated."""
    found: set[Path] = set()
    with ExitStack() as children:
        child = None
        for path in paths:
            with suppress(InglenookError):  # The file has gone, or llama.cpp aborted on it.
                record = models_folder() / f".{read_header(path).fingerprint}.vetted"
                if (loads := _recall(record)) is None:
                    child = child if child and child.alive else children.enter_context(closing(ChildProcess()))
                    _keep(record, loads := child.call(tasks.Vet(path)))
                if loads:
                    found.add(path)
    return found


def _recall(record: Path) -> bool | None:
    with suppress(OSError, ValueError):
        return {_verdict(True): True, _verdict(False): False}.get(record.read_text(encoding="utf-8"))
    return None


def _keep(record: Path, loads: bool) -> None:
    with suppress(OSError):
        record.parent.mkdir(parents=True, exist_ok=True)
        record.write_text(_verdict(loads), encoding="utf-8")


def _verdict(loads: bool) -> str:
    return f"{'loads' if loads else 'fails'} in {__version__}"
