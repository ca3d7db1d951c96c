"""`doctor` and `erase`."""

import typer

from inglenook.assistant import InglenookError, NeedsSecret, Profile, diagnose
from inglenook.cli.common import AsJson, Yes, interactive, open_assistant, require_yes, show, show_json


def doctor(as_json: AsJson = False) -> None:
    """Show versions, folders and the processor's features, and check the vault."""
    found, sound = diagnose(), True
    try:
        sound = _examine_vault(found)
    except NeedsSecret:
        found["Vault"] = "locked, so not checked; run this in a terminal or set INGLENOOK_PASSPHRASE"
    except InglenookError as error:
        found["Vault"], sound = str(error), False
    show_json(found) if as_json else show("\n".join(f"{name}: {value}" for name, value in found.items()))
    if not sound:
        raise InglenookError(f"The vault could not be shown to be sound. {found['Vault']}")


def erase(yes: Yes = False) -> None:
    """Delete every chat and memory and destroy the key. Downloaded models stay."""
    require_yes(yes, "This deletes every chat and memory for good.")
    if not Profile().exists:
        show("There is no vault to erase.")
        raise typer.Exit
    open_assistant().erase()
    show("Everything is erased.")


def _examine_vault(found: dict[str, str]) -> bool:
    if not Profile().exists:
        found["Vault"] = "not made yet"
        return True
    with open_assistant() if interactive() else Profile().unlock() as assistant:
        faults = assistant.faults()
        found["Vault"] = (
            f"Damaged ({faults[0]}). Keep a copy of its folder, and export what you can." if faults else "ok"
        )
        found["Ways in"] = ", ".join(sorted(assistant.security.ways()))
        try:
            model = assistant.models.active()
            found["Model"] = f"{model.name}, reading {model.context_size:,} tokens" if model else "none installed"
        except InglenookError as error:
            found["Model"] = str(error)
    return not faults
