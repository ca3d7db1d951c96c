"""What a reply was given: its memories, and its prompt layer by layer."""

from collections.abc import Sequence

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QDialog, QFrame, QTabWidget, QWidget

from inglenook.assistant import Assistant, Evidence, Fact, Given, Layer, Source, Summary
from inglenook.assistant.memory.fact_wording import as_line
from inglenook.ui.kit.forms import Form
from inglenook.ui.kit.icons import set_icon
from inglenook.ui.kit.sizing import fit_screen
from inglenook.ui.kit.text import date_text, isolated, shortened, tr
from inglenook.ui.kit.widgets import STRETCH, button, clear, column, frame, icon_button, label, row
from inglenook.ui.settings.controls import breakable, counted, text_box
from inglenook.ui.settings.host import Host, Watcher
from inglenook.ui.settings.layers import ContextBar, layer_dot, layer_name
from inglenook.ui.transcript.sources import page_text


class ReplyContextDialog(QDialog):
    message_requested = Signal(object, object)

    def __init__(self, assistant: Assistant, message_id: int, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self.setWindowTitle(tr("What Inglenook knew"))
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        host = self._host = Host(assistant, self)
        self._body, self._tab = column(), 0
        close = button(tr("Close"), self.reject)
        close.setDefault(True)
        heading = row(label(tr("What this reply was given"), "title"), margins=(28, 22, 28, 0))
        foot = column(host.banners, row(STRETCH, close), margins=(28, 0, 28, 18))
        layout = column(heading, self._body, foot)
        layout.setStretch(1, 1)
        self.setLayout(layout)
        fit_screen(self, 660, 600)
        Watcher(host, self, ["facts", "summaries", "messages"], lambda: assistant.given_to(message_id), self._show)

    def _show(self, given: Given | None) -> None:
        clear(self._body)
        if not given or not given.layers:
            imported = tr("Nothing is recorded for this reply. It was imported, or memory has been wiped since.")
            unaided = tr("Inglenook gave this answer by itself, so the model was told nothing.")
            self._body.addLayout(
                column(label(unaided if given else imported, "muted"), STRETCH, margins=(28, 8, 28, 8))
            )
            return
        tabs = QTabWidget()
        tabs.tabBar().setAccessibleName(tr("Views"))
        tabs.setProperty("role", "inset")
        tabs.addTab(self._memories(given), tr("Memories"))
        tabs.addTab(_prompt(given), tr("The whole prompt"))
        tabs.setCurrentIndex(self._tab)
        tabs.currentChanged.connect(self._remember_tab)
        self._body.addWidget(tabs)

    def _remember_tab(self, at: int) -> None:
        self._tab = at

    def _memories(self, given: Given) -> Form:
        form = Form()
        if not (given.facts or given.summaries or given.recalled or given.forgotten_facts):
            form.add(label(tr("This reply was given no memories. Say “Remember that…” to save one."), "muted"))
        self._add_recalled(form, given.recalled)
        if given.facts or given.forgotten_facts:
            gone = counted(
                given.forgotten_facts, tr("1 has since been forgotten."), tr("{} have since been forgotten.")
            )
            form.add_group(layer_name("facts"), gone if given.forgotten_facts else "")
        for fact in given.facts:
            self._add_fact(form, fact)
        self._add_summaries(form, given.summaries)
        return form

    def _add_recalled(self, form: Form, sources: Sequence[Source]) -> None:
        if sources:
            form.add_group(tr("Recalled for this message"))
        for source in sources:
            origin = " · ".join(filter(None, (isolated(source.title), page_text(source), date_text(source.when))))
            links = self._link(source.title, source.chat_id, source.message_id)
            form.add_row(breakable(source.excerpt or source.title), breakable(origin), *links)

    def _add_fact(self, form: Form, fact: Fact) -> None:
        host, facts = self._host, self._host.assistant.facts

        def open_source() -> None:
            host.do(lambda: facts.why(fact.id).evidence, self._open_first)

        text = as_line(fact.text)
        name = shortened(text, 60)
        controls = [icon_button("trash", tr("Forget “{text}”").format(text=name), lambda: host.forget([fact.id]))]
        if fact.chat_id:
            controls.insert(0, icon_button("chat", tr("Show where “{text}” was said").format(text=name), open_source))
        line = row(label(breakable(text)), *controls, spacing=2)
        line.setStretch(0, 1)
        form.add(line)

    def _add_summaries(self, form: Form, summaries: Sequence[Summary]) -> None:
        if summaries:
            form.add_group(layer_name("summaries"))
        for each in reversed(summaries):
            links = self._link(each.title, each.chat_id if each.has_transcript else None, None)
            form.add_row(
                breakable(each.text or each.news), f"{isolated(breakable(each.title))} · {date_text(each.when)}", *links
            )

    def _link(self, title: str, chat_id: int | None, message_id: int | None) -> list[QWidget]:
        name = tr("Open “{title}”").format(title=title)
        return [icon_button("chat", name, lambda: self._open(chat_id, message_id))] if chat_id else []

    def _open_first(self, evidence: Sequence[Evidence]) -> None:
        if said := next((each for each in evidence if each.chat and each.message_id), None):
            self._open(said.chat.id if said.chat else None, said.message_id)
        else:
            self._host.banner.show_notice(tr("The chat that it came from is no longer kept."))

    def _open(self, chat_id: int | None, message_id: int | None) -> None:
        self.accept()
        self.message_requested.emit(chat_id, message_id or 0)


def _prompt(given: Given) -> Form:
    form, bar = Form(), ContextBar(legend=False)
    bar.show_layers(given.layers, given.limit)
    form.add(bar)
    about = tr("The counts are as they were. The texts are as they are now, without what has been forgotten.")
    form.add(column(label(about, "small"), 4, *(_layer_card(layer) for layer in given.layers if layer.tokens)))
    return form


def _layer_card(layer: Layer) -> QFrame:
    """Folded at first, so that all the layers are in view at once."""
    name = layer_name(layer.name)
    never_kept = tr("Your device and time details are never stored, so they cannot be shown.")
    missing = never_kept if layer.name == "session" else tr("This has since been changed or forgotten.")
    text: QWidget = label(missing, "muted")
    if layer.text:
        text = box = text_box(name, layer.text, 150)
        box.setReadOnly(True)
    text.hide()
    toggle = button(name, variant="row", icon="chevron-right")
    toggle.setCheckable(True)
    toggle.toggled.connect(text.setVisible)
    toggle.toggled.connect(lambda on: set_icon(toggle, "chevron-down" if on else "chevron-right"))
    size = label(counted(layer.tokens, tr("1 token"), tr("{} tokens")), "small", wrap=False)
    head = row(toggle, size, layer_dot(layer.name), 4)
    head.setStretch(0, 1)
    return frame("card", column(head, text, spacing=4, margins=4))
