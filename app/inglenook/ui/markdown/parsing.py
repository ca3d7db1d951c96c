"""Markdown as chat models write it: CommonMark, tables, and maths between dollars or brackets."""

import re
from dataclasses import dataclass
from functools import cache
from itertools import accumulate

from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token
from markdown_it.tree import SyntaxTreeNode
from mdit_py_plugins.dollarmath import dollarmath_plugin

BRACKETED = re.compile(r"\\\((.{1,2000}?)\\\)|\\\[(.{1,2000}?)\\\]", re.DOTALL)
DISPLAY_FENCES = {"\\[": "\\]", "$$": "$$"}
LONGEST_DISPLAY_LINES = 60
MOST_CELLS = 2000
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
    lines = re.split(r"\r\n?|\n", text)
    blocks: list[Block] = []
    for token in _parser().parse(text):
        if token.level == 0 and token.nesting >= 0 and token.map:
            blocks.append(Block("\n".join(lines[token.map[0] : token.map[1]]), []))
        blocks[-1].tokens.append(token)
    return [_as_code(block) if _unwieldy(block) else block for block in blocks]


def _unwieldy(block: Block) -> bool:
    """Qt would take seconds over a huge table, and endless emphasis would exhaust the stack."""
    depths = accumulate(child.nesting for token in block.tokens for child in token.children or ())
    return (
        max(depths, default=0) > DEEPEST_EMPHASIS or sum(each.type == "td_open" for each in block.tokens) > MOST_CELLS
    )


def _as_code(block: Block) -> Block:
    return Block(block.source, [Token("code_block", "code", 0, content=block.source)])


@cache
def _parser() -> MarkdownIt:
    parser = MarkdownIt("commonmark", {"html": False}).enable(["table", "strikethrough"])
    # Spaces and digits next to a dollar sign mean money.
    parser.use(dollarmath_plugin, allow_labels=False, allow_space=False, allow_digits=False, double_inline=True)
    parser.block.ruler.at("math_block", _display_maths, {"alt": ["paragraph"]})
    parser.inline.ruler.before("escape", "math_brackets", _bracketed_maths)
    return parser


def _bracketed_maths(state: StateInline, silent: bool) -> bool:
    found = BRACKETED.match(state.src, state.pos, state.posMax)
    if not found:
        return False
    if not silent:
        state.push("math_inline", "math", 0).content = found[1] or found[2]
    state.pos = found.end()
    return True


def _display_maths(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """A formula on lines of its own, which unlike the plugin's may follow a sentence with no blank line."""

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
