"""Where LM Studio, Jan and Ollama keep their models: the usual folders, and those that their settings name."""

import json
import os
import shlex
import sys
from collections.abc import Iterator
from contextlib import closing, suppress
from pathlib import Path
from typing import Any

import platformdirs
from sqlcipher3 import dbapi2

_OLLAMA_SERVICE_HOME = Path("/usr/share/ollama")
_SERVICES = Path("/etc/systemd/system")


def lm_studio_folders() -> Iterator[Path]:
    homes = [Path.home() / ".lmstudio", Path.home() / ".cache" / "lm-studio"]
    with suppress(OSError, ValueError):
        pointer = (Path.home() / ".lmstudio-home-pointer").read_text(encoding="utf-8").strip()
        homes += _named(json.loads(pointer) if pointer.startswith('"') else pointer)
    for home in homes:
        yield from _named(read_json(home / "settings.json").get("downloadsFolder"))
        yield home / "models"


def jan_folders() -> Iterator[Path]:
    flatpak = Path.home() / ".var" / "app" / "ai.jan.Jan"
    parents = [platformdirs.user_data_path(roaming=True), flatpak / "data"]
    parents += [platformdirs.user_config_path(roaming=True), flatpak / "config"]
    for home in (parent / name for parent in parents for name in ("Jan", "jan.ai.app")):
        for data in (*_named(read_json(home / "settings.json").get("data_folder")), home / "data"):
            yield from (data / "llamacpp" / "models", data / "models")


def ollama_folders() -> Iterator[Path]:
    yield from _named(_ollama_app_setting())
    yield from _named(os.environ.get("OLLAMA_MODELS"))
    yield from _ollama_service_setting()
    yield from (home / ".ollama" / "models" for home in (Path.home(), _OLLAMA_SERVICE_HOME))


def files_in(folder: Path, *patterns: str) -> list[Path]:
    """None if the folder is another user's, or on a disk that is not connected."""
    try:
        return sorted(path for pattern in patterns for path in folder.glob(pattern))
    except (OSError, ValueError):
        return []


def read_json(path: Path) -> dict[str, Any]:
    """Empty unless the file holds an object."""
    try:
        found = json.loads(path.read_bytes())
    except (OSError, ValueError):
        return {}
    return found if isinstance(found, dict) else {}


def _named(setting: object) -> list[Path]:
    with suppress(RuntimeError):  # The home of an unknown user.
        if isinstance(setting, str) and (folder := Path(setting).expanduser()).is_absolute():
            return [folder]
    return []


def _ollama_app_setting() -> object:
    """The desktop app's "Model location"."""
    database = platformdirs.user_data_path("Ollama", appauthor=False) / "db.sqlite"
    with suppress(OSError, dbapi2.Error, IndexError):
        # A running app's last changes are in its log. With no log, an ordinary reader would leave one behind.
        mode = "mode=ro" if database.with_name("db.sqlite-wal").exists() else "mode=ro&immutable=1"
        with closing(dbapi2.connect(f"{database.as_uri()}?{mode}", uri=True)) as connection:
            return connection.execute("SELECT models FROM settings").fetchall()[0][0]
    return None


def _ollama_service_setting() -> Iterator[Path]:
    """On Linux, Ollama is a service, whose variables are not the user's."""
    for unit in files_in(_SERVICES, "ollama.service", "ollama.service.d/*.conf") if sys.platform == "linux" else ():
        with suppress(OSError, ValueError):
            for line in unit.read_text(encoding="utf-8").splitlines():
                key, _, assignments = line.partition("=")
                for assignment in shlex.split(assignments) if key.strip() == "Environment" else ():
                    name, _, value = assignment.partition("=")
                    yield from _named(value) if name == "OLLAMA_MODELS" else ()
