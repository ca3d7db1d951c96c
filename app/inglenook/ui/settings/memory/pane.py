from PySide6.QtWidgets import QWidget

from inglenook.ui.settings.host import Host

TABS = ("memory", "facts", "proposals")


class MemoryPane(QWidget):
    def __init__(self, host: Host) -> None:
        super().__init__()

    def show_tab(self, name: str) -> None:
        pass
