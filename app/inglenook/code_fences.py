"""Markdown's code fences as chat models write them, for the window and for the export."""

import re

_FENCE = re.compile(r"^([ >]*(?:(?:[-*+]|\d+[.)]) +)?)(`{3,}(?=[^`\n]*$)|~{3,})(.*)", re.MULTILINE)
_MOST_NESTED = 200


def with_fences_mended(text: str, close: bool = False) -> str:
    """A block that holds whole blocks gets a longer fence than theirs. With `close`, one left open is closed."""
    fences = list(_FENCE.finditer(text))
    pieces, done, at = [], 0, 0
    while at < len(fences):
        opening, (end, longest) = fences[at], _closing(fences, at)
        mark = opening[2][0] * max(len(opening[2]), longest + 1)
        if end is None:
            text += f"\n{re.sub('[^>]', ' ', opening[1])}{opening[2]}" if close else ""
            break
        if mark != opening[2]:
            pieces += [text[done : opening.start(2)], mark, text[opening.end(2) : fences[end].start(2)], mark]
            done = fences[end].end(2)
        at = end + 1
    return "".join([*pieces, text[done:]])


def _closing(fences: list[re.Match[str]], start: int) -> tuple[int | None, int]:
    """Which fence closes this one, and the longest between them. If the inner ones do not pair up, the first does."""
    opening, first, depth, longest = fences[start], None, 1, 0
    for at in range(start + 1, min(len(fences), start + _MOST_NESTED)):
        margin, mark, language = fences[at].groups()
        if not mark.startswith(opening[2]) or len(margin) > len(opening[1]) + 3 or margin.strip(" >"):
            continue
        if margin.count(">") > opening[1].count(">"):
            continue
        depth += 1 if language.strip() else -1
        if depth == 0:
            return at, longest
        longest = max(longest, len(mark))
        if first is None and not language.strip():
            first = at
    return first, 0
