"""A reply's HTML as Markdown."""

# The package's own `convert` builds the options anew for each call, which takes longer than converting a reply.
from html_to_markdown import ConversionError
from html_to_markdown import _html_to_markdown as converter

from inglenook.transfer.formats.gemini.records import plain
from inglenook.transfer.json_values import as_text

# With these two off, it takes its faster path.
_OPTIONS = converter.ConversionOptions(extract_metadata=False, highlight_style=converter.HighlightStyle.NONE)


def markdown(reply: str) -> str:
    """Markup that the converter refuses, or finds too deep, keeps its words."""
    reply = as_text(reply)
    try:
        converted = converter.convert(reply.replace("<sup>", "<sup>^"), _OPTIONS)
    except ConversionError:
        return plain(reply).strip()
    return (plain(reply) if converted.warnings else converted.content or "").replace("\0", "").strip()
