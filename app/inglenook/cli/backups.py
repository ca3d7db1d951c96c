"""`backup`, `restore`, and `backups` for the automatic ones."""

from pathlib import Path
from typing import Annotated

import typer

from inglenook.assistant import (
    BACKUP_CAVEAT,
    InglenookError,
    NeedsBackupSecret,
    Profile,
    Restoration,
    Restorer,
    WrongSecret,
    passphrase_from_environment,
)
from inglenook.cli.console import AsJson, Yes, day, interactive, progress, require_yes, show, show_json
from inglenook.cli.unlocking import open_assistant, with_typed_secret

app = typer.Typer(help="The automatic daily backups.", no_args_is_help=True)


def backup(path: Annotated[Path, typer.Argument(help="A file, or a folder to put it in.")]) -> None:
    """Write one encrypted file that your passphrase or recovery code opens on any computer."""
    if not Profile().exists:
        raise InglenookError("There is no vault to back up yet. Start Inglenook to make one.")
    with open_assistant() as assistant, progress() as work:
        saved = assistant.backups.save_to(path.expanduser(), work)
    show(f"Backed up to {saved}. It opens with the passphrase or recovery code that you have today.")


def restore(
    path: Annotated[Path | None, typer.Argument(help="With none, the newest good automatic backup.")] = None,
) -> None:
    """Check a backup and put it in place. The vault that it replaces is kept, and what you forgot stays forgotten."""
    profile = Profile()
    replacing = profile.exists
    ready = _prepare(profile.restorer(), path.expanduser() if path else None)
    held = f"the backup of {day(ready.made)} (chats: {ready.chats:,}; memories: {ready.facts:,})"
    try:
        if replacing and interactive():
            typer.confirm(f"Replace this vault with {held}?", abort=True, err=True)
        with profile.open(ready.finish()) as assistant:
            replaced = assistant.backups.state().replaced
    finally:
        ready.abandon()
    show(f"Restored {held}, less anything that has been forgotten or deleted here since.")
    if ready.revives_secret:
        show("The older passphrase or recovery code that you gave opens the vault again, in place of the newer one.")
    if replacing and replaced:
        show(f"The vault that it replaced is kept in {replaced[0].path}; restore that folder to go back.")


@app.command("list")
def list_backups(as_json: AsJson = False) -> None:
    """Show the automatic backups, and the vaults that restores replaced."""
    with open_assistant() as assistant:
        state = assistant.backups.state()
    copies = (*state.automatic, *state.replaced)
    if as_json:
        show_json([{**vars(copy), "path": str(copy.path)} for copy in copies])
        return
    for copy in copies:
        show(f"{day(copy.made)}  {copy.size / 1e6:8.1f} MB  {copy.path}")
    show(BACKUP_CAVEAT if copies else f"There are none yet. They will be kept in {state.folder}.")


@app.command()
def now() -> None:
    """Make today's automatic backup now."""
    with open_assistant() as assistant, progress() as work:
        assistant.backups.make_now(work)
        show(f"Backed up to {assistant.backups.state().automatic[0].path}.")


@app.command()
def folder(path: Annotated[Path | None, typer.Argument(help="With none, the profile's own folder.")] = None) -> None:
    """Keep automatic backups in another folder, and move those there are."""
    with open_assistant() as assistant, progress() as work:
        assistant.backups.move_to(path, work)
        show(f"Automatic backups are kept in {assistant.backups.state().folder}.")


@app.command()
def delete(yes: Yes = False) -> None:
    """Delete every automatic backup and replaced vault."""
    require_yes(yes, "This deletes every automatic backup and replaced vault for good.")
    with open_assistant() as assistant:
        assistant.backups.delete_all()
    show("They are deleted.")


def _prepare(restorer: Restorer, path: Path | None) -> Restoration:
    def attempt(secret: str) -> Restoration:
        with progress() as work:
            return restorer.prepare(path, secret, work) if path else restorer.prepare_newest(secret, work)

    try:
        return attempt(passphrase_from_environment())
    except (NeedsBackupSecret, WrongSecret) as error:
        return with_typed_secret(attempt, error)
