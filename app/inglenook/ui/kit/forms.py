"""The rows and pages that settings are made of."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLayout, QScrollArea, QWidget

from inglenook.ui.kit.widgets import STRETCH, Margins, column, label, row, rule


class FormRow(QWidget):
    """A name and a line of help, with controls at the far side. An unnamed control takes the row's name."""

    def __init__(self, name: str, help_text: str = "", *controls: QWidget) -> None:
        super().__init__()
        self.name = label(name)
        self._help = label(role="small")
        layout = row(column(self.name, self._help, spacing=2), 16, margins=(0, 8, 0, 8))
        layout.setStretch(0, 1)
        for control in controls:
            control.setAccessibleName(control.accessibleName() or name)
            layout.addWidget(control, 0, Qt.AlignmentFlag.AlignVCenter)
        self.setLayout(layout)
        self.set_help(help_text)

    def set_help(self, text: str) -> None:
        self._help.setText(text)
        self._help.setVisible(bool(text))


class Form(QScrollArea):
    """A scrolling page of headed groups."""

    def __init__(self, title: str = "", margins: Margins = (28, 22, 28, 22)) -> None:
        super().__init__()
        self._rows = column(spacing=4)
        body = QWidget()
        body.setLayout(column(self._rows, STRETCH, margins=margins))
        self.setWidget(body)
        self.setWidgetResizable(True)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        if title:
            self.add(label(title, "title"))

    def add(self, item: QWidget | QLayout) -> None:
        if isinstance(item, QLayout):
            self._rows.addLayout(item)
        else:
            self._rows.addWidget(item)

    def add_group(self, heading: str, help_text: str = "") -> None:
        if self._rows.count():
            self._rows.addSpacing(18)
        self.add(label(heading, "heading"))
        if help_text:
            self.add(label(help_text, "small"))
        self._rows.addSpacing(2)
        self.add(rule())

    def add_row(self, name: str, help_text: str = "", *controls: QWidget) -> FormRow:
        made = FormRow(name, help_text, *controls)
        self.add(made)
        return made
