"""Facts that wait for approval, reviewed one by one or all together, below any questions about saved ones."""

from inglenook.assistant import Doubt, Fact, InglenookError
from inglenook.assistant.memory.fact_wording import as_line
from inglenook.assistant.transfer.shortlist import SHOWN
from inglenook.ui.kit import tasks
from inglenook.ui.kit.dialogs import confirm
from inglenook.ui.kit.text import shortened, tr
from inglenook.ui.kit.widgets import button, label
from inglenook.ui.replaced_facts import Replacements, read_replacements, replaces_text, unseen
from inglenook.ui.settings.controls import breakable, counted, number_text, retitle
from inglenook.ui.settings.host import Host, Watcher
from inglenook.ui.settings.memory.doubts import DoubtList
from inglenook.ui.settings.memory.fact_browser import FactBrowser
from inglenook.ui.settings.memory.lines import Line

_MOST_NAMED = 8
# So few need no search.
_FEW = 6


class ProposalsTab(FactBrowser):
    def __init__(self, host: Host) -> None:
        advice = tr(
            "When Inglenook is unsure of something, or it is private, it asks you here first. "
            "To be asked about everything, see Learning under More."
        )
        super().__init__(host, tr("Suggestions"), proposals=True, empty=(tr("Nothing to review"), advice))
        self.all_button = button(tr("Select all"), self._toggle_all, "link")
        self.best_button = button(tr("Top {}…").format(number_text(SHOWN)), self._review_the_best, "link")
        self.dismiss_button = button(tr("Dismiss"), self._dismiss)
        self.approve_button = button(tr("Approve"), self._approve, "primary")
        self.actions_row.addWidget(self.all_button)
        self.actions_row.addWidget(self.best_button)
        self.actions_row.addStretch(1)
        for action in (self.edit_button, self.dismiss_button, self.approve_button):
            self.actions_row.addWidget(action)
        self._doubts = DoubtList(host)
        self._about = label(tr("Should Inglenook remember these? Tick them, then approve or dismiss."), "muted")
        self._about.setContentsMargins(10, 4, 10, 0)
        self._page.insertWidget(0, self._doubts)
        self._page.insertWidget(1, self._about)
        self._page.setStretchFactor(self._browser, 1)
        Watcher(host, self, ["facts", "chats"], self._facts.doubts, self._show_doubts)
        # What a suggestion replaces is looked up only while its row is in sight, since there may be thousands.
        self._in_sight: list[int] = []
        self._seen: Replacements = {}
        self._approving = False
        self._looker = Watcher(host, self, ["facts"], self._read_replacements, lambda found: self._remark(*found))
        self.list.sight_changed.connect(self._look)

    def _show(self, lines: list[Line]) -> None:
        super()._show(lines)
        self.best_button.setVisible(sum(line.fact.import_id is not None for line in lines) > SHOWN)
        self._share_room()

    def _review_the_best(self) -> None:
        from inglenook.ui.transfer import ImportDialog

        dialog = ImportDialog(self._host.assistant, self)
        dialog.open()
        dialog.review()

    def _show_doubts(self, doubts: list[Doubt]) -> None:
        self._doubts.show_doubts(doubts)
        self._share_room()

    def _share_room(self) -> None:
        questions = len(self._doubts.doubts)
        self._browser.setVisible(bool(self._all) or not questions)
        self._about.setVisible(bool(self._all))
        in_use = self.search.hasFocus() or self.search.text() or self.category.currentIndex()
        self._tool_bar.setVisible(len(self._all) > _FEW or bool(in_use))
        self._doubts.share_page(bool(self._all))

    def _look(self) -> None:
        if (in_sight := [fact.id for fact in self.list.in_sight()]) != self._in_sight:
            self._in_sight = in_sight
            self._looker.refresh()

    def _read_replacements(self) -> tuple[list[int], Replacements]:
        ids = self._in_sight
        return ids, read_replacements(self._host.assistant, ids)

    def _remark(self, ids: list[int], found: Replacements) -> None:
        self._seen = {fact_id: older for fact_id, older in self._seen.items() if fact_id not in ids} | found
        self.list.show_remarks({fact_id: replaces_text(older) for fact_id, older in self._seen.items()})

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
        host, ids = self._host, [fact.id for fact in self.list.chosen()]

        def looked_up(found: Replacements) -> None:
            self._approving = False
            if unseen(found, self._seen):
                self._ask_to_replace(ids, found)
            else:
                self._save(ids)

        def failed(error: InglenookError) -> None:
            self._approving = False
            host.fail(error)

        if not self._approving:
            self._approving = True
            tasks.run_long(self, lambda work: read_replacements(host.assistant, ids, work), looked_up, failed)

    def _ask_to_replace(self, ids: list[int], found: Replacements) -> None:
        older = list({fact.id: fact for facts in found.values() for fact in facts}.values())
        lines = [f"• {breakable(shortened(as_line(fact.text), 90))}" for fact in older[:_MOST_NAMED]]
        if len(older) > _MOST_NAMED:
            more = tr("and {count} more, each shown beside its suggestion in the list")
            lines.append(more.format(count=number_text(len(older) - _MOST_NAMED)))
        heading = counted(len(older), tr("Replace 1 memory?"), tr("Replace {} memories?"))
        text = "\n".join([tr("What you are approving takes the place of:"), *lines])
        confirm(self, heading, text, tr("Approve"), lambda: self._save(ids))

    def _save(self, ids: list[int]) -> None:
        self.list.clearSelection()
        text = counted(len(ids), tr("Saved 1 memory"), tr("Saved {} memories"))
        self._host.do_slowly(tr("Saving…"), lambda: self._facts.approve(ids), lambda _: self._host.say(text))

    def _dismiss(self) -> None:
        ids = self._take_chosen()
        self._host.do_slowly(tr("Dismissing…"), lambda: self._facts.reject(ids), self._host.offer_undo)
