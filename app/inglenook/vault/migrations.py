"""Brings a database to the current format. Format N is made by its steps: files `schema/N-*.sql`, and functions.

Alembic and yoyo would each add a table of versions that released vaults lack, and a layer over our SQLCipher
connection.
"""

from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext
from importlib import resources

from inglenook.errors import InglenookError
from inglenook.vault.database import Database, VaultError
from inglenook.vault.rebuilding import counters_kept

Step = str | Callable[[Database], None]

# In order, because later files refer to the tables of earlier ones.
FORMATS: tuple[tuple[Step, ...], ...] = (
    ("chats", "memory", "learning", "imports", "search", "safety"),
    ("reading", "working", "search", "forgetting", "projects", "server"),
)


def migrate(db: Database, back_up: Callable[[Database], None] | None = None) -> None:
    """All or nothing. A database that holds anything is handed to `back_up` first."""
    if is_current(db):
        return
    with db.transaction_without_foreign_keys():
        # Read again under the write lock: another process may have been first.
        if (found := _format(db)) == len(FORMATS):
            return
        # Under the lock too, so that the backup holds exactly what is about to be changed.
        if found and back_up:
            back_up(db)
        for number in range(found + 1, len(FORMATS) + 1):
            with _checked(db, number) if found else nullcontext():
                for step in FORMATS[number - 1]:
                    _take(db, number, step)
            db.run(f"PRAGMA user_version = {number}")


def is_current(db: Database) -> bool:
    return _format(db) == len(FORMATS)


def script(number: int, part: str) -> str:
    return (resources.files("inglenook.vault") / "schema" / f"{number}-{part}.sql").read_text(encoding="utf-8")


def _format(db: Database) -> int:
    found = int(db.value("PRAGMA user_version"))
    if found > len(FORMATS):
        raise VaultError("This vault was saved by a newer Inglenook. Install the newest version to open it.")
    return found


def _take(db: Database, number: int, step: Step) -> None:
    with counters_kept(db):
        if isinstance(step, str):
            db.run_script(script(number, step))
        else:
            step(db)


@contextmanager
def _checked(db: Database, number: int) -> Iterator[None]:
    """Fails, in plain words, if the steps do, or if they leave a row, a view or a trigger that names what has gone."""
    try:
        # An orphan that was there already is not this format's doing, and must not keep the vault shut for good.
        before = _orphans(db)
        yield
        if made := _orphans(db) - before:
            raise ValueError(", ".join(f"rows of {child} would lose their {parent}" for child, parent in sorted(made)))
        # Renaming any table makes SQLite resolve the names in every view and trigger.
        db.run("PRAGMA legacy_alter_table = OFF")
        db.run_script("CREATE TABLE _trial (x);\nALTER TABLE _trial RENAME TO _tried;\nDROP TABLE _tried;\n")
    except InglenookError:
        raise
    except Exception as error:
        raise VaultError(
            f"The vault could not be upgraded to format {number} ({error}). Nothing in it was changed, "
            "so the Inglenook that saved it still opens it. Use that one, and report this."
        ) from error


def _orphans(db: Database) -> Counter[tuple[str, str]]:
    return Counter((row["table"], row["parent"]) for row in db.rows("PRAGMA foreign_key_check"))
