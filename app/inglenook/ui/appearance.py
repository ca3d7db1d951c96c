"""The window's own settings: theme, zoom and size. They are kept in the vault like all others."""

from PySide6.QtCore import QByteArray, QLocale, QObject
from PySide6.QtWidgets import QMainWindow, QSplitter

from inglenook.assistant import Assistant, Display, InglenookError, Settings
from inglenook.ui.kit import tasks
from inglenook.ui.kit.dialogs import tell
from inglenook.ui.kit.text import tr
from inglenook.ui.kit.theme import ZOOMS, theme

FIRST_SIZE = (1120, 760)
SIDEBAR_WIDTH = 264


class Appearance(QObject):
    def __init__(self, assistant: Assistant, window: QMainWindow, splitter: QSplitter) -> None:
        super().__init__(window)
        self._assistant, self._window, self._splitter = assistant, window, splitter
        self._unsaved = 0
        theme().changed.connect(self.describe_display)

    def follow(self, settings: Settings) -> None:
        if self._unsaved:  # These settings are older than what the user has just chosen.
            return
        zoom = settings.appearance.get("zoom", 1.0)
        theme().choose(str(settings.appearance.get("theme", "system")), 1.0 if isinstance(zoom, str) else zoom)

    def step_zoom(self, step: int) -> None:
        """0 goes back to the usual size."""
        now = min(range(len(ZOOMS)), key=lambda i: abs(ZOOMS[i] - theme().zoom))
        zoom = ZOOMS[min(max(now + step, 0), len(ZOOMS) - 1)] if step else 1.0
        theme().choose(theme().mode, zoom)
        self.save(zoom=zoom)

    def restore_size(self, settings: Settings) -> None:
        geometry = QByteArray.fromBase64(str(settings.appearance.get("geometry", "")).encode())
        if not self._window.restoreGeometry(geometry):
            room = self._window.screen().availableSize()
            self._window.resize(min(FIRST_SIZE[0], room.width()), min(FIRST_SIZE[1], room.height()))
        width = settings.appearance.get("sidebar_width")
        width = width if isinstance(width, int) and width > 0 else SIDEBAR_WIDTH
        self._splitter.setSizes([width, self._window.width() - width])

    def save_size(self) -> None:
        geometry = bytes(self._window.saveGeometry().toBase64().data()).decode()
        self.save(geometry=geometry, sidebar_width=self._splitter.sizes()[0])

    def save(self, **choices: str | float | bool) -> None:
        assistant = self._assistant

        def change() -> Settings:
            return assistant.change_settings(appearance={**assistant.settings().appearance, **choices})

        def saved(settings: Settings) -> None:
            self._unsaved -= 1
            self.follow(settings)

        def failed(error: InglenookError) -> None:
            self._unsaved -= 1
            tell(self._window, tr("That was not saved"), str(error))

        self._unsaved += 1
        tasks.run(self, change, saved, failed)

    def describe_display(self) -> None:
        screen = self._window.screen()
        size, scale = screen.size(), screen.devicePixelRatio()
        locale = QLocale.system().name()
        self._assistant.set_display(
            Display(size.width(), size.height(), scale, theme().dark, "" if locale == "C" else locale)
        )
