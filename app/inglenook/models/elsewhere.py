"""Chat models that LM Studio, Jan or Ollama already hold. They are read where they lie and never changed."""

import json
import os
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

import platformdirs

from inglenook.errors import InglenookError
from inglenook.models.info import read_model_info
from inglenook.models.machine import total_memory

_MOST_FILES = 200
_OLLAMA_WEIGHTS = "application/vnd.ollama.image.model"


@dataclass(frozen=True)
class FoundModel:
    """`holder` is the app whose folder it is in; empty for a file that the user added."""

    path: Path
    name: str
    holder: str
    size: int
    fits: bool


def find_models(added: Iterable[str] = ()) -> list[FoundModel]:
    """The `added` files that are still usable, then the other apps' models. Whatever cannot chat is passed over."""
    candidates = [("", Path(path), "") for path in added]
    for holder, files in (("LM Studio", _lm_studio()), ("Jan", _jan()), ("Ollama", _ollama())):
        with suppress(OSError):
            candidates += [(holder, path, name) for path, name in islice(files, _MOST_FILES)]
    found: dict[Path, FoundModel] = {}
    for holder, path, name in candidates:
        with suppress(InglenookError, OSError):
            info = read_model_info(path)
            fits = info.size <= total_memory() * 0.6
            # Every part of a split model leads to the first. A later holder replaces "added" for the same file.
            found[info.path] = FoundModel(info.path, name or info.name, holder, info.size, fits)
    return list(found.values())


def _gguf_files(folders: Iterable[Path]) -> Iterator[tuple[Path, str]]:
    for folder in dict.fromkeys(folders):
        for path in sorted(folder.rglob("*.gguf")):
            # Jan calls every file model.gguf, in a folder that has the model's name.
            name = path.parent.name if path.stem == "model" else path.stem
            yield path, re.sub(r"-\d{5}-of-\d{5}$", "", name)


def _lm_studio() -> Iterator[tuple[Path, str]]:
    homes = [Path.home() / ".lmstudio", Path.home() / ".cache" / "lm-studio"]
    with suppress(OSError, ValueError):
        pointer = (Path.home() / ".lmstudio-home-pointer").read_text(encoding="utf-8").strip()
        homes.append(Path(json.loads(pointer) if pointer.startswith('"') else pointer))
    yield from _gguf_files(home / "models" for home in homes if home.is_absolute())


def _jan() -> Iterator[tuple[Path, str]]:
    homes = [
        platformdirs.user_data_path("Jan", appauthor=False, roaming=True) / "data",
        Path.home() / ".var" / "app" / "ai.jan.Jan" / "data" / "Jan" / "data",
    ]
    yield from _gguf_files(home / inner for home in homes for inner in ("llamacpp/models", "models"))


def _ollama() -> Iterator[tuple[Path, str]]:
    """Ollama names a file by its hash; a manifest at `manifests/HOST/OWNER/MODEL/TAG` says which is which."""
    moved = [Path(folder)] if (folder := os.environ.get("OLLAMA_MODELS")) else []
    for home in (*moved, Path.home() / ".ollama" / "models", Path("/usr/share/ollama/.ollama/models")):
        for manifest in sorted(home.glob("manifests/*/*/*/*")):
            with suppress(OSError, ValueError, LookupError, TypeError):
                for layer in json.loads(manifest.read_bytes())["layers"]:
                    if layer["mediaType"] == _OLLAMA_WEIGHTS and re.fullmatch("sha256:[0-9a-f]{64}", layer["digest"]):
                        yield (
                            home / "blobs" / layer["digest"].replace(":", "-"),
                            f"{manifest.parent.name}:{manifest.name}",
                        )
