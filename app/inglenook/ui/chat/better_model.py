"""Offering the recommended model, once, to someone who set Inglenook up before it was recommended."""

from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import Signal
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QWidget

from inglenook.assistant import Assistant, ModelOffer
from inglenook.models.catalog import RECOMMENDED, STARTER
from inglenook.ui.kit import tasks
from inglenook.ui.kit.banner import Banner
from inglenook.ui.kit.text import size_text, tr
from inglenook.ui.kit.widgets import column

if TYPE_CHECKING:  # Settings is slow to import, and most starts have nothing to offer.
    from inglenook.ui.settings.model_offers import ModelListing

MODEL_OFFERED = f"{RECOMMENDED}_offered"


class BetterModel(QWidget):
    """The offer counts as made once it has been in sight. A download that it starts shows in its place."""

    settled = Signal(str)
    """The name under which the window is to note that the offer is not made again."""

    def __init__(self, assistant: Assistant, window: QWidget) -> None:
        super().__init__()
        self._assistant, self._window = assistant, window
        self._accepted = self._seen = False
        self._banner = Banner()
        self._column = column(self._banner)
        self.setLayout(self._column)
        self.hide()

    def refresh(self) -> None:
        tasks.run_long(self, lambda _: self._read(), self._offer, lambda _: None)

    def showEvent(self, event: QShowEvent) -> None:
        if not self._seen:
            self._seen = True
            self.settled.emit(MODEL_OFFERED)

    def _read(self) -> "ModelListing | None":
        settings = self._assistant.settings()
        if settings.appearance.get(MODEL_OFFERED) or not settings.first_run_done:
            return None
        from inglenook.ui.settings.model_offers import read_listing

        return read_listing(self._assistant)

    def _offer(self, listing: "ModelListing | None") -> None:
        if not (listing and listing.active) or listing.server_in_use or listing.active.choice == RECOMMENDED:
            return
        offer = next(each for each in listing.offers if each.id == RECOMMENDED)
        if not offer.recommended:
            return
        text = tr("{name} is now the recommended model for this computer.").format(name=offer.name)
        if listing.active.choice == STARTER:
            text += " " + tr("It is more capable than {old}, at about half the speed.").format(old=listing.active.name)
        text += " " + tr("Your chats and memories stay as they are.")
        size = size_text(listing.download_size(offer))
        verb = tr("Use it") if offer.installed else tr("Download and use it ({size})").format(size=size)
        self._banner.show_notice(text, (verb, partial(self._accept, offer)), (tr("No thanks"), self.hide), icon="model")
        self._watch_download()
        self.show()

    def _watch_download(self) -> None:
        from inglenook.ui.settings.download import Download, DownloadPanel

        self._download = Download.of(self._assistant, self._window)
        self._panel = DownloadPanel(self._download)
        self._column.addWidget(self._panel)
        self._banner.closed.connect(self._follow_download)
        self._download.changed.connect(self._follow_download)

    def _accept(self, offer: ModelOffer) -> None:
        self._accepted = True
        self._download.start(offer)

    def _follow_download(self) -> None:
        """A download that is started in Settings answers the offer too."""
        self._banner.hide()
        self._accepted = self._accepted and not self._panel.isHidden()
        self.setVisible(self._accepted)
