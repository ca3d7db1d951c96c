"""Which profiles there are, and which is in use. A profile's name is its folder's, and so is not secret."""

import os
import re
import unicodedata
from contextlib import suppress
from pathlib import Path

from inglenook.errors import InglenookError
from inglenook.paths import home, profiles_folder
from inglenook.vault import files, lifecycle

_FIRST_PROFILE = "Personal"
_LONGEST_NAME = 40
_MARKS = " -_'’"
_DEVICES = re.compile(r"con|prn|aux|nul|(com|lpt)\d", re.IGNORECASE)  # Windows keeps these names for itself.


def profile_names() -> list[str]:
    with suppress(OSError):
        return sorted((each.name for each in profiles_folder().iterdir() if lifecycle.exists(each)), key=str.casefold)
    return []


def current_profile_folder() -> Path:
    """`INGLENOOK_PROFILE`, or else the profile that was last chosen."""
    if named := os.environ.get("INGLENOOK_PROFILE"):
        return profiles_folder() / (_known_as(named) or _checked(named))
    chosen = ""
    with suppress(OSError, ValueError):
        chosen = _choice_path().read_text(encoding="utf-8")
    return profiles_folder() / (_known_as(chosen) or _known_as(_FIRST_PROFILE) or [*profile_names(), _FIRST_PROFILE][0])


def choose_profile(name: str) -> Path:
    """Open this one from now on."""
    if not (known := _known_as(name)):
        raise InglenookError(f"There is no profile named “{name}”. `inglenook profiles list` shows those there are.")
    with files.explained("The choice of profile could not be saved"):
        files.write(_choice_path(), known.encode())
    return profiles_folder() / known


def new_profile_folder(name: str) -> Path:
    """Where a profile of this name will be. It exists once its vault has been created or restored."""
    if known := _known_as(name):
        raise InglenookError(f"There is already a profile named “{known}”. Choose another name.")
    return profiles_folder() / _checked(name)


def _choice_path() -> Path:
    return home() / "profile"


def _tidied(name: str) -> str:
    return unicodedata.normalize("NFC", " ".join(name.split()))


def _known_as(name: str) -> str | None:
    return next((each for each in profile_names() if _tidied(each).casefold() == _tidied(name).casefold()), None)


def _checked(name: str) -> str:
    name = _tidied(name)
    plain = all(unicodedata.category(each)[0] in "LNM" or each in _MARKS for each in name)
    if not (plain and 0 < len(name) <= _LONGEST_NAME) or _DEVICES.fullmatch(name):
        raise InglenookError(
            f"That cannot be a profile's name. Use up to {_LONGEST_NAME} letters, digits, spaces and hyphens."
        )
    return name
