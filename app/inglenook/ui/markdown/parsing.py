"""Markdown as chat models write it: CommonMark, tables, and maths between dollars or brackets."""

import re
from dataclasses import dataclass
from functools import cache
from itertools import accumulate

from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock
from markdown_it.rules_core import StateCore
from markdown_it.rules_inline import StateInline, emphasis
from markdown_it.token import Token
from markdown_it.tree import SyntaxTreeNode
from mdit_py_plugins.dollarmath.index import math_inline_dollar

from inglenook.code_fences import with_fences_mended
from inglenook.ui.markdown import cells

BRACKETED = re.compile(r"\\\((.{1,2000}?)\\\)|\\\[(.{1,2000}?)\\\]", re.DOTALL)
INTO_CODE = re.compile(r"\$\$?[^$`]*`")
CJK = re.compile("[\u2e80-\u9fff\uac00-\ud7af\uff00-\uffef]")
TICK_BOXES = {"[ ] ": "☐", "[x] ": "☑\ufe0e", "[X] ": "☑\ufe0e"}
DISPLAY_FENCES = {"\\[": "\\]", "$$": "$$"}
LONGEST_DISPLAY_LINES = 60
MOST_COLUMNS = 24
MOST_WORK = 5000
WORK = {"fence": 40, "code_block": 40, "table_open": 40, "math_block": 10, "math_inline": 5}
WORK |= {"hr": 5, "list_item_open": 3, "inline": 2}
"""Roughly what each part costs Qt to lay out. "inline" is the text of a paragraph, list item or cell."""
DEEPEST_EMPHASIS = 40


@dataclass(frozen=True)
class Block:
    """A top-level paragraph, list, table and so on. Two are equal when their source is."""

    source: str
    tokens: list[Token]

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Block) and other.source == self.source

    def tree(self) -> SyntaxTreeNode:
        return SyntaxTreeNode(self.tokens)


def parse(text: str) -> list[Block]:
    """From where a message would take Qt too long to lay out, the rest of it is shown as written."""
    text = with_fences_mended(re.sub(r"\r\n?", "\n", text))
    lines = text.split("\n")
    blocks: list[Block] = []
    work = start = 0
    for token in _parser().parse(text):
        if token.level == 0 and token.nesting >= 0 and token.map:
            start = token.map[0]
            blocks.append(Block("\n".join(lines[start : token.map[1]]), []))
        blocks[-1].tokens.append(token)
        work += sum(WORK.get(part.type, 0) for part in (token, *(token.children or ())))
        if work > MOST_WORK:
            blocks[-1] = _as_code("\n".join(lines[start:]))
            break
    return [_as_code(block.source) if _unwieldy(block) else block for block in blocks]


def _unwieldy(block: Block) -> bool:
    """So wide a table cannot be read, and endless emphasis would exhaust the stack."""
    depths = accumulate(child.nesting for token in block.tokens for child in token.children or ())
    columns = sum(token.type == "th_open" for token in block.tokens)
    return max(depths, default=0) > DEEPEST_EMPHASIS or columns > MOST_COLUMNS


def _as_code(source: str) -> Block:
    return Block(source, [Token("code_block", "code", 0, content=source)])


@cache
def _parser() -> MarkdownIt:
    parser = MarkdownIt("commonmark", {"html": False}).enable(["table", "strikethrough"])
    parser.inline.ruler.before("escape", "math_inline", _dollar_maths)
    parser.block.ruler.before("fence", "math_block", _display_maths, {"alt": ["paragraph"]})
    parser.inline.ruler.before("escape", "math_brackets", _bracketed_maths)
    parser.inline.ruler.at("emphasis", _emphasis)
    parser.core.ruler.before("inline", "tick_boxes", _tick_boxes)
    parser.core.ruler.before("block", "hide_bars", cells.hide_inner_bars)
    parser.core.ruler.after("block", "show_bars", cells.show_inner_bars)
    parser.core.ruler.after("inline", "cell_breaks", cells.break_lines)
    return parser


# Spaces and digits next to a dollar sign mean money.
_between_dollars = math_inline_dollar(allow_space=False, allow_digits=False, allow_double=True)


def _dollar_maths(state: StateInline, silent: bool) -> bool:
    """A price is not closed by a dollar sign in a later code span."""
    return not INTO_CODE.match(state.src, state.pos) and _between_dollars(state, silent)


def _emphasis(state: StateInline, silent: bool) -> bool:
    """CommonMark wants a space between stars that touch punctuation and the next word, but CJK has no spaces."""
    start, known = state.pos, len(state.delimiters)
    if not emphasis.tokenize(state, silent):
        return False
    before, after = state.src[start - 1 : start], state.src[state.pos : state.pos + 1]
    if state.src[start] == "*" and before.strip() and after.strip() and CJK.search(before + after):
        for delimiter in state.delimiters[known:]:
            delimiter.open = delimiter.close = True
    return True


def _tick_boxes(state: StateCore) -> None:
    for item, text in zip(state.tokens, state.tokens[2:], strict=False):
        if item.type == "list_item_open" and text.type == "inline" and (box := TICK_BOXES.get(text.content[:4])):
            text.content = f"{box} {text.content[4:]}"


def _bracketed_maths(state: StateInline, silent: bool) -> bool:
    found = BRACKETED.match(state.src, state.pos, state.posMax)
    if not found:
        return False
    if not silent:
        state.push("math_inline", "math", 0).content = found[1] or found[2]
    state.pos = found.end()
    return True


def _display_maths(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """A formula on lines of its own, which may follow a sentence with no blank line."""

    def line(number: int) -> str:
        return state.src[state.bMarks[number] + state.tShift[number] : state.eMarks[number]].rstrip()

    closing = DISPLAY_FENCES.get(line(start)[:2])
    if closing is None or state.is_code_block(start):
        return False
    body = ""
    for number in range(start, min(end, start + LONGEST_DISPLAY_LINES)):
        body += line(number)[2:] if number == start else "\n" + line(number)
        formula, closed, rest = body.partition(closing)
        if rest:
            return False
        if closed:
            if not silent:
                token = state.push("math_block", "math", 0)
                token.content, token.map, state.line = formula, [start, number + 1], number + 1
            return True
    return False
