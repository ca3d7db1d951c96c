"""Facts about this installation, for `doctor` and the About page. None of them is the user's text."""

import platform
from importlib import metadata

from inglenook import __version__
from inglenook.engine.client import describe_backend
from inglenook.errors import InglenookError
from inglenook.paths import home, models_folder
from inglenook.vault.vault import Vault


def diagnose() -> dict[str, str]:
    """Starts the engine's process, so it takes a moment."""
    blank = Vault.in_memory()
    found = {
        "Inglenook": __version__,
        "System": f"{platform.system()} {platform.release()} ({platform.machine()})",
        "Python": platform.python_version(),
        "Qt": metadata.version("PySide6-Essentials"),
        "SQLCipher": blank.cipher_version(),
        "Data folder": str(home()),
        "Models folder": str(models_folder()),
    }
    blank.close()
    try:
        return found | describe_backend()
    except InglenookError as error:
        return found | {"Engine": str(error)}
