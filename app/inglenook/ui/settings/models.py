"""Downloading, choosing and removing models."""

from functools import partial

from PySide6.QtWidgets import QFrame, QPushButton, QWidget

from inglenook.assistant import FoundModel, ModelOffer, Server, Settings
from inglenook.ui.kit import tasks
from inglenook.ui.kit.banner import Banner
from inglenook.ui.kit.chips import ElidedLabel
from inglenook.ui.kit.dialogs import confirm
from inglenook.ui.kit.focus import refilling
from inglenook.ui.kit.forms import Form
from inglenook.ui.kit.text import shortened, size_text, tr
from inglenook.ui.kit.widgets import STRETCH, Switch, Variant, button, column, frame, icon_button, label, row
from inglenook.ui.settings.controls import Inset, Number, Picker, breakable, number_text
from inglenook.ui.settings.download import Download, DownloadPanel
from inglenook.ui.settings.host import Host, Watcher
from inglenook.ui.settings.model_offers import (
    CONTEXT_SIZES,
    LONGEST_NAME,
    ModelListing,
    ask_for_model_file,
    found_particulars,
    helpers_note,
    particulars,
    read_listing,
)
from inglenook.ui.settings.server import ServerDialog

_AUTOMATIC = 0


class ModelsPage(QWidget):
    def __init__(self, host: Host, download: Download) -> None:
        super().__init__()
        self._host, self._models, self._download = host, host.assistant.models, download
        self._download_buttons: list[QPushButton] = []
        self._problem, self._cards = Banner(closable=False), column(spacing=10, margins=(0, 8, 0, 8))
        form = Form(tr("Models"))
        form.add(label(tr("The model writes the replies. You can switch at any time, even within a chat."), "muted"))
        form.add(self._cards)
        self._helpers_note = label(role="small")
        form.add(self._helpers_note)
        self._found: list[FoundModel] = []
        self._listing: ModelListing | None = None
        add = button(tr("Add a file…"), lambda: ask_for_model_file(self, self._use), icon="folder")
        form.add_row(tr("Your own model"), tr("Any chat model in a GGUF file. It is used where it lies."), add)
        about = tr("llama-server, Ollama, LM Studio or vLLM, here or on another computer. Chats are sent to it.")
        form.add_row(tr("Your own server"), about, button(tr("Use a server…"), self._ask_for_server, icon="server"))
        self._get_embedder = button(tr("Download"), lambda: download.start(None), icon="download")
        about = tr("Two small extra models find old chats by their meaning, and pick those that answer you.")
        self._embedder_row = form.add_row(tr("Better recall"), about, self._get_embedder)
        self._embedder_row.hide()
        self._add_advanced(form)
        status = DownloadPanel(download)
        host.banners.add_for(self, status.outcome, status.warning, self._problem)
        self.setLayout(column(form, Inset(status), spacing=0))
        status.refresh()
        download.changed.connect(self._enable_downloads)
        Watcher(host, self, ["models", "settings"], lambda: read_listing(host.assistant), self._show_listing)
        Watcher(host, self, ["settings"], host.assistant.settings, self._show_settings)
        self._look_elsewhere()

    def _look_elsewhere(self) -> None:
        tasks.run_long(self, lambda _: self._models.found(), self._show_found)

    def _show_found(self, found: list[FoundModel]) -> None:
        self._found = found
        if self._listing:
            self._show_cards(self._listing)

    def _show_cards(self, listing: ModelListing) -> None:
        """Models that are on this computer come before those that need a download."""
        in_use = listing.active.choice if listing.active else ""
        self._download_buttons = [self._get_embedder]
        cards = [self._server_card(listing.server, listing.server_in_use)] if listing.server else []
        cards += [self._offer_card(offer, listing, offer.id == in_use) for offer in listing.offers if offer.installed]
        if (own := listing.own_file) and all(str(each.path) != in_use for each in self._found):
            cards.append(_card(shortened(own.name, LONGEST_NAME), tr("In use"), [breakable(own.choice)], []))
        cards += [self._found_card(each, str(each.path) == in_use) for each in self._found]
        cards += [self._offer_card(offer, listing, False) for offer in listing.offers if not offer.installed]
        with refilling(self._cards):
            for card in cards:
                self._cards.addWidget(card)
        self._enable_downloads()

    def _server_card(self, server: Server, in_use: bool) -> QFrame:
        servers = self._host.assistant.servers
        controls: list[QWidget] = [
            icon_button("trash", tr("Remove the server"), partial(self._ask_to_remove_server, server)),
            icon_button("edit", tr("Change the server"), self._ask_for_server),
        ]
        if not in_use:
            controls.append(use := button(tr("Use"), lambda: self._host.do(servers.resume, self._changed)))
            use.setAccessibleName(tr("Use the server"))
        context = tr("context {size}, assumed") if server.context_is_assumed else tr("context {size}")
        lines = [
            f"{breakable(server.address)} · {context.format(size=number_text(server.context_size))}",
            server.warning,
        ]
        badge = tr("In use") if in_use else ""
        return _card(shortened(server.name, LONGEST_NAME), badge, [line for line in lines if line], controls)

    def _ask_for_server(self) -> None:
        dialog = ServerDialog(self, self._host.assistant.servers, self._listing.server if self._listing else None)
        dialog.accepted.connect(self._changed)

    def _ask_to_remove_server(self, server: Server) -> None:
        text = tr("Its address and key are deleted from the vault. Whatever the server has kept stays there.")
        remove = partial(self._host.do, self._host.assistant.servers.remove)
        confirm(self, tr("Remove {name}?").format(name=server.host), text, tr("Remove"), remove, danger=True)

    def _found_card(self, found: FoundModel, in_use: bool) -> QFrame:
        controls: list[QWidget] = [] if in_use else [self._use_button(found.name, str(found.path))]
        badge = tr("In use") if in_use else ""
        return _card(shortened(found.name, LONGEST_NAME), badge, [found_particulars(found)], controls)

    def _use_button(self, name: str, id_or_path: str) -> QPushButton:
        use = button(tr("Use"), partial(self._use, id_or_path))
        use.setAccessibleName(tr("Use {name}").format(name=name))
        return use

    def _add_advanced(self, form: Form) -> None:
        save = self._host.save
        self._temperature = Number("temperature", lambda value: save(temperature=round(value, 1)), step=0.1)
        sizes = {_AUTOMATIC: tr("Automatic")} | {size: number_text(size) for size in CONTEXT_SIZES}
        self._context = Picker(sizes, lambda size: save(context_size=size or None))
        self._think = Switch(tr("Think before replying"), on_change=lambda on: save(think=on))
        self._gpu = Switch(tr("Use the graphics card"), on_change=lambda on: save(use_gpu=on))
        form.add_group(tr("Advanced"))
        form.add_row(tr("Temperature"), tr("Lower is steadier; higher is more inventive."), self._temperature)
        self._context_row = form.add_row(tr("Context size"), "", self._context)
        form.add_row(tr("Think before replying"), tr("For models that can. Slower, and often better."), self._think)
        about = tr("Where there is a suitable one. Switch this off if replies are garbled or slow.")
        form.add_row(tr("Use the graphics card"), about, self._gpu)

    def _show_settings(self, settings: Settings) -> None:
        self._temperature.show_value(settings.temperature)
        self._context.show_value(settings.context_size or _AUTOMATIC)
        self._think.setChecked(settings.think)
        self._gpu.setChecked(settings.use_gpu)

    def _show_listing(self, listing: ModelListing) -> None:
        self._listing = listing
        self._show_cards(listing)
        self._helpers_note.setText(helpers_note(listing))
        self._helpers_note.setVisible(bool(self._helpers_note.text()))
        self._embedder_row.setVisible(not (listing.has_embedder and listing.has_ranker))
        about = tr("How much the model reads at once, in tokens (pieces of words). More needs more memory.")
        if listing.server_in_use:
            self._problem.hide()
            about += " " + tr("This is for models on this computer; a server has its own.")
        elif active := listing.active:
            self._problem.hide()
            limits = tr("Now {now}; this model can take {most}.")
            about += " " + limits.format(now=number_text(active.context_size), most=number_text(active.trained_context))
        elif listing.problem:
            self._problem.show_error(listing.problem)
        else:
            self._problem.show_notice(tr("There is no model yet. Choose one below to start chatting."))
        self._context_row.set_help(about)

    def _offer_card(self, offer: ModelOffer, listing: ModelListing, in_use: bool) -> QFrame:
        controls: list[QWidget] = []
        if not offer.installed:
            variant: Variant = "primary" if offer.recommended else "normal"
            get = button(tr("Download"), lambda: self._download.start(offer), variant, icon="download")
            get.setAccessibleName(tr("Download {name}").format(name=offer.name))
            self._download_buttons.append(get)
            controls.append(get)
        else:
            if not offer.bundled:
                name = tr("Remove {name}").format(name=offer.name)
                controls.append(icon_button("trash", name, lambda: self._ask_to_remove(offer)))
            if not in_use:
                controls.append(self._use_button(offer.name, offer.id))
        badge = tr("In use") if in_use else tr("Recommended") if offer.recommended else ""
        return _card(offer.name, badge, [tr(offer.about), particulars(offer, listing)], controls)

    def _enable_downloads(self) -> None:
        for each in self._download_buttons:
            each.setEnabled(not self._download.running)

    def _use(self, id_or_path: str) -> None:
        self._host.do(lambda: self._models.use(id_or_path), self._changed)

    def _changed(self, _: object = None) -> None:
        self._host.say(tr("Model changed"))
        self._look_elsewhere()

    def _ask_to_remove(self, offer: ModelOffer) -> None:
        def remove() -> None:
            self._host.do(lambda: self._models.remove(offer.id))

        text = tr("This frees {size}. Your chats and memories stay, and you can download it again.")
        heading = tr("Remove {name}?").format(name=offer.name)
        confirm(self, heading, text.format(size=size_text(offer.size)), tr("Remove"), remove, danger=True)


def _card(name: str, badge: str, lines: list[str], controls: list[QWidget]) -> QFrame:
    head = row(ElidedLabel(name, "heading"), *([label(badge, "badge")] if badge else []), STRETCH)
    layout = row(column(head, *(label(line, "small") for line in lines), spacing=4), 8, *controls, margins=14)
    layout.setStretch(0, 1)
    return frame("card", layout)
