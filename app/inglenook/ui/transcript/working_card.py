"""What was worked out by code for a reply."""

from PySide6.QtWidgets import QFrame

from inglenook.ui.kit.text import tr
from inglenook.ui.kit.widgets import STRETCH, Glyph, column, frame, label, row


def working_card(working: str) -> QFrame:
    result, _, steps = working.partition("\n\n")
    texts = column(label(result, selectable=True), label(steps, "small", selectable=True) if steps else 0, spacing=2)
    layout = row(
        column(1, Glyph("calculator", "accent_text"), STRETCH, spacing=0), spacing=10, margins=(12, 10, 12, 10)
    )
    layout.addLayout(texts, 1)
    card = frame("card", layout)
    card.setAccessibleName(tr("Worked out exactly"))
    return card
