"""Picking another profile, or naming a new one."""

from collections.abc import Callable

from PySide6.QtWidgets import QLineEdit, QListWidget, QWidget

from inglenook.assistant import InglenookError, Profile, choose_profile, new_profile_folder, profile_names
from inglenook.ui.kit.banner import Banner
from inglenook.ui.kit.dialogs import QuestionDialog
from inglenook.ui.kit.text import tr
from inglenook.ui.kit.theme import theme
from inglenook.ui.kit.widgets import column, label
from inglenook.ui.settings.controls import panel


class ProfilesDialog(QuestionDialog):
    """Opens itself. `on_chosen` gets another profile, which may not exist yet."""

    def __init__(self, parent: QWidget, current: str, on_chosen: Callable[[Profile], object]) -> None:
        names, name, banner = QListWidget(), QLineEdit(), Banner(closable=False)
        hint = label(tr("Profile names can be seen without unlocking. To remove one, open it and erase it."), "small")
        names.setAccessibleName(tr("Profiles"))
        names.setFixedHeight(theme().px(132))
        name.setAccessibleName(tr("Name of the new profile"))
        name.setPlaceholderText(tr("A name for a new profile, such as Work"))
        text = tr("Each profile has its own key, chats and memories. Nothing passes between them.")
        super().__init__(parent, tr("Profiles"), text, tr("Open"), extra=panel(column(names, name, banner, hint)))
        self.names, self.name, self.banner = names, name, banner
        self._current, self._known, self._on_chosen = current, profile_names(), on_chosen
        for each in self._known:
            names.addItem(tr("{name} (in use)").format(name=each) if each == current else each)
        names.addItem(tr("New profile…"))
        names.currentRowChanged.connect(self._moved)
        name.textEdited.connect(lambda: names.setCurrentRow(len(self._known)))
        names.itemDoubleClicked.connect(lambda: None if self._adding else self.accept())
        names.setCurrentRow(next(at for at, each in enumerate([*self._known, ""]) if each != current))
        (name if self._adding else names).setFocus()
        self.open()

    @property
    def _adding(self) -> bool:
        return self.names.currentRow() == len(self._known)

    def accept(self) -> None:
        try:
            name = self.name.text() if self._adding else self._known[self.names.currentRow()]
            profile = Profile(new_profile_folder(name) if self._adding else choose_profile(name))
        except InglenookError as error:
            self.banner.show_error(error)
            return
        super().accept()
        if profile.name != self._current:
            self._on_chosen(profile)

    def _moved(self) -> None:
        verb = tr("Create") if self._adding else tr("Open")
        self.accept_button.setText(verb)
        self.accept_button.setAccessibleName(verb)
        self.banner.hide()
