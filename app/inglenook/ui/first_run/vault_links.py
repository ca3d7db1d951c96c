"""The links on the unlock and welcome screens that lead to another vault: a backup or another profile."""

from typing import Literal

from PySide6.QtWidgets import QDialog, QWidget

from inglenook.assistant import Profile, profile_names
from inglenook.ui.kit.text import tr
from inglenook.ui.kit.widgets import STRETCH, button, column, row

Detour = Profile | Literal["restore", "damaged"]


class VaultLinks(QWidget):
    """Taking one closes the dialog."""

    def __init__(self, dialog: QDialog, profile: Profile, stacked: bool = False) -> None:
        super().__init__(dialog)
        self.taken: Detour | None = None
        self._dialog, self._profile = dialog, profile
        links = [button(tr("Restore a backup…"), lambda: self.take("restore"), "link")]
        if profile_names():
            links.append(button(tr("Profiles…"), self._choose_profile, "link"))
        self.setLayout(column(*links, spacing=2) if stacked else row(STRETCH, *links, STRETCH))

    def take(self, detour: Detour) -> None:
        self.taken = detour
        self._dialog.reject()

    def _choose_profile(self) -> None:
        from inglenook.ui.safety.profiles_dialog import ProfilesDialog

        ProfilesDialog(self._dialog, self._profile.name, self.take)
