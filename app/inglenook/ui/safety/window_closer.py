"""Leaving the window for the lock screen, another profile or a restored vault, and coming back."""

from dataclasses import dataclass

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QWidget

from inglenook.assistant import Assistant, Erased, Profile, Restoration, Settings, profile_names
from inglenook.ui.chat.page import ChatPage
from inglenook.ui.kit import tasks
from inglenook.ui.kit.text import tr
from inglenook.ui.safety.idleness import Idleness


@dataclass(frozen=True)
class Locked:
    """Where the user was, as ids alone."""

    chat_id: int | None
    message_id: int | None


CloseReason = Locked | Profile | Restoration | Erased


def window_title(assistant: Assistant) -> str:
    return f"{assistant.folder.name} – Inglenook" if len(profile_names()) > 1 else "Inglenook"


class WindowCloser(QObject):
    """Once the window has closed, `reason` says what comes next. None is the end."""

    def __init__(self, assistant: Assistant, window: QWidget, page: ChatPage) -> None:
        super().__init__(window)
        self.reason: CloseReason | None = None
        self._assistant, self._window, self._page = assistant, window, page
        self._asking = False
        self.idleness = Idleness(self)
        self.idleness.lock_wanted.connect(self.lock)

    def follow(self, settings: Settings) -> None:
        self.idleness.minutes = settings.lock_after_minutes

    def lock(self) -> None:
        tasks.run(self, self._assistant.security.ways, lambda ways: self._lock("passphrase" in ways))

    def choose_profile(self) -> None:
        from inglenook.ui.safety.profiles_dialog import ProfilesDialog

        ProfilesDialog(self._window, self._assistant.folder.name, self.leave)

    def leave(self, reason: CloseReason) -> None:
        self.reason = reason
        self._window.close()

    def return_to(self, place: Locked) -> None:
        if place.chat_id:
            self._page.open_message(place.chat_id, place.message_id)

    def _lock(self, has_passphrase: bool) -> None:
        if has_passphrase:
            self.leave(self._place())
        elif not self._asking:
            self._ask_for_passphrase()

    def _ask_for_passphrase(self) -> None:
        from inglenook.ui.settings.passphrase import PassphraseDialog

        self._asking = True
        text = tr("Unlocking takes a passphrase, because the keychain would open for anyone at this computer.")
        dialog = PassphraseDialog(self._assistant, self._window, text)
        dialog.finished.connect(lambda: setattr(self, "_asking", False))
        dialog.accepted.connect(self.lock)

    def _place(self) -> Locked:
        page = self._page
        chat, transcript = page.conversation.contents.chat, page.transcript
        if not chat or chat.mode != "saved":
            return Locked(None, None)
        top = transcript.verticalScrollBar().value()
        in_view = (each.entry.message.id for each in transcript.widgets if each.geometry().bottom() >= top)
        return Locked(chat.id, None if transcript.following else next(in_view, None))
