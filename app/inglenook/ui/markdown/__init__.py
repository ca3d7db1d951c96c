"""Shows Markdown by building a text document from its syntax tree, so that no text is ever read as HTML."""
