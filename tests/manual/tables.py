"""The manual's smaller generated tables."""

from contextlib import closing
from types import SimpleNamespace
from unittest.mock import patch

from PySide6.QtWidgets import QApplication

from inglenook.memory.prompt.budgets import Budgets
from inglenook.models.catalog import catalog
from inglenook.ui import menus
from inglenook.ui.kit import tasks
from inglenook.ui.main_window import MainWindow
from inglenook.vault.vault import Vault
from tests.manual.markdown import code, table
from tests.manual.vault import empty_assistant


def layers():
    most = Budgets.for_context(8192)
    rows = [
        ("system", "How to behave", most.system),
        ("instructions", "The custom instructions, and the project's", f"{most.instructions:,}"),
        ("facts", "Saved facts, oldest first", f"{most.facts:,}"),
        ("summaries", "A line for each recent chat, and the inferred interests", most.summaries),
        ("session", "The date, locale, device and usage, which are never stored", most.session),
        ("recap", "A rolling summary of the turns that have left the window", most.recap),
        ("window", "The newest whole turns", "What is left"),
        ("recall", "Passages and facts that bear on the message", f"{most.recall}, or {most.documents:,} for files"),
        ("message", "Any files that fit whole, and the message", ""),
    ]
    yield table(["Layer", "Holds", "Most tokens"], [(code(name), *rest) for name, *rest in rows])


def models():
    rows = []
    for each in catalog().values():
        memory = f"{each.memory_gb} GB" if each.memory_gb else ""
        about = each.about.partition(" It cannot")[0]
        rows.append(
            (code(each.id), each.name, _size(each.download_size), _size(each.size), memory, each.licence, about)
        )
    yield table(["Id", "Name", "Download", "On disk", "Memory", "Licence", "About"], rows)


def schema():
    with closing(Vault.in_memory()) as vault:
        names = vault.db.column(
            "SELECT name FROM pragma_table_list WHERE type = 'table' AND name NOT LIKE 'sqlite%' ORDER BY name"
        )
        rows = [
            (code(name), ", ".join(vault.db.column("SELECT name FROM pragma_table_info(?)", [name]))) for name in names
        ]
        version = vault.db.value("SELECT user_version FROM pragma_user_version")
    yield f"`PRAGMA user_version` is the format, now {version}. These are its tables, beside the search indexes."
    yield table(["Table", "Columns"], rows)


def shortcuts():
    _application = QApplication.instance() or QApplication([])
    # The page gives Linux's keys, whichever system writes it.
    with empty_assistant() as assistant, patch.object(menus, "sys", SimpleNamespace(platform="linux")):
        window = MainWindow(assistant)
        groups = menus.shortcut_groups(window)
        window.close()
        tasks.finish()
        window.deleteLater()
    rows = [(group, name, keys.toString()) for group, named in groups.items() for name, keys in named.items()]
    yield table(["Where", "Action", "Keys"], rows)


def _size(size):
    return f"{size / 1e9:.1f} GB" if size >= 1e9 else f"{size / 1e6:.0f} MB"
