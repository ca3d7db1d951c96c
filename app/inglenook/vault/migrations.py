"""Brings a database to the current format. Format N is made by the files `schema/N-*.sql`."""

from collections.abc import Callable
from importlib import resources

from inglenook.vault.database import Database, VaultError

# In order, because later files refer to the tables of earlier ones.
FORMATS: tuple[tuple[str, ...], ...] = (("chats", "memory", "learning", "imports", "search", "safety"),)


def migrate(db: Database, back_up: Callable[[Database], None] | None = None) -> None:
    """All or nothing. A database that holds anything is handed to `back_up` first."""
    if (found := _format(db)) == len(FORMATS):
        return
    if found and back_up:
        back_up(db)
    with db.transaction():
        # Read again under the write lock: another process may have been first.
        for number in range(_format(db) + 1, len(FORMATS) + 1):
            for part in FORMATS[number - 1]:
                db.run_script(script(number, part))
            db.run(f"PRAGMA user_version = {number}")


def script(number: int, part: str) -> str:
    return (resources.files("inglenook.vault") / "schema" / f"{number}-{part}.sql").read_text(encoding="utf-8")


def _format(db: Database) -> int:
    found = int(db.value("PRAGMA user_version"))
    if found > len(FORMATS):
        raise VaultError("This vault was saved by a newer Inglenook. Install the newest version to open it.")
    return found
