"""The second step: a model that fits this computer, or the user's own file or server."""

from PySide6.QtWidgets import QAbstractButton, QButtonGroup

from inglenook.assistant import Assistant, FoundModel, InglenookError, ModelOffer, Server
from inglenook.ui.first_run.option_card import OptionCard
from inglenook.ui.first_run.step import Step
from inglenook.ui.kit import tasks
from inglenook.ui.kit.text import shortened, size_text, tr
from inglenook.ui.kit.widgets import STRETCH, button, clear, column, label, row
from inglenook.ui.settings.controls import breakable, retitle
from inglenook.ui.settings.download import Download, DownloadPanel
from inglenook.ui.settings.model_offers import (
    LONGEST_NAME,
    ModelListing,
    ask_for_model_file,
    found_particulars,
    helpers_named,
    helpers_note,
    particulars,
    read_listing,
)
from inglenook.ui.settings.server import ServerDialog

_HELD_IN_SIGHT = 2


class ModelStep(Step):
    def __init__(self, assistant: Assistant) -> None:
        text = tr("The model writes the replies. One on this computer needs no internet once it is here.")
        super().__init__(tr("Choose a model"), text, tr("Continue"))
        self._assistant, self._group = assistant, QButtonGroup(self)
        self._offers: dict[QAbstractButton | None, ModelOffer] = {}
        self._held: dict[QAbstractButton | None, FoundModel] = {}
        self._others: list[OptionCard] = []
        self._held_from = 0
        self._download = Download(assistant, self)
        self.status.addWidget(DownloadPanel(self._download))
        self._more = button(tr("Show other models"), self._show_others, "link")
        self._own_file = button(tr("Use my own model file…"), lambda: ask_for_model_file(self, self._use), "link")
        self._own_server = button(tr("Use a server…"), self._ask_for_server, "link")
        self._served: OptionCard | None = None
        self._choices = column(spacing=10)
        self._listing: ModelListing | None = None
        self._helpers_note = label(role="small")
        links = row(self._more, self._own_file, self._own_server, STRETCH)
        self.body.addLayout(column(self._choices, self._helpers_note, links, spacing=10))
        self._later = button(tr("Choose later"), self.finished.emit, "flat")
        self.buttons.insertWidget(0, self._later)
        self._download.changed.connect(self._update)
        self._download.completed.connect(self._downloaded)
        self._group.buttonToggled.connect(self._update)
        self.next_button.setEnabled(False)
        self._list_models()

    def proceed(self) -> None:
        offer = self._offers.get(self._group.checkedButton())
        if held := self._held.get(self._group.checkedButton()):
            self._use(str(held.path))
        elif self._helpers_for_server():
            self._download.start(None, every_helper=True)
        elif offer is None:
            self.finished.emit()
        elif offer.installed:
            self._use(offer.id)
        else:
            self.banner.hide()
            self._download.start(offer)

    def _ask_for_server(self) -> None:
        dialog = ServerDialog(self, self._assistant.servers, self._listing.server if self._listing else None)
        dialog.accepted.connect(self._list_models)

    def _helpers_for_server(self) -> int:
        """The bytes that memory still needs on this computer, if the server is what is chosen."""
        return self._listing.helpers_size if self._listing and self._served and self._served.radio.isChecked() else 0

    def _list_models(self) -> None:
        tasks.run(self, lambda: read_listing(self._assistant), self._show_listing, self.banner.show_error)

    def _show_listing(self, listing: ModelListing) -> None:
        self._listing = listing
        self._helpers_note.setText(helpers_note(listing))
        self._served = None
        clear(self._choices)
        self._offers.clear()
        self._held.clear()
        if listing.problem:
            self.banner.show_error(listing.problem)
        in_use = listing.active.choice if listing.active else ""
        offers = sorted(listing.offers, key=lambda each: (each.id != in_use, not each.installed, not each.recommended))
        choices = [self._choice(offer, listing) for offer in offers]
        if own := listing.own_file:
            choices.insert(0, OptionCard(self._group, own.name, breakable(own.choice), tr("On this computer")))
        if listing.server and listing.server_in_use:
            self._served = self._server_choice(listing.server, listing)
            choices.insert(0, self._served)
        recommended = next(
            choice for choice in choices if (each := self._offers.get(choice.radio)) and each.recommended
        )
        self._others = [choice for choice in choices[1:] if choice is not recommended]
        self._held_from = len(choices) - len(self._others)
        for choice in [*dict.fromkeys([choices[0], recommended]), *self._others]:
            self._choices.addWidget(choice)
            choice.setVisible(choice not in self._others)
        self._more.show()
        choices[0].radio.setChecked(True)
        choices[0].radio.setFocus()
        tasks.run_long(self, lambda _: self._assistant.models.found(), lambda found: self._show_held(found, in_use))

    def _show_held(self, found: list[FoundModel], in_use: str) -> None:
        """What other apps hold needs no download, so the first few are in plain sight."""
        for at, held in enumerate(each for each in found if str(each.path) != in_use):
            name = shortened(held.name, LONGEST_NAME)
            choice = OptionCard(self._group, name, found_particulars(held), tr("On this computer"))
            self._held[choice.radio] = held
            self._choices.insertWidget(self._held_from + at, choice)
            if at >= _HELD_IN_SIGHT and not self._more.isHidden():
                choice.hide()
                self._others.insert(at - _HELD_IN_SIGHT, choice)
        self._update()

    def _choice(self, offer: ModelOffer, listing: ModelListing) -> OptionCard:
        badge = tr("On this computer") if offer.installed else tr("Recommended") if offer.recommended else ""
        choice = OptionCard(self._group, offer.name, tr(offer.about), badge)
        choice.details.addWidget(label(particulars(offer, listing), "small"))
        self._offers[choice.radio] = offer
        return choice

    def _server_choice(self, server: Server, listing: ModelListing) -> OptionCard:
        text = f"{tr('Your chats are sent to {host}.').format(host=breakable(server.host))} {server.warning}".strip()
        choice = OptionCard(self._group, shortened(server.name, LONGEST_NAME), text, tr("Your server"))
        if listing.helpers:
            needs = tr("This computer still needs {helpers}.")
            choice.details.addWidget(label(needs.format(helpers=helpers_named(listing)), "small"))
        return choice

    def _show_others(self) -> None:
        for choice in self._others:
            choice.show()
        self._others[0].radio.setFocus()
        self._more.hide()

    def _update(self) -> None:
        offer, text = self._offers.get(self._group.checkedButton()), tr("Continue")
        if offer and self._listing and not offer.installed:
            text = tr("Download {size}").format(size=size_text(self._listing.download_size(offer)))
        elif size := self._helpers_for_server():
            text = tr("Download {size}").format(size=size_text(size))
        self._helpers_note.setVisible(bool(offer and not offer.installed and self._helpers_note.text()))
        retitle(self.next_button, text)
        for control in (self.next_button, self._later, self._own_file, self._own_server, *self._group.buttons()):
            control.setEnabled(not self._download.running)

    def _downloaded(self) -> None:
        """A warning, such as that another model came instead, is left on screen until the user goes on."""
        if self._download.warning:
            self.next_button.setEnabled(False)
            self._list_models()
        else:
            self.finished.emit()

    def _use(self, id_or_path: str) -> None:
        def failed(error: InglenookError) -> None:
            self._update()
            self.banner.show_error(error)
            if (offer := self._offers.get(self._group.checkedButton())) and offer.id == id_or_path:
                self.banner.show_error(error, (tr("Download again"), lambda: self._download.start(offer)))

        self.next_button.setEnabled(False)
        tasks.run(self, lambda: self._assistant.models.use(id_or_path), lambda _: self.finished.emit(), failed)
