"""About you: the saved facts as a profile, to add to, edit, pin and forget."""

from collections.abc import Callable

from PySide6.QtCore import Qt

from inglenook.assistant import Fact
from inglenook.assistant.memory.fact_wording import as_fact
from inglenook.ui.kit.chips import ElidedLabel
from inglenook.ui.kit.text import tooltip, tr
from inglenook.ui.kit.widgets import button
from inglenook.ui.settings.controls import counted, retitle
from inglenook.ui.settings.host import Host
from inglenook.ui.settings.memory.editing import TextEditor
from inglenook.ui.settings.memory.fact_browser import FactBrowser, group_picker, labelled, on_keys
from inglenook.ui.settings.memory.lines import Line


class FactsTab(FactBrowser):
    def __init__(self, host: Host) -> None:
        advice = tr("Inglenook gets to know you as you chat. You can also say “Remember that…”, or add something here.")
        super().__init__(host, tr("About you"), proposals=False, empty=(tr("Nothing about you yet"), advice))
        self.tools.addWidget(button(tr("Add"), self._add, "primary", icon="plus"))
        self._count = ElidedLabel(role="small")
        self.pin_button = button(tr("Pin"), self._pin, icon="pin")
        self.pin_button.setToolTip(tooltip(tr("When there is too much to keep in mind, what is pinned comes first.")))
        self.forget_button = button(tr("Forget"), self._forget, icon="trash")
        self.actions_row.addWidget(self._count, 1)
        for action in (self.edit_button, self.pin_button, self.forget_button):
            self.actions_row.addWidget(action)
        self.list.doubleClicked.connect(self._edit)
        on_keys(self.list, self._forget, Qt.Key.Key_Delete, Qt.Key.Key_Backspace)

    def _describe_choice(self, chosen: list[Fact]) -> None:
        in_use = sum(fact.status == "active" for fact in self.list.facts())
        shown = counted(in_use, tr("1 memory"), tr("{} memories"))
        hint = tr("{count} · Pick one for details").format(count=shown)
        self._count.setText(counted(len(chosen), shown, tr("{} selected")) if chosen else hint)
        retitle(self.pin_button, tr("Unpin") if chosen and all(fact.pinned for fact in chosen) else tr("Pin"))
        active = all(fact.status == "active" for fact in chosen)
        self.edit_button.setEnabled(active and len(chosen) == 1)
        self.pin_button.setEnabled(active and bool(chosen))
        self.forget_button.setEnabled(bool(chosen))

    def _add(self) -> None:
        picker = group_picker("")

        def save_call(typed: str) -> Callable[[], object]:
            category = picker.currentData()
            return lambda: self._add_and_list(typed, category)

        advice = tr("One short sentence works best, such as “I am allergic to walnuts”.")
        editor = TextEditor(self, tr("Add something about you"), advice, "", save_call, labelled(picker))
        editor.saved.connect(lambda found: self._reveal(*found))

    def _add_and_list(self, typed: str, category: str) -> tuple[Fact, list[Line]]:
        [fact] = self._facts.add(as_fact(typed))
        return self._facts.edit(fact.id, category=category or None), self._read()

    def _reveal(self, fact: Fact, lines: list[Line]) -> None:
        self.search.clear()
        self.category.setCurrentIndex(0)
        self._show(lines)
        self.list.choose(fact.id)

    def _pin(self) -> None:
        chosen = self.list.chosen()
        pinned = not all(fact.pinned for fact in chosen)

        def pin() -> None:
            for fact in chosen:
                self._facts.pin(fact.id, pinned)

        self._host.do(pin)

    def _forget(self) -> None:
        if ids := self._take_chosen():
            self._host.forget(ids)
