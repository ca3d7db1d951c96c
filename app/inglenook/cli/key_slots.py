"""`ways`, the command for the vault's key slots: the passphrase, the keychain and the recovery code."""

import sys
from typing import Annotated, get_args

import typer

from inglenook.assistant import InglenookError, Way
from inglenook.cli.console import AsJson, interactive, remark, show, show_json
from inglenook.cli.unlocking import new_passphrase, open_assistant

app = typer.Typer(help="The ways into the vault: passphrase, keychain and recovery code.", no_args_is_help=True)


@app.command("list")
def list_ways(as_json: AsJson = False) -> None:
    """Show which are set."""
    with open_assistant() as assistant:
        ways = sorted(assistant.security.ways())
    show_json(ways) if as_json else show("\n".join(ways))


@app.command()
def passphrase() -> None:
    """Set or change the passphrase. With no terminal, it is the first line of standard input."""
    with open_assistant() as assistant:
        assistant.security.set_passphrase(new_passphrase() if interactive() else sys.stdin.readline().rstrip("\r\n"))
    show("The passphrase is set. Backups made before now still open with the one of their day.")


@app.command()
def keychain() -> None:
    """Let this computer's keychain open the vault. Also mends a keychain that was reset."""
    with open_assistant() as assistant:
        assistant.security.add_keychain()
    show("The keychain now opens the vault.")


@app.command()
def recovery(saved: Annotated[bool, typer.Option("--saved", help="You will save it: do not ask.")] = False) -> None:
    """Print a new recovery code. The old one stops working."""
    with open_assistant() as assistant:
        remark("Save this recovery code away from this computer. It is not shown again.")
        show(assistant.security.new_recovery_code())
        if saved or (interactive() and typer.confirm("Have you saved it?", err=True)):
            assistant.change_settings(recovery_code_saved=True)


@app.command()
def remove(way: Annotated[str, typer.Argument(help="passphrase, keychain or recovery.")]) -> None:
    """Remove a way in, unless it is the last."""
    with open_assistant() as assistant:
        ways = assistant.security.ways()
        known: Way | None = next((each for each in get_args(Way) if each == way and each in ways), None)
        if not known:
            raise InglenookError(f"That is not one of this vault's ways in. Name one of: {', '.join(sorted(ways))}.")
        assistant.security.remove(known)
    show(f"Removed. What is left: {', '.join(sorted(ways - {known}))}.")
