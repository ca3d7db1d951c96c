"""Starting what a reply needs while the vault is still being unlocked."""

import os
import threading
from contextlib import suppress
from pathlib import Path

from inglenook.assistant.models.runtime import start_engine_early
from inglenook.assistant.vault.profile_folders import current_profile_folder
from inglenook.engine.server.endpoint import is_address
from inglenook.errors import InglenookError
from inglenook.vault.vault import Vault

# An empty file, and only a guess: the vault alone decides where a chat goes.
_HINT = "uses-server"


def expect_reply() -> None:
    """Call before opening the vault for one reply: the engine starts now, and loads the model once that is known.

    If a server is likely to answer, its client is imported instead. That opens no connection.
    """
    if _expects_server():
        threading.Thread(target=_import_client, name="importing").start()
    else:
        start_engine_early()


def leave_hint(folder: Path, vault: Vault) -> None:
    """For the next `expect_reply`, which cannot read the vault."""
    with suppress(InglenookError, OSError):
        choice = vault.server.get()
        (folder / _HINT).touch(0o600) if choice and choice.in_use else (folder / _HINT).unlink()


def _expects_server() -> bool:
    if chosen := os.environ.get("INGLENOOK_MODEL"):
        return is_address(chosen)
    with suppress(InglenookError, OSError):
        return (current_profile_folder() / _HINT).exists()
    return False


def _import_client() -> None:
    """The request that needs it meets any failure again. One that comes of the program ending is none."""
    with suppress(ImportError, RuntimeError):
        import inglenook.engine.server.connection  # noqa: F401
