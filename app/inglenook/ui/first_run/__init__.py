"""What comes before the main window: unlocking, and the three steps of a first run."""

from inglenook.ui.first_run.opening import open_assistant

__all__ = ["open_assistant"]
