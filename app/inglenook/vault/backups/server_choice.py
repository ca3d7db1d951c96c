"""A restore must not send to a server what the user has since kept from it."""

from contextlib import closing, suppress
from pathlib import Path

from inglenook.errors import InglenookError
from inglenook.vault.database import DATABASE_NAME, Database
from inglenook.vault.keys import KeyFile
from inglenook.vault.migrations import is_current
from inglenook.vault.projects import ProjectStore
from inglenook.vault.server_choice import ServerStore


def keep_todays_server(restored: Database, profile: Path, key: bytes) -> None:
    """Consent is always asked for again, since a chat that was moved into a project is back outside it."""
    server, projects, path = ServerStore(restored), ProjectStore(restored), profile / DATABASE_NAME
    choice, kept_here = server.get(), set()
    if path.exists() and path.stat().st_size and KeyFile(profile).fits(key):
        with suppress(InglenookError), closing(Database(path, key)) as today:
            choice = ServerStore(today).get()
            if is_current(today):
                kept_here = {each.uid for each in ProjectStore(today).listed() if each.on_device}
    with restored.transaction():
        server.remove()
        if choice:
            server.save(choice)
        for project in filter(None, map(projects.with_uid, kept_here)):
            projects.update(project.id, on_device=True)
