"""Writes paragraphs, lists, quotes, code and tables into a text document."""

from dataclasses import dataclass, replace
from enum import IntEnum

from markdown_it.tree import SyntaxTreeNode
from PySide6.QtCore import Qt
from PySide6.QtGui import (
    QColor,
    QFont,
    QTextBlockFormat,
    QTextCharFormat,
    QTextCursor,
    QTextFormat,
    QTextFrameFormat,
    QTextLength,
    QTextList,
    QTextListFormat,
    QTextTableCell,
    QTextTableCellFormat,
    QTextTableFormat,
)

from inglenook.ui.kit.text import direction_of
from inglenook.ui.kit.theme import theme
from inglenook.ui.markdown.highlighting import coloured
from inglenook.ui.markdown.inlines import LINE_BREAK, PROSE, InlineWriter, monospaced, sized
from inglenook.ui.markdown.maths import Formula

GAP = 12
INDENT = 26
QUOTE_INDENT = 16
CODE_PADDING = 14
CODE_HEADER = 38
HEADING_SIZES = {"h1": 22, "h2": 19, "h3": 17}
BULLETS = (QTextListFormat.Style.ListDisc, QTextListFormat.Style.ListCircle, QTextListFormat.Style.ListSquare)
CELL_ALIGNMENTS = {"text-align:center": Qt.AlignmentFlag.AlignHCenter, "text-align:right": Qt.AlignmentFlag.AlignRight}


class Mark(IntEnum):
    """Block properties for what Qt cannot draw, and the view paints itself."""

    CODE_HEADER = QTextFormat.Property.UserProperty.value
    """On the blank block above code: the language."""
    QUOTE = CODE_HEADER + 1
    """Where the bar beside a quote stands."""
    RULE = CODE_HEADER + 2


@dataclass(frozen=True)
class _Place:
    depth: int = 0
    quotes: int = 0
    quote_bar: int = 0
    gap: int = GAP
    mirrored: bool = False
    """In a list, quote or table that reads from right to left."""


def prose_format(bottom: int = 0) -> QTextBlockFormat:
    shape = QTextBlockFormat()
    shape.setLineHeight(theme().px(PROSE * 1.6), QTextBlockFormat.LineHeightTypes.MinimumHeight.value)
    shape.setBottomMargin(theme().px(bottom))
    return shape


class BlockWriter:
    """Appends at the cursor, which stands at the document's end."""

    def __init__(self, cursor: QTextCursor, inlines: InlineWriter) -> None:
        self._cursor = cursor
        self._inlines = inlines
        self._block_unused = cursor.atBlockStart()

    def write(self, root: SyntaxTreeNode) -> None:
        text = next((node.content for node in root.walk() if node.type == "text" and node.content), "")
        self._children(root, _Place(mirrored=direction_of(text) == Qt.LayoutDirection.RightToLeft))

    def _children(self, node: SyntaxTreeNode, place: _Place) -> None:
        for child in node.children:
            self._block(child, place)

    def _block(self, node: SyntaxTreeNode, place: _Place) -> None:
        match node.type:
            case "paragraph":
                self._begin(self._shape(place))
                self._inlines.children(node, self._style(place))
            case "heading":
                self._heading(node, place)
            case "bullet_list" | "ordered_list":
                self._list(node, place)
            case "blockquote":
                bar = place.quote_bar if place.quotes else theme().px(INDENT) * place.depth
                self._children(node, replace(place, quotes=place.quotes + 1, quote_bar=bar))
            case "fence" | "code_block":
                self._code(node, replace(place, mirrored=False))
            case "table":
                self._table(node, place)
            case "math_block":
                shape = self._shape(place)
                shape.setAlignment(Qt.AlignmentFlag.AlignHCenter)
                self._begin(shape)
                self._inlines.formula(Formula(node.content, display=True), self._style(place))
            case "hr":
                shape = self._shape(place)
                shape.setProperty(Mark.RULE, True)
                self._blank(shape)

    def _begin(self, shape: QTextBlockFormat) -> None:
        if self._block_unused:
            self._cursor.setBlockFormat(shape)
        else:
            self._cursor.insertBlock(shape, QTextCharFormat())
        self._block_unused = False

    def _blank(self, shape: QTextBlockFormat) -> None:
        """Room for the view to paint in. Qt gives no height to a block next to a table if it is quite empty."""
        self._begin(shape)
        self._cursor.insertText(" ", QTextCharFormat())

    def _shape(self, place: _Place) -> QTextBlockFormat:
        shape = prose_format(place.gap)
        shape.setIndent(place.depth)
        if place.mirrored:
            shape.setLayoutDirection(Qt.LayoutDirection.RightToLeft)
        if place.quotes:
            (shape.setRightMargin if place.mirrored else shape.setLeftMargin)(theme().px(QUOTE_INDENT) * place.quotes)
            shape.setProperty(Mark.QUOTE, place.quote_bar)
        return shape

    def _style(self, place: _Place) -> QTextCharFormat:
        style = QTextCharFormat()
        if place.quotes:
            style.setForeground(theme().color("muted"))
        return style

    def _heading(self, node: SyntaxTreeNode, place: _Place) -> None:
        shape = self._shape(replace(place, gap=8))
        shape.setTopMargin(theme().px(20))
        self._begin(shape)
        style = sized(self._style(place), HEADING_SIZES.get(node.tag, PROSE))
        style.setFontWeight(QFont.Weight.DemiBold)
        self._inlines.children(node, style)

    def _list(self, node: SyntaxTreeNode, place: _Place) -> None:
        inside = replace(place, depth=place.depth + 1, gap=5)
        kind = QTextListFormat()
        kind.setIndent(inside.depth)
        kind.setStyle(QTextListFormat.Style.ListDecimal if node.tag == "ol" else BULLETS[place.depth % len(BULLETS)])
        kind.setStart(int(node.attrs.get("start", 1)))
        if place.mirrored:  # Qt swaps the two for a right-to-left line, which then swaps them back.
            kind.setNumberPrefix(".")
            kind.setNumberSuffix("")
        items: QTextList | None = None
        for item in node.children:
            self._begin(self._shape(replace(inside, depth=0)))
            if items is None:
                items = self._cursor.createList(kind)
            else:
                items.add(self._cursor.block())
            for i, child in enumerate(item.children):
                if i == 0 and child.type == "paragraph":
                    self._inlines.children(child, self._style(inside))
                else:
                    self._block(child, inside)
        last = QTextBlockFormat()
        last.setBottomMargin(max(theme().px(place.gap), self._cursor.blockFormat().bottomMargin()))
        self._cursor.mergeBlockFormat(last)

    def _code(self, node: SyntaxTreeNode, place: _Place) -> None:
        language = next(iter(node.info.split()), "")[:30]
        header = self._shape(replace(place, gap=0))
        header.setLineHeight(theme().px(CODE_HEADER), QTextBlockFormat.LineHeightTypes.FixedHeight.value)
        header.setProperty(Mark.CODE_HEADER, language)
        self._blank(header)
        body = self._shape(replace(place, gap=CODE_PADDING + GAP + 2))
        body.setLineHeight(theme().px(20), QTextBlockFormat.LineHeightTypes.MinimumHeight.value)
        body.setLayoutDirection(Qt.LayoutDirection.LeftToRight)
        body.setLeftMargin(body.leftMargin() + theme().px(CODE_PADDING))
        body.setRightMargin(theme().px(CODE_PADDING))
        self._begin(body)
        style = monospaced(QTextCharFormat())
        for text, color in coloured(node.content.removesuffix("\n"), language, theme().code_style):
            style.setForeground(QColor(color) if color else theme().color("text"))
            self._cursor.insertText(text.replace("\n", LINE_BREAK), style)

    def _table(self, node: SyntaxTreeNode, place: _Place) -> None:
        rows = [row for section in node.children for row in section.children]
        shape = QTextTableFormat()
        shape.setBorder(0)
        shape.setCellSpacing(0)
        shape.setBorderCollapse(True)
        shape.setWidth(QTextLength(QTextLength.Type.PercentageLength, 100))
        shape.setTopMargin(theme().px(GAP))
        shape.setBottomMargin(theme().px(GAP))
        table = self._cursor.insertTable(len(rows), len(rows[0].children), shape)
        for y, row in enumerate(rows):
            for x, cell in enumerate(row.children[::-1] if place.mirrored else row.children):
                self._cell(cell, table.cellAt(y, x), place)
        self._cursor.movePosition(QTextCursor.MoveOperation.End)
        self._block_unused = True

    def _cell(self, node: SyntaxTreeNode, cell: QTextTableCell, place: _Place) -> None:
        heading = node.type == "th"
        box = QTextTableCellFormat()
        box.setPadding(theme().px(7))
        box.setLeftPadding(theme().px(16) if place.mirrored else 0)
        box.setRightPadding(0 if place.mirrored else theme().px(16))
        box.setBottomBorder(1)
        box.setBottomBorderStyle(QTextFrameFormat.BorderStyle.BorderStyle_Solid)
        box.setBottomBorderBrush(theme().color("disabled" if heading else "border"))
        cell.setFormat(box)
        self._cursor.setPosition(cell.firstPosition())
        shape = QTextBlockFormat()
        usual = Qt.AlignmentFlag.AlignRight if place.mirrored else Qt.AlignmentFlag.AlignLeft
        shape.setAlignment(CELL_ALIGNMENTS.get(str(node.attrs.get("style")), usual) | Qt.AlignmentFlag.AlignAbsolute)
        self._cursor.setBlockFormat(shape)
        style = sized(self._style(place), PROSE - 1)
        if heading:
            style.setFontWeight(QFont.Weight.DemiBold)
        self._inlines.children(node, style)
