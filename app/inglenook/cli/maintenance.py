"""`doctor` and `erase`."""

import typer

from inglenook.assistant import InglenookError, NeedsSecret, Profile, Settings, VaultDamaged, diagnose
from inglenook.cli.console import AsJson, Yes, day, interactive, remark, require_yes, show, show_json
from inglenook.cli.unlocking import unlock


def doctor(as_json: AsJson = False) -> None:
    """Show versions, folders and the processor's features, and check the vault."""
    found: dict[str, str] = {}
    sound, settings = True, Settings()
    try:
        sound, settings = _examine_vault(found)
    except NeedsSecret:
        found["Vault"] = "locked, so not checked; run this in a terminal or set INGLENOOK_PASSPHRASE"
    except InglenookError as error:
        found["Vault"], sound = str(error), False
    found = diagnose(use_gpu=settings.use_gpu) | found
    show_json(found) if as_json else show("\n".join(f"{name}: {value}" for name, value in found.items()))
    if not sound:
        raise InglenookError(f"The vault could not be shown to be sound. {found['Vault']}")


def erase(yes: Yes = False) -> None:
    """Delete this profile's chats, memories and automatic backups, and destroy its key. Downloaded models stay."""
    require_yes(yes, "This deletes every chat and memory for good.")
    if not (profile := Profile()).exists:
        show("There is no vault to erase.")
        raise typer.Exit
    try:
        with unlock(profile) as assistant:
            erased = assistant.erase()
    except VaultDamaged:
        erased = profile.erase_damaged()
    if erased.warning:
        remark(erased.warning)
    show("Everything is erased. Exports and backups that you made yourself are yours to delete.")


def _examine_vault(found: dict[str, str]) -> tuple[bool, Settings]:
    """Returns whether it is sound, and its settings."""
    profile = Profile()
    found["Profile"] = profile.name
    if not profile.exists:
        found["Vault"] = "not made yet"
        return True, Settings()
    with unlock(profile) if interactive() else profile.unlock() as assistant:
        faults = assistant.faults()
        found["Vault"] = (
            f"Damaged ({faults[0]}). `inglenook restore` brings back the newest good backup." if faults else "ok"
        )
        found["Ways in"] = ", ".join(sorted(assistant.security.ways()))
        backups = assistant.backups.state().automatic
        found["Last automatic backup"] = day(backups[0].made) if backups else "none"
        try:
            model = assistant.models.active()
            found["Model"] = f"{model.name}, reading {model.context_size:,} tokens" if model else "none installed"
        except InglenookError as error:
            found["Model"] = str(error)
        if server := assistant.servers.in_use():
            found["Server"] = f"{server.address} {server.warning}".strip()
        return not faults, Settings() if faults else assistant.settings()
