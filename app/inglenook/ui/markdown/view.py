"""The widgets that show a message's text. Each is as tall as its text and never scrolls."""

import math
from collections.abc import Iterator
from functools import partial

from PySide6.QtCore import QMimeData, QRectF, QSize, Qt, QUrl
from PySide6.QtGui import (
    QCursor,
    QFocusEvent,
    QKeyEvent,
    QKeySequence,
    QPainter,
    QPaintEvent,
    QResizeEvent,
    QTextBlock,
    QTextCharFormat,
    QTextCursor,
    QTextDocument,
    QTextFormat,
    QTextOption,
    QWheelEvent,
)
from PySide6.QtWidgets import QSizePolicy, QTextBrowser, QTextEdit, QToolButton, QToolTip

from inglenook.ui.kit import tasks
from inglenook.ui.kit.clipboard import copy_button
from inglenook.ui.kit.text import tooltip, tr
from inglenook.ui.kit.theme import SIZES, theme
from inglenook.ui.markdown.blocks import CODE_HEADER, CODE_PADDING, INDENT, BlockWriter, Mark, prose_format
from inglenook.ui.markdown.inlines import LINE_BREAK, InlineWriter
from inglenook.ui.markdown.links import offer_link, target_text
from inglenook.ui.markdown.maths import Formula, typeset
from inglenook.ui.markdown.parsing import Block, parse

PICTURE = "\ufffc"
MOST_HIGHLIGHTS = 500


class TextView(QTextBrowser):
    """Text exactly as it was typed."""

    def __init__(self) -> None:
        super().__init__()
        self.text = ""
        self.setProperty("role", "prose")
        self.setOpenLinks(False)
        self.setUndoRedoEnabled(False)
        self.setWordWrapMode(QTextOption.WrapMode.WrapAtWordBoundaryOrAnywhere)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
        self.viewport().setCursor(Qt.CursorShape.IBeamCursor)
        self.document().setDocumentMargin(0)
        self.document().documentLayout().documentSizeChanged.connect(self._fit)
        theme().changed.connect(self.redraw)

    def set_text(self, text: str) -> None:
        self.text = text
        self.redraw()

    def redraw(self) -> None:
        self.document().clear()
        cursor = QTextCursor(self.document())
        cursor.setBlockFormat(prose_format())
        cursor.insertText(self.text)

    def highlight(self, words: str, current: int | None = None) -> list[QTextCursor]:
        """Mark where the words occur, the `current` one strongly, and return those places."""
        places: list[QTextCursor] = []
        found = self.document().find(words)
        while not found.isNull() and len(places) < MOST_HIGHLIGHTS:
            places.append(found)
            found = self.document().find(words, found)
        self.setExtraSelections([_highlighted(place, i == current) for i, place in enumerate(places)])
        return places

    def loadResource(self, kind: int, name: QUrl | str) -> bytes:
        """Qt would read a file here. Formulas are already in the document, and nothing else may be."""
        return b""

    def minimumSizeHint(self) -> QSize:
        return QSize(0, self.height())

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        scrolls = event.key() in (Qt.Key.Key_Up, Qt.Key.Key_Down, Qt.Key.Key_PageUp, Qt.Key.Key_PageDown)
        if scrolls and not event.matches(QKeySequence.StandardKey.SelectNextLine):
            event.ignore()
        else:
            super().keyPressEvent(event)

    def focusOutEvent(self, event: QFocusEvent) -> None:
        if event.reason() == Qt.FocusReason.MouseFocusReason:
            self.setTextCursor(QTextCursor(self.document()))
        super().focusOutEvent(event)

    def createMimeDataFromSelection(self) -> QMimeData:
        """Plain text alone, with each formula as its LaTeX: the theme's colours would be wrong anywhere else."""
        selection = self.textCursor()
        text = selection.selection().toPlainText()
        place = self.document().find(PICTURE, selection.selectionStart())
        while not place.isNull() and place.position() <= selection.selectionEnd():
            text = text.replace(PICTURE, place.charFormat().stringProperty(QTextFormat.Property.ImageAltText), 1)
            place = self.document().find(PICTURE, place)
        data = QMimeData()
        data.setText(text)
        return data

    def _bottom_room(self) -> int:
        return theme().px(4)

    def _fit(self) -> None:
        layout = self.document().documentLayout()
        self.setFixedHeight(math.ceil(layout.documentSize().height()) + self._bottom_room())


class MarkdownView(TextView):
    """Only the blocks that changed are written again, so a streaming reply keeps its selection and stays quick."""

    def __init__(self) -> None:
        super().__init__()
        self._blocks: list[Block] = []
        self._starts: list[int | None] = []
        """Where each block begins, or None if Qt would disturb the one before it when cutting there."""
        self._formulas: dict[Formula, bytes | None] = {}
        self._copy_buttons: list[QToolButton] = []
        self.anchorClicked.connect(self._open)
        self.highlighted.connect(self._show_target)

    def set_text(self, text: str) -> None:
        self.text = text
        blocks = parse(text)
        pairs = enumerate(zip(self._blocks, blocks, strict=False))
        kept = next((i for i, (old, new) in pairs if old != new), min(len(blocks), len(self._blocks)))
        self._blocks = blocks
        self._write_from(kept)

    def redraw(self) -> None:
        self._write_from(0)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._place_copy_buttons()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self.viewport()) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            for block in _blocks_of(self.document()):
                self._decorate(painter, block)
        super().paintEvent(event)

    def _write_from(self, first: int) -> None:
        while 0 < first < len(self._starts) and self._starts[first] is None:
            first -= 1
        cursor = QTextCursor(self.document())
        if first == 0:
            self.document().clear()
            self.document().setIndentWidth(theme().px(INDENT))
        cursor.beginEditBlock()
        cursor.movePosition(QTextCursor.MoveOperation.End)
        if 0 < first < len(self._starts):
            cursor.setPosition(self._starts[first] or 0, QTextCursor.MoveMode.KeepAnchor)
            cursor.removeSelectedText()
        del self._starts[first:]
        inlines = InlineWriter(cursor, self._formulas, self.devicePixelRatioF())
        writer = BlockWriter(cursor, inlines)
        for block in self._blocks[first:]:
            self._starts.append(None if cursor.atBlockStart() else cursor.position())
            writer.write(block.tree())
        cursor.endEditBlock()
        self._fit()
        self._place_copy_buttons()
        if inlines.wanted:
            self._formulas.update(dict.fromkeys(inlines.wanted))
            tasks.run_long(self, lambda _: typeset(inlines.wanted), self._show_formulas)

    def _show_formulas(self, formulas: dict[Formula, bytes | None]) -> None:
        self._formulas.update(formulas)
        self.redraw()

    def _bottom_room(self) -> int:
        ends_in_code = self.document().lastBlock().previous().blockFormat().hasProperty(Mark.CODE_HEADER)
        return super()._bottom_room() + (theme().px(CODE_PADDING) if ends_in_code else 0)

    def _rect(self, block: QTextBlock) -> QRectF:
        return self.document().documentLayout().blockBoundingRect(block)

    def _code_box(self, header: QTextBlock) -> QRectF:
        body = self._rect(header.next())
        left = header.blockFormat().indent() * self.document().indentWidth() + header.blockFormat().leftMargin()
        top = body.top() - theme().px(CODE_HEADER)
        bottom = body.bottom() + theme().px(CODE_PADDING)
        return QRectF(left + 0.5, round(top) + 0.5, self.viewport().width() - left - 1, round(bottom - top))

    def _decorate(self, painter: QPainter, block: QTextBlock) -> None:
        shape = block.blockFormat()
        if shape.hasProperty(Mark.QUOTE):
            rect = self._rect(block)
            joined = shape.bottomMargin() if block.next().blockFormat().hasProperty(Mark.QUOTE) else 0
            bar = QRectF(shape.intProperty(Mark.QUOTE), rect.top() - 2, 3, rect.height() + joined + 4)
            if shape.layoutDirection() == Qt.LayoutDirection.RightToLeft:
                bar.moveRight(self.viewport().width() - bar.left())
            painter.fillRect(bar, theme().color("selected"))
        if shape.hasProperty(Mark.RULE):
            painter.fillRect(0, round(self._rect(block).center().y()), self.width(), 1, theme().color("border"))
        if shape.hasProperty(Mark.CODE_HEADER):
            box = self._code_box(block)
            painter.setPen(theme().color("border"))
            painter.setBrush(theme().color("code"))
            painter.drawRoundedRect(box, 10, 10)
            font = self.font()
            font.setPixelSize(theme().px(SIZES["size_small"]))
            painter.setFont(font)
            painter.setPen(theme().color("muted"))
            strip = QRectF(box.left() + theme().px(CODE_PADDING), box.top(), box.width(), theme().px(CODE_HEADER))
            painter.drawText(strip, Qt.AlignmentFlag.AlignVCenter, shape.stringProperty(Mark.CODE_HEADER) or tr("code"))

    def _code_headers(self) -> list[QTextBlock]:
        return [block for block in _blocks_of(self.document()) if block.blockFormat().hasProperty(Mark.CODE_HEADER)]

    def _code(self, index: int) -> str:
        return self._code_headers()[index].next().text().replace(LINE_BREAK, "\n")

    def _place_copy_buttons(self) -> None:
        headers = self._code_headers()
        for spare in self._copy_buttons[len(headers) :]:
            spare.hide()
        for index in range(len(self._copy_buttons), len(headers)):
            self._copy_buttons.append(copy_button(tr("Copy code"), partial(self._code, index)))
            self._copy_buttons[-1].setParent(self)
        for header, copy in zip(headers, self._copy_buttons, strict=False):
            corner = self._code_box(header).topRight().toPoint()
            copy.resize(copy.sizeHint())
            copy.move(corner.x() - copy.width() - 5, corner.y() + (theme().px(CODE_HEADER) - copy.height()) // 2)
            copy.show()

    def _open(self, url: QUrl) -> None:
        offer_link(self.window(), url)

    def _show_target(self, url: QUrl) -> None:
        QToolTip.showText(QCursor.pos(), tooltip(target_text(url)), self)


def _blocks_of(document: QTextDocument) -> Iterator[QTextBlock]:
    block = document.begin()
    while block.isValid():
        yield block
        block = block.next()


def _highlighted(place: QTextCursor, strong: bool) -> QTextEdit.ExtraSelection:
    style = QTextCharFormat()
    style.setBackground(theme().color("accent" if strong else "selection"))
    style.setForeground(theme().color("on_accent" if strong else "text"))
    selection = QTextEdit.ExtraSelection()
    selection.cursor, selection.format = place, style
    return selection
