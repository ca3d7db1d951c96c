"""`profiles`: separate vaults for work and home, or for two people."""

import typer

from inglenook.assistant import Profile, choose_profile, new_profile_folder, profile_names
from inglenook.cli.console import AsJson, show, show_json
from inglenook.cli.unlocking import create_vault

app = typer.Typer(
    help="Profiles, each with its own key, chats and memory. `inglenook --profile NAME erase` removes one.",
    no_args_is_help=True,
)


@app.command("list")
def list_profiles(as_json: AsJson = False) -> None:
    """Show the profiles; a star marks the one in use."""
    current, names = Profile().name, profile_names()
    if as_json:
        show_json([{"name": name, "current": name == current} for name in names])
    else:
        show("\n".join(f"{'*' if name == current else ' '} {name}" for name in names) or "There are none yet.")


@app.command()
def add(name: str) -> None:
    """Make a profile."""
    profile, current = Profile(new_profile_folder(name)), Profile()
    create_vault(profile).close()
    choose_profile(current.name if current.exists else profile.name)
    show(f"Made the profile “{profile.name}”. Open it with --profile, or from now on with `inglenook profiles use`.")


@app.command()
def use(name: str) -> None:
    """Open this profile from now on, here and in the window."""
    show(f"Now using the profile “{choose_profile(name).name}”.")
