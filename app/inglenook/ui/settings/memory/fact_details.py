"""Where one fact came from, and what it replaced."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QBoxLayout, QFrame, QScrollArea

from inglenook.assistant import Evidence, Fact, NotFound, Why
from inglenook.assistant.memory.fact_wording import as_line
from inglenook.ui.kit.chips import ElidedLabel
from inglenook.ui.kit.text import date_text, isolated, shortened, tr
from inglenook.ui.kit.theme import theme
from inglenook.ui.kit.widgets import STRETCH, Glyph, button, clear, column, icon_button, label, row
from inglenook.ui.replaced_facts import replaces_text
from inglenook.ui.settings.controls import breakable, panel
from inglenook.ui.settings.host import Host, Watcher
from inglenook.ui.settings.memory.lines import source_text

_MOST_SOURCES = 20
_ROOM_FOR_HEADING = 100


class FactDetails(QFrame):
    def __init__(self, host: Host) -> None:
        super().__init__()
        self.setProperty("role", "card")
        self._host = host
        self._fact_id: int | None = None
        self._shown_id: int | None = None
        self._lines = column(spacing=4)
        scroller = QScrollArea(widgetResizable=True)
        self._body = panel(column(self._lines, STRETCH, spacing=0, margins=(12, 8, 8, 6)))
        scroller.setWidget(self._body)
        scroller.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        scroller.setAccessibleName(tr("Where this came from"))
        self.setLayout(column(scroller, margins=2))
        self.hide()
        self._watcher = Watcher(host, self, ["facts", "chats"], self._read, lambda found: self._show(*found))

    def follow(self, fact: Fact | None) -> None:
        if (fact_id := fact.id if fact else None) != self._fact_id:
            self._fact_id = fact_id
            if self.isHidden():  # It must not open on what it held before, which may be forgotten by now.
                self._body.setVisible(fact_id == self._shown_id)
            self._watcher.refresh()

    def _read(self) -> tuple[Why | None, list[Fact], str]:
        facts, fact_id = self._host.assistant.facts, self._fact_id
        try:
            why = facts.why(fact_id) if fact_id else None
            replaced = facts.would_replace(why.fact.id) if why and why.fact.status == "proposed" else []
            return why, replaced, self._host.assistant.projects.names().get(why.fact.project_id, "") if why else ""
        except NotFound:
            return None, [], ""

    def _show(self, why: Why | None, would_replace: list[Fact], project: str) -> None:
        clear(self._lines)
        self._shown_id = why.fact.id if why else None
        self._body.show()
        if not why:
            return
        if self.height() >= theme().px(_ROOM_FOR_HEADING):
            self._lines.addWidget(ElidedLabel(as_line(why.fact.text), "heading"))
        if why.fact.status == "superseded":
            self._lines.addLayout(_line("history", tr("No longer true. It is kept as history until you forget it.")))
        if project:
            self._lines.addLayout(self._place(why.fact, project))
        for evidence in why.evidence[:_MOST_SOURCES]:
            self._lines.addLayout(self._source(why.fact, evidence))
        for older in would_replace:
            self._lines.addLayout(_line("history", replaces_text([older])))
        for earlier in why.history:
            self._lines.addLayout(self._earlier(earlier))
        self._lines.addLayout(_line("info", tr("Saved as: {text}").format(text=isolated(why.fact.text))))

    def _place(self, fact: Fact, project: str) -> QBoxLayout:
        host = self._host
        line = _line("folder", tr("Known only in the project “{name}”").format(name=isolated(project)))
        share = partial(host.assistant.facts.make_general, fact.id)
        line.addWidget(button(tr("Make general"), lambda: host.do(share), "link"))
        return line

    def _source(self, fact: Fact, evidence: Evidence) -> QBoxLayout:
        chat, message_id = evidence.chat, evidence.message_id
        if chat is None:
            return _line("edit", f"{source_text(fact, None)} · {date_text(fact.created)}")
        if message_id is None:
            return _line("chat", tr("From “{title}”, whose messages are no longer kept").format(title=chat.title))
        line = _line(
            "chat", tr("You said: “{quote}”").format(quote=evidence.quote) if evidence.quote else tr("Said in")
        )
        link = button(shortened(chat.title, 26), lambda: self._host.message_requested.emit(chat.id, message_id), "link")
        link.setAccessibleName(tr("Open “{title}”").format(title=chat.title))
        line.addWidget(link)
        return line

    def _earlier(self, fact: Fact) -> QBoxLayout:
        text = tr("Before ({date}): {text}").format(date=date_text(fact.as_of), text=isolated(as_line(fact.text)))
        line = _line("history", text)
        line.addWidget(icon_button("trash", tr("Forget this earlier version"), lambda: self._host.forget([fact.id])))
        return line


def _line(icon: str, text: str) -> QBoxLayout:
    line = row(Glyph(icon, side=14), label(breakable(text), "small"))
    line.setStretch(1, 1)
    return line
