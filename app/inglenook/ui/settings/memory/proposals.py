"""Facts that wait for approval, reviewed one by one or all together."""

from inglenook.assistant import Fact
from inglenook.ui.kit.text import tr
from inglenook.ui.kit.widgets import button
from inglenook.ui.settings.controls import counted, number_text, retitle
from inglenook.ui.settings.host import Host
from inglenook.ui.settings.memory.fact_browser import FactBrowser


class ProposalsTab(FactBrowser):
    def __init__(self, host: Host) -> None:
        advice = tr(
            "Sensitive facts, and those found in imported chats, wait here until you approve them. "
            "To check every fact first, see the Learning tab."
        )
        super().__init__(host, tr("Facts to review"), proposals=True, empty=(tr("Nothing to review"), advice))
        self.all_button = button(tr("Select all"), self._toggle_all, "link")
        self.dismiss_button = button(tr("Dismiss"), self._dismiss)
        self.approve_button = button(tr("Approve"), self._approve, "primary")
        self.actions_row.addWidget(self.all_button)
        self.actions_row.addStretch(1)
        for action in (self.edit_button, self.dismiss_button, self.approve_button):
            self.actions_row.addWidget(action)

    def _describe_choice(self, chosen: list[Fact]) -> None:
        count = f" {number_text(len(chosen))}" if chosen else ""
        retitle(self.all_button, tr("Select none") if self._all_chosen() else tr("Select all"))
        for action, verb in ((self.dismiss_button, tr("Dismiss")), (self.approve_button, tr("Approve"))):
            retitle(action, verb + count)
            action.setEnabled(bool(chosen))

    def _all_chosen(self) -> bool:
        return len(self.list.chosen()) == len(self.list.facts())

    def _toggle_all(self) -> None:
        if self._all_chosen():
            self.list.clearSelection()
        else:
            self.list.choose_all()

    def _approve(self) -> None:
        ids = self._take_chosen()
        text = counted(len(ids), tr("Saved 1 fact"), tr("Saved {} facts"))
        self._host.do_slowly(tr("Saving…"), lambda: self._facts.approve(ids), lambda _: self._host.say(text))

    def _dismiss(self) -> None:
        ids = self._take_chosen()
        self._host.do_slowly(tr("Dismissing…"), lambda: self._facts.reject(ids), self._host.offer_undo)
