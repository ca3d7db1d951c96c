"""The note beside a reply that touches a saved allergy, medicine or condition."""

from collections.abc import Sequence

from PySide6.QtWidgets import QFrame

from inglenook.assistant import Fact
from inglenook.assistant.memory.fact_wording import as_line
from inglenook.ui.kit.text import tr
from inglenook.ui.kit.widgets import STRETCH, Glyph, column, frame, label, row


def hazard_card(facts: Sequence[Fact]) -> QFrame:
    heading = tr("Check this reply against what you have told me")
    lines = label("\n".join(as_line(fact.text) for fact in facts), selectable=True)
    layout = row(column(1, Glyph("warning", "accent_text"), STRETCH, spacing=0), spacing=10, margins=(12, 10, 12, 10))
    layout.addLayout(column(lines, label(heading, "small"), spacing=2), 1)
    card = frame("notice", layout)
    card.setAccessibleName(heading)
    return card
