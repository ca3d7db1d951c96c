"""Decides what, if anything, must be asked before the vault is open and ready."""

from inglenook.assistant import Assistant, InglenookError, NeedsSecret, Profile, passphrase_from_environment
from inglenook.ui.first_run.unlock import UnlockDialog
from inglenook.ui.first_run.wizard import FirstRun
from inglenook.ui.kit import tasks
from inglenook.ui.kit.dialogs import tell
from inglenook.ui.kit.text import tr
from inglenook.ui.kit.theme import theme


def open_assistant() -> Assistant | None:
    """None if the user quits instead."""
    theme()
    profile, passphrase = Profile(), passphrase_from_environment()
    if not profile.exists:
        return _create_unasked(profile, passphrase) if passphrase else _first_run(profile, None)
    assistant = _unlock(profile)
    if assistant is None or passphrase or assistant.settings().first_run_done:
        return assistant
    return _first_run(profile, assistant)


def _create_unasked(profile: Profile, passphrase: str) -> Assistant | None:
    try:
        return profile.create(passphrase)[0]
    except InglenookError as error:
        tell(None, tr("Inglenook cannot start"), str(error)).exec()
        return None


def _unlock(profile: Profile) -> Assistant | None:
    try:
        # No window is up yet, so there is none to freeze.
        return profile.unlock()
    except NeedsSecret as error:
        problem = str(error) if "keychain" in profile.ways() else ""
    except InglenookError as error:
        problem = str(error)
    return _outcome(UnlockDialog(profile, problem))


def _first_run(profile: Profile, assistant: Assistant | None) -> Assistant | None:
    return _outcome(FirstRun(profile, assistant))


def _outcome(dialog: UnlockDialog | FirstRun) -> Assistant | None:
    finished = dialog.exec()
    dialog.deleteLater()
    if finished:
        return dialog.assistant
    tasks.finish()
    if dialog.assistant:
        dialog.assistant.close()
    return None
