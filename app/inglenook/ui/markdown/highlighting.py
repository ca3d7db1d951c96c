"""Colours for code."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import groupby

from pygments.lexer import Lexer
from pygments.lexers import get_lexer_by_name
from pygments.styles import get_style_by_name
from pygments.token import Error
from pygments.util import ClassNotFound

LONGEST_HIGHLIGHTED = 30_000


def coloured(code: str, language: str, style_name: str) -> Iterator[tuple[str, str | None]]:
    """Runs of the code, each with its colour or None."""
    lexer = _lexer(language.lower()) if language and len(code) <= LONGEST_HIGHLIGHTED else None
    if lexer is None:
        yield code, None
        return
    style = get_style_by_name(style_name)
    runs = (
        (text, style.style_for_token(kind)["color"] if style.styles_token(kind) and kind is not Error else None)
        for kind, text in lexer.get_tokens(code)
    )
    for color, group in groupby(runs, key=lambda run: run[1]):
        yield "".join(text for text, _ in group), color and f"#{color}"


@lru_cache(maxsize=64)
def _lexer(language: str) -> Lexer | None:
    try:
        return get_lexer_by_name(language, stripnl=False, ensurenl=False)
    except ClassNotFound:
        return None
