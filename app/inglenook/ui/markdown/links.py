"""A link is opened only after the user has seen where it leads."""

from PySide6.QtCore import QUrl
from PySide6.QtGui import QDesktopServices
from PySide6.QtWidgets import QPlainTextEdit, QWidget

from inglenook.ui.kit.dialogs import confirm, tell
from inglenook.ui.kit.text import tr
from inglenook.ui.kit.theme import theme

OPENED_SCHEMES = ("http", "https", "mailto")


def target_text(url: QUrl) -> str:
    """Encoded, so that look-alike letters and direction marks cannot disguise it."""
    return bytes(url.toEncoded().data()).decode("ascii")


def offer_link(parent: QWidget, url: QUrl) -> None:
    target = QPlainTextEdit(readOnly=True, tabChangesFocus=True)
    target.setPlainText(target_text(url))
    target.setAccessibleName(tr("Where the link leads"))
    target.setFixedHeight(theme().px(72))
    if url.scheme() in OPENED_SCHEMES:
        text = tr("It opens outside Inglenook, and whoever runs the site can see the whole address.")
        confirm(parent, tr("Open this link?"), text, tr("Open"), lambda: QDesktopServices.openUrl(url), extra=target)
    else:
        tell(parent, tr("This link stays closed"), tr("Inglenook opens only web and email links."), target)
