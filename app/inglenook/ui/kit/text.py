"""Translation, and making other people's text safe for the places where Qt would interpret it."""

import html
import unicodedata

from PySide6.QtCore import QCoreApplication, QDateTime, QLocale, Qt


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


def direction_of(text: str) -> Qt.LayoutDirection:
    """That of its first letter."""
    first = next((kind for kind in map(unicodedata.bidirectional, text) if kind in ("L", "R", "AL")), "L")
    return Qt.LayoutDirection.LeftToRight if first == "L" else Qt.LayoutDirection.RightToLeft


def isolated(text: str) -> str:
    """For right-to-left words in a line of ours, which would otherwise turn the rest of the line round."""
    return f"\u2068{text}\u2069" if direction_of(text) == Qt.LayoutDirection.RightToLeft else text


def date_text(when: float) -> str:
    return QLocale().toString(QDateTime.fromSecsSinceEpoch(int(when)).date(), "d MMM yyyy")


def time_text(when: float) -> str:
    clock = QLocale().toString(QDateTime.fromSecsSinceEpoch(int(when)).time(), QLocale.FormatType.ShortFormat)
    return f"{date_text(when)}, {clock}"


def size_text(size: int) -> str:
    return isolated(QLocale().formattedDataSize(size, 1, QLocale.DataSizeFormat.DataSizeSIFormat))
