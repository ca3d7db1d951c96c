"""The last step of an import: memories, requests to forget and custom instructions, for the user to settle."""

from PySide6.QtCore import QSignalBlocker, Qt, Signal
from PySide6.QtWidgets import QCheckBox, QListWidget, QListWidgetItem, QPlainTextEdit

from inglenook.assistant import Fact, ImportReport, Instructions, Shortlist
from inglenook.assistant.memory.fact_wording import as_line
from inglenook.plurals import counted
from inglenook.ui.kit.forms import Form
from inglenook.ui.kit.text import shortened, tr
from inglenook.ui.kit.theme import theme
from inglenook.ui.kit.widgets import column, label
from inglenook.ui.replaced_facts import Replacements, replaces_text


class ReviewPage(Form):
    """`replaces` says that the user already has custom instructions, which are then kept unless they choose."""

    ticks_changed = Signal()

    def __init__(self, shortlist: Shortlist, report: ImportReport, replaces: bool) -> None:
        super().__init__(tr("Here is what I know about you"))
        self._facts = facts = shortlist.facts
        self._projects = shortlist.projects
        self.replacements: Replacements = {}
        self.list = QListWidget()
        self.use_instructions = QCheckBox(tr("Replace my instructions") if replaces else tr("Use these instructions"))
        self._halves: list[QPlainTextEdit] = []
        if report.restored_facts:
            restored = counted(report.restored_facts, "memory", "memories")
            self.add(label(tr("Restored from your export: {}. You will find them in Memory.").format(restored)))
        if facts:
            self._add_facts()
        elif not report.restored_facts:
            nothing = tr("No new saved memories came with this. I learn from your chats as we go, and Memory shows it.")
            self.add(label(nothing, "muted"))
        if shortlist.summary:
            where = tr("What is left waits in Memory, under Review.") if shortlist.more or shortlist.outdated else ""
            self.add(label(f"{shortlist.summary} {where}".strip(), "small"))
        if report.forget_requests:
            why = tr("These are not saved as memories. Untick anything above that they are about.")
            self.add_group(tr("You asked ChatGPT to forget"), why if facts else tr("These are not saved as memories."))
            self.add(label("\n".join(shortened(text, 300) for text in report.forget_requests), selectable=True))
        if report.instructions:
            self._add_instructions(report.instructions, replaces)

    @property
    def has_choices(self) -> bool:
        return bool(self._facts or self._halves)

    @property
    def all_ticked(self) -> bool:
        return not self.fact_ids(ticked=False) and (self.use_instructions.isChecked() or not self._halves)

    def fact_ids(self, ticked: bool) -> list[int]:
        state = Qt.CheckState.Checked if ticked else Qt.CheckState.Unchecked
        return [fact.id for at, fact in enumerate(self._facts) if self.list.item(at).checkState() == state]

    def show_replacements(self, found: Replacements) -> None:
        """Under each memory, what accepting it would end. The first of these is brought into view."""
        self.replacements |= found
        rows = [(self.list.item(at), fact) for at, fact in enumerate(self._facts) if fact.id in found]
        with QSignalBlocker(self.list):
            for item, fact in rows:
                item.setText(f"{self._line(fact)}\n{replaces_text(found[fact.id])}")
        self._fit_list()
        if rows:
            self.list.scrollToItem(rows[0][0])

    def instructions(self) -> Instructions | None:
        if not self.use_instructions.isChecked():
            return None
        return Instructions(*(half.toPlainText().strip() for half in self._halves))

    def _add_facts(self) -> None:
        advice = tr("I use none of this until you accept it. Untick what is wrong or out of date, and I will drop it.")
        self.add(column(label(advice, "muted"), margins=(0, 0, 0, 8)))
        self.list.setAccessibleName(tr("Memories to review"))
        self.list.setWordWrap(True)
        self.list.setTextElideMode(Qt.TextElideMode.ElideNone)
        self.list.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.list.setVerticalScrollMode(QListWidget.ScrollMode.ScrollPerPixel)
        self.list.setResizeMode(QListWidget.ResizeMode.Adjust)
        for fact in self._facts:
            QListWidgetItem(self._line(fact), self.list).setCheckState(Qt.CheckState.Checked)
        self._fit_list()
        self.list.itemChanged.connect(self.ticks_changed)
        self.add(self.list)

    def _line(self, fact: Fact) -> str:
        text, project = as_line(fact.text), self._projects.get(fact.project_id)
        return tr("{text} (in {project})").format(text=text, project=project) if project else text

    def _fit_list(self) -> None:
        self.list.setFixedHeight(theme().px(min(340, 20 + 42 * len(self._facts) + 20 * len(self.replacements))))

    def _add_instructions(self, found: Instructions, replaces: bool) -> None:
        self.add_group(tr("Your custom instructions"))
        self.use_instructions.setChecked(not replaces)
        self.use_instructions.toggled.connect(self.ticks_changed)
        self.add(self.use_instructions)
        for name, text in ((tr("About you"), found.about_user), (tr("How to reply"), found.how_to_respond)):
            half = QPlainTextEdit()
            half.setPlainText(text)
            half.setAccessibleName(name)
            half.setTabChangesFocus(True)
            half.setFixedHeight(theme().px(64))
            self.add(column(label(name, "small"), half, spacing=2, margins=(0, 4, 0, 0)))
            self._halves.append(half)
