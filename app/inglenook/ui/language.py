"""Puts the window into the user's language, where there is a translation."""

from pathlib import Path

from PySide6.QtCore import QCoreApplication, QLibraryInfo, QLocale, QTranslator


def install_translations(application: QCoreApplication, locale: QLocale, folder: Path) -> None:
    """Qt's own comes only with ours: alone, it would mirror an English window on an Arabic or Hebrew system."""
    for name, place in (
        ("inglenook", str(folder)),
        ("qtbase", QLibraryInfo.path(QLibraryInfo.LibraryPath.TranslationsPath)),
    ):
        translator = QTranslator(application)
        if not translator.load(locale, name, "_", place):
            return
        application.installTranslator(translator)
