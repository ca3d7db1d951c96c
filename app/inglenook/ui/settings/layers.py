"""The prompt's layers in plain words, and the bar that shows how much room each takes."""

from collections.abc import Sequence

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPainterPath, QPaintEvent
from PySide6.QtWidgets import QGridLayout, QWidget

from inglenook.assistant import Layer
from inglenook.ui.kit.text import tr
from inglenook.ui.kit.theme import theme
from inglenook.ui.kit.widgets import STRETCH, clear, column, label, row
from inglenook.ui.settings.controls import number_text

# Degrees round the colour wheel from the theme's accent. The layers that hold no memory are grey.
_HUES = {"instructions": 260, "facts": 0, "summaries": 150, "session": 25, "recap": 310, "window": 190, "recall": 75}
_GREYS = {"system": "outline", "message": "muted", "reply": "disabled"}
_LEGEND_COLUMNS = 3


def layer_name(layer: str) -> str:
    return {
        "system": tr("Ground rules"),
        "instructions": tr("Custom instructions"),
        "facts": tr("Saved facts"),
        "summaries": tr("Past chats"),
        "session": tr("Today’s session"),
        "recap": tr("Recap of this chat"),
        "window": tr("Latest messages"),
        "recall": tr("Recall"),
        "message": tr("Your message"),
        "reply": tr("Room for the reply"),
    }.get(layer, layer)


def _color(layer: str) -> QColor:
    if layer not in _HUES:
        return theme().color(_GREYS.get(layer, "outline"))
    hue = (theme().color("accent").hslHue() + _HUES[layer]) % 360
    return QColor.fromHsl(hue, 135, 150 if theme().dark else 115)


class LayerStrip(QWidget):
    """Layers side by side as shares of `whole`. One layer that fills it is that layer's dot."""

    def __init__(self, layers: Sequence[Layer] = (), whole: int = 1) -> None:
        super().__init__()
        self.layers, self.whole = layers, whole

    def paintEvent(self, event: QPaintEvent) -> None:
        outline = QPainterPath()
        outline.addRoundedRect(QRectF(self.rect()), self.height() / 2, self.height() / 2)
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.fillPath(outline, theme().color("selected"))
            left = 0.0
            for layer in self.layers:
                width = max(4.0, self.width() * layer.tokens / self.whole)
                part = QPainterPath()
                part.addRect(left, 0, width, self.height())
                painter.fillPath(outline.intersected(part), _color(layer.name))
                left += width + 1


def layer_dot(layer: str) -> QWidget:
    dot = LayerStrip([Layer(layer, 1, "")])
    dot.setFixedSize(10, 10)
    return dot


class ContextBar(QWidget):
    def __init__(self, *, legend: bool = True) -> None:
        super().__init__()
        self._strip, self.caption, self._has_legend = LayerStrip(), label(role="small"), legend
        self._strip.setFixedHeight(12)
        self._legend = QGridLayout()
        self._legend.setVerticalSpacing(4)
        self.setLayout(column(self._strip, self._legend, self.caption, margins=(0, 8, 0, 0)))

    def show_layers(self, layers: Sequence[Layer], limit: int, reserve: int = 0) -> None:
        used = sum(layer.tokens for layer in layers)
        shown = [layer for layer in (*layers, Layer("reply", reserve, "")) if layer.tokens]
        text = tr("{used} of {limit} tokens. A token is about three quarters of a word.")
        self._draw(shown, limit, text.format(used=number_text(used), limit=number_text(limit)))

    def show_nothing(self, why: str) -> None:
        self._draw([], 1, why)

    def _draw(self, layers: list[Layer], limit: int, caption: str) -> None:
        self._strip.layers, self._strip.whole = layers, limit
        self._strip.update()
        self._strip.setAccessibleName(caption)
        self.caption.setText(caption)
        clear(self._legend)
        columns = int(_LEGEND_COLUMNS / max(1, theme().zoom))
        for at, layer in enumerate(layers if self._has_legend else []):
            name = label(f"{layer_name(layer.name)}  {number_text(layer.tokens)}", "small", wrap=False)
            entry = row(layer_dot(layer.name), name, STRETCH, spacing=6)
            self._legend.addLayout(entry, *divmod(at, columns), Qt.AlignmentFlag.AlignLeft)
