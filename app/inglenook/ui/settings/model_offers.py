"""What the first run and the Models page both say about models."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from PySide6.QtWidgets import QFileDialog, QWidget

from inglenook.assistant import ActiveModel, Assistant, FoundModel, InglenookError, ModelOffer, Server
from inglenook.models.catalog import EMBEDDER, RANKER, READER, RECOMMENDED, STARTER, catalog
from inglenook.models.speed import words_a_second
from inglenook.ui.kit.text import size_text, tr

LONGEST_NAME = 36
CONTEXT_SIZES = (2048, 4096, 8192, 16384, 32768, 65536, 131072)


@dataclass(frozen=True)
class ModelListing:
    """`problem` says why the chosen model cannot be used. `speeds` are estimates, in words a second, by id."""

    offers: list[ModelOffer]
    active: ActiveModel | None
    problem: str
    has_embedder: bool
    has_ranker: bool
    has_reader: bool
    speeds: dict[str, int]
    server: Server | None = None
    server_in_use: bool = False

    @property
    def helpers(self) -> list[str]:
        """The ids of the small models that come along with the next download."""
        here = {READER: self.has_reader, EMBEDDER: self.has_embedder, RANKER: self.has_ranker}
        return [each for each in here if not here[each]]

    @property
    def helpers_size(self) -> int:
        return sum(catalog()[each].download_size for each in self.helpers)

    def download_size(self, offer: ModelOffer) -> int:
        return offer.download_size + self.helpers_size

    @property
    def own_file(self) -> ActiveModel | None:
        """The model in use, if it is a file and none of the offers."""
        active = None if self.server_in_use else self.active
        return active if active and all(each.id != active.choice for each in self.offers) else None


def read_listing(assistant: Assistant) -> ModelListing:
    try:
        active, problem = assistant.models.active(), ""
    except InglenookError as error:
        active, problem = None, str(error)
    in_use = assistant.servers.in_use()
    server = in_use or assistant.servers.saved()
    models, offers = assistant.models, assistant.models.offers()
    # The estimate has been checked against these two alone.
    speeds = {each.id: words_a_second(each.size) for each in offers if each.fits and each.id in (RECOMMENDED, STARTER)}
    return ModelListing(
        offers,
        active,
        problem,
        models.has_embedder(),
        models.has_ranker(),
        models.has_reader(),
        speeds,
        server,
        bool(in_use),
    )


def helpers_note(listing: ModelListing) -> str:
    """Why a download is larger than the model. Empty if it is not."""
    if not listing.helpers or all(offer.installed for offer in listing.offers):
        return ""
    return tr("Download sizes include {size}, needed only once, for {helpers}.").format(
        size=size_text(listing.helpers_size), helpers=helpers_named(listing)
    )


def helpers_named(listing: ModelListing) -> str:
    recalling = tr("the models that recall old chats")
    jobs = {READER: tr("the reader that learns from your chats"), EMBEDDER: recalling, RANKER: recalling}
    return tr(" and ").join(dict.fromkeys(jobs[each] for each in listing.helpers))


def particulars(offer: ModelOffer, listing: ModelListing) -> str:
    on_disk = offer.size + (0 if offer.installed else sum(catalog()[each].size for each in listing.helpers))
    size, download = size_text(on_disk), listing.download_size(offer)
    if not offer.installed and download != on_disk:
        size = tr("{download} download, then {size} on disk").format(download=size_text(download), size=size)
    line = " · ".join((size, tr("{name} licence").format(name=offer.licence), _fit(offer.fits)))
    if speed := listing.speeds.get(offer.id):
        pace = tr("about {count} words").format(count=speed) if speed > 1 else tr("about one word")
        line += "\n" + tr("Should write {pace} a second on this computer's processor").format(pace=pace)
    return line


def found_particulars(found: FoundModel) -> str:
    holder = tr("From {app}, not copied").format(app=found.holder) if found.holder else tr("Your own file")
    return " · ".join((holder, size_text(found.size), _fit(found.fits)))


def _fit(fits: bool) -> str:
    return tr("Fits this computer") if fits else tr("Needs more memory than this computer has")


def ask_for_model_file(parent: QWidget, on_path: Callable[[str], object]) -> None:
    kinds = f"{tr('Model files')} (*.gguf);;{tr('All files')} (*)"
    path, _ = QFileDialog.getOpenFileName(parent, tr("Choose a GGUF model for Inglenook"), str(Path.home()), kinds)
    if path:
        on_path(path)
