"""What the first run and the Models page both say about models."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from PySide6.QtWidgets import QFileDialog, QWidget

from inglenook.assistant import ActiveModel, Assistant, FoundModel, InglenookError, ModelOffer
from inglenook.ui.kit.text import size_text, tr

LONGEST_NAME = 36


@dataclass(frozen=True)
class Shelf:
    """`problem` says why the chosen model cannot be used."""

    offers: list[ModelOffer]
    active: ActiveModel | None
    problem: str
    has_embedder: bool

    @property
    def own_file(self) -> ActiveModel | None:
        """The model in use, if it is none of the offers."""
        return self.active if self.active and all(each.id != self.active.choice for each in self.offers) else None


def read_shelf(assistant: Assistant) -> Shelf:
    try:
        active, problem = assistant.models.active(), ""
    except InglenookError as error:
        active, problem = None, str(error)
    return Shelf(assistant.models.offers(), active, problem, assistant.models.has_embedder())


def particulars(offer: ModelOffer) -> str:
    size = size_text(offer.size)
    if not offer.installed and offer.download_size != offer.size:
        size = tr("{download} download, then {size} on disk").format(download=size_text(offer.download_size), size=size)
    return " · ".join((size, tr("{name} licence").format(name=offer.licence), _fit(offer.fits)))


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
