"""Chat models that LM Studio, Jan or Ollama already hold. They are read where they lie and never changed."""

import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from typing import Any

from inglenook.errors import InglenookError
from inglenook.models.info import read_model_info
from inglenook.models.machine import total_memory
from inglenook.models.other_app_folders import files_in, jan_folders, lm_studio_folders, ollama_folders, read_json

_MOST_FILES = 200
# The apps go no deeper, and a user may have given one a whole disk.
_MOST_LEVELS = 4
_OLLAMA = "Ollama"
_OLLAMA_WEIGHTS = "application/vnd.ollama.image.model"


@dataclass(frozen=True)
class FoundModel:
    """`holder` is the app whose folder it is in; empty for a file that the user added."""

    path: Path
    name: str
    holder: str
    size: int
    fits: bool


def find_models(added: Iterable[str], loadable: Callable[[list[Path]], set[Path]]) -> list[FoundModel]:
    """The `added` files that are still usable, then the other apps' models. Whatever cannot chat is passed over.

    So are those of Ollama's that `loadable` leaves out: some load only in its own, patched llama.cpp.
    """
    candidates = [("", Path(path), "") for path in added]
    held = {"LM Studio": _gguf_files(lm_studio_folders()), "Jan": _gguf_files(jan_folders()), _OLLAMA: _ollama()}
    for holder, files in held.items():
        candidates += [(holder, path, name) for path, name in islice(files, _MOST_FILES)]
    found: dict[Path, FoundModel] = {}
    for holder, path, name in candidates:
        with suppress(InglenookError, OSError):
            info = read_model_info(path)
            fits = info.size <= total_memory() * 0.6
            # Every part of a split model leads to the first. A later holder replaces "added" for the same file.
            found[info.path] = FoundModel(info.path, name or info.name, holder, info.size, fits)
    loads = loadable([path for path, model in found.items() if model.holder == _OLLAMA])
    return [model for path, model in found.items() if model.holder != _OLLAMA or path in loads]


def _gguf_files(folders: Iterable[Path]) -> Iterator[tuple[Path, str]]:
    for folder in dict.fromkeys(folders):
        for path in files_in(folder, *("*/" * levels + "*.gguf" for levels in range(_MOST_LEVELS + 1))):
            # Jan calls every file model.gguf, in a folder that has the model's name.
            name = path.parent.name if path.stem == "model" else path.stem
            yield path, re.sub(r"-\d{5}-of-\d{5}$", "", name)


def _ollama() -> Iterator[tuple[Path, str]]:
    """Ollama names a file by its hash; a manifest at `HOST/OWNER/MODEL/TAG` says which is which."""
    for folder in dict.fromkeys(ollama_folders()):
        # Where a model is in both trees, the old entry is kept only for older versions of Ollama.
        trees = (files_in(folder / tree, "*/*/*/*") for tree in ("manifests", "manifests-v2"))
        manifests = {path.parts[-3:]: read for tree in trees for path in tree if (read := read_json(path))}
        for (_, model, tag), manifest in manifests.items():
            with suppress(OSError, LookupError, TypeError, AttributeError):
                for path in islice(_weights(folder, manifest), 1):
                    yield path, f"{model}:{tag}"


def _weights(folder: Path, manifest: dict[str, Any]) -> Iterator[Path]:
    """A manifest may list others, one for each of Ollama's runners, in full or by their hash. llama.cpp's is first."""
    for child in sorted(manifest.get("manifests") or [manifest], key=lambda child: child.get("runner") != "llamacpp"):
        for layer in child.get("layers") or read_json(_blob(folder, child["digest"])).get("layers", []):
            if layer["mediaType"] == _OLLAMA_WEIGHTS and (path := _blob(folder, layer["digest"])).is_file():
                yield path


def _blob(folder: Path, digest: str) -> Path:
    if not re.fullmatch("sha256[:-][0-9a-f]{64}", digest):
        raise LookupError(digest)
    return folder / "blobs" / digest.replace(":", "-")
