"""Translation, and making other people's text safe for the places where Qt would interpret it."""

import html

from PySide6.QtCore import QCoreApplication, QDateTime, QLocale


def tr(text: str) -> str:
    return QCoreApplication.translate("", text)


def tooltip(text: str) -> str:
    """Qt guesses whether a tooltip is HTML, so it is given HTML with the text escaped."""
    style = "pre" if len(text) < 80 else "pre-wrap"
    return f'<p style="white-space:{style}">{html.escape(text)}</p>' if text else ""


def caption(text: str) -> str:
    """For a button or menu entry, where a lone ampersand would mark a shortcut."""
    return text.replace("&", "&&")


def shortened(text: str, length: int) -> str:
    line = " ".join(text[: length * 4].split())
    return line if len(line) <= length else line[: length - 1].rstrip() + "…"


def date_text(when: float) -> str:
    return QLocale().toString(QDateTime.fromSecsSinceEpoch(int(when)).date(), "d MMM yyyy")


def time_text(when: float) -> str:
    clock = QLocale().toString(QDateTime.fromSecsSinceEpoch(int(when)).time(), QLocale.FormatType.ShortFormat)
    return f"{date_text(when)}, {clock}"


def size_text(size: int) -> str:
    return QLocale().formattedDataSize(size, 1, QLocale.DataSizeFormat.DataSizeSIFormat)
