"""The screens for importing and exporting."""

from inglenook.ui.transfer.exporting import export_chat, export_everything
from inglenook.ui.transfer.history import ImportHistory
from inglenook.ui.transfer.import_dialog import ImportDialog

__all__ = ["ImportDialog", "ImportHistory", "export_chat", "export_everything"]
