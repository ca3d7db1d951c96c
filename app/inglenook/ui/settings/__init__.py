"""Settings, the Memory pane among them."""

from inglenook.ui.settings.dialog import SettingsDialog

__all__ = ["SettingsDialog"]
