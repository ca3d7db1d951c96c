"""Keeps the keyboard's place in a list whose rows are built anew."""

from collections.abc import Iterator
from contextlib import contextmanager
from itertools import pairwise

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLayout, QWidget

from inglenook.ui.kit.widgets import clear


@contextmanager
def refilling(layout: QLayout) -> Iterator[None]:
    """Empties the layout for the caller to fill. The focus passes to the control that takes the focused one's place."""
    page, before = layout.parentWidget(), list(_controls(layout))
    assert page is not None
    focused = page.window().focusWidget()
    place = before.index(focused) if focused in before else None
    if place is not None:
        page.setFocus()  # Or Qt would hand it on to some far control, and scroll there.
    clear(layout)
    yield
    # Qt puts new controls last in the window's Tab order.
    for first, second in pairwise(_controls(page.layout())):
        QWidget.setTabOrder(first, second)
    if place is not None and (after := list(_controls(layout))):
        after[min(place, len(after) - 1)].setFocus()


def _controls(layout: QLayout | None) -> Iterator[QWidget]:
    """In reading order."""
    if layout is None:
        return
    for item in filter(None, map(layout.itemAt, range(layout.count()))):
        widget = item.widget()
        if widget is not None and widget.focusPolicy().value & Qt.FocusPolicy.TabFocus.value:
            yield widget
        else:
            yield from _controls(item.layout() if widget is None else widget.layout())
