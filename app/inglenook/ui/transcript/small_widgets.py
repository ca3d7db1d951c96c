"""Small pieces that messages are made of."""

from collections.abc import Callable

from PySide6.QtCore import QEvent, QObject, Qt, Signal
from PySide6.QtWidgets import QApplication, QGraphicsOpacityEffect, QLayout, QWidget

from inglenook.ui.kit.icons import set_icon
from inglenook.ui.kit.text import tr
from inglenook.ui.kit.widgets import STRETCH, button, column, icon_button, label, row, rule
from inglenook.ui.markdown.view import TextView


class Fold(QWidget):
    """A quiet heading that opens to show more. What it holds is built when it is first opened."""

    def __init__(self, heading: str, build: Callable[[], QWidget]) -> None:
        super().__init__()
        self._build = build
        self._content: QWidget | None = None
        self.toggle = button(heading, self._toggled, "quiet", "chevron-right")
        self.toggle.setCheckable(True)
        self._layout = column(row(self.toggle, STRETCH), spacing=2)
        self.setLayout(self._layout)

    def _toggled(self) -> None:
        if self._content is None:
            self._content = self._build()
            self._layout.addLayout(column(self._content, margins=(26, 0, 0, 6)))
        self._content.setVisible(self.toggle.isChecked())
        set_icon(self.toggle, "chevron-down" if self.toggle.isChecked() else "chevron-right")


class ClippedText(QWidget):
    """Shows the start of a very long text, and all of it when asked."""

    def __init__(self, view: TextView, text: str, longest: int) -> None:
        super().__init__()
        self.view = view
        self._text = text
        self.setLayout(layout := column(view, spacing=2))
        self._more = button(tr("Show all"), self.unclip, "link") if len(text) > longest * 1.2 else None
        if self._more:
            layout.addLayout(row(self._more, STRETCH))
        view.set_text(text[:longest] + "…" if self._more else text)

    def unclip(self) -> None:
        if self._more and not self._more.isHidden():
            self._more.hide()
            self.view.set_text(self._text)


class Versions(QWidget):
    """‹ 2/3 ›"""

    chosen = Signal(object)

    def __init__(self, ids: tuple[int, ...], current: int) -> None:
        super().__init__()
        at = ids.index(current)
        earlier = icon_button("chevron-left", tr("Previous version"), lambda: self.chosen.emit(ids[at - 1]))
        later = icon_button("chevron-right", tr("Next version"), lambda: self.chosen.emit(ids[at + 1]))
        earlier.setEnabled(at > 0)
        later.setEnabled(at < len(ids) - 1)
        self.setLayout(row(earlier, label(f"{at + 1}/{len(ids)}", "small", wrap=False), later, spacing=0))
        self._arrows = [arrow for arrow in (earlier, later) if arrow.isEnabled()]

    def focus_arrow(self, name: str) -> None:
        """The one with that name, or the other if that leads nowhere."""
        max(self._arrows, key=lambda arrow: arrow.accessibleName() == name).setFocus()


class OnHover(QWidget):
    """Keeps its place and its keyboard focus, but is seen only while `area` is pointed at or it is focused."""

    def __init__(self, area: QWidget, layout: QLayout) -> None:
        super().__init__()
        self._pointed_at = False
        self._fade = QGraphicsOpacityEffect(self, opacity=0)
        self.setGraphicsEffect(self._fade)
        self.setLayout(layout)
        for watched in (area, *self.findChildren(QWidget)):
            watched.installEventFilter(self)
        self._area_id = id(area)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        kind = event.type()
        if kind in (QEvent.Type.Enter, QEvent.Type.Leave) and id(watched) == self._area_id:
            self._pointed_at = kind == QEvent.Type.Enter
        elif kind not in (QEvent.Type.FocusIn, QEvent.Type.FocusOut):
            return False
        focus = QApplication.focusWidget()
        self._fade.setOpacity(self._pointed_at or (focus is not None and self.isAncestorOf(focus)))
        return False


def divider(text: str) -> QWidget:
    words = label(text, "small")
    words.setAlignment(Qt.AlignmentFlag.AlignCenter)
    layout = row(rule(), words, rule(), spacing=12, margins=(0, 4, 0, 18))
    for position, share in enumerate((1, 4, 1)):
        layout.setStretch(position, share)
    made = QWidget()
    made.setLayout(layout)
    return made
