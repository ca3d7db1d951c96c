"""What a reply recalled from other chats and files."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtWidgets import QHBoxLayout, QWidget

from inglenook.assistant import Source
from inglenook.ui.kit.text import date_text, shortened, tr
from inglenook.ui.kit.widgets import STRETCH, button, column, frame, label, row
from inglenook.ui.transcript.small_widgets import Fold

Opener = Callable[[int, int], object]

_MOST_LINKS = 4


def sources_fold(sources: Sequence[Source], open_message: Opener) -> QWidget:
    """A link to each chat, which gives way to the passages themselves when the heading is opened."""

    def build() -> QWidget:
        cards = QWidget()
        cards.setLayout(column(*(_card(source, open_message) for source in sources), spacing=6))
        return cards

    many = tr("Recalled {count} passages").format(count=len(sources))
    fold = Fold(tr("Recalled 1 passage") if len(sources) == 1 else many, build)
    best_of_chat: dict[int, Source] = {}
    for source in sources:
        if source.chat_id is not None:
            best_of_chat.setdefault(source.chat_id, source)
    links, whole = QWidget(), QWidget()
    headings = (_heading(source, open_message) for source in list(best_of_chat.values())[:_MOST_LINKS])
    links.setLayout(column(*headings, spacing=0, margins=(22, 0, 0, 0)))
    fold.toggle.toggled.connect(links.setHidden)
    whole.setLayout(column(fold, links, spacing=0))
    return whole


def page_text(source: Source) -> str:
    wording = {"page": tr("page {number}"), "sheet": tr("sheet {number}"), "slide": tr("slide {number}")}
    return wording[source.page_word].format(number=source.page) if source.page else ""


def _heading(source: Source, open_message: Opener) -> QHBoxLayout:
    title = shortened(source.title, 36) or tr("Untitled chat")
    heading: QWidget
    if source.chat_id is None:
        heading = label(title, "heading", wrap=False)
        heading.setContentsMargins(7, 4, 7, 4)
    else:
        heading = button(title, partial(open_message, source.chat_id, source.message_id or 0), "link")
    where = page_text(source) or date_text(source.when)
    return row(heading, label(where, "small", wrap=False), STRETCH)


def _card(source: Source, open_message: Opener) -> QWidget:
    layout = column(_heading(source, open_message), spacing=0, margins=(5, 6, 12, 8))
    if source.excerpt:
        layout.addLayout(column(label(source.excerpt, "muted", selectable=True), margins=(7, 0, 0, 0)))
    return frame("card", layout)
