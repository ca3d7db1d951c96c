"""Opens the next vault, once a window has closed and its vault with it."""

from contextlib import suppress
from pathlib import Path

from inglenook.assistant import Assistant, Erased, InglenookError, Profile, Restoration, choose_profile
from inglenook.ui.first_run import open_assistant
from inglenook.ui.kit.dialogs import tell
from inglenook.ui.kit.text import tr
from inglenook.ui.kit.theme import theme
from inglenook.ui.safety.restore_dialog import finish_restoring
from inglenook.ui.safety.window_closer import CloseReason, Locked


def open_next_vault(left: Path, reason: CloseReason) -> Assistant | None:
    """`left` is the folder of the profile that was open. None if the user quits instead."""
    profile = Profile(left)
    if isinstance(reason, Locked):
        return open_assistant(profile, locked=True)
    if isinstance(reason, Restoration):
        return finish_restoring(profile, reason) or open_assistant(profile)
    theme().choose()
    if isinstance(reason, Erased):
        if reason.warning:
            tell(None, tr("The vault is erased"), reason.warning).exec()
        return open_assistant()
    # Giving up on another profile leads back to the one that was left.
    if assistant := open_assistant(reason) or open_assistant(profile):
        with suppress(InglenookError):
            choose_profile(assistant.folder.name)
    return assistant
