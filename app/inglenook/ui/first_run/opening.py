"""Decides what, if anything, must be asked before the vault is open and ready."""

from inglenook.assistant import (
    Assistant,
    InglenookError,
    NeedsSecret,
    Profile,
    VaultDamaged,
    passphrase_from_environment,
)
from inglenook.ui.first_run.unlock import UnlockDialog
from inglenook.ui.first_run.vault_links import Detour
from inglenook.ui.first_run.wizard import FirstRun
from inglenook.ui.kit import tasks
from inglenook.ui.kit.dialogs import tell
from inglenook.ui.kit.text import tr
from inglenook.ui.kit.theme import theme

Outcome = Assistant | Detour | None


def open_assistant(profile: Profile | None = None, locked: bool = False) -> Assistant | None:
    """None if the user quits instead. A profile that was `locked` opens only with a secret that is typed now."""
    theme()
    first = profile = profile or Profile()
    while True:
        must_ask = locked and profile.folder == first.folder
        outcome = _open(profile, must_ask)
        if isinstance(outcome, Profile):
            profile = outcome
        elif isinstance(outcome, str):
            from inglenook.ui.safety.restore_dialog import restore_closed

            restored = restore_closed(profile, damaged=outcome == "damaged", must_ask=must_ask)
            if restored or outcome == "damaged":
                return restored
        else:
            return outcome


def _open(profile: Profile, must_ask: bool) -> Outcome:
    passphrase = passphrase_from_environment()
    if not profile.exists:
        return _create_unasked(profile, passphrase) if passphrase else _outcome(FirstRun(profile, None))
    outcome = _outcome(UnlockDialog(profile)) if must_ask else _unlock(profile)
    if not isinstance(outcome, Assistant) or passphrase or outcome.settings().first_run_done:
        return outcome
    return _outcome(FirstRun(profile, outcome))


def _create_unasked(profile: Profile, passphrase: str) -> Assistant | None:
    try:
        return profile.create(passphrase)[0]
    except InglenookError as error:
        tell(None, tr("Inglenook cannot start"), str(error)).exec()
        return None


def _unlock(profile: Profile) -> Outcome:
    try:
        # No window is up yet, so there is none to freeze.
        return profile.unlock()
    except VaultDamaged:
        return "damaged"
    except NeedsSecret as error:
        problem = str(error) if "keychain" in profile.ways() else ""
    except InglenookError as error:
        problem = str(error)
    return _outcome(UnlockDialog(profile, problem))


def _outcome(dialog: UnlockDialog | FirstRun) -> Outcome:
    finished = dialog.exec()
    dialog.deleteLater()
    if finished:
        return dialog.assistant
    tasks.finish()
    if dialog.assistant:
        dialog.assistant.close()
    return dialog.vault_links.taken
