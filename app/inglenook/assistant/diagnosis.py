"""Facts about this installation, for `doctor` and the About page. None of them is the user's text."""

import platform
import sys
from importlib import metadata

from inglenook import __version__
from inglenook.engine.client import describe_backend
from inglenook.errors import InglenookError
from inglenook.models.machine import total_memory
from inglenook.paths import home, installation, models_folder
from inglenook.vault.vault import Vault


def diagnose(*, use_gpu: bool = True) -> dict[str, str]:
    """Starts the engine's process, so it takes a moment. `use_gpu` is the setting of that name."""
    blank = Vault.in_memory()
    found = {
        "Inglenook": __version__,
        "System": f"{platform.system()} {platform.release()} ({platform.machine()})",
        "System memory": f"{total_memory() / 2**30:.1f} GB",
        "Python": platform.python_version(),
        "Qt": metadata.version("PySide6-Essentials"),
        "SQLCipher": blank.cipher_version(),
        "Installed in": str(installation() or sys.prefix),
        "Data folder": str(home()),
        "Models folder": str(models_folder()),
    }
    blank.close()
    try:
        return found | describe_backend(use_gpu)
    except InglenookError as error:
        return found | {"Engine": str(error)}
