"""Pieces of Markdown, each of them one block."""


def one_line(text):
    return " ".join(str(text).split())


def code(*names):
    return ", ".join(f"`{name}`" for name in names)


def table(header, rows):
    return "\n".join([_row(header), "|" + "---|" * len(header), *map(_row, rows)])


def _row(cells):
    return "| " + " | ".join(one_line(cell).replace("|", "\\|") for cell in cells) + " |"
