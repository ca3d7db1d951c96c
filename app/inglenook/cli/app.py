"""The list of commands, and what a bare `inglenook` does."""

import os
import sys
from typing import Annotated

import typer

from inglenook import __version__
from inglenook.cli import (
    ask,
    backups,
    chats,
    demo,
    interactive_chat,
    key_slots,
    maintenance,
    memory,
    models,
    profiles,
    projects,
    transfer,
)
from inglenook.cli.console import interactive, remark, show

app = typer.Typer(
    help="An assistant that remembers you and runs on your own computer. With no command, opens the window.",
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
    context_settings={"help_option_names": ["-h", "--help"]},
)
for command in (interactive_chat.chat, demo.demo, ask.ask, ask.context):
    app.command()(command)
app.add_typer(chats.app, name="chats")
app.add_typer(projects.app, name="projects")
app.add_typer(memory.app, name="memory")
app.add_typer(models.app, name="models")
app.add_typer(profiles.app, name="profiles")
app.add_typer(key_slots.app, name="ways")
app.add_typer(backups.app, name="backups")
transfer.register(app)
for chore in (backups.backup, backups.restore, maintenance.doctor, maintenance.erase):
    app.command()(chore)


@app.callback(invoke_without_command=True)
def start(
    context: typer.Context,
    version: Annotated[bool, typer.Option("--version", help="Print the version.")] = False,
    profile: Annotated[str, typer.Option(metavar="NAME", help="Use this profile, for this run.")] = "",
) -> None:
    if profile:
        os.environ["INGLENOOK_PROFILE"] = profile
    if version:
        show(f"Inglenook {__version__}")
        raise typer.Exit
    if context.invoked_subcommand:
        return
    if _has_display():
        from inglenook.ui.app import run

        raise typer.Exit(run())
    if interactive():
        remark("There is no display, so Inglenook will chat here in the terminal.")
        interactive_chat.chat()
    else:
        remark("There is no display and no terminal, so here is a short tour. `inglenook --help` lists the commands.")
        demo.demo()


def _has_display() -> bool:
    if os.environ.get("DISPLAY") or os.environ.get("WAYLAND_DISPLAY"):
        return True
    return sys.platform in ("win32", "darwin") and not os.environ.get("SSH_CONNECTION")
