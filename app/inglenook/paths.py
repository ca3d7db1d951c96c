"""Where Inglenook keeps its files, and where its own resources are."""

import os
from pathlib import Path

import platformdirs


def home() -> Path:
    """The folder that holds all data and caches."""
    moved = os.environ.get("INGLENOOK_HOME")
    return Path(moved).expanduser() if moved else platformdirs.user_data_path("Inglenook", appauthor=False)


def models_folder() -> Path:
    moved = os.environ.get("INGLENOOK_MODELS")
    return Path(moved).expanduser() if moved else home() / "models"


def profiles_folder() -> Path:
    return home() / "profiles"


def resource(*parts: str) -> Path:
    """A file that ships with the app: inside the package once installed, at the top of a checkout otherwise."""
    package = Path(__file__).resolve().parent
    installed = package / "resources"
    return (installed if installed.is_dir() else package.parents[1] / "resources").joinpath(*parts)
