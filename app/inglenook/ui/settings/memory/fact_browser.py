"""What About you and Review share: search, the list, a fact's details, and editing."""

from collections.abc import Callable

from PySide6.QtCore import QEvent, QObject, Qt, QTimer
from PySide6.QtGui import QAction, QKeySequence, QShortcut
from PySide6.QtWidgets import QApplication, QLineEdit, QWidget

from inglenook.assistant import Fact
from inglenook.assistant.memory.fact_wording import as_fact, as_line
from inglenook.ui.kit.icons import set_icon
from inglenook.ui.kit.text import tr
from inglenook.ui.kit.theme import theme
from inglenook.ui.kit.widgets import STRETCH, Action, Glyph, button, column, label, row, rule
from inglenook.ui.settings.controls import Picker, panel
from inglenook.ui.settings.host import Host, Watcher
from inglenook.ui.settings.memory.editing import TextEditor
from inglenook.ui.settings.memory.fact_details import FactDetails
from inglenook.ui.settings.memory.fact_list import FactList
from inglenook.ui.settings.memory.lines import Line, category_names, category_of, matching, read_lines

_DETAILS_HEIGHT = 132


class FactBrowser(QWidget):
    """A subclass fills `tools` and `actions_row`, and says in `_describe_choice` what can be done."""

    def __init__(self, host: Host, name: str, *, proposals: bool, empty: tuple[str, str]) -> None:
        super().__init__()
        self._host, self._facts, self._empty_texts = host, host.assistant.facts, empty
        self._proposals = proposals
        self._all: list[Line] = []
        self.list = FactList(name, ticks=proposals)
        self.search = self._search_box(name)
        self.category = Picker({"": tr("Everything"), **category_names()}, lambda _: self._narrow())
        self.category.setAccessibleName(tr("Show only"))
        self.tools = row(self.search, self.category, margins=(10, 0, 10, 4))
        self._tool_bar = panel(self.tools)
        self._details = FactDetails(host)
        self._details_due = QTimer(self, singleShot=True)
        self._details_due.timeout.connect(self._open_details)
        self.edit_button = button(tr("Edit"), self._edit, icon="edit")
        self.actions_row = row()
        foot = column(rule(), self._details, self.actions_row, margins=(10, 0, 10, 0))
        self._full = panel(column(self.list, foot, spacing=0))
        self._full.installEventFilter(self)
        self._heading, self._advice = label(role="heading"), label(role="muted")
        for line in (self._heading, self._advice):
            line.setAlignment(Qt.AlignmentFlag.AlignHCenter)
        picture = row(STRETCH, Glyph("check" if proposals else "memory", side=36), STRETCH)
        self._empty = panel(column(STRETCH, picture, self._heading, self._advice, STRETCH, margins=(40, 0, 40, 20)))
        self._empty.hide()
        self._browser = panel(column(self._tool_bar, self._full, self._empty, spacing=2))
        self._page = column(self._browser, margins=(18, 14, 18, 12))
        self.setLayout(self._page)
        self.list.choice_changed.connect(self._choice_changed)
        self.list.edit_requested.connect(self._edit)
        self.list.typed.connect(self._begin_search)
        Watcher(host, self, ["facts", "chats"], self._read, self._show)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """In a short window the details give way to the list."""
        if event.type() == QEvent.Type.Resize:
            self._details.setFixedHeight(min(theme().px(_DETAILS_HEIGHT), self._full.height() * 3 // 8))
        return False

    def _describe_choice(self, chosen: list[Fact]) -> None:
        raise NotImplementedError

    def _search_box(self, name: str) -> QLineEdit:
        box = QLineEdit(placeholderText=tr("Search"), clearButtonEnabled=True)
        box.setAccessibleName(tr("Search: {name}").format(name=name))
        set_icon(magnifier := QAction(box), "search")
        box.addAction(magnifier, QLineEdit.ActionPosition.LeadingPosition)
        box.textChanged.connect(self._narrow)
        QShortcut(QKeySequence.StandardKey.Find, self).activated.connect(self._begin_search)
        on_keys(box, self._enter_list, Qt.Key.Key_Down)
        return box

    def _begin_search(self, typed: str = "") -> None:
        self._tool_bar.show()
        self.search.setFocus()
        self.search.selectAll()
        if typed:
            self.search.insert(typed)

    def _enter_list(self) -> None:
        if facts := self.list.facts():
            self.list.setFocus(Qt.FocusReason.TabFocusReason)
            if not self._proposals:
                self.list.choose(facts[0].id)

    def _read(self) -> list[Line]:
        """A fact that ended with no successor is in no other's history, so it is listed by itself."""
        facts = self._facts.listed("proposed") if self._proposals else self._facts.listed("active", "superseded")
        return read_lines(self._host.assistant, [fact for fact in facts if fact.superseded_by is None], self._all)

    def _show(self, lines: list[Line]) -> None:
        self._all = lines
        self._filter()

    def _narrow(self) -> None:
        self.list.scrollToTop()
        self._filter()

    def _filter(self) -> None:
        found = matching(self._all, self.search.text(), self.category.currentData())
        no_match = (tr("Nothing matches"), tr("Try fewer words, or show everything."))
        heading, advice = no_match if self._all else self._empty_texts
        self._heading.setText(heading)
        self._advice.setText(advice)
        self._full.setVisible(bool(found))
        self._empty.setVisible(not found)
        self.list.show_lines(found)

    def _choice_changed(self) -> None:
        chosen, current = self.list.chosen(), self.list.current()
        self._details.follow(described := current if chosen or self._proposals else None)
        if not described:
            self._details_due.stop()
            self._details.hide()
        elif self._details.isHidden() and not self._details_due.isActive():
            # If they would cover the line that was clicked, they wait for the second half of a double click.
            room = self.list.viewport().height() - self.list.visualRect(self.list.currentIndex()).bottom()
            covers = QApplication.mouseButtons() and room < self._details.maximumHeight() + theme().px(8)
            self._details_due.start(QApplication.doubleClickInterval() if covers else 0)
        self.edit_button.setEnabled(current is not None)
        self._describe_choice(chosen)

    def _open_details(self) -> None:
        self._details.show()
        if layout := self._full.layout():
            layout.activate()
        if self.list.current() in self.list.in_sight() or self.list.hasFocus():
            self.list.scrollTo(self.list.currentIndex())

    def _take_chosen(self) -> list[int]:
        """For an action that removes them: a second click then finds nothing chosen."""
        ids = [fact.id for fact in self.list.chosen()]
        self.list.clearSelection()
        return ids

    def _edit(self) -> None:
        if not (fact := self.list.current()) or fact.status == "superseded":
            return
        line, picker = as_line(fact.text), group_picker(category_of(fact))

        def save_call(typed: str) -> Callable[[], object]:
            # Rewording a fact forgets the words that it drops, so one that was only moved keeps its own.
            reworded, moved = typed.split() != line.split(), picker.currentData() != category_of(fact)
            category = picker.currentData() if moved else None
            return lambda: self._facts.edit(fact.id, as_fact(typed) if reworded else None, category)

        advice = tr("Write it with “you” or “I”, as you like. Inglenook knows it from your next message on.")
        TextEditor(self, tr("Edit this memory"), advice, line, save_call, labelled(picker))


def group_picker(category: str) -> Picker:
    """With no `category`, it offers to leave the choice to Inglenook."""
    picker = Picker(category_names() if category else {"": tr("Choose for me"), **category_names()})
    picker.setAccessibleName(tr("Group"))
    picker.show_value(category)
    return picker


def labelled(picker: Picker) -> QWidget:
    return panel(row(label(picker.accessibleName(), "muted", wrap=False), picker, STRETCH))


def on_keys(widget: QWidget, call: Action, *keys: Qt.Key) -> None:
    for key in keys:
        QShortcut(QKeySequence(key), widget, context=Qt.ShortcutContext.WidgetShortcut).activated.connect(call)
